"""Any problem that has no picture of its own: the state as text, and a button for each move."""

from functools import partial

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QPushButton

from engine.problems.problem import Problem, State
from engine.words import N_
from gui import drawing, theme
from gui.canvases.canvas import Canvas, Use
from gui.widgets import STRETCH, Button, Label, column, empty, literal, set_tone


class PlainCanvas(Canvas):
    how_to_play = N_("choose a move")

    def __init__(self, problem: Problem, state: State, use: Use) -> None:
        super().__init__(problem, state, use)
        self._text = Label(size=26, bold=True, wrap=True)
        self._text.setAlignment(drawing.CENTRE)
        self._moves = column(gap=4)
        self._buttons: dict[int, QPushButton] = {}
        self.setLayout(column(self._text, self._moves, STRETCH, gap=12, margins=(0, 8, 0, 0)))
        self.setMinimumHeight(230)  # Or the panel would jump with the number of moves.
        self.show_state(state, use)

    @classmethod
    def picture_size(cls, problem: Problem) -> QSizeF:
        return QSizeF(min(max(drawing.text_width(problem.text(problem.start), 11) + 4, 30), 120), 16)

    @classmethod
    def draw_picture(cls, painter: QPainter, rect: QRectF, problem: Problem, state: State) -> None:
        size = 11 * rect.width() / cls.picture_size(problem).width()
        drawing.fitted_text(painter, rect, problem.text(state), theme.current().text, size)

    def show_state(self, state: State, use: Use) -> None:
        super().show_state(state, use)
        self._text.setText(self.problem.text(state))
        empty(self._moves)
        self._buttons = {}
        options = self.problem.successors(state)
        for words, action in zip(options.states, options.moves["action"].tolist(), strict=True):
            text = f"{self.problem.action_text(action)}  →  {self.problem.text(self.problem.unpack(words))}"
            self._buttons[action] = Button(literal(text), partial(self.moved.emit, [action]))
            self._buttons[action].setEnabled(use is Use.PLAY)
            self._moves.addWidget(self._buttons[action])

    def show_hint(self, action: int) -> None:
        super().show_hint(action)
        set_tone(self._buttons[action], "primary")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.use is Use.LOOK:
            self.touched.emit()
