"""A game tree from near: straight edges, with a stroke across those that a cut-off prunes."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from engine.problems.games.table import Column
from engine.recording.difference import among
from engine.recording.games.story import cut_test
from engine.search.log import NONE
from engine.session.frames import SOLUTION, SUPERSEDED
from engine.session.games.frames import GameFrame
from gui import drawing, theme
from gui.tree.cards import Cards
from gui.tree.scene import Scene


class GameScene(Scene):
    _frame: GameFrame

    def draw_near(
        self, painter: QPainter, cards: Cards, scale: float, resting_scale: float, own_colour: str
    ) -> None:
        rows = self.visible_rows(most=100_000)
        assert rows is not None
        frame, colours, half = self._frame, theme.current(), cards.size * scale / 2
        marks = frame.marks(rows)
        self._draw_edges(painter, rows, marks, half, math.sqrt(scale))
        cards.store.begin_frame()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        view = QRectF(0, 0, self._size.width(), self._size.height())
        alone = among(rows, frame.exclusive[0]) if frame.exclusive else np.zeros(len(rows), bool)
        columns = (one.tolist() for one in (rows, marks, *self.pixels(rows), alone))
        for row, mark, x, y, is_alone in zip(*columns, strict=True):
            card = QRectF(QPointF(x - half.width(), y - half.height()), half * 2)
            if card.intersects(view):
                cards.stamp(painter, card, row, mark, frame.knowledge(row), resting_scale)
                if is_alone or row == frame.selected:
                    ring = drawing.pen(colours.selected if row == frame.selected else own_colour, 2.5)
                    drawing.box(painter, card.adjusted(-2, -3, 2, 2), 7 * scale, None, ring)
        self._draw_cuts(painter, rows[marks == SUPERSEDED], half, scale)

    def _edges(self, children: Column, half: QSizeF) -> Column:
        above, below = (
            self.pixels(rows) for rows in (self._frame.recording.log.nodes["parent"][children], children)
        )
        return np.column_stack((above[0], above[1] + half.height(), below[0], below[1] - half.height()))

    def _draw_edges(
        self, painter: QPainter, rows: Column, marks: Column, half: QSizeF, weight: float
    ) -> None:
        frame, colours = self._frame, theme.current()
        is_child = frame.recording.log.nodes["parent"][rows] != NONE
        for wanted, line in (
            (among(rows, frame.selected_path), drawing.pen(colours.selected, 5 * weight, opacity=0.55)),
            (marks == SUPERSEDED, drawing.pen(colours.edge, dashed=True, opacity=0.7)),
            (marks != SUPERSEDED, drawing.pen(colours.edge, 1.1)),
            (
                among(rows, frame.current_path) & (not frame.best_paths),
                drawing.pen(colours.current, 1.9 * weight),
            ),
            (marks == SOLUTION, drawing.pen(colours.solution, 2.4 * weight)),
        ):
            drawing.lines(painter, self._edges(rows[wanted & is_child], half), line)

    def _draw_cuts(self, painter: QPainter, pruned: Column, half: QSizeF, scale: float) -> None:
        """Each is labelled with its reason, beside the node at which it happened, if there is room."""
        recording, colours = self._frame.recording, theme.current()
        scores, parents = recording.scores, recording.log.nodes["parent"]
        tops = pruned[scores["cut"][parents[pruned]] != scores["cut"][pruned]]
        painter.setPen(drawing.pen(colours.error, 1.8 * math.sqrt(scale)))
        for ends in self._edges(tops, half).tolist():
            edge = QLineF(*ends)
            along = (edge.p2() - edge.p1()) * (scale / (edge.length() or 1))
            across = QPointF(-along.y(), along.x()) * 4
            for middle in (edge.pointAt(0.62) + along * side for side in (-1.7, 1.7)):
                painter.drawLine(middle - across, middle + across)
        size = round(9.5 * scale)
        for cut in map(recording.cut, np.unique(scores["cut"][tops]).tolist()):
            text, (x, y) = cut_test(recording, cut), (one[0] for one in self.pixels(np.array([cut.row])))
            width = drawing.text_width(text, size, True) + 6 * scale
            label = QRectF(0, 0, width, 13 * scale)
            clearance = half.width() + (2 if half.width() > half.height() else -2) * scale + width / 2
            for side in (1, -1):
                label.moveCenter(QPointF(x + side * clearance, y + half.height() - 12.5 * scale))
                reach = QPointF(width / 2 + half.width() / 2, half.height())
                beside = self.nearest(label.center() + QPointF(side * half.width() / 2, 0), reach)
                if beside in (NONE, cut.row) and label.left() >= 0 and label.right() <= self._size.width():
                    drawing.box(painter, label, 4 * scale, colours.card, drawing.pen(colours.error, 0.8))
                    drawing.fitted_text(painter, label, text, colours.error, size, True)
                    break
