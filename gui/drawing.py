"""Strokes that the canvases, trees and tables share."""

import functools
import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF

from engine.native.kernels import Array
from gui import theme

CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def pen(colour: str, width: float = 1.0, dashed: bool = False, opacity: float = 1.0) -> QPen:
    made = QPen(theme.colour(colour, opacity), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
    if dashed:
        made.setDashPattern([2.0, 2.2])
    return made


def box(
    painter: QPainter, rect: QRectF, radius: float, fill: str | None, outline: QPen | None = None
) -> None:
    painter.setPen(outline or Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(fill) if fill else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(rect, radius, radius)


@functools.lru_cache(maxsize=4096)
def text_width(text: str, pixels: int, bold: bool = False, fixed: bool = False) -> float:
    return QFontMetricsF(theme.font(pixels, bold, fixed)).horizontalAdvance(text)


def fitted_text(
    painter: QPainter,
    rect: QRectF,
    text: str,
    colour: str,
    pixels: float,
    bold: bool = False,
    align: Qt.AlignmentFlag = CENTRE,
) -> None:
    """As large as `pixels`, or as the rectangle's width allows."""
    size = round(min(pixels, 20 * rect.width() / max(text_width(text, 20, bold), 1) - 0.4))
    if size >= 4:
        painter.setFont(theme.font(size, bold))
        painter.setPen(theme.colour(colour))
        painter.drawText(rect, _unclipped(align), text)


@functools.cache
def _unclipped(align: Qt.AlignmentFlag) -> int:
    """Joining two flags takes longer than drawing a short text."""
    return int(align | Qt.TextFlag.TextDontClip)


def lines(painter: QPainter, ends: Array, line: QPen) -> None:
    """Each row of `ends` is x, y, x, y."""
    painter.setPen(line)
    painter.drawLines([QLineF(*four) for four in ends.tolist()])


def dots(painter: QPainter, x: Array, y: Array, colour: str, size: float, hollow: bool = False) -> None:
    layers = [(colour, size), (theme.current().card, size - max(2.4, size / 4))]
    for ink, width in layers[: 2 if hollow and size > 4.5 else 1] if len(x) else ():
        nib = pen(ink, width)
        nib.setCapStyle(Qt.PenCapStyle.RoundCap if size > 3.5 else Qt.PenCapStyle.SquareCap)
        painter.setPen(nib)
        painter.drawPointsNp(np.ascontiguousarray(x), np.ascontiguousarray(y))  # type: ignore[arg-type]


def arrow(painter: QPainter, start: QPointF, bend: QPointF, end: QPointF, line: QPen, head: float) -> None:
    """A curve that leans toward `bend`, with a head of this length."""
    length = math.hypot(end.x() - bend.x(), end.y() - bend.y()) or 1
    along = (end - bend) * (head / length)
    across = QPointF(-along.y(), along.x()) * 0.45
    curve = QPainterPath(start)
    curve.quadTo(bend, end - along * 0.7)
    painter.strokePath(curve, line)
    if head:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(line.color())
        painter.drawPolygon(QPolygonF([end, end - along + across, end - along - across]))
