"""A typed tree drawn plainly, for play and for editing: as many levels below one node as have room."""

from collections.abc import Mapping
from typing import Self

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from engine.problems.games.tree import GameTree, node_name
from engine.session.frames import CLOSED
from gui import drawing, theme
from gui.games.shapes import draw_leaf, draw_triangle
from gui.marks import mark_colours, mark_outline

_LEAST_LEVEL = 30
_MOST_CHILDREN = 400
_MOST_ABOVE = 12
_LARGEST = 44


class TreeFigure:
    def __init__(self, tree: GameTree, top: int, rect: QRectF, least_width: float) -> None:
        """The children of `top` are shown however narrow that makes them."""
        self._tree = tree
        self._children: dict[int, list[int]] = {}
        levels, tips = [[top]], 1
        while len(levels) == 1 or (len(levels) + 1) * min(_LEAST_LEVEL, 1.5 * least_width) <= rect.height():
            below = {node: tree.table.children(node)[:_MOST_CHILDREN].tolist() for node in levels[-1]}
            more = sum(max(len(children) - 1, 0) for children in below.values())
            if not any(below.values()) or (len(levels) > 1 and (tips + more) * least_width > rect.width()):
                break
            self._children.update(below)
            levels.append([child for children in below.values() for child in children])
            tips += more
        across = min(rect.width() / tips, 2 * _LARGEST)
        down = min(rect.height() / len(levels), 2.4 * _LARGEST)
        self._leaf, self._size = (
            min(across * 0.88, down * 0.5, _LARGEST * 0.8),
            min(across * 1.5, down * 0.56, _LARGEST),
        )
        corner = rect.center() - QPointF(across * tips, down * (len(levels) - 1)) / 2
        widths: dict[int, int] = {}
        for node in (node for level in levels[::-1] for node in level):
            widths[node] = sum(widths[child] for child in self._children.get(node, ())) or 1
        lefts, self.places = {top: 0}, dict[int, QPointF]()
        for depth, level in enumerate(levels):
            for node in level:
                left = lefts[node]
                self.places[node] = corner + QPointF((left + widths[node] / 2) * across, depth * down)
                for child in self._children.get(node, ()):
                    lefts[child], left = left, left + widths[child]
        self._widths = {node: min(self._size, width * across * 0.95) for node, width in widths.items()}

    @classmethod
    def around(cls, tree: GameTree, node: int, rect: QRectF, least_width: float) -> Self:
        """From as far up as still shows this node's children, or the node itself if it is a leaf."""
        wanted = next(iter(tree.table.children(node)[:1].tolist()), node)
        figures = (cls(tree, top, rect, least_width) for top in tree.path(node)[-_MOST_ABOVE:])
        return next(figure for figure in figures if wanted in figure.places)

    def rect(self, node: int) -> QRectF:
        width = self._leaf if self._tree.is_goal(node) else self._widths[node]
        rect = QRectF(0, 0, width, max(width * 0.86, min(16, self._size)))
        rect.moveCenter(self.places[node])
        return rect

    def node_at(self, point: QPointF) -> int | None:
        nearest = min(self.places, key=lambda node: QLineF(point, self.places[node]).length())
        return nearest if self.rect(nearest).adjusted(-8, -10, 8, 10).contains(point) else None

    def draw(self, painter: QPainter, marks: Mapping[int, int], ringed: int | None = None) -> None:
        """A stub under a node stands for what has no room."""
        tree, colours = self._tree, theme.current()
        for node in self.places:
            rect = self.rect(node)
            foot = QPointF(rect.center().x(), rect.bottom())
            for child in self._children.get(node, ()):
                mark = marks.get(child, CLOSED)
                painter.setPen(
                    drawing.pen(colours.edge, 1.2)
                    if mark == CLOSED
                    else drawing.pen(mark_colours(mark)[0], 1.8)
                )
                painter.drawLine(foot, QPointF(self.places[child].x(), self.rect(child).top()))
            if node not in self._children and not tree.is_goal(node):
                painter.setPen(drawing.pen(colours.edge, 1.2, dashed=True))
                painter.drawLines(
                    [QLineF(foot, foot + QPointF(side * rect.width() / 4, 9)) for side in (-1, 1)]
                )
        for node in self.places:
            rect, mark = self.rect(node), marks.get(node, CLOSED)
            fill, outline = mark_colours(mark)[1], mark_outline(mark)
            if node == ringed:
                fill, outline = colours.open_fill, drawing.pen(colours.accent, 2.4)
            if tree.is_goal(node):
                room, text = (
                    draw_leaf(painter, rect, fill, outline),
                    tree.value_text(tree.table.results[node]),
                )
            else:
                room, text = (
                    draw_triangle(painter, rect, tree.max_moves(node), fill, outline),
                    node_name(node),
                )
            drawing.fitted_text(
                painter, room, text, colours.text, min(room.height() * 0.85, rect.width() * 0.62, 15), True
            )
