"""Which part of a grid is on screen, and how large."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from engine.native.kernels import Array
from engine.problems.grids.terrain import Cell, Terrain

_LARGEST_CELL = 140
_WHOLE_PIXELS_FROM = 7  # Larger cells are all equally wide and have sharp edges.


class Window(NamedTuple):
    """The cells on screen."""

    left: int
    top: int
    right: int
    bottom: int

    def of(self, cells: Array) -> Array:
        return cells[self.top : self.bottom, self.left : self.right]


def _crisp(side: float) -> float:
    return math.floor(side) if side >= _WHOLE_PIXELS_FROM else side


class Camera:
    def __init__(self, terrain: Terrain, screen: QRectF, margin: float = 0) -> None:
        self.columns, self.rows = terrain.width, terrain.height
        self.screen = screen
        self._room = screen.adjusted(margin, margin, -margin, -margin)
        snug = min(self._room.width() / self.columns, self._room.height() / self.rows, _LARGEST_CELL)
        self._fitting = self._zoom = max(snug, 0.001)
        self.side = _crisp(snug if snug > 0 else self._zoom)  # Of a cell, in pixels.
        self._corner = QPointF()
        self.pan(QPointF())

    @property
    def shows_all(self) -> bool:
        return self._zoom == self._fitting

    @property
    def middle(self) -> QPointF:
        """In cells."""
        return (self.screen.center() - self._corner) / self.side

    def look_at(self, place: QPointF, side: float | None = None, pixel: QPointF | None = None) -> None:
        """Bring a place, which is measured in cells, to a pixel or else to the middle."""
        self._zoom = min(max(side or self._zoom, self._fitting), _LARGEST_CELL)
        self.side = _crisp(self._zoom)
        self._corner = (self.screen.center() if pixel is None else pixel) - place * self.side
        self.pan(QPointF())

    def zoom(self, factor: float, pixel: QPointF) -> None:
        self.look_at((pixel - self._corner) / self.side, self._zoom * factor, pixel)

    def pan(self, by: QPointF) -> None:
        def held(corner: float, first: float, room: float, cells: int) -> int:
            spare = room - cells * self.side
            return round(first + (spare / 2 if spare >= 0 else min(max(corner - first, spare), 0)))

        room, corner = self._room, self._corner + by
        self._corner = QPointF(
            held(corner.x(), room.left(), room.width(), self.columns),
            held(corner.y(), room.top(), room.height(), self.rows),
        )

    def keep_in_view(self, cell: Cell) -> None:
        """Move just enough to have it in the middle half of the screen."""
        offset, reach = self.screen.center() - self.centre(cell), self.screen.size() / 4
        x, y = offset.x(), offset.y()
        slack = QPointF(
            min(max(x, -reach.width()), reach.width()), min(max(y, -reach.height()), reach.height())
        )
        self.pan(offset - slack)

    def cell_at(self, pixel: QPointF) -> Cell:
        place = (pixel - self._corner) / self.side
        return math.floor(place.x()), math.floor(place.y())

    def rect(self, cell: Cell, columns: int = 1, rows: int = 1) -> QRectF:
        x, y = self._corner.x() + cell[0] * self.side, self._corner.y() + cell[1] * self.side
        return QRectF(x, y, columns * self.side, rows * self.side)

    @property
    def whole(self) -> QRectF:
        return self.rect((0, 0), self.columns, self.rows)

    def centre(self, cell: Cell) -> QPointF:
        return self.rect(cell).center()

    def centres(self, numbers: Array) -> Array:
        """A row of x and y for each cell's number."""
        y, x = np.divmod(numbers, self.columns)
        centres: Array = (np.column_stack([x, y]) + 0.5) * self.side + (self._corner.x(), self._corner.y())
        return centres

    def window(self, block: int = 1) -> Window:
        """It begins on a multiple of `block`."""
        (left, top), (right, bottom) = map(self.cell_at, (self.screen.topLeft(), self.screen.bottomRight()))
        left, top = (max(first, 0) // block * block for first in (left, top))
        return Window(left, top, min(right + 1, self.columns), min(bottom + 1, self.rows))
