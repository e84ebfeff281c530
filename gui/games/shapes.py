"""MAX points up and MIN points down, wherever they are drawn."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPen, QPolygonF

from gui import drawing, theme


def draw_triangle(painter: QPainter, rect: QRectF, for_max: bool, fill: str, outline: QPen) -> QRectF:
    """Gives the room for a text inside it."""
    base, tip = (rect.bottom(), rect.top()) if for_max else (rect.top(), rect.bottom())
    painter.setPen(outline)
    painter.setBrush(theme.colour(fill))
    corners = QPointF(rect.left(), base), QPointF(rect.right(), base), QPointF(rect.center().x(), tip)
    painter.drawPolygon(QPolygonF(corners))
    room = QRectF(0, 0, rect.width() * 0.62, rect.height() * 0.5)
    room.moveCenter(QPointF(rect.center().x(), base + (tip - base) * 0.28))
    return room


def draw_leaf(painter: QPainter, rect: QRectF, fill: str, outline: QPen) -> QRectF:
    """Gives the room for a text inside it."""
    drawing.box(painter, rect, min(rect.width(), rect.height()) * 0.22, fill, outline)
    return rect.adjusted(1.5, 0, -1.5, 0)
