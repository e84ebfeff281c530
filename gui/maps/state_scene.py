"""Draws a whole state graph: each state as a picture where there is room, else as a dot."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap

from engine.native.kernels import Array
from engine.problems.state_graph import StateGraph
from engine.session.frames import CURRENT, OPEN, SOLUTION
from gui import drawing, theme
from gui.kinds import canvas_class
from gui.maps.plane import MOST_STRETCH, UNMARKED, Links, Overlay, Plane
from gui.marks import mark_colours
from gui.tree.card_store import CardStore

_PAD = QSizeF(6, 5)
_FILL = 0.84  # Of the room between neighbours. The rest shows the edge.
_LEGIBLE, _LABELLED, _LARGEST = 0.5, 0.9, 2.2  # Scales of a picture.
_MOST_ARROWS = 500
_MOST_INK = 0.12  # The share of the view that edges may cover before they fade.


class StateScene(Plane):
    def __init__(self, graph: StateGraph) -> None:
        super().__init__()
        self.graph, self.places = graph, graph.places
        self.start = 0
        self.store = CardStore()
        self.are_stored = True  # Else each is painted in place, so that a figure gets lines and text.
        self._canvas = canvas_class(graph.problem)
        self._picture = self._canvas.picture_size(graph.problem)
        self._card = self._picture + _PAD
        self._fitting = self._gap = 1.0  # At zoom 1: the scale of the pictures, and pixels between nodes.

    def fit(self, size: QSize) -> None:
        """The margin depends on the nodes' size, and that on the margin."""
        crests = [
            (self.places[[*pair]].sum(axis=0) + 2 * bend) / 4 for pair, bend in self.graph.bends.items()
        ]
        node, offsets = QSizeF(0, 0), self.graph.closest
        for _round in range(4):
            inset = (node.width() + 30, node.height() + 22)
            self._frame(size, inset, MOST_STRETCH, np.vstack([self.places, *crests]))
            apart = offsets * np.abs(self._scale)
            self._fitting = _FILL * (apart / self._card.toTuple()).max(axis=1).min(initial=100)
            self._gap = np.hypot(*apart.T).min(initial=1000)
            node = (node + self.node_rect(0).size()) / 2 if _round else self.node_rect(0).size()

    @property
    def picture_scale(self) -> float:
        """0 where states are dots."""
        scale = min(self._fitting * self._zoom, _LARGEST)
        return float(scale) if scale >= _LEGIBLE else 0

    @property
    def dot_size(self) -> float:
        return float(min(max(self._gap * self._zoom * 0.62, 2.5), 18))

    def node_rect(self, node: int) -> QRectF:
        scale = self.picture_scale
        rect = QRectF(QPointF(), self._card * scale if scale else QSizeF(self.dot_size, self.dot_size))
        rect.moveCenter(self.pixel(node))
        return rect

    def is_goal(self, node: int) -> bool:
        return bool(self.graph.goals[node])

    def paint(self, painter: QPainter, overlay: Overlay, ground: str) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.store.begin_frame()
        points, scale, size = self.pixels(), self.picture_scale, self.node_rect(0).size()
        nodes = np.flatnonzero(self._in_view(points, points, (size.width(), size.height())))
        is_roomy = size.height() >= 9 and len(nodes) <= _MOST_ARROWS
        ends, two_way = self.graph.edges, self.graph.two_way
        ink = np.hypot(*(points[ends[:, 0]] - points[ends[:, 1]]).T).sum() / self._zoom**2
        opacity = min(max(_MOST_INK * self._size.width() * self._size.height() / max(ink, 1), 0.08), 1)
        for chosen, strength, head in ((two_way, 1, 0), (~two_way, 0.75, 7 * is_roomy)):
            line = drawing.pen(theme.current().edge, opacity=round(opacity * strength, 2))
            self._paint_links(painter, Links(ends[chosen, 0], ends[chosen, 1], line), head)
        for links in overlay.links:
            pen = QPen(links.pen)
            pen.setWidthF(min(pen.widthF(), max(size.height() / 4, 1.4)) if not scale else 3.5 * scale**0.5)
            self._paint_links(painter, links._replace(pen=pen))
        if not (is_roomy or scale):
            nodes = self._paint_dots(painter, nodes, overlay)
        radius = 4 * scale or size.height() / 2
        for node in nodes.tolist():
            self._paint_body(painter, node, overlay, ground, radius, node == self.start)
            if scale:
                self._paint_picture(painter, node, scale)
        for node in nodes.tolist() if scale >= _LABELLED else ():
            self._paint_labels(painter, node, overlay, ground)

    def _paint_links(self, painter: QPainter, links: Links, head: float = 0) -> None:
        points, bends = self.pixels(), self.graph.bends
        seen = self._in_view(points[links.sources], points[links.targets])
        if not bends and not (head and seen.sum() <= _MOST_ARROWS):
            self._paint_straight(painter, links)
            return
        seen |= bool(bends)
        for source, target in zip(links.sources[seen].tolist(), links.targets[seen].tolist(), strict=True):
            start, end = self.pixel(source), self.node_rect(target).adjusted(-2, -2, 2, 2)
            place = bends.get((min(source, target), max(source, target)))
            bend = (
                (start + end.center()) / 2
                if place is None
                else QPointF(*(place * self._scale + self._origin))
            )
            drawing.arrow(painter, start, bend, _rim(end, bend) if head else end.center(), links.pen, head)

    def _paint_dots(self, painter: QPainter, nodes: Array, overlay: Overlay) -> Array:
        """Gives the few nodes that must still stand out."""
        assert overlay.marks is not None
        points, marks = self.pixels(), overlay.marks[nodes]
        for mark in np.unique(marks).tolist():
            x, y = points[nodes[marks == mark]].T
            colour = theme.current().edge if mark == UNMARKED else mark_colours(mark)[0]
            size = self.dot_size * {UNMARKED: 0.7, OPEN: 1.2, SOLUTION: 1.1}.get(mark, 1) + 4 * (
                mark == CURRENT
            )
            drawing.dots(painter, x, y, colour, size, hollow=mark == OPEN)
        return np.intersect1d(
            nodes, [self.start, *np.flatnonzero(self.graph.goals)[:20], *list(overlay.rings)[:200]]
        )

    def _paint_picture(self, painter: QPainter, node: int, scale: float) -> None:
        if not self.are_stored:
            place = QRectF(QPointF(), self._picture * scale)
            place.moveCenter(self.pixel(node))
            painter.save()
            self._canvas.draw_picture(painter, place, self.graph.problem, self.graph.states[node])
            painter.restore()
            return
        ratio = painter.device().devicePixelRatioF()
        draw = partial(self._drawn, node, scale, ratio)
        if kept := self.store.picture((node, ratio, theme.current().card), scale, draw):
            rect = QRectF(QPointF(), kept[0].deviceIndependentSize() * (scale / kept[1]))
            rect.moveCenter(self.pixel(node))
            rect.moveTopLeft(QPointF(rect.topLeft().toPoint()))  # Whole pixels keep it sharp.
            painter.drawPixmap(rect, kept[0], QRectF(kept[0].rect()))

    def _drawn(self, node: int, scale: float, ratio: float) -> QPixmap:
        picture = QPixmap((self._card * scale * ratio).toSize())
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            rect = QRectF(QPointF(_PAD.width(), _PAD.height()) * scale / 2, self._picture * scale)
            self._canvas.draw_picture(painter, rect, self.graph.problem, self.graph.states[node])
        return picture

    def _paint_labels(self, painter: QPainter, node: int, overlay: Overlay, ground: str) -> None:
        """The name sits on the top left corner, and the note on the bottom right."""
        colours, rect, size = theme.current(), self.node_rect(node), round(6 + 3.4 * self.picture_scale)
        for text, ink, is_name in (
            (overlay.name(node), colours.text, True),
            (overlay.note(node), colours.accent, False),
        ):
            if text:
                label = QRectF(0, 0, drawing.text_width(text, size, is_name) + 5, size + 1)
                if is_name:
                    label.moveBottomLeft(rect.topLeft() + QPointF(-3, 4))
                else:
                    label.moveTopRight(rect.bottomRight() + QPointF(3, -3))
                drawing.box(painter, label, 3, ground)
                drawing.fitted_text(painter, label.adjusted(-2, 0, 2, 0), text, ink, size, is_name)


def _rim(rect: QRectF, toward: QPointF) -> QPointF:
    way = toward - rect.center()
    return rect.center() + way / max(2 * abs(way.x()) / rect.width(), 2 * abs(way.y()) / rect.height(), 1)
