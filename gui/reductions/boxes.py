"""A node of an AND/OR graph from near. Shape tells its label as well as colour does."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from engine.session.frames import CURRENT, GHOST
from gui import drawing, theme
from gui.marks import mark_colours, mark_outline

_TICK = [(-0.45, 0.05), (-0.12, 0.38), (0.48, -0.32)]
_CROSS = [(-0.35, -0.35), (0.35, 0.35), (0, 0), (0.35, -0.35), (-0.35, 0.35)]


class Box(NamedTuple):
    name: str
    note: str = ""
    is_primitive: bool = False  # It has square corners and a double rim.
    is_solved: bool | None = None  # It bears a tick, or a cross if it is unsolvable.
    is_news: bool = False  # Its note stands out.
    ring: str | None = None


def box_size(box: Box, size: float) -> QSizeF:
    pixels = round(size)
    width = max(drawing.text_width(box.name, pixels, True), drawing.text_width(box.note, pixels - 1, True))
    return QSizeF(max(width + 0.9 * size, 2.4 * size), size * (2.6 if box.note else 1.9))


def paint_box(painter: QPainter, rect: QRectF, box: Box, mark: int, size: float) -> None:
    colours, radius = theme.current(), 1 if box.is_primitive else size * 0.65
    outline, fill = mark_colours(mark)
    if box.ring:
        drawing.box(painter, rect.adjusted(-4, -4, 4, 4), radius + 4, None, drawing.pen(box.ring, 2.2))
    drawing.box(painter, rect, radius, fill, mark_outline(mark, size / 13))
    if box.is_primitive:
        drawing.box(painter, rect.adjusted(2.5, 2.5, -2.5, -2.5), 0, None, drawing.pen(outline, 0.8))
    name = rect.adjusted(0, size * 0.15, 0, -size * 1.15) if box.note else rect
    drawing.fitted_text(painter, name, box.name, colours.quiet if mark == GHOST else colours.text, size, True)
    ink = mark_colours(CURRENT)[0] if box.is_news else colours.quiet
    drawing.fitted_text(
        painter, rect.adjusted(0, size * 1.25, 0, -size * 0.1), box.note, ink, size - 1, box.is_news
    )
    if box.is_solved is not None:
        centre, reach = rect.topRight() + QPointF(-1, 0), size * 0.48
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(colours.solution if box.is_solved else colours.error))
        painter.drawEllipse(centre, reach, reach)
        painter.setPen(drawing.pen(colours.card, size / 8))
        painter.drawPolyline(
            [centre + QPointF(*point) * reach for point in (_TICK if box.is_solved else _CROSS)]
        )
