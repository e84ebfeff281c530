"""An AND/OR graph with its tips, and without the marks that would tell which is next."""

import numpy as np
from PySide6.QtCore import QPointF, Signal
from PySide6.QtGui import QPainter

from engine.lab.practice.quiz import Turn
from engine.problems.reductions.reduction import Reduction
from engine.search.reductions.explored import EXPANDED, SOLVED, UNSOLVABLE
from engine.session.frames import CLOSED, CURRENT, OPEN, PRUNED, SOLUTION, SUPERSEDED
from engine.words import number, shortened
from gui import theme
from gui.maps.view import Viewer
from gui.reductions.boxes import Box
from gui.reductions.scene import LONGEST_NAME, AndOrScene, Diagram

_MARKS = {EXPANDED: CLOSED, SOLVED: SOLUTION, UNSOLVABLE: PRUNED}


class TipMap(Viewer):
    picked = Signal(object)  # A node, which may need more than 32 bits.
    scene: AndOrScene

    def __init__(self, problem: Reduction, first: Turn) -> None:
        super().__init__(AndOrScene())
        self._problem, self._first = problem, first
        self._shows_costs = False
        self.nodes: list[int] = []
        self.show_turn(first)

    def show_turn(self, turn: Turn | None) -> None:
        self._turn = turn or self._first
        assert self._turn.chart
        self._chart = chart = self._turn.chart
        if self.nodes != list(chart.places):
            self.nodes, points = list(chart.places), np.array(list(chart.places.values()), float)
            longest = max(map(self._problem.node_name, self.nodes), key=len)
            self.scene.arrange(points, points, chart.is_layered, longest)
            self.fit()
        self.update()

    def show_costs(self, is_shown: bool) -> None:
        self._shows_costs = is_shown
        self.update()

    def draw(self, painter: QPainter) -> None:
        chart, problem = self._chart, self._problem
        place = {node: at for at, node in enumerate(self.nodes)}
        links = [
            (at, place[one.source], place[end]) for at, one in enumerate(chart.connectors) for end in one.ends
        ]
        solved = theme.current().solution, 2.6
        diagram = Diagram(
            np.array([self._mark(node) for node in self.nodes]),
            np.array(links, int).reshape(-1, 3),
            self._box,
            lambda at: number(problem.unscaled(cost)) if (cost := chart.connectors[at].cost) else "",
            {at: solved for at, one in enumerate(chart.connectors) if one in chart.solution},
            lambda _at: bool(chart.solution),
        )
        self.scene.paint_diagram(painter, diagram, self.ground)

    def _mark(self, node: int) -> int:
        if (known := self._chart.met.get(node)) is None:
            return SUPERSEDED
        is_last = known.label == EXPANDED and self._turn.taken[-1].state == node
        return CURRENT if is_last else _MARKS.get(known.label, OPEN)

    def _box(self, place: int) -> Box:
        node, problem, refused = self.nodes[place], self._problem, self._turn.refused
        known, is_primitive = self._chart.met.get(node), problem.primitive_cost(node) is not None
        note = f"h {self._chart.h[node]}" if node in self._chart.h and not is_primitive else ""
        if note and known and known.label >= EXPANDED and (self._shows_costs or self._turn.is_over):
            note = "∞" if known.label == UNSOLVABLE else number(problem.unscaled(known.cost))
        return Box(
            shortened(problem.node_name(node), LONGEST_NAME),
            note,
            is_primitive,
            known.label == SOLVED if known and known.label >= SOLVED else None,
            ring=theme.current().error if refused and refused.state == node else None,
        )

    def click(self, pixel: QPointF) -> None:
        if (place := self.scene.node_at(pixel)) is not None:
            self.picked.emit(self.nodes[place])
