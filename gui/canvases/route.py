"""A graph to walk by hand."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import QMouseEvent, QPainter

from engine.problems.graphs.route import RouteProblem
from engine.problems.problem import Problem, State
from engine.session.frames import CLOSED, CURRENT, SOLUTION
from engine.words import N_
from gui import drawing, theme
from gui.canvases.canvas import Canvas, Use
from gui.maps.plane import UNMARKED, Links, Overlay
from gui.maps.view import MapView
from gui.widgets import row


class RouteCanvas(Canvas):
    problem: RouteProblem
    how_to_play = N_("click a neighbour")
    draws_trail = True

    def __init__(self, problem: Problem, state: State, use: Use) -> None:
        super().__init__(problem, state, use)
        self.trail: Sequence[State] = ()
        self.map = _Walk(self)
        self.setLayout(row(self.map))

    @classmethod
    def picture_size(cls, problem: Problem) -> QSizeF:
        """A node's name says all, so its card needs room for that alone."""
        assert isinstance(problem, RouteProblem)
        return QSizeF(min(drawing.text_width(max(problem.graph.names, key=len), 10, True), 90), 0)

    @classmethod
    def draw_cover(cls, painter: QPainter, rect: QRectF, problem: Problem) -> None:
        assert isinstance(problem, RouteProblem)
        colours, places = theme.current(), problem.places * (1, -1)
        places -= (places.min(axis=0) + places.max(axis=0)) / 2
        room = np.array([rect.width() - 12, rect.height() - 12])
        places = places * room / np.maximum(np.ptp(places, axis=0), 1e-9) + (
            rect.center().x(),
            rect.center().y(),
        )
        drawing.lines(painter, places[problem.graph.ends].reshape(-1, 4), drawing.pen(colours.edge, 1.5))
        for nodes, colour, size in (
            (slice(None), colours.closed, 7),
            ([problem.start], colours.current, 11),
            (list(problem.goals), colours.solution, 11),
        ):
            drawing.dots(painter, places[nodes, 0], places[nodes, 1], colour, size)

    def comfortable_size(self) -> QSize:
        return QSize(232, 210) if len(self.problem.graph.nodes) <= 10 else QSize(330, 300)

    def show_trail(self, states: Sequence[State]) -> None:
        self.trail = states
        self.map.scene.problem = self.problem


class _Walk(MapView):
    def __init__(self, canvas: RouteCanvas) -> None:
        super().__init__(canvas.problem)
        self._canvas = canvas

    @property
    def ground(self) -> str:
        return theme.current().band

    def overlay(self) -> Overlay:
        canvas, colours = self._canvas, theme.current()
        trail, arrived = np.array(canvas.trail, np.int64), canvas.problem.is_goal(canvas.state)
        marks = np.full(len(self.scene.places), UNMARKED)
        marks[trail], marks[canvas.state] = CLOSED, SOLUTION if arrived else CURRENT
        walked = Links(
            trail[:-1],
            trail[1:],
            drawing.pen(colours.solution if arrived else colours.current, 5, opacity=0.6),
        )
        rings = {canvas.state: colours.current} if len(marks) > 100 else {}
        return Overlay(
            marks, [walked], rings if canvas.hinted is None else {**rings, canvas.hinted: colours.accent}
        )

    def click(self, pixel: QPointF) -> None:
        canvas, node = self._canvas, self.scene.node_at(pixel)
        if canvas.use is not Use.PLAY:
            canvas.touched.emit()
        elif node is not None and (node != canvas.state or canvas.problem.result(node, node)):
            canvas.moved.emit([node])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.scene.node_at(event.position()) is None:
            self.fit()
