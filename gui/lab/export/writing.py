"""Text as a drawing. It keeps within its width, whatever the names in it."""

import re
from collections.abc import Iterator

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QTextLayout, QTextOption

from engine.lab.export.captions import BOARD
from gui import theme
from gui.lab.export.panels import Drawing

_WIDEST = 75  # In sizes of its font.
_GLUE, _SEAM = "\u00a0", "\u200b"  # A line may not break at the one, and may at the other.


def _rows_kept_whole(board: re.Match[str]) -> str:
    return board[0].replace(" ", _GLUE).replace("/", "/" + _SEAM * (len(board[0]) > 20))


def _lines(text: str, font: QFont, width: int) -> Iterator[str]:
    text = BOARD.sub(_rows_kept_whole, text)
    layout, option, units = QTextLayout(text, font), QTextOption(), text.encode("utf-16-le", "replace")
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        part = units[2 * line.textStart() : 2 * (line.textStart() + line.textLength())].decode("utf-16-le")
        yield part.replace(_GLUE, " ").replace(_SEAM, "").rstrip()
    layout.endLayout()


def paragraph(text: str, width: int, colour: str, pixels: int, bold: bool = False, lines: int = 0) -> Drawing:
    """With `lines`, it is that high whatever it says."""
    font, width = theme.font(pixels, bold), min(width, _WIDEST * pixels)
    metrics, parts = QFontMetrics(font), [*_lines(text, font, width - 2)]
    if len(parts) > lines > 0:
        parts[lines - 1 :] = [
            metrics.elidedText(" ".join(parts[lines - 1 :]), Qt.TextElideMode.ElideRight, width)
        ]
    pitch = round(pixels * 1.3)

    def paint(painter: QPainter) -> None:
        painter.setFont(font)
        painter.setPen(theme.colour(colour))
        for place, part in enumerate(parts):
            painter.drawText(QPoint(0, place * pitch + metrics.ascent()), part)

    return Drawing(QSize(width, (lines or len(parts)) * pitch), paint)
