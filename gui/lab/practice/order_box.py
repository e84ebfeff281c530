"""Where a whole order is pasted and checked."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPlainTextEdit

from engine.lab.practice.grading import Alternative, Grade, alternatives, grade, verdict_text
from engine.lab.practice.order import read_order
from engine.search.plan import Plan
from engine.search.spec import Spec
from engine.words import InputError, _
from gui.lab.practice.jobs import Jobs
from gui.widgets import STRETCH, Button, Label, Panel, column, empty, row

_Outcome = tuple[Grade, list[Alternative]]


class OrderBox(Panel):
    def __init__(self, jobs: Jobs, choose: Callable[[Spec], None]) -> None:
        self._jobs, self._choose = jobs, choose
        self._plan: Plan | None = None
        self._checked_text = ""
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setPlaceholderText(
            _("Type or paste the states in the order taken, with commas or on lines.")
        )
        self.text.setAccessibleName(_("Your order"))
        self.text.setFixedHeight(96)
        self.verdict = Label(size=14, wrap=True)
        self._offers = column()
        check = Button(_("Check"), self.check, tone="primary")
        super().__init__(
            "", column(self.text, row(check, STRETCH), self.verdict, self._offers, STRETCH, gap=8)
        )

    @property
    def is_unchecked(self) -> bool:
        return self.text.toPlainText().strip() not in ("", self._checked_text)

    def use(self, plan: Plan) -> None:
        is_same_problem = self._plan is not None and self._plan.problem is plan.problem
        self._plan = plan
        empty(self._offers)
        if is_same_problem and self.verdict.text():
            self.check()
        else:
            self.verdict.clear()

    def check(self) -> None:
        if self._plan:
            self._checked_text = self.text.toPlainText().strip()
            self._jobs.run(partial(_checked, self._plan, self._checked_text), self._show)

    def _show(self, outcome: _Outcome) -> None:
        found, others = outcome
        tone = "good" if found.correct else "bad" if found.first_wrong_step else ""
        self.verdict.say(verdict_text(found), tone)
        empty(self._offers)
        if others:
            self._offers.addWidget(Label(_("The order would be right with:"), bold=True))
        for other in others:
            use = Button(_("Use"), partial(self._choose, other.spec), tone="small")
            line = row(Label(other.words, wrap=True), use, margins=(10, 4, 4, 4))
            line.setStretch(0, 1)
            self._offers.addWidget(Panel("notice", line))


def _checked(plan: Plan, text: str) -> _Outcome:
    try:
        order = read_order(plan.problem, [text])
    except InputError as error:
        return Grade(False, None, str(error)), []
    found = grade(plan, order)
    return found, alternatives(plan, order, found)
