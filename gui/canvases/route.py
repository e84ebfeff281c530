"""A graph to walk by hand."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QSize, QSizeF
from PySide6.QtGui import QMouseEvent

from engine.problems.graphs.route import RouteProblem
from engine.problems.problem import Problem, State
from engine.session.frames import CLOSED, CURRENT, SOLUTION
from engine.words import N_
from gui import drawing, theme
from gui.canvases.canvas import Canvas, Use
from gui.maps.scene import UNMARKED, Links, Overlay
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
