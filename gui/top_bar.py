"""Chooses the problem, adds searches and holds the settings."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu

from engine.problems.examples import EXAMPLES
from engine.problems.family import Family
from engine.problems.problem import Problem
from engine.problems.tiles import pattern_store
from engine.problems.tiles.puzzle import LARGE_PATTERNS, TilePuzzle
from engine.session.race import MAX_LANES
from engine.session.session import Session
from engine.words import N_, _, shortened
from gui.commands import Commands
from gui.kinds import kind_of
from gui.lab.menu import fill_lab
from gui.lanes import menus
from gui.programs import NEW_PROBLEM
from gui.settings import APPEARANCES, Settings
from gui.widgets import (
    STRETCH,
    Button,
    Label,
    MenuButton,
    Panel,
    add_choice,
    add_heading,
    row,
)

_SHORTCUTS = {
    "nilsson-8": N_("8-puzzle"),
    "fifteen": N_("15-puzzle"),
    "three-blocks": N_("Blocks"),
    "romania": N_("Graph"),
}
_MOST_LISTED = 200
_ROOM_FOR_THE_NAME = 1560


def _describe(problem: Problem) -> str:
    return shortened(problem.brief(problem.start), 47)


class TopBar(Panel):
    new_graph_asked = Signal()
    new_program_asked = Signal()
    save_asked = Signal()

    def __init__(
        self, session: Session, commands: Commands, settings: Settings, restyle: Callable[[], None]
    ) -> None:
        super().__init__("top")
        self._session, self._commands, self._settings, self._restyle = session, commands, settings, restyle
        self.shortcuts = {
            name: Button(_(label), partial(self._switch, name)) for name, label in _SHORTCUTS.items()
        }
        self._samples = {name: EXAMPLES[name].build() for name in _SHORTCUTS}
        self._last_seen: dict[str, tuple[Problem, str]] = {}
        for button in self.shortcuts.values():
            button.setCheckable(True)
        self.problems = MenuButton("", self._fill_problems, tip=_("New and earlier problems"))
        self.add_search = MenuButton(_("Add a search"), partial(menus.fill_searches, session.race))
        self.add_search.set_symbol("plus")
        self.conventions = MenuButton(
            _("Conventions"),
            partial(menus.fill_conventions, session.race),
            tip=_("Set every search to a course's rules"),
        )
        self.compare = MenuButton(
            _("Compare"),
            partial(menus.fill_comparisons, session.race),
            tip=_("See where two searches differ"),
        )
        self.lab = MenuButton(_("Lab"), partial(fill_lab, session, self))
        self.settings = MenuButton(_("Settings"), self._fill_settings)
        self._for_states = self.conventions, (ghosts := commands.button("ghosts"))
        self._name = name = Label("Searchscope", size=15, bold=True)
        name.setContentsMargins(4, 0, 14, 0)
        shortcuts = row(commands.button("gallery"), *self.shortcuts.values(), gap=3, margins=(0, 0, 10, 0))
        parts = (name, shortcuts, self.problems, commands.button("open"), self.add_search, STRETCH)
        layout = row(
            *parts,
            self.conventions,
            self.compare,
            commands.button("pseudocode"),
            ghosts,
            self.lab,
            self.settings,
            gap=5,
            margins=(10, 6, 10, 7),
        )
        self.setLayout(layout)
        session.problem_changed.connect(self._show_problem)
        session.race.lanes_changed.connect(self._show_lanes)
        self._show_problem()
        self._show_lanes()

    def _family(self, problem: Problem) -> str | None:
        for name, sample in self._samples.items():
            if sample.has_pieces_of(problem) or sample.kind == problem.kind != "tiles":
                return name
        return None

    def _switch(self, name: str) -> None:
        """Each button brings back the board that was last played under it."""
        session = self._session
        if (family := self._family(session.problem)) != name:
            if family:
                self._last_seen[family] = session.play.position, session.title
            problem, title = self._last_seen.get(name, (self._samples[name], ""))
            session.load_example(name) if problem == self._samples[name] else session.load(problem, title)
        self._show_problem()

    def _show_problem(self) -> None:
        session = self._session
        title = session.title or session.problem.title
        self.problems.set_label(shortened(title, 24))
        for name, button in self.shortcuts.items():
            button.setChecked(name == self._family(session.problem))

    def _show_lanes(self) -> None:
        self.add_search.setEnabled(len(self._session.race.lanes) < MAX_LANES)
        self.compare.setEnabled(len(self._session.race.lanes) > 1)
        for part in self._for_states:
            part.setHidden(self._session.race.problem.family is not Family.STATES)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._name.setVisible(self.width() >= _ROOM_FOR_THE_NAME)

    def _fill_problems(self, menu: QMenu) -> None:
        session = self._session
        add_choice(menu, _("All the examples…"), partial(self._commands.run, "gallery"))
        menu.addSeparator()
        add_choice(menu, _("Paste a problem"), partial(self._commands.run, "paste"))
        add_choice(menu, _("Draw a new graph…"), self.new_graph_asked.emit)
        add_choice(menu, _(NEW_PROBLEM.command), self.new_program_asked.emit)
        if form := kind_of(session.problem).file:
            add_choice(menu, _(form.command), self.save_asked.emit)
        if len(session.file_problems) > 1:
            listing = menu.addMenu(_("From the file"))
            listing.setStyleSheet("QMenu { menu-scrollable: 1; }")
            for place, problem in enumerate(session.file_problems[:_MOST_LISTED], 1):
                add_choice(
                    listing,
                    f"{place}.  {_describe(problem)}  →  {shortened(problem.brief_goal, 30)}",
                    partial(session.load, problem),
                )
        if session.earlier:
            add_heading(menu, _("Earlier"))
        for title, problem in session.earlier:
            add_choice(
                menu, f"{title or problem.title}: {_describe(problem)}", partial(session.load, problem, title)
            )

    def _fill_settings(self, menu: QMenu) -> None:
        settings = self._settings
        add_heading(menu, _("Appearance"))
        for name, label in APPEARANCES.items():
            add_choice(menu, _(label), partial(self._choose, "appearance", name), name == settings.appearance)
        add_heading(menu, _("Arrow keys move"))
        for blank, label in ((False, _("A tile")), (True, _("The blank"))):
            add_choice(
                menu,
                label,
                partial(self._choose, "arrows_move_blank", blank),
                blank == settings.arrows_move_blank,
            )

        menu.addSeparator()
        problem = self._session.problem
        if isinstance(problem, TilePuzzle) and problem.is_fifteen and not problem.has_large_tables:
            offer = _("Build the large pattern databases (577 MB, about 15 s)")
            add_choice(menu, offer, partial(self._session.prepare_heuristic, LARGE_PATTERNS.name))
        if size := pattern_store.stored_bytes():
            removal = _("Remove the stored pattern databases ({size:,} MB)").format(
                size=max(1, round(size / 1e6))
            )
            add_choice(menu, removal, pattern_store.remove_tables)
        add_choice(menu, _("Keys…"), partial(self._commands.run, "keys"))

    def _choose(self, key: str, value: str | bool) -> None:
        self._settings.choose(key, value)
        self._restyle()
