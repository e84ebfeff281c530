"""A lane's search shown as the AND/OR graph that it has met so far."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QResizeEvent, QShowEvent

from engine.search.log import NONE
from engine.search.reductions.explored import EXPANDED, SOLVED, UNSOLVABLE
from engine.search.report import Ending
from engine.session.frames import CLOSED, CURRENT, GHOST, OPEN, PRUNED, SOLUTION, Frame
from engine.session.reductions.frames import ReductionFrame
from engine.words import _, number, shortened
from gui import theme
from gui.maps.lane_viewer import LaneViewer
from gui.reductions.boxes import Box
from gui.reductions.scene import LONGEST_NAME, AndOrScene, Diagram
from gui.reductions.solution_tree import SolutionTree, solution_tree
from gui.widgets import Button

_MARKS = np.array([OPEN, GHOST, GHOST, CLOSED, SOLUTION, PRUNED])  # By label.
_MOST_MEASURED = 300
_MOST_NODES_UNASKED = 24
_SHORT_NAME, _CLOSE_RANKS = 2, 0.72  # Leaves with names so short stand so much closer.


class LaneGraph(LaneViewer):
    """It fits the graph while that is legible, and then follows the tip, until a person moves the view."""

    scene: AndOrScene
    frame: ReductionFrame

    def __init__(self, frame: Frame) -> None:
        super().__init__(AndOrScene(), frame)
        self._is_steered = False
        self.setAccessibleName(_("AND/OR graph"))
        self.tree: SolutionTree | None = None  # While it is on show.
        self._wants_tree: bool | None = None  # Once a person has said.
        tip = _("Show the solution as a tree, with its steps in order")
        self._switch = Button(_("As a tree"), self._switch_view, tone="flat", tip=tip)
        self._switch.setCheckable(True)
        theme.set_type(self._switch, 12)
        self.tools = self.zoom_tools(self._switch)

    def _switch_view(self) -> None:
        self._wants_tree, self._is_steered = self._switch.isChecked(), False
        self.show_frame(self.frame)

    def showEvent(self, event: QShowEvent) -> None:
        self.show_frame(self.frame)

    def _choose_tree(self) -> None:
        """Unasked, it stands in for a small graph that nobody drew. An exported figure keeps the graph."""
        frame = self.frame
        tree = solution_tree(frame) if frame.ending is Ending.SOLVED and self.isVisible() else None
        is_apt = tree is not None and frame.places.is_layered and len(tree.rows) <= _MOST_NODES_UNASKED
        tree, is_offered = (
            tree if (is_apt if self._wants_tree is None else self._wants_tree) else None,
            tree is not None,
        )
        self._is_steered &= (tree is None) == (self.tree is None)
        self.tree = tree
        self._switch.setVisible(is_offered)
        self._switch.setChecked(tree is not None)

    def show_frame(self, frame: Frame) -> None:
        assert isinstance(frame, ReductionFrame)
        if frame.recording.plan is not self.frame.recording.plan:
            self._is_steered = False
        self.frame, places = frame, frame.places
        self._choose_tree()
        if self.tree:
            longest = max(map(frame.recording.name, self.tree.rows[1:]), key=len)
            points = self.tree.points * (_CLOSE_RANKS if len(longest) <= _SHORT_NAME else 1, 1)
            self.scene.arrange(points, points, True, longest)
        elif places.points is not self.scene.places:
            count, name = len(places.points), frame.recording.name
            names = map(name, range(count > 1, count, count // _MOST_MEASURED + 1))  # The start stands alone.
            self.scene.arrange(places.points, places.bounds, places.is_layered, max(names, key=len))
        self._direct()

    def _direct(self) -> None:
        frame = self.frame
        if not self._is_steered:
            self.scene.fit(self.size())
            if not (self.scene.is_legible or frame.ending or frame.hurried):
                self.scene.follow(max(frame.current, 0) if frame.revised == NONE else frame.revised)
        self.update()

    def fit(self) -> None:
        super().fit()
        self._is_steered = not self.scene.is_legible

    def magnify(self, factor: float, pixel: QPointF) -> None:
        self._is_steered = True
        super().magnify(factor, pixel)

    def pan(self, by: QPointF) -> None:
        self._is_steered = True
        super().pan(by)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._direct()

    def draw(self, painter: QPainter) -> None:
        self.scene.paint_diagram(painter, self.diagram(), self.ground)

    def diagram(self) -> Diagram:
        frame, colours = self.frame, theme.current()
        recording, is_solved = frame.recording, frame.ending is Ending.SOLVED
        connectors, marks = recording.journal.connectors, _MARKS[frame.labels]

        def cost(connector: int) -> str:
            return number(recording.cost(amount)) if (amount := connectors[connector].cost) else ""

        if tree := self.tree:
            return Diagram(
                np.full(len(tree.rows), SOLUTION),
                tree.links,
                lambda place: self._box(tree.rows[place])._replace(is_solved=None),
                lambda fork: cost(tree.connectors[fork]),
                dict.fromkeys(range(len(tree.connectors)), (colours.solution, 1.6)),
            )
        if is_solved:
            used = [0, *(end for one in frame.best for end in connectors[one].ends)]
            marks[(marks == SOLUTION) & frame.is_all_lit] = CLOSED
            marks[used] = SOLUTION
        elif frame.step and not frame.ending:
            marks[frame.current] = CURRENT
        links = frame.places.links[: frame.places.links[:, 0].searchsorted(frame.connectors)]
        inks = dict.fromkeys(frame.best, (colours.solution if is_solved else colours.current, 2.6))
        for row in range(frame.rows) if frame.rows <= _MOST_MEASURED and not is_solved else ():
            if (one := frame.standing(row)).mark != NONE:
                inks.setdefault(one.mark, (colours.solution if one.label == SOLVED else colours.text, 1.6))

        def is_faint(connector: int) -> bool:
            source, ends, _cost = connectors[connector]
            return is_solved or frame.labels[source] >= SOLVED or UNSOLVABLE in frame.labels[list(ends)]

        return Diagram(marks, links, self._box, cost, inks, is_faint)

    def _box(self, row: int) -> Box:
        frame, colours = self.frame, theme.current()
        recording, (_row, label, cost, _mark) = frame.recording, frame.standing(row)
        old = cost if frame.ending or not recording.plan.informed else frame.old_cost(row)
        note = " → ".join(number(recording.cost(one)) for one in dict.fromkeys((old, cost)))
        if recording.is_primitive(row) or not (recording.plan.informed or label == SOLVED):
            note = ""
        elif label == UNSOLVABLE:
            note = "∞"
        elif label < EXPANDED:
            note = f"h {note}"
        ring = colours.current if row == frame.revised else None
        if frame.exclusive and row in frame.exclusive[0]:
            ring = self.colour
        return Box(
            shortened(recording.name(row), LONGEST_NAME),
            note,
            recording.is_primitive(row),
            None if label < SOLVED else label == SOLVED,
            old != cost,
            colours.selected if row == frame.selected else ring,
        )

    def _row_at(self, pixel: QPointF) -> int:
        row = self.scene.node_at(pixel)
        if self.tree and row is not None:
            return self.tree.rows[row]
        return NONE if row is None or row >= self.frame.rows else row
