"""A lane's search shown on the map, in place of its tree."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Signal
from PySide6.QtGui import QMouseEvent

from engine.native.kernels import Array
from engine.problems.graphs.route import RouteProblem
from engine.search.log import NONE
from engine.session.frames import CURRENT, OPEN, SOLUTION, Frame
from engine.words import number
from gui import drawing, theme
from gui.maps.scene import UNMARKED, Links, Overlay
from gui.maps.view import MapView
from gui.tree.tips import NodeTips

_NEWEST_ROWS = 200_000  # A search that keeps duplicates may have far more rows than the map has nodes.


class LaneMap(MapView):
    picked = Signal(int)  # A row, or NONE.

    def __init__(self, frame: Frame) -> None:
        assert isinstance(frame.recording.problem, RouteProblem)
        super().__init__(frame.recording.problem)
        self.frame = frame
        self.colour = ""
        self._tips = NodeTips(self, lambda pixel: (self.frame, self._row_at(pixel)))
        self.tools = self.zoom_tools()

    def show_frame(self, frame: Frame) -> None:
        problem, old = frame.recording.problem, self.scene.problem
        assert isinstance(problem, RouteProblem)
        self.frame = frame
        if problem is not old:
            self.scene.show(problem)
        self.fit() if problem.graph is not old.graph else self.update()

    def _nodes(self, rows: Array) -> Array:
        nodes: Array = self.frame.recording.log.states[rows, 0]
        return nodes

    def _rows(self) -> Array:
        """For each node, the row that says most: one on show, else one on OPEN, else the newest."""
        frame = self.frame
        rows = np.arange(
            max(frame.recording.iteration(frame.step).row, frame.rows - _NEWEST_ROWS), frame.rows
        )
        telling = np.full(len(self.scene.places), NONE)
        for group in (rows, frame.open_rows[::-1], *frame.best_paths, frame.current_path[-1:]):
            telling[self._nodes(group)] = group
        return telling

    def _links(
        self, rows: Array, colour: str, width: float, opacity: float = 1, dashed: bool = False
    ) -> Links:
        parents = self.frame.recording.log.nodes["parent"][rows]
        has_parent = parents != NONE
        return Links(
            self._nodes(parents[has_parent]),
            self._nodes(rows[has_parent]),
            drawing.pen(colour, width, dashed, opacity),
        )

    def overlay(self) -> Overlay:
        frame, colours, telling = self.frame, theme.current(), self._rows()
        recording, rows = frame.recording, telling[telling != NONE]
        marks = np.full(len(telling), UNMARKED)
        marks[telling != NONE] = frame.marks(rows)
        width = 5 if len(telling) < 200 else 2
        links = [
            self._links(rows, colours.closed, width * 0.8, 0.35),
            self._links(frame.revisions["old"], colours.error, 2.5, dashed=True),
        ]
        if frame.current != NONE and marks[self._nodes(np.array([frame.current]))[0]] == CURRENT:
            links.append(
                self._links(
                    np.append(frame.current_path, frame.revisions["row"]), colours.current, width, 0.6
                )
            )
        links += [self._links(path, colours.solution, width, 0.8) for path in frame.best_paths]
        links.append(self._links(frame.selected_path, colours.selected, width, 0.6))
        rings = (
            dict.fromkeys(self._nodes(frame.exclusive[0][:5000]).tolist(), self.colour)
            if frame.exclusive
            else {}
        )
        rings = {**rings, **dict.fromkeys(self._nodes(frame.selected_path[-1:]).tolist(), colours.selected)}

        def note(node: int) -> str:
            if marks[node] not in (OPEN, CURRENT) and not (
                marks[node] == SOLUTION and node in self.scene.problem.goals
            ):
                return ""
            row = int(telling[node])
            return (
                f"f {number(recording.f(row))}"
                if recording.plan.informed
                else f"g {number(recording.cost(recording.node(row).g))}"
            )

        return Overlay(marks, links, rings, note)

    def _row_at(self, pixel: QPointF) -> int:
        node = self.scene.node_at(pixel)
        return NONE if node is None else int(self._rows()[node])

    def click(self, pixel: QPointF) -> None:
        self.picked.emit(self._row_at(pixel))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._tips.stop() if event.buttons() else self._tips.rest_at(event.position())
        super().mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._tips.stop()
