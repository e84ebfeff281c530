"""What a lane writes in its cells when they are large: OPEN's outline, the parents, and g, h and f."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from engine.problems.grids.terrain import STEPS, Cell, Terrain
from engine.search import recipes
from engine.search.log import NONE
from engine.session import spread
from engine.session.frames import Frame
from engine.words import _
from gui import drawing, theme
from gui.grids import palette, shapes, strokes
from gui.grids.camera import Camera

NEAR_FROM = 13  # Pixels a cell.
ALL_NUMBERS_FROM = 44
_WHOLE_NUMBER_FROM, _DECIMAL_FROM = 17, 26
_ROOMY_FROM = 76
_MOST_NUMBERED = 1500


def _draw_outline(painter: QPainter, side: int, colour: str) -> None:
    line = drawing.pen(colour, min(1.1 + side / 90, 2.2), dashed=True)
    drawing.box(painter, QRectF(2.2, 2.2, side - 3.4, side - 3.4), side * 0.14, None, line)


def _arrow_size(side: int, has_shaft: bool) -> tuple[float, float, int]:
    """Its head, its reach from the middle, and the side of its stamp."""
    head = min(3.2 + side * 0.07, 10)
    reach = side * 0.3 if has_shaft else head * (0.5 if side < _ROOMY_FROM else 1)
    return head, reach, 2 * (math.ceil(reach) + 2) + side % 2


def _draw_arrow(painter: QPainter, way: Cell, side: int, has_shaft: bool, colour: str) -> None:
    head, reach, size = _arrow_size(side, has_shaft)
    painter.translate(size / 2, size / 2)
    tip = QPointF(*way) * (reach / math.hypot(*way))
    drawing.arrow(painter, -tip, -tip, tip, drawing.pen(colour, 1 + side / 100), head)


class Details:
    """Of the nodes on screen."""

    def __init__(self, frame: Frame, camera: Camera, terrain: Terrain) -> None:
        assert frame.spread
        self._frame, self._camera, self._terrain = frame, camera, terrain
        window = camera.window()
        telling = window.of(frame.spread.telling.reshape(camera.rows, camera.columns))
        self._bare = telling == NONE
        self._rows, self._codes = telling[~self._bare], window.of(frame.spread.codes)[~self._bare]
        self._centres = camera.centres(spread.cells_of(frame, self._rows))
        least = _DECIMAL_FROM if terrain.diagonal else _WHOLE_NUMBER_FROM
        self.has_numbers = camera.side >= least and telling.size <= _MOST_NUMBERED

    def paint(self, painter: QPainter, covered: list[Cell]) -> None:
        """The `covered` cells have no room for numbers."""
        self._paint_outlines(painter)
        self._paint_parents(painter)
        strokes.paint_costs(painter, self._camera, self._terrain, self._bare)
        if self.has_numbers:
            self._paint_numbers(painter, [*map(self._terrain.number, covered)])
            if self._camera.side < theme.large(ALL_NUMBERS_FROM):
                self._paint_legend(painter)

    def _paint_outlines(self, painter: QPainter) -> None:
        colours, side = theme.current(), self._camera.side
        for code, colour in ((spread.OPEN, colours.open), (spread.OPEN_BACKWARD, palette.backward(colours))):
            corners = self._centres[self._codes == code] - side / 2
            shapes.stamp(painter, corners, int(side), _draw_outline, int(side), colour)

    def _paint_parents(self, painter: QPainter) -> None:
        """Each arrow points from a node to its parent; beside numbers, only its head has room."""
        parents, side = self._frame.recording.log.nodes["parent"][self._rows], self._camera.side
        here = self._centres[parents != NONE]
        step = self._camera.centres(spread.cells_of(self._frame, parents[parents != NONE])) - here
        spots = here + step / 2 if self.has_numbers else here
        ways, has_shaft, colour = np.rint(step / side), not self.has_numbers, theme.current().quiet
        size = _arrow_size(int(side), has_shaft)[2]
        for way in STEPS:
            corners = spots[(ways == way).all(axis=1)] - size / 2 + 0.5
            shapes.stamp(painter, corners, size, _draw_arrow, way, int(side), has_shaft, colour)

    def _paint_legend(self, painter: QPainter) -> None:
        """Below the map, where that leaves room."""
        camera, plan = self._camera, self._frame.recording.plan
        line = QRectF(0, camera.whole.bottom() + 2, camera.screen.width(), theme.large(16))
        if line.bottom() <= camera.screen.bottom():
            goes_by_h = plan.recipe.takes in (recipes.LOWEST_H, recipes.BEST_OF_LEVEL)
            letter = "h" if goes_by_h else "f" if plan.informed else "g"
            text = _("Cells show {letter}; arrows point to parents.").format(letter=letter)
            drawing.fitted_text(painter, line, text, theme.current().quiet, theme.large(11))

    def _paint_numbers(self, painter: QPainter, covered: list[int]) -> None:
        """What the search goes by; with room, g and h as well."""
        recording, colours, side = self._frame.recording, theme.current(), self._camera.side
        informed, decimals = recording.plan.informed, 1 if side < _ROOMY_FROM else 2
        lone_size = min((side * 0.3 + 4) * theme.zoom(), max(side * 0.56, side * 0.3 + 4))
        shown = ~np.isin(spread.cells_of(self._frame, self._rows), covered)

        def write(
            rect: QRectF, label: str, value: float, colour: str, size: float, bold: bool = False
        ) -> None:
            text = f"{value:.{0 if value == int(value) or (value >= 100 and side < 40) else decimals}f}"
            drawing.fitted_text(painter, rect, label + text, colour, size, bold)

        for row, (x, y) in zip(self._rows[shown].tolist(), self._centres[shown].tolist(), strict=True):
            cell = QRectF(x - side * 0.4, y - side / 2, side * 0.8, side)
            g = recording.cost(recording.node(row).g)
            if side < theme.large(ALL_NUMBERS_FROM):
                write(cell, "", recording.f(row) if informed else g, colours.text, lone_size)
            elif informed:
                write(cell.translated(0, -side * 0.25), "g ", g, colours.quiet, side * 0.19)
                write(cell.translated(0, -side * 0.03), "h ", recording.h(row), colours.quiet, side * 0.19)
                write(
                    cell.translated(0, side * 0.22),
                    "f ",
                    recording.f(row),
                    colours.text,
                    side * 0.22,
                    bold=True,
                )
            else:
                write(cell, "g ", g, colours.text, side * 0.23, bold=True)
