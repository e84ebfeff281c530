"""A round opens a window, lets the monkey loose, closes it in mid-search and counts what is left."""

import gc
import itertools
import os
import random
from functools import partial

from PySide6.QtCore import QSettings, QThread, QTimer
from PySide6.QtWidgets import QApplication

from engine.problems.examples import EXAMPLES
from engine.session import warmup
from engine.session.opening import read_opening
from engine.words import LANGUAGES
from gui.app import Desk, prepare_process
from gui.lab.menu import TOOLS
from gui.settings import Settings
from gui.widgets import close_popups
from tests.gui.monkey.census import Census
from tests.gui.monkey.monkey import Monkey, in_front
from tests.gui.monkey.pen import fence_in
from tests.gui.monkey.watch import Watch, breathe

NODE_LIMIT = 20_000
ACTIONS_A_STOP = 40


def run(folder, seed, actions, actions_a_round=500):
    files = fence_in(folder)
    prepare_process()
    application = QApplication([])
    watch = Watch(folder / "trail.txt")
    for kind in {example.build().code for example in EXAMPLES.values()}:
        if warmup.is_cached(kind, warmup.SEARCHES):
            warmup.Warmup().prepare(kind)
    QTimer(application, interval=300, timeout=leave_nested_loop).start()
    monkey, census = Monkey(random.Random(seed), files, watch), Census(watch.fault)
    rounds = Rounds(monkey, watch, folder)
    while monkey.actions < actions and not watch.faults:
        rounds.play(monkey.actions + actions_a_round)
        census.take_in(rounds.desk.window)
        rounds.close()
        print(f"After {monkey.actions} actions: {census.take()}", flush=True)
    print("Worked in:", *sorted(monkey.seen), flush=True)
    os._exit(bool(watch.faults))  # As the app does.


def leave_nested_loop():
    """Some of Qt's own menus and dialogs keep the monkey waiting until they close."""
    top = in_front()
    if top and QThread.currentThread().loopLevel():
        top.close()


class Rounds:
    def __init__(self, monkey, watch, folder):
        self._monkey, self._watch, self._folder = monkey, watch, folder
        self._stops, self._next_stop = self._itinerary(), 0
        self._settings = Settings(QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat))
        self.desk = None

    def play(self, until):
        monkey = self._monkey
        while monkey.actions < until:
            try:
                if not (self.desk and self.desk.window.isVisible()):
                    self._launch()
                if monkey.actions >= self._next_stop:
                    self._next_stop = monkey.actions + ACTIONS_A_STOP
                    next(self._stops)()
                    gc.collect(1)
                else:
                    monkey.act(self.desk.window)
                breathe(monkey.chance.choice([0] * 12 + [0.005, 0.02]))
            except Exception as error:
                self._watch.caught(error)

    def _itinerary(self):
        """Takes the monkey where chance alone would seldom bring it."""
        chance, tools = self._monkey.chance, itertools.cycle(TOOLS)
        while True:
            for place, example in enumerate(chance.sample(list(EXAMPLES), len(EXAMPLES)), 1):
                yield partial(self._race_on, example)
                if place % 8 == 0:
                    yield self._change_language
                yield self._edit if chance.random() < 0.55 else partial(self._open_tool, next(tools))

    def _edit(self):
        if self._clear_the_way("edit"):
            self.desk.window.commands.run("edit")

    def _open_tool(self, tool):
        window = self.desk.window
        if self._clear_the_way(tool.label) and window.session.problem.family in tool.families:
            tool.open(window.session, window)

    def _change_language(self):
        code = self._monkey.chance.choice(list(LANGUAGES))
        if self._clear_the_way(f"speak {code}"):
            self._settings.choose("language", code)
            self.desk.window.language_chosen.emit()

    def _clear_the_way(self, errand):
        """A dialog may stay, to ask about unsaved work."""
        self._monkey.note(errand)
        close_popups()
        if dialog := QApplication.activeModalWidget():
            dialog.close()
        return not QApplication.activeModalWidget()

    def _launch(self):
        self.close()
        self._monkey.note("launch")
        self.desk = Desk(read_opening(limit=NODE_LIMIT), self._settings, self._folder / "runs")
        self.desk.window.resize(1000, 620)
        self.desk.window.show()
        breathe()

    def _race_on(self, example):
        """Even behind a dialog, as when a large file arrives."""
        self._monkey.note(f"race on {example}")
        self.desk.window.session.load_example(example)
        self.desk.window.session.toggle_race()

    def close(self):
        if desk := self.desk:
            self._monkey.note("close the window")
            self.desk = None
            desk.window.close_unasked()
            desk.window.deleteLater()
            breathe()
