"""Edits any problem that declares its `parameters`, beside a picture of the result."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from engine.problems.problem import Parameter, Problem
from engine.words import InputError, _
from gui import theme
from gui.board.dialog import EditDialog
from gui.canvases.canvas import Canvas, Use
from gui.widgets import STRETCH, Button, Label, Panel, column, empty, row

Field = QLineEdit | QPlainTextEdit | QSpinBox


class FormEditor(EditDialog):
    def __init__(self, problem: Problem, canvas: type[Canvas], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Edit the problem"))
        self.problem, self._original, self._canvas = problem, problem, canvas
        self.fields = {one.key: self._field(one) for one in problem.parameters()}
        self.error = Label(tone="bad", size=12, wrap=True)
        self.error.setMinimumHeight(48)
        self.error.setAlignment(Qt.AlignmentFlag.AlignTop)
        parts = (
            column(Label(one.label, bold=True), self.fields[one.key], _note(one.note), gap=3)
            for one in problem.parameters()
        )
        form = Panel("", column(*parts, self.error, STRETCH, gap=10))
        form.setFixedWidth(340)
        self._picture = row(margins=(12, 12, 12, 12))
        self.accept_button = Button(_("Use this problem"), self.accept, tone="primary")
        self.accept_button.setDefault(True)
        buttons = row(STRETCH, Button(_("Cancel"), self.reject), self.accept_button)
        self.setLayout(
            column(row(form, Panel("card", self._picture), gap=14), buttons, gap=10, margins=(14, 12, 14, 14))
        )
        self._show(problem)
        next(iter(self.fields.values())).setFocus()

    @property
    def outcome(self) -> Problem:
        return self.problem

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

    def _read(self) -> None:
        texts = {
            key: field.toPlainText() if isinstance(field, QPlainTextEdit) else field.text()
            for key, field in self.fields.items()
        }
        try:
            self._show(self._original.with_parameters(texts))
        except InputError as error:
            self.error.setText(str(error))
            self.accept_button.setEnabled(False)

    def _show(self, problem: Problem) -> None:
        self.problem = problem
        self.error.setText(problem.obstacle() or "")
        self.accept_button.setEnabled(True)
        empty(self._picture)
        canvas = self._canvas(problem, problem.start, Use.LOOK)
        canvas.setMinimumSize(340, 300)
        canvas.show_state(problem.start, Use.LOOK)
        self._picture.addWidget(canvas)


def _note(text: str) -> Label:
    note = Label(text, tone="quiet", size=12, wrap=True)
    if not text:
        note.hide()
    return note
