"""A node seen from near: its name, its state and its numbers."""

from functools import partial
from typing import Any

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPixmap

from engine.problems.family import by_family
from engine.recording.recording import Recording
from engine.session.frames import GHOST, PRUNED, SOLUTION, SUPERSEDED
from engine.words import _, number, shortened
from gui import drawing, theme
from gui.kinds import canvas_class
from gui.marks import mark_colours, mark_outline
from gui.tree.card_store import CardStore

_PAD = 3.5
_LINE = 11.0
_SIDE_TEXT = 26.0
_SIDE_DECIMALS = 1  # Beside a picture, more would be too small to read.
_GAP = QSizeF(6, 13)
_LEAST_NAME = 0.85  # How far a name shrinks to make room for its badge.
_RIM = 4  # Pixels around a card's picture, for its outline.


class Cards:
    """Draws the cards of one search, and keeps the recent ones."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self._canvas = canvas_class(recording.problem)
        self._picture = self._canvas.picture_size(recording.problem)
        width, height = self._picture.width() + 2 * _PAD, self._picture.height() + 2 * _PAD
        if recording.problem.names_states:
            lines = 3 if recording.plan.informed else 2
            self.size = QSizeF(
                max(width + 12, 62 if recording.plan.informed else 38), lines * _LINE + _PAD + 1
            )
        elif recording.plan.informed:
            self.size = QSizeF(width + _SIDE_TEXT + 2, max(height, 3 * _LINE + _PAD) + _LINE - 2)
        else:
            self.size = QSizeF(max(width, 44), height + _LINE - 2)
        self.pitch = self.size + _GAP
        self.store = CardStore()
        self.are_stored = True  # Else each is painted in place, so that a figure gets lines and text.

    def stamp(self, painter: QPainter, card: QRectF, row: int, mark: int, detail: Any, scale: float) -> None:
        """The picture is made at `scale`, and stretched to the card. `detail` is what else `paint` needs."""
        if not self.are_stored:
            painter.save()
            self.paint(painter, card, row, mark, detail, scale)
            painter.restore()
            return
        ratio, colours = painter.device().devicePixelRatioF(), theme.current()
        draw = partial(self._draw, row, mark, detail, scale, ratio)
        kept = self.store.picture((row, mark, detail, ratio, colours.card), scale, draw)
        if kept is None:
            drawing.box(painter, card, 5 * scale, mark_colours(mark)[1])
            return
        picture, stretch = kept[0], card.width() / (self.size.width() * kept[1])
        corner = card.topLeft() - QPointF(_RIM, _RIM) * stretch
        if abs(stretch - 1) < 0.025:
            painter.drawPixmap(corner.toPoint(), picture)
        else:
            painter.drawPixmap(
                QRectF(corner, picture.deviceIndependentSize() * stretch), picture, picture.rect()
            )

    def _draw(self, row: int, mark: int, detail: Any, scale: float, pixel_ratio: float) -> QPixmap:
        size = self.size * scale
        picture = QPixmap(((size + QSizeF(2 * _RIM, 2 * _RIM)) * pixel_ratio).toSize())
        picture.setDevicePixelRatio(pixel_ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint(painter, QRectF(_RIM, _RIM, size.width(), size.height()), row, mark, detail, scale)
        return picture

    def paint(self, painter: QPainter, card: QRectF, row: int, mark: int, detail: Any, scale: float) -> None:
        (outline, fill), colours, taken_at = mark_colours(mark), theme.current(), detail
        drawing.box(painter, card, 5 * scale, fill, mark_outline(mark, scale))
        if mark == SOLUTION:  # A double rim, for those who cannot tell it from the current node by colour.
            drawing.box(
                painter, card.adjusted(-2.6, -2.6, 2.6, 2.6), 5 * scale + 2.6, None, drawing.pen(outline)
            )
        if mark in (SUPERSEDED, PRUNED):
            painter.drawLine(card.bottomLeft(), card.topRight())
        if mark in (SUPERSEDED, PRUNED, GHOST):
            painter.setOpacity(0.6)
        inside = card.adjusted(_PAD * scale, 1.5 * scale, -_PAD * scale, -(_PAD - 1) * scale)
        heading = QRectF(inside.x(), inside.y(), inside.width(), _LINE * scale)
        body = inside.adjusted(0, heading.height(), 0, 0)
        self._draw_heading(
            painter, heading, row, taken_at, colours.quiet if outline == colours.edge else outline, scale
        )
        if not self.recording.problem.names_states:
            self._draw_body(painter, body, row, scale, self.recording.plan.informed and mark != GHOST)
        elif mark == GHOST:
            drawing.fitted_text(painter, body, _("dropped"), colours.quiet, 9 * scale, align=drawing.LEFT)
        else:
            self._draw_numbers(painter, body, row, scale)

    def _numbers(self, row: int, decimals: int = 4) -> dict[str, str]:
        recording, node = self.recording, self.recording.node(row)
        return {
            "g": number(round(recording.cost(node.g), decimals)),
            "h": number(round(recording.h(row), decimals)),
            "f": number(round(recording.f(row), decimals)),
        }

    def _draw_numbers(self, painter: QPainter, rect: QRectF, row: int, scale: float) -> None:
        colours, numbers, informed = theme.current(), self._numbers(row), self.recording.plan.informed
        rect.setHeight(_LINE * scale)
        first = ("g {g}  h {h}" if informed else "g {g}").format(**numbers)
        drawing.fitted_text(painter, rect, first, colours.quiet, 9.4 * scale, align=drawing.LEFT)
        if informed:
            line = rect.translated(0, rect.height())
            drawing.fitted_text(
                painter, line, f"f {numbers['f']}", colours.text, 9.8 * scale, True, drawing.LEFT
            )

    def _draw_heading(
        self, painter: QPainter, rect: QRectF, row: int, taken_at: int, ink: str, scale: float
    ) -> None:
        """The name, and in a badge the step that took the node, if both fit."""
        name, order, size = (
            shortened(self.recording.name(row), 18),
            self.recording.step_text(taken_at),
            round((10 if self.recording.problem.names_states else 9) * scale),
        )
        badge_width = max(drawing.text_width(order, size - 1, True) + 4 * scale, rect.height() - scale)
        colours = theme.current()
        beside = rect.adjusted(0, 0, scale - badge_width, 0)
        if taken_at and order and drawing.text_width(name, size, True) * _LEAST_NAME <= beside.width():
            badge = QRectF(
                rect.right() - badge_width + 1.5 * scale,
                rect.y() + 0.5 * scale,
                badge_width,
                rect.height() - scale,
            )
            drawing.box(painter, badge, badge.height() / 2, ink)
            drawing.fitted_text(painter, badge, order, colours.card, size - 1, bold=True)
            rect = beside
        drawing.fitted_text(
            painter, rect, name, colours.text if taken_at else ink, size, bold=True, align=drawing.LEFT
        )

    def _draw_body(self, painter: QPainter, rect: QRectF, row: int, scale: float, numbered: bool) -> None:
        recording, colours = self.recording, theme.current()
        picture = QRectF(rect.topLeft(), self._picture * scale)
        picture.moveCenter(rect.center())
        if numbered:
            picture.moveLeft(rect.left())
            side = _SIDE_TEXT * scale
            painter.fillRect(
                QRectF(rect.right() - side + scale, picture.top() + scale, 1, picture.height() - 2 * scale),
                theme.colour(colours.edge, 0.6),
            )
            height = min(rect.height() / 3, _LINE * scale)
            for place, (letter, value) in enumerate(self._numbers(row, _SIDE_DECIMALS).items()):
                line = QRectF(
                    rect.right() - side + 4 * scale,
                    rect.center().y() + (place - 1.5) * height,
                    side - 4 * scale,
                    height,
                )
                is_f = letter == "f"
                drawing.fitted_text(painter, line, letter, colours.quiet, 9 * scale, align=drawing.LEFT)
                digits = line.adjusted(6 * scale, 0, 0, 0)
                drawing.fitted_text(
                    painter,
                    digits,
                    value,
                    colours.text if is_f else colours.quiet,
                    9.4 * scale,
                    is_f,
                    drawing.RIGHT,
                )
        self._canvas.draw_picture(painter, picture, recording.problem, recording.state(row))


@by_family
def cards_for(recording: Recording) -> Cards:
    return Cards(recording)
