"""Draws a graph, with whatever a view lays over it, and finds what is under the mouse."""

import math
from collections import Counter

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QPolygonF

from engine.native.kernels import Array
from engine.problems.graphs.graph import amount_text
from engine.problems.graphs.route import RouteProblem
from engine.words import shortened
from gui import drawing, theme
from gui.maps.arcs import along, distance_to, paint_arc, point_at
from gui.maps.plane import MOST_STRETCH, UNMARKED, Overlay, Plane, sample
from gui.maps.spacing import spaced
from gui.marks import mark_colours

_MOST_NAMED, _MOST_SPACED = 120, 40
_MOST_DETAILED_EDGES = 400
_LONGEST_NAME = 16
_LABEL_SPOTS = ((0, 0), (0, -0.7), (0, 0.7), (0, -1.6), (0, 1.6), (-1.6, -1), (1.6, 1), (1.6, -1), (-1.6, 1))


class MapScene(Plane):
    def __init__(self, problem: RouteProblem) -> None:
        super().__init__()
        self.show(problem)

    def show(self, problem: RouteProblem) -> None:
        """The view stays where it is."""
        self.problem = problem
        self.places = problem.places.copy()
        self._longest = max(map(self._caption, range(min(len(self.places), 500))), key=len)

    def fit(self, size: QSize, margin: float = 0) -> None:
        self.places = self.problem.places.copy()
        self.fit_as_drawn(size, margin, MOST_STRETCH)
        if len(self.places) <= _MOST_SPACED:
            self._make_room()

    def fit_as_drawn(self, size: QSize, margin: float, stretch: float) -> None:
        across = max(theme.large(min(drawing.text_width(self._longest, 10), 70)) + 40, theme.large(47))
        inset = (across + 2 * margin, theme.large(32) + 30 + 2 * margin)
        self._frame(size, inset, stretch)

    def _make_room(self) -> None:
        """Between any two names, and between neighbours for their edge's cost."""
        size, points, graph = self.text_size, self.pixels(), self.problem.graph
        halves = np.array([self.node_rect(node).size().toTuple() for node in range(len(points))]) / 2
        wanted = halves[:, None] + halves + 5
        for edge, (one, other) in zip(graph.edges, graph.ends.tolist(), strict=True):
            label = drawing.text_width(amount_text(edge.cost), size - 1) + 9, size + 4
            wanted[one, other] = wanted[other, one] = halves[one] + halves[other] + label
        view, reach = np.array([self._size.width(), self._size.height()]), 2 * size
        low = np.clip(np.add(halves, (12, 4)), points - reach, points)
        high = np.clip(view - halves - 4, points, points + reach)
        self.places = self.places + (spaced(points, wanted, low, high) - points) / self._scale

    def is_goal(self, node: int) -> bool:
        return node in self.problem.goals

    @property
    def text_size(self) -> int:
        """Larger where nodes have more room."""
        room = math.sqrt(self._size.width() * self._size.height() / len(self.places)) * self._zoom
        is_wide_slide = theme.zoom() > 1 and self._size.width() > 1.15 * self._size.height()
        share = (5 if len(self._longest) <= 3 else 8) / (1.2 if is_wide_slide else 1)
        return round(min(max(room / share, 9), 14 * theme.zoom()))

    def node_rect(self, node: int) -> QRectF:
        size, caption = self.text_size, self._caption(node)
        height = size * (2 if len(self._longest) <= 3 else 1.6)
        rect = QRectF(0, 0, max(height, drawing.text_width(caption, size, True) + size * 0.8), height)
        rect.moveCenter(self.pixel(node))
        return rect

    def edge_at(self, pixel: QPointF) -> int | None:
        curves = self._curves(self._edges_in_view()[:_MOST_DETAILED_EDGES])
        gap, edge = min(
            ((distance_to(curve, pixel), edge) for edge, curve in curves.items()), default=(math.inf, None)
        )
        return edge if gap < 10 else None

    def edge_middles(self) -> dict[int, QPointF]:
        """Of every edge, or in a large graph of those in view."""
        count = len(self.problem.graph.edges)
        edges = np.arange(count) if count <= _MOST_DETAILED_EDGES else self._edges_in_view()
        curves = self._curves(edges[:_MOST_DETAILED_EDGES])
        return {edge: along(*curve, 0.5) for edge, curve in curves.items()}

    def _caption(self, node: int) -> str:
        name = self.problem.text(node)
        label = self.problem.graph.nodes[name].label
        caption = f"{name} {label}" if label and label != name else name
        return shortened(caption, _LONGEST_NAME)

    def _edges_in_view(self) -> Array:
        points, ends = self.pixels(), self.problem.graph.ends
        return np.flatnonzero(self._in_view(points[ends[:, 0]], points[ends[:, 1]]))

    def _curves(self, edges: Array) -> dict[int, tuple[QPointF, QPointF, QPointF]]:
        """From rim to rim. Edges between the same two nodes bow apart, and a loop rises over its node."""
        pairs = [tuple(pair) for pair in self.problem.graph.ends[edges].tolist()]
        totals, earlier, curves = Counter(map(frozenset, pairs)), Counter[frozenset[int]](), {}
        for edge, (source, target) in zip(edges.tolist(), pairs, strict=True):
            key, one, other = frozenset((source, target)), self.node_rect(source), self.node_rect(target)
            if source == target:
                top = QPointF(one.center().x(), one.top() + 1)
                curves[edge] = (
                    top - QPointF(7, 0),
                    top - QPointF(0, 36 + 26 * earlier[key]),
                    top + QPointF(7, 0),
                )
            else:
                way = (other.center() - one.center()) * (1 if source < target else -1)
                bow = 34 * (earlier[key] - (totals[key] - 1) / 2) / (math.hypot(way.x(), way.y()) or 1)
                bend = (one.center() + other.center()) / 2 + QPointF(-way.y(), way.x()) * bow
                curves[edge] = _rim(one, bend), bend, _rim(other, bend)
            earlier[key] += 1
        return curves

    def paint(self, painter: QPainter, overlay: Overlay, ground: str) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        points = self.pixels()
        nodes, edges = np.flatnonzero(self._in_view(points, points)), self._edges_in_view()
        detailed = len(nodes) <= _MOST_NAMED and len(edges) <= _MOST_DETAILED_EDGES
        if not detailed:
            ends = self.problem.graph.ends[sample(edges)]
            drawing.lines(
                painter, points[ends].reshape(-1, 4), drawing.pen(theme.current().edge, opacity=0.6)
            )
        for links in overlay.links:
            self._paint_straight(painter, links)
        taken = []
        if detailed:
            taken = self._paint_edges(painter, edges, overlay.chosen_edge, ground)
        elif len(nodes) > _MOST_NAMED:
            marks = np.full(len(nodes), UNMARKED) if overlay.marks is None else overlay.marks[nodes]
            for mark in np.unique(marks).tolist():
                colour = theme.current().edge if mark == UNMARKED else mark_colours(mark)[0]
                x, y = points[sample(nodes[marks == mark])].T
                drawing.dots(painter, x, y, colour, 3)
            nodes = np.intersect1d(
                nodes, [self.problem.start, *self.problem.goal_states[:20], *list(overlay.rings)[:20]]
            )
        for node in nodes.tolist():
            self._paint_node(painter, node, overlay, ground)
        taken += map(self.node_rect, nodes.tolist())
        for node in nodes.tolist():
            if note := overlay.note(node):
                taken.append(self._paint_note(painter, node, note, taken, ground))

    def _paint_edges(self, painter: QPainter, edges: Array, chosen: int | None, ground: str) -> list[QRectF]:
        """Gives the room that their costs and arcs take."""
        colours, size, curves = theme.current(), self.text_size - 1, self._curves(edges)
        labels = self._paint_arcs(painter, curves, chosen)
        for number, curve in curves.items():
            line = (
                drawing.pen(colours.selected, 2.5)
                if number == chosen
                else drawing.pen(colours.closed, 1.1 * theme.zoom(), opacity=0.8)
            )
            drawing.arrow(
                painter, *curve, line, 0 if self.problem.graph.edges[number].two_way else size * 0.8
            )
        for number, curve in curves.items():
            edge = self.problem.graph.edges[number]
            cost = amount_text(edge.cost)
            label = QRectF(0, 0, drawing.text_width(cost, size) + 4, size + 1)
            label.moveCenter(along(*curve, 0.5 if edge.two_way or edge.source == edge.target else 0.4))
            # On a short edge it stands just aside, clear of the nodes at the ends.
            ends = [
                self.node_rect(node).adjusted(-1, -1, 1, 1)
                for node in self.problem.graph.ends[number].tolist()
            ]
            spots = (label.translated(across * size, down * size) for across, down in _LABEL_SPOTS)
            label = next((spot for spot in spots if not any(map(spot.intersects, ends))), QRectF())
            if label.isValid():
                labels.append(label)
                drawing.box(painter, label, 3, ground)
                drawing.fitted_text(
                    painter,
                    label.adjusted(-2, 0, 2, 0),
                    cost,
                    colours.selected if number == chosen else colours.quiet,
                    size,
                )
        return labels

    def _paint_arcs(
        self, painter: QPainter, curves: dict[int, tuple[QPointF, QPointF, QPointF]], chosen: int | None
    ) -> list[QRectF]:
        """A node's later connectors have wider arcs. Gives the room that they take."""
        taken = []
        graph, colours, earlier = self.problem.graph, theme.current(), Counter[int]()
        for edges in graph.connectors if graph.is_and_or else ():
            if len(shown := [curves[edge] for edge in edges if edge in curves]) > 1:
                rect = self.node_rect(source := int(graph.ends[edges[0], 0]))
                radius = rect.width() / 2 + 16 + 7 * earlier[source]
                line = drawing.pen(colours.selected if chosen in edges else colours.accent, 1.8)
                crossings = [point_at(curve, rect.center(), radius) for curve in shown]
                paint_arc(painter, rect.center(), crossings, radius, line)
                earlier[source] += 1
                taken.append(QPolygonF(crossings).boundingRect().adjusted(-2, -9, 2, 2))
        return taken

    def _paint_node(self, painter: QPainter, node: int, overlay: Overlay, ground: str) -> None:
        rect = self.node_rect(node)
        self._paint_body(painter, node, overlay, ground, rect.height() / 2, node == self.problem.start)
        drawing.fitted_text(
            painter, rect, self._caption(node), theme.current().text, self.text_size, bold=True
        )

    def _paint_note(
        self, painter: QPainter, node: int, note: str, taken: list[QRectF], ground: str
    ) -> QRectF:
        """On whichever side of its node it covers least."""
        size, rect = self.text_size - 1, self.node_rect(node).adjusted(-3, -3, 3, 3)
        label = QRectF(0, 0, drawing.text_width(note, size) + 4, size + 1)
        label.moveCenter(rect.center())
        across, down = (rect.width() + label.width()) / 2, (rect.height() + label.height()) / 2
        sides = [label.translated(*way) for way in ((0, down), (0, -down), (across, 0), (-across, 0))]
        near = [other for other in taken if other.intersects(rect.adjusted(-60, -20, 60, 20))]
        view = QRectF(0, 0, self._size.width(), self._size.height())
        label = min(
            sides, key=lambda side: sum(side.intersects(other) for other in near) + (not view.contains(side))
        )
        drawing.box(painter, label, 3, ground)
        drawing.fitted_text(painter, label.adjusted(-2, 0, 2, 0), note, theme.current().accent, size)
        return label


def _rim(rect: QRectF, toward: QPointF) -> QPointF:
    way = toward - rect.center()
    reach = math.hypot(way.x() / (rect.width() / 2 + 2), way.y() / (rect.height() / 2 + 2))
    return rect.center() + way / max(reach, 1)
