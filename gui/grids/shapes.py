"""Cells and small marks. On a screen they are images, which is fast; in SVG and PDF they are shapes."""

import functools
from collections.abc import Callable, Hashable

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEngine, QPainter, QPainterPath, QPixmap

from engine.native.kernels import Array

_MOST_RUNS = 12_000  # More would make a file that is slow to open.


def _is_vector(painter: QPainter) -> bool:
    return painter.paintEngine().type() in (QPaintEngine.Type.SVG, QPaintEngine.Type.Pdf)


def paint_cells(painter: QPainter, first: QRectF, codes: Array, table: list[int]) -> bool:
    """Whether it could. Each colour is one path, so that no seam shows between its cells."""
    if not _is_vector(painter):
        return False
    inks = np.array(table, np.uint32)[codes].astype(np.int64)
    begins = np.flatnonzero(np.diff(inks, axis=1, prepend=-1))
    if len(begins) > _MOST_RUNS:
        return False
    paths, side = dict[int, QPainterPath](), first.width()
    for begin, length in zip(begins.tolist(), np.diff(begins, append=inks.size).tolist(), strict=True):
        y, x = divmod(begin, inks.shape[1])
        if (ink := int(inks[y, x])) >> 24:
            run = QRectF(first.x() + x * side, first.y() + y * side, length * side, side)
            paths.setdefault(ink, QPainterPath()).addRect(run)
    for ink, path in paths.items():
        painter.fillPath(path, QColor.fromRgba(ink))
    return True


def stamp(
    painter: QPainter, corners: Array, side: int, draw: Callable[..., None], *details: Hashable
) -> None:
    """At each corner, the square that `draw(painter, *details)` paints."""
    if _is_vector(painter):
        for x, y in corners.tolist():
            painter.save()
            painter.translate(x, y)
            draw(painter, *details)
            painter.restore()
        return
    picture = _picture(side, painter.device().devicePixelRatioF(), draw, details)
    for x, y in corners.tolist():
        painter.drawPixmap(QPointF(x, y), picture)


@functools.lru_cache(maxsize=72)
def _picture(
    side: int, pixel_ratio: float, draw: Callable[..., None], details: tuple[Hashable, ...]
) -> QPixmap:
    picture = QPixmap(round(side * pixel_ratio), round(side * pixel_ratio))
    picture.setDevicePixelRatio(pixel_ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw(painter, *details)
    return picture
