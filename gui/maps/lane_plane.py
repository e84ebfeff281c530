"""A lane's search spread over a plane that has one node for each state, in place of its tree."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from engine.native.kernels import Array
from engine.problems.state_graph import UNKNOWN
from engine.search.log import NONE
from engine.session.frames import CURRENT, OPEN, SOLUTION
from engine.words import number
from gui import drawing, theme
from gui.maps.lane_viewer import LaneViewer
from gui.maps.plane import UNMARKED, Links, Overlay, Plane

_NEWEST_ROWS = 200_000  # A search that keeps duplicates may have far more rows than the map has nodes.


class LanePlane(LaneViewer):
    scene: Plane

    def draw(self, painter: QPainter) -> None:
        self.scene.paint(painter, self.overlay(), self.ground)

    def nodes(self, rows: Array) -> Array:
        """Each row's node, or UNKNOWN."""
        raise NotImplementedError

    def _rows(self) -> Array:
        """For each node, the row that says most: one on show, else one on OPEN, else the newest."""
        frame = self.frame
        rows = np.arange(
            max(frame.recording.iteration(frame.step).row, frame.rows - _NEWEST_ROWS), frame.rows
        )
        telling = np.full(len(self.scene.places) + 1, NONE)  # The last takes the UNKNOWN ones.
        for group in (rows, frame.open_rows[::-1], *frame.best_paths, frame.current_path[-1:]):
            telling[self.nodes(group)] = group
        return telling[:UNKNOWN]

    def _links(
        self, rows: Array, colour: str, width: float, opacity: float = 1, dashed: bool = False
    ) -> Links:
        parents = self.frame.recording.log.nodes["parent"][rows]
        sources, targets = self.nodes(parents[parents != NONE]), self.nodes(rows[parents != NONE])
        known = (sources != UNKNOWN) & (targets != UNKNOWN)
        return Links(sources[known], targets[known], drawing.pen(colour, width, dashed, opacity))

    def overlay(self) -> Overlay:
        frame, colours, telling = self.frame, theme.current(), self._rows()
        recording, rows = frame.recording, telling[telling != NONE]
        marks = np.full(len(telling), UNMARKED)
        marks[telling != NONE] = frame.marks(rows)
        width = theme.large(5 if len(telling) < 200 else 2)
        links = [
            self._links(rows, colours.closed, width * 0.8, 0.35),
            self._links(frame.revisions["old"], colours.error, 2.5, dashed=True),
        ]
        if frame.current != NONE and frame.marks(np.array([frame.current]))[0] == CURRENT:
            links.append(
                self._links(
                    np.append(frame.current_path, frame.revisions["row"]), colours.current, width, 0.6
                )
            )
        links += [self._links(path, colours.solution, width, 0.8) for path in frame.best_paths]
        links.append(self._links(frame.selected_path, colours.selected, width, 0.6))
        rings = (
            dict.fromkeys(self.nodes(frame.exclusive[0][:5000]).tolist(), self.colour)
            if frame.exclusive
            else {}
        )
        rings = {**rings, **dict.fromkeys(self.nodes(frame.selected_path[-1:]).tolist(), colours.selected)}

        def note(node: int) -> str:
            if marks[node] not in (OPEN, CURRENT) and not (
                marks[node] == SOLUTION and self.scene.is_goal(node)
            ):
                return ""
            row = int(telling[node])
            return (
                f"f {number(recording.f(row))}"
                if recording.plan.informed
                else f"g {number(recording.cost(recording.node(row).g))}"
            )

        def name(node: int) -> str:
            return "" if telling[node] == NONE else recording.name(int(telling[node]))

        return Overlay(marks, links, rings, note, name=name)

    def _row_at(self, pixel: QPointF) -> int:
        node = self.scene.node_at(pixel)
        return NONE if node is None else int(self._rows()[node])
