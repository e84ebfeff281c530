"""Nodes on a plane, and what a view may lay over them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from engine.native.kernels import Array
from gui import drawing, theme
from gui.maps.camera import Camera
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


class Plane(Camera):
    def paint(self, painter: QPainter, overlay: Overlay, ground: str) -> None:
        raise NotImplementedError

    def node_rect(self, node: int) -> QRectF:
        raise NotImplementedError

    def is_goal(self, node: int) -> bool:
        raise NotImplementedError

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
            else (mark_colours(mark)[1], mark_outline(mark, theme.zoom() ** 2))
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
