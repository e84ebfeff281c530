"""The arc that ties the edges of an AND connector together."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

_OVERHANG = 4  # Degrees.


def paint_arc(
    painter: QPainter, centre: QPointF, toward: Sequence[QPointF], radius: float, line: QPen
) -> None:
    """It goes the short way round, over a tinted wedge."""
    angles = sorted(QLineF(centre, point).angle() for point in toward)
    gap, first = max(
        (after - before, after) for before, after in zip([angles[-1] - 360, *angles], angles, strict=False)
    )
    circle = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
    wedge, arc, tint = QPainterPath(centre), QPainterPath(), QColor(line.color())
    wedge.arcTo(circle, first, 360 - gap)
    tint.setAlphaF(0.16 * tint.alphaF())
    painter.fillPath(wedge, tint)
    arc.arcMoveTo(circle, first - _OVERHANG)
    arc.arcTo(circle, first - _OVERHANG, 360 - gap + 2 * _OVERHANG)
    painter.strokePath(arc, line)


def along(start: QPointF, bend: QPointF, end: QPointF, share: float) -> QPointF:
    return start * (1 - share) ** 2 + bend * 2 * share * (1 - share) + end * share**2


def distance_to(curve: tuple[QPointF, QPointF, QPointF], pixel: QPointF) -> float:
    steps = max(2, min(200, round(QLineF(curve[0], curve[2]).length() / 5)))
    return min(QLineF(along(*curve, step / steps), pixel).length() for step in range(steps + 1))


def point_at(curve: tuple[QPointF, QPointF, QPointF], centre: QPointF, radius: float) -> QPointF:
    """About where a curve crosses a circle."""
    points = (along(*curve, step / 24) for step in range(25))
    return next((one for one in points if QLineF(one, centre).length() >= radius), curve[2])
