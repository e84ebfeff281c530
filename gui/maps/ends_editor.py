"""Sets the start and the goals of a graph that is too large to redraw."""

from PySide6.QtWidgets import QLineEdit, QWidget

from engine.problems.graphs.route import RouteProblem
from engine.problems.graphs.sketch import MAX_EDITABLE_EDGES
from engine.words import InputError, _
from gui.board.dialog import EditDialog
from gui.widgets import STRETCH, Button, Label, column, row


class EndsEditor(EditDialog):
    def __init__(self, problem: RouteProblem, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Edit the start and the goal"))
        self.problem = problem
        self.start, self.goal = QLineEdit(problem.text(problem.start)), QLineEdit(problem.goal_text)
        self.error = Label(tone="bad", size=12, wrap=True)
        why = _("A graph of more than {most:,} edges is changed in its file.").format(most=MAX_EDITABLE_EDGES)
        use = Button(_("Use these"), self.accept, tone="primary")
        use.setDefault(True)
        fields = (
            Label(_("Start")),
            self.start,
            Label(_("Goals, with commas between")),
            self.goal,
            self.error,
        )
        buttons = row(STRETCH, Button(_("Cancel"), self.reject), use)
        self.setLayout(column(Label(why, tone="quiet"), *fields, buttons, margins=(14, 12, 14, 14)))

    def accept(self) -> None:
        try:
            self.problem = self.problem.with_texts(self.start.text(), self.goal.text())
        except InputError as error:
            self.error.setText(str(error))
        else:
            super().accept()

    @property
    def outcome(self) -> RouteProblem:
        return self.problem
