"""A graph with OPEN and CLOSED marked on it, and nothing that tells which node is next."""

import numpy as np
from PySide6.QtCore import QPointF, Signal

from engine.lab.practice.quiz import Turn
from engine.problems.graphs.route import RouteProblem
from engine.search.plan import Plan
from engine.session.frames import CLOSED, CURRENT, OPEN, SOLUTION
from engine.words import number
from gui import drawing, theme
from gui.maps.plane import UNMARKED, Links, Overlay
from gui.maps.view import MapView


class QuizMap(MapView):
    picked = Signal(int)  # A node.

    def __init__(self, problem: RouteProblem, plan: Plan) -> None:
        super().__init__(problem)
        self.turn: Turn | None = None
        self._h = problem.estimates(plan.heuristic.name) if plan.informed and not plan.h_file else None

    def show_turn(self, turn: Turn | None) -> None:
        self.turn = turn
        self.update()

    def fit(self) -> None:
        self.scene.fit(self.size(), margin=16)
        self.update()

    def overlay(self) -> Overlay:
        turn, colours, h = self.turn, theme.current(), self._h

        def note(node: int) -> str:
            return "" if h is None else f"h {number(self.scene.problem.unscaled(h[node]))}"

        if turn is None:
            return Overlay(note=note)
        marks, path = np.full(len(self.scene.places), UNMARKED), np.array(turn.path, np.int64)
        marks[turn.closed], marks[turn.closed[-1:]] = CLOSED, CURRENT
        marks[[choice.state for choice in turn.choices]], marks[path] = OPEN, SOLUTION
        return Overlay(
            marks,
            [Links(path[:-1], path[1:], drawing.pen(colours.solution, 5, opacity=0.6))],
            {turn.refused.state: colours.error} if turn.refused else {},
            note,
        )

    def click(self, pixel: QPointF) -> None:
        if (node := self.scene.node_at(pixel)) is not None:
            self.picked.emit(node)
