"""Any problem that has no picture of its own: the state as text, and a button for each move."""

import textwrap
from functools import partial

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from engine.problems.problem import Problem, State
from engine.words import N_, _, shortened
from gui import drawing, theme
from gui.canvases.canvas import Canvas, Use
from gui.widgets import STRETCH, Button, Label, Panel, column, empty, literal, scrolling, set_tone

_LETTERS_A_LINE, _MOST_LINES = 24, 9
_CARD_PIXELS = 11
_MOST_BUTTONS = 200


def _lines(text: str) -> list[str]:
    lines = [part for line in text.splitlines() for part in textwrap.wrap(line, _LETTERS_A_LINE)] or [""]
    return lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], "…"]


def _extent(text: str) -> QSizeF:
    """At the size of a card's letters."""
    lines = _lines(text)
    width = max(drawing.text_width(line, _CARD_PIXELS, fixed=len(lines) > 1) for line in lines)
    return QSizeF(width + 4, len(lines) * _CARD_PIXELS * 1.25 + 2)


def _draw_text(painter: QPainter, rect: QRectF, text: str, most_zoom: float) -> None:
    """Several lines are set in letters of one width, since they are often a board."""
    lines, extent = _lines(text), _extent(text)
    zoom = min(most_zoom, rect.width() / extent.width(), rect.height() / extent.height())
    painter.save()
    painter.translate(rect.center())
    painter.scale(zoom, zoom)
    painter.setFont(theme.font(_CARD_PIXELS, fixed=len(lines) > 1))
    painter.setPen(theme.colour(theme.current().text))
    for place, line in enumerate(lines):
        top = (place - len(lines) / 2) * _CARD_PIXELS * 1.25
        band = QRectF(2 - extent.width() / 2, top, extent.width(), _CARD_PIXELS * 1.25)
        painter.drawText(band, drawing.LEFT | Qt.TextFlag.TextDontClip, line)
    painter.restore()


class _StateText(QWidget):
    text = ""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            _draw_text(painter, QRectF(self.rect()), self.text, 2.4)


class PlainCanvas(Canvas):
    how_to_play = N_("choose a move")

    def __init__(self, problem: Problem, state: State, use: Use) -> None:
        super().__init__(problem, state, use)
        self._text = _StateText()
        self._text.setFixedHeight(min(max(round(_extent(problem.text(state)).height() * 1.7), 44), 120))
        self._moves = column(gap=4)
        self.buttons: dict[int, QPushButton] = {}
        self.list = scrolling(Panel("", column(self._moves, STRETCH)))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self._text, self.list, gap=10, margins=(0, 4, 0, 0)))
        self.setMinimumHeight(230)  # Or the panel would jump with the number of moves.
        self.show_state(state, use)

    def comfortable_size(self) -> QSize:
        return QSize(250, 250)

    @classmethod
    def picture_size(cls, problem: Problem) -> QSizeF:
        return _extent(problem.text(problem.start)).expandedTo(QSizeF(30, 16))

    @classmethod
    def draw_picture(cls, painter: QPainter, rect: QRectF, problem: Problem, state: State) -> None:
        _draw_text(painter, rect, problem.text(state), rect.width() / cls.picture_size(problem).width())

    def show_state(self, state: State, use: Use) -> None:
        super().show_state(state, use)
        problem = self.problem
        self._text.text = problem.text(state)
        empty(self._moves)
        self.buttons = {}
        if not problem.is_at_hand(state):
            return
        options = problem.successors(state)
        for words, action in zip(
            options.states[:_MOST_BUTTONS], options.moves["action"].tolist(), strict=False
        ):
            self._add_button(action, problem.text(problem.unpack(words)))
        if not len(options.moves):
            self._moves.addWidget(Label(_("No move is possible here."), tone="quiet"))
        elif len(options.moves) > _MOST_BUTTONS:
            more = _("There are {count:,} more moves.").format(count=len(options.moves) - _MOST_BUTTONS)
            self._moves.addWidget(Label(more, tone="quiet"))

    def _add_button(self, action: int, outcome: str) -> None:
        name = self.problem.action_text(action)
        whole = " ".join(f"{name} → {outcome}".split())
        button = Button(
            literal(whole if len(whole) < 32 else shortened(name, 31)), partial(self.moved.emit, [action])
        )
        button.setEnabled(self.use is Use.PLAY)
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.buttons[action] = button
        self._moves.addWidget(button)

    def show_hint(self, action: int) -> None:
        super().show_hint(action)
        if button := self.buttons.get(action):
            set_tone(button, "primary")
            self.list.ensureWidgetVisible(button)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.use is Use.LOOK:
            self.touched.emit()
