"""A game's node seen from near: a triangle with its value, and under it α and β."""

from typing import Any

from PySide6.QtCore import QLineF, QRectF, QSizeF
from PySide6.QtGui import QPainter, QPen

from engine.problems.games.tree import GameTree
from engine.recording.games.recording import EXACT, GameRecording, Knowledge
from engine.session.frames import OPEN, SUPERSEDED
from gui import drawing, theme
from gui.games.shapes import draw_leaf, draw_triangle
from gui.marks import mark_colours, mark_outline
from gui.tree.cards import Cards

_NODE = QSizeF(38, 30)
_LEAF = QSizeF(28, 22)
_LINE = 10.0
_PAD = 3.0


class GameCards(Cards):
    """A card's `detail` is what the search knows of its node."""

    recording: GameRecording

    def __init__(self, recording: GameRecording) -> None:
        super().__init__(recording)
        self.has_boards = not isinstance(recording.problem, GameTree)
        self.size = _NODE + QSizeF(0, 2 * _LINE + 1)
        if self.has_boards:
            self.size += QSizeF(self._picture.width() + 2.5 * _PAD, 2.5 * _PAD)
        # Triangles that each span two leaves or more leave room for the leaves to close up.
        overlap = 1 if self.has_boards or (recording.game.table.counts == 1).any() else 7
        self.pitch = self.size + (QSizeF(5, 18) if self.has_boards else QSizeF(-overlap, 20))

    def paint(self, painter: QPainter, card: QRectF, row: int, mark: int, detail: Any, scale: float) -> None:
        recording, colours = self.recording, theme.current()
        outline, fill = mark_outline(mark, scale), mark_colours(mark)[1]
        name = QRectF(card.x(), card.y(), 15 * scale, _LINE * scale)
        if self.has_boards:
            drawing.box(painter, card, 5 * scale, fill, outline)
            card = card.adjusted(_PAD * scale, _PAD * scale, -_PAD * scale, -_PAD * scale / 2)
            name = QRectF(card.x(), card.y() - scale, self._picture.width() * scale, _LINE * scale)
            board = QRectF(name.bottomLeft(), self._picture * scale).translated(0, 2 * scale)
            painter.setOpacity(0.4 if mark == SUPERSEDED else 1)
            self._canvas.draw_picture(painter, board, recording.problem, recording.state(row))
            card.setLeft(card.right() - _NODE.width() * scale)
            fill, outline = colours.card, drawing.pen(mark_colours(mark)[0], 0.9 * scale**0.5)
        if recording.is_leaf(row):
            self._paint_leaf(painter, card, row, mark, fill, outline, detail, scale)
            if not self.has_boards:
                name = QRectF(card.x(), card.y() + (_LEAF.height() + 2) * scale, card.width(), _LINE * scale)
        else:
            self._paint_node(painter, card, row, fill, outline, detail, scale)
            if not (self.has_boards or recording.is_max(row)):
                name.translate(-3 * scale, (_NODE.height() - _LINE) * scale)
        ink = colours.edge if mark == SUPERSEDED and not self.has_boards else colours.quiet
        align = drawing.LEFT if self.has_boards else drawing.CENTRE
        drawing.fitted_text(painter, name, recording.name(row), ink, 9 * scale, True, align)

    def _paint_leaf(
        self,
        painter: QPainter,
        card: QRectF,
        row: int,
        mark: int,
        fill: str,
        outline: QPen,
        known: Knowledge | None,
        scale: float,
    ) -> None:
        """A leaf shows its value before it is read, as on paper."""
        colours, leaf = theme.current(), QRectF(card.topLeft(), _LEAF * scale)
        leaf.translate(
            (card.width() - leaf.width()) / 2, (card.height() - leaf.height()) / 2 * self.has_boards
        )
        ink = colours.text if known else colours.quiet if mark == OPEN or self.has_boards else colours.edge
        text = self.recording.value_text(self.recording.leaf_value(row))
        drawing.fitted_text(
            painter, draw_leaf(painter, leaf, fill, outline), text, ink, 12 * scale, bool(known)
        )

    def _paint_node(
        self,
        painter: QPainter,
        card: QRectF,
        row: int,
        fill: str,
        outline: QPen,
        known: Knowledge | None,
        scale: float,
    ) -> None:
        recording, colours = self.recording, theme.current()
        shape = QRectF(card.topLeft(), _NODE * scale).adjusted(scale, 0, -scale, 0)
        room = draw_triangle(painter, shape, recording.is_max(row), fill, outline)
        if known:
            ink = colours.text if known.relation == EXACT else colours.accent
            drawing.fitted_text(painter, room, recording.known_text(known), ink, 12 * scale, True)
        if known and recording.bench.prunes:
            ink = colours.error if known.alpha >= known.beta else colours.text
            for place, (letter, value) in enumerate((("α", known.alpha), ("β", known.beta))):
                line = QRectF(
                    card.x(), shape.bottom() + (1 + place * _LINE) * scale, card.width(), _LINE * scale
                )
                drawing.fitted_text(
                    painter, line, f"{letter}={recording.value_text(value)}", ink, 9.5 * scale
                )
        elif not self.has_boards:  # The edges set out from the foot of the card.
            painter.setPen(outline)
            painter.drawLine(QLineF(card.center().x(), shape.bottom(), card.center().x(), card.bottom()))
