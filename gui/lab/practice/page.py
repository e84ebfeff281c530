"""What both kinds of practice share: a heading, a verdict, helping buttons and the check of an order."""

import time
from collections.abc import Callable

from PySide6.QtCore import QPoint
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QButtonGroup, QSpinBox, QWidget

from engine.progress import Progress, report
from engine.search.plan import Plan, fitted
from engine.search.spec import Spec
from engine.session import warmup
from engine.session.advice import patient_runner, suitable_depth
from engine.session.session import Session
from engine.words import _, ngettext
from gui.lab.practice.jobs import Jobs
from gui.lab.practice.order_box import OrderBox
from gui.lanes.options_form import OptionsForm
from gui.programs import ask_for_heuristic
from gui.widgets import Button, Label, Panel, Part, ShrinkingLabel, column, row

_MOST_SEED = 999_999
_TONES = {True: "good", False: "bad", None: ""}


def plan_of_race(session: Session, favourite: str) -> Plan:
    race = session.race
    specs = [lane.spec for lane in race.lanes if lane.plan.recipe.in_lanes] or [Spec(favourite)]
    spec = next((one for one in specs if one.name == favourite), specs[0])
    return Plan(fitted(spec, race.problem), race.problem)


def prepared(plan: Plan) -> Plan:
    """Off the window's thread."""

    def is_unwanted() -> bool:
        report(Progress(_("Preparing the search…")))
        return False

    while not (is_unwanted() or warmup.may_run(plan.problem, 0)):
        time.sleep(0.02)
    if plan.needs_depth:
        plan = plan.with_depth(suitable_depth(plan.problem, patient_runner(plan.problem, is_unwanted)))
    plan.problem.prepare_views()
    return plan


class Page(QWidget):
    plan: Plan

    def __init__(self, jobs: Jobs, picking: str) -> None:
        super().__init__()
        self.jobs = jobs
        self.title = ShrinkingLabel(size=17, bold=True)
        self.rules = Label(tone="quiet", size=12, wrap=True)
        self.question = Label(size=15, bold=True)
        self.verdict = Label(size=14, wrap=True)
        self.verdict.setMinimumHeight(40)
        self.mistakes = Label(tone="quiet")
        self.seed = QSpinBox(minimum=1, maximum=_MOST_SEED, prefix=_("No. "))
        self.seed.setKeyboardTracking(False)
        self.seed.setToolTip(_("The same number always gives the same exercise."))
        self.seed.setAccessibleName(_("Number of the exercise"))
        self.reveal_button = Button(_("Show me"), self.reveal)
        self.undo_button = Button(_("Undo"), self.undo, "undo")
        self.undo_button.setShortcut(QKeySequence.StandardKey.Undo)
        self.search = Button("", self._open_options, tip=_("Choose the search and its conventions"))
        self.order_box = OrderBox(jobs, self.choose)
        self.tabs, group = (Button(picking), Button(_("Check a whole order"))), QButtonGroup(self)
        for tab in self.tabs:
            tab.setCheckable(True)
            group.addButton(tab)
        self.tabs[0].setChecked(True)
        group.buttonClicked.connect(self._choose_mode)
        jobs.refused.connect(lambda message: self.tell(message, False))
        jobs.cancelled.connect(self.give_up)

    def reveal(self) -> None:
        raise NotImplementedError

    def undo(self) -> None:
        raise NotImplementedError

    def restart(self) -> None:
        raise NotImplementedError

    def choose(self, spec: Spec) -> None:
        raise NotImplementedError

    def show_mode(self) -> None:
        raise NotImplementedError

    def give_up(self) -> None:
        self.tell(_("Cancelled."), None)

    @property
    def checks_order(self) -> bool:
        return self.tabs[1].isChecked()

    def _choose_mode(self) -> None:
        self.foot.setVisible(not self.checks_order)
        self.show_mode()
        if self.checks_order:
            self.order_box.text.setFocus()

    def _open_options(self) -> None:
        form = OptionsForm(self.plan, self.choose, self)
        form.program_asked.connect(self._ask_for_heuristic)
        corner = QPoint(self.search.width() - form.sizeHint().width(), self.search.height() + 2)
        form.move(self.search.mapToGlobal(corner))
        form.show()

    def _ask_for_heuristic(self, is_new: bool) -> None:
        ask_for_heuristic(self.plan, self.choose, self, self.tell, is_new)

    def lay_out(self, tools: list[Part], body: Part, *answers: Button) -> None:
        heading = row(self.title, *tools)
        heading.setStretch(0, 1)
        again = Button(_("Start again"), self.restart, "restart")
        asking = row(
            self.question, self.mistakes, *answers, self.reveal_button, self.undo_button, again, gap=8
        )
        asking.setStretch(0, 1)
        self.foot = Panel("card", column(asking, self.verdict, gap=2, margins=(14, 10, 10, 8)))
        whole = column(heading, self.rules, self.jobs, body, self.foot, gap=8, margins=(12, 10, 12, 12))
        whole.setStretch(3, 1)
        self.setLayout(whole)

    def say(self, sentence: str, is_right: bool | None) -> None:
        self.verdict.say(sentence, _TONES[is_right])

    def tell(self, sentence: str, is_good: bool | None) -> None:
        """Wherever the person is looking."""
        (self.order_box.verdict if self.checks_order else self.verdict).say(sentence, _TONES[is_good])

    def show_standing(self, mistakes: int, has_begun: bool, is_over: bool) -> None:
        self.mistakes.setText(
            ngettext("{count} mistake", "{count} mistakes", mistakes).format(count=mistakes)
        )
        self.undo_button.setEnabled(has_begun)
        self.reveal_button.setEnabled(not is_over)

    def next_seed(self, make: Callable[[], None]) -> None:
        """The first exercise is number 1, and each later one takes the next number."""
        self.seed.blockSignals(True)
        self.seed.setValue(self.seed.value() % _MOST_SEED + 1 if self.seed.isVisible() else 1)
        self.seed.blockSignals(False)
        self.seed.show()
        make()
