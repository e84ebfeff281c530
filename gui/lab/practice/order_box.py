"""Where a whole order is pasted and checked."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence, QTextCursor
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from engine.lab.practice.grading import Alternative, Grade, alternatives, grade, verdict_text
from engine.lab.practice.order import read_order
from engine.lab.practice.spelling import Speller
from engine.search.plan import Plan
from engine.search.spec import Spec
from engine.words import _, quoted
from gui import theme
from gui.lab.practice.jobs import Jobs
from gui.widgets import STRETCH, Button, Label, Panel, column, empty, row

_Outcome = tuple[Grade, list[Alternative]]


class OrderBox(Panel):
    def __init__(self, jobs: Jobs, choose: Callable[[Spec], None]) -> None:
        self._jobs, self._choose = jobs, choose
        self._plan: Plan | None = None
        self._checked_text = ""
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setAccessibleName(_("Your order"))
        self.text.setFont(theme.font(15))
        self.text.setFixedHeight(150)
        self.text.setFrameShape(QFrame.Shape.NoFrame)
        field = Panel("card", column(self.text, margins=(6, 4, 6, 4)))
        self.verdict = Label(size=14, wrap=True)
        self._offers = column()
        check = Button(_("Check"), self.check, tone="primary", tip=_("Check the order (Ctrl+Enter)"))
        check.setShortcut(QKeySequence("Ctrl+Return"))
        super().__init__("", column(field, row(check, STRETCH), self.verdict, self._offers, STRETCH, gap=8))

    @property
    def is_unchecked(self) -> bool:
        return self.text.toPlainText().strip() not in ("", self._checked_text)

    def use(self, plan: Plan) -> None:
        is_same_problem = self._plan is not None and self._plan.problem is plan.problem
        self._plan = plan
        how = _(
            "Type or paste the nodes in the order taken, with commas or on lines. Write each like {example}."
        )
        self.text.setPlaceholderText(how.format(example=quoted(Speller(plan.problem).example)))
        empty(self._offers)
        if is_same_problem and self.verdict.text():
            self.check()
        else:
            self.verdict.clear()

    def add(self, name: str) -> None:
        """For a click on the picture."""
        before = self.text.toPlainText().rstrip(" ")
        self.text.moveCursor(QTextCursor.MoveOperation.End)
        self.text.insertPlainText(name if before[-1:] in ("", ",", ";", "\n") else f", {name}")
        self.text.setFocus()

    def check(self) -> None:
        if self._plan:
            self._checked_text = self.text.toPlainText().strip()
            empty(self._offers)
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
    order = read_order(plan.problem, [text])
    found = grade(plan, order)
    return found, alternatives(plan, order, found)
