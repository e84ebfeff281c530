"""Says why a goal is out of reach, and offers the repairs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QBoxLayout, QWidget

from engine.problems.problem import Problem
from gui.widgets import Button, Label, column, empty


class ReachNotice(QWidget):
    def __init__(self, repair: Callable[[Problem], object], offers: QBoxLayout) -> None:
        super().__init__()
        self._repair = repair
        self._offers = offers
        self._reason = Label(tone="bad", size=12, wrap=True)
        self.setLayout(column(self._reason, offers))

    def show_problem(self, problem: Problem) -> None:
        reason = problem.obstacle()
        self._reason.setText(reason or "")
        empty(self._offers)
        for label, repaired in problem.repairs():
            self._offers.addWidget(Button(label, partial(self._repair, repaired), tone="small"))
        self.setVisible(reason is not None)
