"""Nodes on a plane that can be fitted to a view, zoomed and panned, and what a view may lay over them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QPen

from engine.native.kernels import Array
from gui import drawing, theme
from gui.marks import mark_colours, mark_outline

UNMARKED = -1
MOST_STRETCH = 1.8
_MOST_DRAWN = 2500


class Links(NamedTuple):
    """Pairs of nodes to join with a pen."""

    sources: Array
    targets: Array
    pen: QPen


@dataclass
class Overlay:
    marks: Array | None = None  # For each node, a mark as on a tree's cards, or UNMARKED.
    links: list[Links] = field(default_factory=list)
    rings: dict[int, str] = field(default_factory=dict)
    note: Callable[[int], str] = lambda _node: ""
    chosen_edge: int | None = None
    name: Callable[[int], str] = lambda _node: ""  # For nodes that have none of their own.


class Plane:
    places: Array  # y points upward.

    def __init__(self) -> None:
        self._size = QSize(1, 1)
        self._origin, self._scale = np.zeros(2), np.ones(2)
        self._zoom = 1.0

    def fit(self, size: QSize) -> None:
        raise NotImplementedError

    def paint(self, painter: QPainter, overlay: Overlay, ground: str) -> None:
        raise NotImplementedError

    def node_rect(self, node: int) -> QRectF:
        raise NotImplementedError

    def is_goal(self, node: int) -> bool:
        raise NotImplementedError

    def _frame(self, points: Array, size: QSize, inset: tuple[float, float], stretch: float) -> None:
        """Show all these points. The picture may be stretched somewhat, to give its nodes room."""
        self._size, self._zoom = size, 1.0
        low, high = points.min(axis=0), points.max(axis=0)
        scale = np.maximum(np.subtract((size.width(), size.height()), inset), 10) / np.maximum(
            high - low, 1e-9
        )
        scale = np.minimum(scale, stretch * scale.min()) if (high > low).any() else np.ones(2)
        self._scale = scale * (1, -1)
        self._origin = np.array([size.width(), size.height()]) / 2 - (low + high) / 2 * self._scale

    def zoom(self, factor: float, pixel: QPointF) -> None:
        factor = min(max(self._zoom * factor, 0.5), 1e4) / self._zoom
        anchor = np.array([pixel.x(), pixel.y()])
        self._zoom *= factor
        self._origin, self._scale = anchor + (self._origin - anchor) * factor, self._scale * factor

    def pan(self, pixels: QPointF) -> None:
        self._origin += (pixels.x(), pixels.y())

    def pixels(self) -> Array:
        points: Array = self.places * self._scale + self._origin
        return points

    def pixel(self, node: int) -> QPointF:
        return QPointF(*(self.places[node] * self._scale + self._origin))

    def place_at(self, pixel: QPointF) -> tuple[float, float]:
        x, y = (np.array([pixel.x(), pixel.y()]) - self._origin) / self._scale
        return float(x), float(y)

    def node_at(self, pixel: QPointF) -> int | None:
        nearest = np.hypot(*(self.pixels() - (pixel.x(), pixel.y())).T).argsort()[:6].tolist()
        return next(
            (node for node in nearest if self.node_rect(node).adjusted(-3, -3, 3, 3).contains(pixel)), None
        )

    def _in_view(self, one: Array, other: Array, reach: tuple[float, float] = (40, 20)) -> Array:
        """Whether the box around each pair of pixels comes within reach of the view."""
        size = np.add((self._size.width(), self._size.height()), reach)
        return np.asarray(
            ((np.maximum(one, other) > np.negative(reach)) & (np.minimum(one, other) < size)).all(axis=1)
        )

    def _paint_straight(self, painter: QPainter, links: Links) -> None:
        points = self.pixels()
        starts, ends = points[links.sources], points[links.targets]
        seen = sample(np.flatnonzero(self._in_view(starts, ends)))
        drawing.lines(painter, np.column_stack((starts[seen], ends[seen])), links.pen)

    def _paint_body(
        self, painter: QPainter, node: int, overlay: Overlay, ground: str, radius: float, is_start: bool
    ) -> None:
        """A goal has a double rim, and the start an arrowhead that points at it."""
        colours, rect = theme.current(), self.node_rect(node)
        mark = UNMARKED if overlay.marks is None else int(overlay.marks[node])
        fill, outline = (
            (colours.card, drawing.pen(colours.edge))
            if mark == UNMARKED
            else (mark_colours(mark)[1], mark_outline(mark))
        )
        gap = 2.5 * self.is_goal(node)
        if gap:
            rim = drawing.pen(colours.solution, 1.3)
            drawing.box(painter, rect.adjusted(-gap, -gap, gap, gap), radius + gap, ground, rim)
        if is_start:
            tip = QPointF(rect.left() - gap - 1, rect.center().y())
            drawing.arrow(
                painter, tip - QPointF(7, 0), tip - QPointF(7, 0), tip, drawing.pen(colours.text), 8
            )
        drawing.box(painter, rect, radius, fill, outline)
        if ring := overlay.rings.get(node):
            gap += 2.5
            drawing.box(
                painter, rect.adjusted(-gap, -gap, gap, gap), radius + gap, None, drawing.pen(ring, 2.2)
            )


def sample(items: Array) -> Array:
    return items[:: len(items) // _MOST_DRAWN + 1]
