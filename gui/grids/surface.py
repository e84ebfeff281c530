"""The grid editor's drawing surface."""

import enum

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from engine.problems.grids.sketch import GridSketch
from engine.problems.grids.terrain import GROUND, WALL, Cell, letter_of_cost
from engine.words import _
from gui import drawing, theme
from gui.grids import strokes
from gui.grids.camera import Camera
from gui.grids.view import GridView
from gui.pointer import Pointed, Pointer

_GRIP_PIXELS = 9
_STRIDE = 5  # Cells.


class Tool(enum.Enum):
    WALL = enum.auto()
    COST = enum.auto()
    ERASE = enum.auto()
    START = enum.auto()
    GOAL = enum.auto()
    PAN = enum.auto()


class _CellPointer(Pointer):
    """It goes from cell to cell, and in strides with Ctrl."""

    _surface: "GridSurface"

    def targets(self) -> dict[int, QPointF]:
        return {}

    def home(self) -> QPointF:
        return self._surface.camera.centre(self._surface.problem.start)

    def step(self, way: QPointF) -> None:
        self.go(self.at + way * self._surface.camera.side)

    def glide(self, way: QPointF) -> None:
        self.step(way * _STRIDE)

    def go(self, pixel: QPointF) -> None:
        camera = self._surface.camera
        x, y = camera.cell_at(pixel)
        super().go(camera.centre((min(max(x, 0), camera.columns - 1), min(max(y, 0), camera.rows - 1))))

    def pan(self, by: QPointF) -> QPointF:
        """A grid does not pan past its rim."""
        before = self._surface.camera.centre((0, 0))
        self._surface.pan(by)
        return self._surface.camera.centre((0, 0)) - before


class GridSurface(Pointed, GridView):
    changed = Signal()  # A stroke is finished.
    pointed = Signal(str)  # The cell under the mouse.

    def __init__(self, sketch: GridSketch) -> None:
        super().__init__(sketch.problem)
        self.sketch = sketch
        self.tool = Tool.WALL
        self.cost, self.brush = 5, 1
        self._in_hand: Tool | None = None
        self._mouse: QPointF | None = None
        self.setMouseTracking(True)
        self.pointer = _CellPointer(self)
        self.pointed.connect(self.setAccessibleDescription)
        self.setAccessibleName(_("The grid"))
        self.setMinimumSize(560, 380)

    def pan(self, by: QPointF) -> None:
        """A stroke goes on from the cell where it was."""
        cell = None if self._mouse is None or self._in_hand is Tool.PAN else self.camera.cell_at(self._mouse)
        super().pan(by)
        if cell:
            self._mouse = self.camera.centre(cell)

    def _tool_at(self, pixel: QPointF) -> Tool:
        """The start and the goal can be picked up whatever the tool."""
        for tool, end in ((Tool.GOAL, self.problem.goal), (Tool.START, self.problem.start)):
            is_close = (
                self.camera.centre(end) - pixel
            ).manhattanLength() < _GRIP_PIXELS and pixel != self.pointer.at
            if (is_close or self.camera.cell_at(pixel) == end) and self.tool not in (Tool.START, Tool.GOAL):
                return tool
        return self.tool

    def paint_over(self, painter: QPainter, camera: Camera) -> None:
        strokes.paint_costs(painter, camera, self.problem.terrain)
        strokes.paint_ends(painter, camera, self.problem.start, self.problem.goal)
        if self._mouse is not None and self._tool_at(self._mouse) in self._letters():
            x, y = self.camera.cell_at(self._mouse)
            brush = (
                camera.rect((x - self.brush // 2, y - self.brush // 2), self.brush, self.brush) & camera.whole
            )
            drawing.box(painter, brush, 2, None, drawing.pen(theme.current().accent, 1.5))

    def _letters(self) -> dict[Tool, int]:
        return {Tool.WALL: WALL, Tool.COST: letter_of_cost(self.cost), Tool.ERASE: GROUND}

    def _use(self, tool: Tool, start: Cell, end: Cell) -> None:
        if tool in self._letters():
            self.sketch.paint(start, end, self._letters()[tool], self.brush)
        elif tool is not Tool.PAN:
            self.sketch.move_end(tool.name.lower(), end)
        self.show_problem(self.sketch.problem)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._mouse = pixel = event.position()
        if not self.looked_through_inset(pixel):
            others = {Qt.MouseButton.RightButton: Tool.ERASE, Qt.MouseButton.MiddleButton: Tool.PAN}
            self._in_hand = others.get(event.button(), self._tool_at(pixel))
            self._use(self._in_hand, self.camera.cell_at(pixel), self.camera.cell_at(pixel))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel, cell = event.position(), self.camera.cell_at(event.position())
        before, self._mouse = pixel if self._mouse is None else self._mouse, pixel
        if self._in_hand is Tool.PAN:
            self.drag(before, pixel)
        elif self._in_hand and self.camera.cell_at(before) != cell:
            self._use(self._in_hand, self.camera.cell_at(before), cell)
        paints = (self._in_hand or self._tool_at(pixel)) in self._letters()
        self.setCursor(Qt.CursorShape.CrossCursor if paints else Qt.CursorShape.OpenHandCursor)
        self.pointed.emit(self.problem.text(cell) if self.problem.terrain.holds(cell) else "")
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._in_hand = None
        self.changed.emit()

    def leaveEvent(self, event: QEvent) -> None:
        self._mouse = None
        self.pointed.emit("")
        self.update()
