"""Choose a heuristic, and see at once whether it is admissible, consistent and the better of two."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QDialog, QLineEdit, QMenu, QWidget

from engine.lab.check.checker import Checker
from engine.lab.check.findings import Findings, Witness
from engine.lab.check.region import usual_limit
from engine.lab.check.wording import coverage, strength, verdicts
from engine.problems.family import Family
from engine.problems.own.loading import is_program
from engine.problems.problem import ZERO, Problem
from engine.session.preparation import wait_for_compiler
from engine.session.session import Session
from engine.session.worker import Worker
from engine.words import _, shortened
from gui.lab.check.cards import Card
from gui.lab.check.plot import Plot
from gui.programs import NEW_HEURISTIC, choose_heuristic, start_from_template
from gui.widgets import (
    STRETCH,
    Button,
    Label,
    MenuButton,
    Panel,
    ProgressBar,
    add_choice,
    column,
    empty,
    row,
    scrolling,
)

_T = TypeVar("_T")
_TICK_MS = 40


def open_check(session: Session, parent: QWidget) -> "CheckWindow":
    shown = (one for one in parent.findChildren(CheckWindow) if one.isVisible())
    window = next(shown, None) or CheckWindow(session, parent)
    window.show()
    window.raise_()
    window.activateWindow()
    return window


class CheckWindow(QDialog):
    """It stays beside the main window, and follows the problem there."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Check a heuristic"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._main = session, parent
        self._followed = session.problem
        self._checker = Checker(session.problem, prepare=wait_for_compiler)
        self._workers = [Worker("check")]  # One at a time. The list outlives this widget.
        self._files: list[str] = []
        self.heuristic = self._first_choice()
        self.against: str | None = None
        self.cards: list[Card] = []
        self._build()
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._tick)
        self._timer.start()
        self.finished.connect(self._timer.stop)
        for ending in (self.finished, self.destroyed):
            ending.connect(lambda *_why, workers=self._workers: workers[0].close())
        self.resize(min(960, parent.width() - 60), min(610, parent.height() - 90))
        self.move(parent.mapToGlobal(QPoint(parent.width() - self.width() - 16, 48)))
        self.check()

    def _build(self) -> None:
        self.choice = MenuButton("", partial(self._fill, False), tip=_("The heuristic to check"))
        self.rival = MenuButton("", partial(self._fill, True), tip=_("A heuristic that it may dominate"))
        self.again = Button(_("Check again"), self.check, tip=_("Read the files again, and check"))
        self.cancel = Button(_("Cancel"), self._cancel)
        self.limit = QLineEdit()
        self.limit.setValidator(QRegularExpressionValidator("([1-9][0-9,]{0,8})?", self))
        self.limit.setFixedWidth(92)
        self._show_usual_limit()
        self.limit.setAccessibleName(_("Most states"))
        self.limit.setToolTip(_("The most states to try. A larger problem is sampled."))
        self.limit.editingFinished.connect(self._choose_limit)
        self.bar = ProgressBar()
        self.bar.setFixedSize(90, 8)
        self.status = Label(wrap=True)
        self.plot = Plot()
        self._verdicts = column(gap=8)
        scroll = scrolling(Panel("", column(self._verdicts, STRETCH)))
        scroll.setFixedWidth(410)
        choices = (
            Label(_("Heuristic"), bold=True),
            self.choice,
            Label(_("Compare with"), bold=True),
            self.rival,
            Label(_("Most states"), bold=True),
            self.limit,
        )
        top = row(*choices, STRETCH, self.bar, self.cancel, self.again, gap=10)
        self.setLayout(whole := column(top, self.status, row(scroll, self.plot, gap=10), gap=10))
        whole.setContentsMargins(14, 14, 14, 14)
        whole.setStretch(2, 1)

    @property
    def busy(self) -> bool:
        return not self.cancel.isHidden()

    def _first_choice(self) -> str:
        """What the lanes use, and a user's own file before all."""
        plans = [lane.plan for lane in self._session.race.lanes if lane.plan.informed]
        used = [plan.heuristic.name for plan in plans if plan.heuristic is not ZERO]
        return max(used, key=is_program, default=self._session.problem.usual_heuristic.name)

    def _labels(self) -> dict[str, str]:
        in_lanes = (lane.plan.heuristic.name for lane in self._session.race.lanes if lane.plan.h_file)
        named = {one.name: _(one.label) for one in self._checker.problem.heuristics}
        return named | {file: Path(file).name for file in (*in_lanes, *self._files)}

    def _fill(self, is_rival: bool, menu: QMenu) -> None:
        choose, chosen = partial(self._choose, is_rival), self.against if is_rival else self.heuristic
        if is_rival:
            add_choice(menu, _("nothing"), partial(choose, None), chosen is None)
        for name, label in self._labels().items():
            add_choice(menu, label, partial(choose, name), name == chosen)
        menu.addSeparator()
        add_choice(menu, _("From a Python file…"), lambda: choose_heuristic(self, choose))
        write = partial(start_from_template, NEW_HEURISTIC, self._checker.problem, self, self._say, choose)
        add_choice(menu, _(NEW_HEURISTIC.command), write)

    def _choose(self, is_rival: bool, name: str | Path | None) -> None:
        if is_rival:
            self.against = None if name is None else str(name)
        else:
            self.heuristic = str(name)
        self.check()

    def _choose_limit(self) -> None:
        if self.limit.isModified():
            self.limit.setModified(False)
            self._checker = self._new_checker(self._followed)
            self.check()

    def _show_usual_limit(self) -> None:
        problem = self._checker.problem
        self.limit.setPlaceholderText(_("all") if problem.kind == "graph" else f"{usual_limit(problem):,}")

    def _new_checker(self, problem: Problem) -> Checker:
        return Checker(problem, int(self.limit.text().replace(",", "") or 0) or None, wait_for_compiler)

    def check(self) -> None:
        self._files += [name for name in (self.heuristic, self.against) if name and is_program(name)]
        labels = self._labels()
        if self.heuristic not in labels:  # The problem may have changed since the menu was filled.
            self.heuristic = self._first_choice()
        if self.against not in labels:
            self.against = None
        self.choice.set_label(shortened(labels[self.heuristic], 24))
        self.rival.set_label(shortened(labels[self.against], 24) if self.against else _("nothing"))
        self._clear()
        self._start(partial(self._checker.check, self.heuristic, self.against), self._show_findings)
        self.status.say(_("Checking…"), "quiet")

    def _clear(self) -> None:
        empty(self._verdicts)
        self.cards = []
        self.plot.show_findings(None)

    def _start(self, job: Callable[[], _T], done: Callable[[_T], None]) -> None:
        self._drop_work()
        self._workers[0].attempt("check", job, done, partial(self._say, is_good=False))
        self._set_busy(True)

    def _drop_work(self) -> None:
        """With its worker goes any answer that is already on its way."""
        self._workers[0].close()
        self._workers[0] = Worker("check")

    def _cancel(self) -> None:
        self._drop_work()
        self._say(_("The check was cancelled."))

    def _say(self, text: str, is_good: bool = True) -> None:
        self.status.say(text, "" if is_good else "bad")
        self._set_busy(self._workers[0].busy)

    def _set_busy(self, is_busy: bool) -> None:
        self.bar.setVisible(is_busy)
        self.bar.show_share(None)
        self.cancel.setVisible(is_busy)
        has_file = any(is_program(name or "") for name in (self.heuristic, self.against))
        self.again.setVisible(not is_busy and (has_file or not self.cards))

    def _show_findings(self, found: Findings) -> None:
        self.cards = [Card(verdict, self._checker.problem, self._show_state) for verdict in verdicts(found)]
        for card in self.cards:
            self._verdicts.addWidget(card)
        self.plot.show_findings(found)
        self._say(f"{coverage(found)} {strength(found)}".strip())

    def _show_state(self, witness: Witness) -> None:
        status = self.status.text()

        def load(started: Problem) -> None:
            self._followed = started
            self._session.load(started, self._session.title)
            self._say(status)

        self._start(partial(self._checker.starting_at, witness), load)

    def _tick(self) -> None:
        if not self._main.isVisible() or self._session.problem.family is not Family.STATES:
            self.close()
            return
        if self._session.problem is not self._followed:
            self._follow(self._session.problem)
        if self.busy and (progress := self._workers[0].progress):
            self.status.say(progress.sentence, "quiet")
            self.bar.show_share(progress.share)
        self._workers[0].deliver()
        if self.busy and not self._workers[0].busy:
            self._set_busy(False)

    def _follow(self, problem: Problem) -> None:
        before, self._followed = self._followed, problem
        if self._checker.serves(problem):
            return
        self._checker = self._new_checker(problem)
        self._show_usual_limit()
        if problem.kind != before.kind:
            self.heuristic, self.against = self._first_choice(), None
        self.check()
