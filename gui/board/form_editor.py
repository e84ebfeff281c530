"""Edits any problem that declares its `parameters`, beside a picture of the result."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from engine.problems.problem import Parameter, Problem
from engine.words import InputError, _
from gui import theme
from gui.board.dialog import EditDialog
from gui.canvases.canvas import Canvas, Use
from gui.widgets import STRETCH, Button, Label, Panel, ShrinkingLabel, column, empty, row

Field = QLineEdit | QPlainTextEdit | QSpinBox


class FormEditor(EditDialog):
    def __init__(self, problem: Problem, canvas: type[Canvas], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Edit the problem"))
        self.problem, self._original, self._canvas = problem, problem, canvas
        self.fields = {one.key: self._field(one) for one in problem.parameters()}
        self._given = self._texts()
        self.error = Label(tone="bad", size=12, wrap=True)
        self.error.setMinimumHeight(48)
        self.error.setAlignment(Qt.AlignmentFlag.AlignTop)
        parts = column(gap=10)
        for one in problem.parameters():
            part = column(Label(one.label, bold=True), self.fields[one.key], gap=3)
            if one.note:
                part.addWidget(Label(one.note, tone="quiet", size=12, wrap=True))
            parts.addLayout(part, int(one.has_lines))
        parts.addWidget(self.error)
        parts.addStretch(0 if self._written() else 1)
        form = Panel("", parts)
        form.setFixedWidth(340)
        self._picture, self._goal = row(), ShrinkingLabel(tone="quiet", size=12)
        preview = Panel("card", column(self._picture, self._goal, gap=8, margins=(12, 12, 12, 10)))
        self.accept_button = Button(_("Use this problem"), self.accept, tone="primary")
        self.accept_button.setDefault(True)
        buttons = row(STRETCH, Button(_("Cancel"), self.reject), self.accept_button)
        self.setLayout(column(row(form, preview, gap=14), buttons, gap=10, margins=(14, 12, 14, 14)))
        self._show(problem)
        next(iter(self.fields.values())).setFocus()

    @property
    def outcome(self) -> Problem:
        return self.problem

    @property
    def has_unsaved_work(self) -> bool:
        """A number or two is soon typed again; a text of many lines is not."""
        return any(self._texts()[key] != self._given[key] for key in self._written())

    def _written(self) -> list[str]:
        return [key for key, field in self.fields.items() if isinstance(field, QPlainTextEdit)]

    def _field(self, parameter: Parameter) -> Field:
        field: Field
        if parameter.numbers:
            field = QSpinBox(minimum=parameter.numbers[0], maximum=parameter.numbers[-1])
            field.setValue(int(parameter.text))
        elif parameter.has_lines:
            field = QPlainTextEdit(parameter.text, tabChangesFocus=True)
        else:
            field = QLineEdit(parameter.text)
        field.setFont(theme.font(13, fixed=True))
        field.setAccessibleName(parameter.label)
        field.textChanged.connect(lambda *_text: self._read())
        return field

    def _texts(self) -> dict[str, str]:
        return {
            key: field.toPlainText() if isinstance(field, QPlainTextEdit) else field.text()
            for key, field in self.fields.items()
        }

    def _read(self) -> None:
        """A form that is as it was leaves the problem as it was, with whatever the form cannot say."""
        texts = self._texts()
        try:
            self._show(self._original if texts == self._given else self._original.with_parameters(texts))
        except InputError as error:
            self.error.setText(str(error))
            self.accept_button.setEnabled(False)

    def _show(self, problem: Problem) -> None:
        self.problem = problem
        self.error.setText(problem.obstacle() or "")
        self._goal.setText(_("Goal: {goal}").format(goal=problem.goal_text) if problem.goal_text else "")
        self.accept_button.setEnabled(True)
        empty(self._picture)
        canvas = self._canvas(problem, problem.start, Use.LOOK)
        canvas.setMinimumSize(380, 300)
        canvas.show_state(problem.start, Use.LOOK)
        self._picture.addWidget(canvas)
