"""The graph editor's drawing surface."""

import enum

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent

from engine.problems.graphs.graph import amount_text
from engine.problems.graphs.sketch import Sketch
from engine.words import _
from gui import drawing, theme
from gui.maps.plane import Overlay
from gui.maps.pointer import GraphPointer
from gui.maps.view import MapView
from gui.pointer import Pointed

Chosen = str | int | None  # A node's name, an edge's number, or nothing.


class Tool(enum.Enum):
    MOVE = enum.auto()
    NODE = enum.auto()
    EDGE = enum.auto()
    AND = enum.auto()


class Surface(Pointed, MapView):
    changed = Signal()  # The sketch or the choice.
    created = Signal()

    def __init__(self, sketch: Sketch) -> None:
        super().__init__(sketch.problem)
        self.sketch = sketch
        self.tool = Tool.MOVE
        self.chosen: Chosen = None
        self._held: int | None = None
        self.is_joining = self._has_left = False
        self.ignores_click = False  # The click that made a field refuse its text must not hide the reason.
        self._loose_end: QPointF | None = None
        self.pointer = GraphPointer(self)
        self.setAccessibleName(_("The graph"))
        self.setMinimumSize(560, 420)

    def fit(self) -> None:
        self.scene.fit_as_drawn(self.size(), margin=40, stretch=1)
        self.update()

    def overlay(self) -> Overlay:
        graph = self.sketch.problem.graph
        rings = {graph.numbers[self.chosen]: theme.current().selected} if isinstance(self.chosen, str) else {}
        informed = np.any(graph.h)

        def note(node: int) -> str:
            return f"h {amount_text(graph.nodes[graph.names[node]].h)}" if informed else ""

        return Overlay(
            rings=rings, note=note, chosen_edge=self.chosen if isinstance(self.chosen, int) else None
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._held is not None and self._loose_end is not None:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                start, line = (
                    self.scene.pixel(self._held),
                    drawing.pen(theme.current().accent, 2, dashed=True),
                )
                drawing.arrow(painter, start, start, self._loose_end, line, 9)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.ignores_click:
            self.ignores_click = False
            return
        self._held, self._has_left = self.scene.node_at(event.position()), False
        self.is_joining = self.tool is Tool.EDGE or bool(
            event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        )
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.scene.node_at(event.position()) is None and self.scene.edge_at(event.position()) is None:
            self.add_node(event.position())
        else:
            self.created.emit()

    def click(self, pixel: QPointF) -> None:
        before = self.chosen
        self.chosen = (
            self.scene.edge_at(pixel) if self._held is None else self.sketch.problem.text(self._held)
        )
        if self.tool is Tool.AND and isinstance(before, int) and isinstance(self.chosen, int):
            self._tie(before, self.chosen)
        elif self.chosen is None and self.tool is Tool.NODE:
            self.add_node(pixel)
        else:
            self.changed.emit()

    def add_node(self, pixel: QPointF) -> None:
        self._create(self.sketch.add_node(self.scene.place_at(pixel)))

    def point_at(self, part: Chosen) -> None:
        """Joining with AND goes by the edges chosen in turn, so there only a click chooses."""
        self.setAccessibleDescription(str(self.sketch.edges[part] if isinstance(part, int) else part))
        if self.tool is not Tool.AND:
            self.chosen = part
            self.changed.emit()

    def _tie(self, one: int, other: int) -> None:
        """A click on an edge from another node begins another connector."""
        if other in self.sketch.partners(one):
            self.sketch.part(other)
        elif self.sketch.edges[one].source == self.sketch.edges[other].source:
            self.sketch.join(one, other)
        self.changed.emit()

    def drag(self, start: QPointF, end: QPointF) -> None:
        if self._held is None:
            super().drag(start, end)
        elif self.is_joining:
            self._loose_end = end
            self._has_left |= self.scene.node_at(end) != self._held
        else:
            self.scene.places[self._held] = self.scene.place_at(end)

    def drop(self, pixel: QPointF) -> None:
        self._loose_end = None
        if self._held is None:
            return
        name = self.sketch.problem.text(self._held)
        self.scene.places[self._held] = self.sketch.problem.places[self._held]
        target = self.scene.node_at(pixel)
        # One node on top of another would be lost from sight, and whoever drags so means an edge.
        if target is not None and (target != self._held or (self.is_joining and self._has_left)):
            self._create(self.sketch.add_edge(name, self.sketch.problem.text(target)))
        elif not self.is_joining:
            self.sketch.move_node(name, self.scene.place_at(pixel))
            self.chosen = name
            self.changed.emit()

    def _create(self, made: Chosen) -> None:
        self.chosen = made
        self.changed.emit()
        self.created.emit()
