"""An AND/OR graph to solve by hand, by choosing a connector for each subproblem."""

import itertools
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import QMouseEvent, QPainter

from engine.problems.problem import Problem, State
from engine.problems.reductions.and_or import Agenda, AndOrGraph
from engine.problems.reductions.layers import layered
from engine.problems.reductions.reduction import Connector
from engine.session.frames import CLOSED, CURRENT, PRUNED, SOLUTION, SUPERSEDED
from engine.words import N_, _, number, shortened
from gui import drawing, theme
from gui.canvases.canvas import Canvas, Use
from gui.maps.view import Viewer
from gui.reductions.boxes import Box
from gui.reductions.scene import LONGEST_NAME, AndOrScene, Diagram
from gui.widgets import ShrinkingLabel, column

_MOST_WHOLE = 24  # Of a larger graph, just the next choice is shown.
_MOST_CHOICES = 200
_MOST_RETRACED = 100


class _Part:
    """The nodes and connectors on show, laid out in a scene."""

    def __init__(
        self, scene: AndOrScene, problem: AndOrGraph, state: Agenda, first: int | None = None
    ) -> None:
        network = self.network = problem.network
        self.is_whole = len(network.below) <= _MOST_WHOLE
        if self.is_whole:
            nodes = [network.graph.numbers[name] for name in network.graph.nodes]
            self.connectors = [one for node in nodes for one in network.below[node]][:_MOST_CHOICES]
        else:
            waiting = (node for node, _count in state if node not in network.primitives)
            nodes = [next(waiting, state[0][0]) if first is None else first]
            self.connectors = network.below[nodes[0]][:_MOST_CHOICES]
        below = {
            node: list[int]() for node in (*nodes, *(end for one in self.connectors for end in one.ends))
        }
        for source, ends, _cost in self.connectors:
            below[source] += ends
        self.nodes, place = list(below), {node: at for at, node in enumerate(below)}
        links = [
            (at, place[one.source], place[end]) for at, one in enumerate(self.connectors) for end in one.ends
        ]
        self.links = np.array(links, int).reshape(-1, 3)
        drawn = problem.node_places(self.nodes) if self.is_whole else None
        points = np.array(drawn or list(layered(below).values()), float)
        scene.arrange(points, points, not drawn, max(map(problem.node_name, self.nodes), key=len))

    def diagram(
        self, problem: AndOrGraph, state: Agenda, chosen: set[Connector], hinted: Connector | None
    ) -> Diagram:
        colours, counts, network = theme.current(), dict(state), self.network
        reduced = {one.source for one in chosen}

        def mark(node: int) -> int:
            if node not in counts:
                return CLOSED if node in reduced else SUPERSEDED
            return SOLUTION if node in network.primitives else CURRENT if network.below[node] else PRUNED

        def box(place: int) -> Box:
            node = self.nodes[place]
            return Box(
                shortened(problem.node_name(node), LONGEST_NAME),
                f"×{counts[node]:,}" if counts.get(node, 0) > 1 else "",
                node in network.primitives,
                {SOLUTION: True, PRUNED: False}.get(mark(node)),
                ring=colours.accent if hinted and hinted.source == node else None,
            )

        def ink(one: Connector) -> tuple[str, float] | None:
            if one == hinted:
                return colours.accent, 3.2
            if one.source in counts:
                return colours.current, 1.8
            return (
                (colours.solution if problem.is_goal(state) else colours.text, 2.4) if one in chosen else None
            )

        return Diagram(
            np.array([mark(node) for node in self.nodes]),
            self.links,
            box,
            lambda place: number(problem.unscaled(self.connectors[place].cost)),
            {place: found for place, one in enumerate(self.connectors) if (found := ink(one))},
            lambda _place: bool(chosen),
        )


class AndOrCanvas(Canvas):
    problem: AndOrGraph
    how_to_play = N_("click an amber connector")
    draws_trail = True

    def __init__(self, problem: Problem, state: State, use: Use) -> None:
        super().__init__(problem, state, use)
        self.chosen: set[Connector] = set()
        self.map = _Chooser(self)
        self.agenda = ShrinkingLabel(size=12)
        self.agenda.setAlignment(drawing.CENTRE)
        self.setLayout(column(self.map, self.agenda, gap=3))

    @classmethod
    def picture_size(cls, problem: Problem) -> QSizeF:
        return QSizeF(66, 44)

    @classmethod
    def draw_picture(cls, painter: QPainter, rect: QRectF, problem: Problem, state: State) -> None:
        assert isinstance(problem, AndOrGraph)
        scene, scale = AndOrScene(), rect.height() / 200
        part = _Part(scene, problem, state)
        scene.fit((rect.size() / scale).toSize())
        painter.save()
        painter.translate(rect.topLeft())
        painter.scale(scale, scale)
        diagram = part.diagram(problem, state, set(), None)._replace(cost=lambda _connector: "")
        scene.paint_diagram(painter, diagram, theme.current().band)
        painter.restore()

    @classmethod
    def draw_cover(cls, painter: QPainter, rect: QRectF, problem: Problem) -> None:
        cls.draw_picture(painter, rect.adjusted(0, -6, 0, 6), problem, problem.start)

    def comfortable_size(self) -> QSize:
        return QSize(250, 290)

    def show_state(self, state: State, use: Use) -> None:
        super().show_state(state, use)
        self.agenda.setText(_("Now: {parts}").format(parts=self.problem.text(state[:40])))
        self.map.show_part()

    def show_hint(self, action: int) -> None:
        super().show_hint(action)
        self.map.show_part(self.problem.network.connectors[action].source)

    def show_trail(self, states: Sequence[State]) -> None:
        """Each choice is found again from the states on either side of it."""
        problem, self.chosen = self.problem, set()
        for before, after in itertools.pairwise(states[-_MOST_RETRACED:]) if self.map.part.is_whole else ():
            actions = [action for action, child, _cost in problem.moves(before) if child == after]
            self.chosen.update(problem.network.connectors[action] for action in actions[:1])


class _Chooser(Viewer):
    scene: AndOrScene

    def __init__(self, canvas: AndOrCanvas) -> None:
        super().__init__(AndOrScene())
        self._canvas = canvas
        self.part = _Part(self.scene, canvas.problem, canvas.state)

    @property
    def ground(self) -> str:
        return theme.current().band

    def show_part(self, first: int | None = None) -> None:
        if not self.part.is_whole:
            self.part = _Part(self.scene, self._canvas.problem, self._canvas.state, first)
            self.fit()
        self.update()

    def draw(self, painter: QPainter) -> None:
        canvas = self._canvas
        hinted = None if canvas.hinted is None else canvas.problem.network.connectors[canvas.hinted]
        diagram = self.part.diagram(canvas.problem, canvas.state, canvas.chosen, hinted)
        self.scene.paint_diagram(painter, diagram, self.ground)

    def click(self, pixel: QPointF) -> None:
        """A node stands for its only connector, or for the only one on offer that ends there."""
        canvas, connectors, waiting = self._canvas, self.part.connectors, dict(self._canvas.state)
        if canvas.use is not Use.PLAY:
            canvas.touched.emit()
            return
        if (place := self.scene.node_at(pixel)) is None:
            found = self.scene.connector_at(pixel, lambda at: connectors[at].source in waiting)
            meant = [] if found is None else [connectors[found]]
        else:
            node, offered = self.part.nodes[place], [one for one in connectors if one.source in waiting]
            meant = [one for one in offered if one.source == node] or [
                one for one in offered if node in one.ends
            ]
            if len(meant) != 1:
                canvas.refused.emit(canvas.problem.why_not_reduce(canvas.state, node))
        if len(meant) == 1:
            canvas.moved.emit([canvas.problem.network.numbers[meant[0]]])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.scene.node_at(event.position()) is None:
            self.fit()
