"""Draws an AND/OR graph: boxes and connectors from near, dots and lines from afar."""

import itertools
import math
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QPen

from engine.native.kernels import Array
from engine.session.frames import PRUNED, SOLUTION
from engine.words import shortened
from gui import drawing, theme
from gui.maps.arcs import along, distance_to, paint_arc, point_at
from gui.maps.plane import Plane, sample
from gui.marks import mark_colours
from gui.reductions.boxes import Box, box_size, paint_box

LONGEST_NAME = 18
_LEAST_SIZE, _USUAL_SIZE, _LARGEST_SIZE = 7, 11, 19
_MOST_BOXES, _MOST_CURVES = 200, 500
_MOST_STRETCH = 2.4
_LAYER = 5.0  # The least distance between layers, in sizes of the text.
_BOWS = np.array([0, 2.5, -2.5, 5, -5, 8, -8, 12, -12])
_SHARES = np.linspace(0.15, 0.85, 15)[:, None]

Curve = tuple[QPointF, QPointF, QPointF]


class Diagram(NamedTuple):
    """What to draw. Its nodes are the first of the scene's places."""

    marks: Array  # For each node, as on a tree's cards.
    links: Array  # The connector, source and end of each edge, in the order of the connectors.
    box: Callable[[int], Box]
    cost: Callable[[int], str]  # Of a connector.
    inks: dict[int, tuple[str, float]]  # The colour and width of connectors that stand out.
    is_faint: Callable[[int], bool] = lambda _connector: False


class AndOrScene(Plane):
    def __init__(self) -> None:
        super().__init__()
        self.arrange(np.zeros((1, 2)), np.zeros((0, 2)), True, "")
        self.curves: list[tuple[int, Curve]] = []  # As they were last painted, with their connectors.
        self._rects: dict[int, QRectF] = {}

    def arrange(self, places: Array, bounds: Array, is_layered: bool, longest: str) -> None:
        self.places, self._bounds, self._is_layered = places, bounds if len(bounds) else places, is_layered
        self._pitch = max(drawing.text_width(shortened(longest, LONGEST_NAME), 20, True) / 20 + 1.6, 3.7)

    def fit(self, size: QSize) -> None:
        self._frame(size, (0, 0), _MOST_STRETCH, self._bounds)
        for _round in range(2):  # The margins depend on the size of a box, and that on them.
            text = max(self.text_size, _LEAST_SIZE)
            inset = (self._pitch + 0.6) * text + 14, 3 * text + 18
            self._frame(size, inset, 1e12 if self._is_layered else _MOST_STRETCH, self._bounds)
            if self._is_layered:
                low, high = self._bounds.min(axis=0), self._bounds.max(axis=0)
                roomy = np.array([self._pitch + 2, _LAYER + 1]) * theme.large(_LARGEST_SIZE)
                self._look_at(
                    (low + high) / 2, np.where(high > low, np.minimum(abs(self._scale), roomy), roomy)
                )

    def follow(self, node: int) -> None:
        """From near enough to read."""
        fitted = abs(self._scale).min()
        self._look_at(self.places[node], np.array([self._pitch + 0.5, _LAYER + 1]) * theme.large(_USUAL_SIZE))
        self._zoom = min(abs(self._scale).min() / fitted, 100)

    def _look_at(self, place: Array, scale: Array) -> None:
        self._scale = scale * (1, -1)
        self._origin = np.array([self._size.width(), self._size.height()]) / 2 - place * self._scale

    def zoom(self, factor: float, pixel: QPointF) -> None:
        """Layers that are far enough apart stay so, while a wide graph spreads sideways."""
        super().zoom(factor, pixel)
        most = max(abs(self._scale[0]) * 2, (_LAYER + 3) * theme.large(_LARGEST_SIZE))
        if self._is_layered and factor > 1 and abs(self._scale[1]) > most:
            self._origin[1] = pixel.y() + (self._origin[1] - pixel.y()) * most / abs(self._scale[1])
            self._scale[1] = -most

    @property
    def text_size(self) -> float:
        """The largest at which boxes keep clear of each other."""
        room = abs(self._scale) / (self._pitch, _LAYER)
        if self._is_layered or len(self._bounds) < 2:
            return float(min(*room, theme.large(_LARGEST_SIZE)))
        gaps = (abs(self._bounds[:, None] - self._bounds) * room).max(axis=2)
        return float(
            np.clip(
                gaps[np.triu_indices(len(gaps), 1)].min() * 1.2,
                theme.large(_LEAST_SIZE + 2),
                theme.large(_LARGEST_SIZE),
            )
        )

    @property
    def is_legible(self) -> bool:
        return self.text_size >= theme.large(_LEAST_SIZE)

    def has_boxes(self, nodes: int) -> bool:
        """With so many nodes in view."""
        return self.text_size >= _LEAST_SIZE and nodes <= _MOST_BOXES

    def node_rect(self, node: int) -> QRectF:
        return self._rects.get(node) or QRectF(
            self.pixel(node) - QPointF(2, 2), self.pixel(node) + QPointF(2, 2)
        )

    def connector_at(self, pixel: QPointF, is_wanted: Callable[[int], bool]) -> int | None:
        near = [(distance_to(curve, pixel), number) for number, curve in self.curves]
        return min(((not is_wanted(one[1]), *one) for one in near if one[0] < 12), default=(None,))[-1]

    def paint_diagram(self, painter: QPainter, diagram: Diagram, ground: str) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        points, size, links = self.pixels(), self.text_size, diagram.links
        nodes = np.flatnonzero(self._in_view(points, points, (120, 40))[: len(diagram.marks)])
        seen = links[self._in_view(points[links[:, 1]], points[links[:, 2]])]
        self.curves, self._rects = [], {}
        has_boxes = self.has_boxes(len(nodes))
        boxes = {node: diagram.box(node) for node in nodes.tolist()} if has_boxes else {}
        for node, box in boxes.items():
            self._rects[node] = QRectF(QPointF(), box_size(box, size))
            self._rects[node].moveCenter(self.pixel(node))
        if has_boxes and len(near := links[np.isin(links[:, 1:], nodes).any(axis=1)]) <= _MOST_CURVES:
            self._paint_connectors(painter, diagram, near, size, ground)
        else:
            self._paint_lines(painter, diagram, seen)
        for node, box in boxes.items():
            paint_box(painter, self._rects[node], box, int(diagram.marks[node]), size)
        for mark in () if has_boxes else np.unique(diagram.marks[nodes]).tolist():
            x, y = points[sample(nodes[diagram.marks[nodes] == mark])].T
            width = min(max(size * 1.6, 3), 9) + (mark not in (SOLUTION, PRUNED) and len(x) == 1) * 3
            drawing.dots(painter, x, y, mark_colours(mark)[0], width)

    def _paint_lines(self, painter: QPainter, diagram: Diagram, links: Array) -> None:
        points = self.pixels()
        line = drawing.pen(theme.current().edge, opacity=0.5)
        drawing.lines(painter, points[sample(links)[:, 1:]].reshape(-1, 4), line)
        for ink in set(diagram.inks.values()):
            chosen = links[np.isin(links[:, 0], [one for one, its in diagram.inks.items() if its == ink])]
            drawing.lines(painter, points[sample(chosen)[:, 1:]].reshape(-1, 4), drawing.pen(ink[0], 1))

    def _paint_connectors(
        self, painter: QPainter, diagram: Diagram, links: Array, size: float, ground: str
    ) -> None:
        colours, labels, earlier = theme.current(), [], Counter[tuple[int, int]]()
        totals = Counter((source, end) for _number, source, end in links.tolist())
        others = self.pixels()
        others = others[self._in_view(others, others)][: 2 * _MOST_BOXES]
        drawn: list[tuple[int, list[Curve]]] = []
        for (number, source), group in itertools.groupby(links.tolist(), lambda link: link[:2]):
            ends, curves = [link[2] for link in group], []
            tail = _rim(self.node_rect(source), self._heading(source, ends))
            for end in ends:
                count = totals[source, end]
                spread = (earlier[source, end] - (count - 1) / 2) * min(2.6, 8 / count) * size
                curves.append(self._curve(tail, source, end, spread, others, size))
                earlier[source, end] += 1
            drawn.append((number, curves))
            self.curves += ((number, curve) for curve in curves)
        for number, curves in sorted(drawn, key=lambda one: diagram.inks.get(one[0], ("", 0))[1]):
            colour, width = diagram.inks.get(number, (colours.closed, 1.0))
            is_faint = number not in diagram.inks and diagram.is_faint(number)
            line = drawing.pen(colour, width * math.sqrt(size / 11), opacity=0.3 if is_faint else 1)
            spot = _paint_connector(painter, curves, line, size)
            labels.append((spot, diagram.cost(number), colours.edge if is_faint else colour))
        for spot, text, colour in labels:
            if text:
                label = QRectF(0, 0, drawing.text_width(text, round(size - 2)) + 4, size - 1)
                label.moveCenter(spot)
                drawing.box(painter, label, 4, ground)
                drawing.fitted_text(painter, label.adjusted(-2, 0, 2, 0), text, colour, size - 2)

    def _heading(self, source: int, ends: list[int]) -> QPointF:
        """The mean direction of a connector, whose edges share their tail."""
        ways = [self.pixel(end) - self.pixel(source) for end in ends]
        units = [way / (math.hypot(way.x(), way.y()) or 1) for way in ways]
        mean = sum(units, QPointF())
        return (
            mean + QPointF(0, 0.6 * len(ends) * (mean.y() > 0))
            if mean.manhattanLength() > 0.1
            else QPointF(1, 0)
        )

    def _curve(
        self, tail: QPointF, source: int, end: int, spread: float, others: Array, size: float
    ) -> Curve:
        """It bows as little as will clear the boxes in its way."""
        rect = self.node_rect(end)
        if source == end:
            bottom = QPointF(rect.right(), rect.top() + 3)
            return tail, QPointF(rect.right() + 4 * size + spread, tail.y()), bottom
        one, other = np.array([tail.x(), tail.y()]), np.array([rect.center().x(), rect.center().y()])
        across = (other - one)[::-1] * (1, -1) / (math.dist(one, other) or 1)
        centre = np.array([self.pixel(source).x(), self.pixel(source).y()])
        others = others[(abs(others - other).sum(axis=1) > 1) & (abs(others - centre).sum(axis=1) > 1)]
        bends = (one + other) / 2 + across * (spread + _BOWS * size)[:, None]
        paths = one * (1 - _SHARES) ** 2 + bends[:, None] * 2 * _SHARES * (1 - _SHARES) + other * _SHARES**2
        reach = np.array([self._pitch * 0.46, 1.55]) * size
        hits = (abs(paths[:, :, None] - others) < reach).all(axis=3).any(axis=1).sum(axis=1)
        hits += ((paths[..., 0] < 2) | (paths[..., 0] > self._size.width() - 2)).any(axis=1)
        bend = QPointF(*bends[hits.argmin()])
        return tail, bend, _rim(rect.adjusted(-1, -1, 1, 1), bend - rect.center())


def _paint_connector(painter: QPainter, curves: list[Curve], line: QPen, size: float) -> QPointF:
    """Gives the place for its cost."""
    for curve in curves:
        drawing.arrow(painter, *curve, line, size * 0.45 + 1.6 * line.widthF())
    if len(curves) == 1:
        return along(*curves[0], 0.45)
    tail = curves[0][0]
    crossings = [point_at(curve, tail, 1.35 * size) for curve in curves]
    paint_arc(painter, tail, crossings, 1.35 * size, line)
    middle = sum(crossings, QPointF()) / len(crossings) - tail
    return tail + middle * (2.1 * size / (math.hypot(middle.x(), middle.y()) or 1))


def _rim(rect: QRectF, way: QPointF) -> QPointF:
    return rect.center() + way / max(
        abs(way.x()) / (rect.width() / 2), abs(way.y()) / (rect.height() / 2), 1e-9
    )
