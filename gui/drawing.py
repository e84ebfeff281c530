"""Strokes that the canvases, trees and tables share."""

import functools

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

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
        painter.drawText(rect, align | Qt.TextFlag.TextDontClip, text)
