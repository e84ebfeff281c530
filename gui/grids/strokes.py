"""Draws a grid and what stands on it. The work goes with the pixels, not with the size of the map."""

import functools
import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPaintEngine, QPainter, QPainterPath, QPolygonF

from engine.native.kernels import Array
from engine.problems.grids.terrain import Cell, Terrain
from engine.words import _
from gui import drawing, theme
from gui.grids import palette, shapes
from gui.grids.camera import Camera
from gui.theme import Theme

_SHARP_FROM = 3  # Pixels a cell.
_LINES_FROM = 7
_COSTS_FROM = 19
_MOST_SMOOTH_CORNERS = 150


def _image(codes: Array, table: list[int]) -> QImage:
    codes = np.ascontiguousarray(codes)
    image = QImage(codes.data, codes.shape[1], codes.shape[0], codes.shape[1], QImage.Format.Format_Indexed8)
    image.setColorTable(table)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def _stretch(painter: QPainter, camera: Camera, target: QRectF, image: QImage) -> None:
    if painter.paintEngine().type() == QPaintEngine.Type.SVG and camera.side >= _SHARP_FROM:
        image = image.scaled(image.size() * 2 * math.ceil(camera.side))  # Else viewers blur the cells.
    painter.save()
    painter.setClipRect(camera.whole & camera.screen, Qt.ClipOperation.IntersectClip)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, camera.side < _SHARP_FROM)
    painter.drawImage(target, image)
    painter.restore()


def _cells_a_pixel(painter: QPainter, camera: Camera) -> int:
    return max(1, round(1 / (camera.side * painter.device().devicePixelRatioF())))


def _highest(codes: Array, block: int) -> Array:
    """Of each square of cells. So a frontier stays in sight, however thin it is."""
    for _axis in range(2):
        pooled = codes[::block].copy()
        for offset in range(1, block):
            part = codes[offset::block]
            np.maximum(pooled[: len(part)], part, out=pooled[: len(part)])
        codes = pooled.T
    return codes


def paint_codes(painter: QPainter, camera: Camera, codes: Array, table: list[int]) -> None:
    block = _cells_a_pixel(painter, camera)
    window = camera.window(block)
    shown = window.of(codes)
    if shown.size and not (block == 1 and shapes.paint_cells(painter, camera.rect(window[:2]), shown, table)):
        image = _image(_highest(shown, block) if block > 1 else shown, table)
        _stretch(
            painter, camera, camera.rect(window[:2], image.width() * block, image.height() * block), image
        )


@functools.lru_cache(maxsize=4)
def _shrunken(terrain: Terrain, colours: Theme, block: int) -> QImage:
    stride = max(1, block // 3) | 1  # Odd, so as not to fall in step with a maze's walls.
    return _image(terrain.cells[::stride, ::stride], palette.terrain_table(colours, True)).scaled(
        math.ceil(terrain.width / block),
        math.ceil(terrain.height / block),
        mode=Qt.TransformationMode.SmoothTransformation,
    )


def paint_terrain(painter: QPainter, camera: Camera, terrain: Terrain) -> None:
    colours, block = theme.current(), _cells_a_pixel(painter, camera)
    if block > 1:
        _stretch(painter, camera, camera.whole, _shrunken(terrain, colours, block))
    else:
        paint_codes(painter, camera, terrain.cells, palette.terrain_table(colours, camera.side < 2))
    drawing.box(painter, camera.whole.adjusted(-0.5, -0.5, 0.5, 0.5), 1, None, drawing.pen(colours.edge))


def paint_ruling(painter: QPainter, camera: Camera) -> None:
    if camera.side >= _LINES_FROM:
        window, area = camera.window(), camera.whole & camera.screen
        ink = theme.colour(theme.current().closed, min(0.2, camera.side / 70))
        for x in range(window.left + 1, window.right):
            painter.fillRect(QRectF(camera.rect((x, 0)).left(), area.top(), 1, area.height()), ink)
        for y in range(window.top + 1, window.bottom):
            painter.fillRect(QRectF(area.left(), camera.rect((0, y)).top(), area.width(), 1), ink)


def paint_costs(painter: QPainter, camera: Camera, terrain: Terrain, bare: Array | None = None) -> None:
    """The cost of each dear cell; with `bare`, only where that is true for the window."""
    if camera.side < _COSTS_FROM:
        return
    window = camera.window()
    dear = window.of(terrain.costs) > 1
    for y, x in (np.argwhere(dear if bare is None else dear & bare) + (window.top, window.left)).tolist():  # noqa: RUF005
        text, size = f"×{terrain.costs[y, x]}", min(camera.side * 0.42, 17)
        drawing.fitted_text(painter, camera.rect((x, y)), text, palette.land(theme.current()).on_mud, size)


def paint_path(painter: QPainter, camera: Camera, numbers: Array, colour: str, fill: str = "") -> None:
    """Through the centres of these cells: a line with a light rim, or with a `fill` a ribbon to write on."""
    if len(numbers) < 2:
        return
    points = camera.centres(np.append(numbers[: -1 : max(1, int(3 / camera.side))], numbers[-1]))
    screen, reach = camera.screen, camera.side + 4
    offsets = np.abs(points - (screen.center().x(), screen.center().y()))
    seen = np.flatnonzero((offsets < (screen.width() / 2 + reach, screen.height() / 2 + reach)).all(axis=1))
    turns = np.ones(len(points), bool)
    turns[1:-1] = np.abs(np.diff(points, 2, axis=0)).sum(axis=1) > 1e-6
    smooth, pieces = QPainterPath(), [np.empty((0, 4))]
    for run in np.split(seen, np.flatnonzero(np.diff(seen) > 1) + 1) if len(seen) else ():
        turns[run[[0, -1]]] = True
        corners = points[run[turns[run]]]
        if smooth.elementCount() + len(corners) > _MOST_SMOOTH_CORNERS:  # One long outline is slow to fill.
            pieces.append(np.hstack([corners[:-1], corners[1:]]))
        else:
            smooth.addPolygon(QPolygonF([QPointF(x, y) for x, y in corners.tolist()]))
    width = camera.side * 0.74 - 2 if fill else min(2.5 + camera.side * 0.15, 7)
    rim = drawing.pen(colour, width * 1.05 + 2) if fill else drawing.pen(theme.current().card, width + 2)
    for line in (rim, drawing.pen(fill or colour, width)):
        painter.strokePath(smooth, line)
        drawing.lines(painter, np.vstack(pieces), line)


def paint_stones(painter: QPainter, camera: Camera, numbers: Array, colour: str, fill: str) -> None:
    """A plate to write on, in each of these cells."""
    side = camera.side * 0.86
    for x, y in (camera.centres(numbers) - side / 2 + 0.5).tolist():
        if camera.screen.intersects(stone := QRectF(x, y, side, side)):
            drawing.box(painter, stone, side * 0.24, fill, drawing.pen(colour, 1.3))


def paint_disc(painter: QPainter, centre: QPointF, radius: float, fill: str, letter: str = "") -> None:
    colours, disc = theme.current(), QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
    drawing.box(painter, disc, radius, fill, drawing.pen(colours.card, min(1.5, radius / 4)))
    if letter and radius > 5:
        drawing.fitted_text(painter, disc, letter, colours.card, radius * 1.25, bold=True)


def paint_ends(
    painter: QPainter, camera: Camera, start: Cell | None, goal: Cell, aside: bool = False
) -> None:
    """`aside` puts them in the corners of their cells, to leave room for writing."""
    colours, side = theme.current(), camera.side
    least = min(8, camera.screen.height() / 16)
    radius = max(least, side * 0.15) if aside else min(max(least, side * 0.42), 26)
    shift = QPointF(-1, 1) * (side / 2 - radius * 0.8) * aside
    for cell, fill, letter in ((start, colours.text, _("S")), (goal, colours.solution, _("G"))):
        if cell:
            paint_disc(painter, camera.centre(cell) + shift, radius, fill, letter)


def paint_ring(painter: QPainter, camera: Camera, cell: Cell, colour: str, fill: str | None = None) -> None:
    grown = max(0, 6 - camera.side / 2) or -1
    rect = camera.rect(cell).adjusted(-grown, -grown, grown + 1, grown + 1)
    radius = rect.width() / 2 if grown > 0 else camera.side * 0.14
    drawing.box(painter, rect, radius, fill, drawing.pen(colour, min(2 + camera.side / 50, 3.5)))
