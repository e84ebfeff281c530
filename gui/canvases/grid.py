"""A grid to walk by hand."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent

from engine.problems.grids.sketch import line
from engine.problems.grids.terrain import STEPS, Cell
from engine.problems.grids.walk import GridProblem
from engine.problems.problem import Problem, State
from engine.words import N_, _
from gui import drawing, theme
from gui.canvases.canvas import Canvas, Use
from gui.grids import strokes
from gui.grids.camera import Camera
from gui.grids.view import GridView
from gui.widgets import STRETCH, Button, Label, column, row

_ARROWS = {
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Down: (0, 1),
    Qt.Key.Key_Left: (-1, 0),
}
_PLAYABLE_FROM, _COMFORTABLE = 11, 19  # Pixels a cell.
_GRIP_PIXELS = 9
_CARD_WIDTH = 45
_CAPTION = 0.24  # Its share of a picture's height.


def _action(here: Cell, there: Cell) -> int | None:
    step = there[0] - here[0], there[1] - here[1]
    return STEPS.index(step) if step in STEPS else None


class GridCanvas(Canvas):
    problem: GridProblem
    how_to_play = N_("click, drag a path or use the arrows")
    draws_trail = True

    def __init__(self, problem: Problem, state: State, use: Use) -> None:
        super().__init__(problem, state, use)
        self.trail: Sequence[Cell] = ()
        self.grid = _Walk(self)
        self._place = Label(tone="quiet", size=12)
        find = Button(
            "", lambda: self.grid.close_in(self.state, _COMFORTABLE), "follow", "flat", _("Show where I am")
        )
        self.setLayout(column(self.grid, row(self._place, STRETCH, self.grid.zoom_tools(find)), gap=0))

    @classmethod
    def picture_size(cls, problem: Problem) -> QSizeF:
        assert isinstance(problem, GridProblem)
        width, height = problem.terrain.width, problem.terrain.height
        return QSizeF(_CARD_WIDTH, min(max(_CARD_WIDTH * height / width, 28), _CARD_WIDTH))

    @classmethod
    def draw_picture(cls, painter: QPainter, rect: QRectF, problem: Problem, state: State) -> None:
        """A dot on the whole map, and below it, once it has left the start, where it is."""
        assert isinstance(problem, GridProblem)
        colours, caption = theme.current(), rect.height() * _CAPTION * (state != problem.start)
        camera = Camera(problem.terrain, rect.adjusted(0, 0, 0, -caption))
        strokes.paint_terrain(painter, camera, problem.terrain)
        strokes.paint_ruling(painter, camera)
        strokes.paint_ends(painter, camera, None, problem.goal)
        strokes.paint_disc(painter, camera.centre(state), 1.4 + camera.screen.height() / 22, colours.current)
        below = rect.adjusted(0, rect.height() - caption, 0, 0)
        drawing.fitted_text(painter, below, problem.text(state), colours.text, caption * 0.9)

    def comfortable_size(self) -> QSize:
        terrain = self.problem.terrain
        return QSize(296, 26 + min(max(296 * terrain.height // terrain.width, 150), 266))

    def show_state(self, state: State, use: Use) -> None:
        super().show_state(state, use)
        self._place.setText(_("At {cell}").format(cell=self.problem.text(state)))
        self.grid.plan = []
        self.grid.show_problem(self.problem)
        self.grid.camera.keep_in_view(state)

    def show_trail(self, states: Sequence[State]) -> None:
        self.trail = states

    def show_hint(self, action: int) -> None:
        super().show_hint(action)
        self.grid.close_in(self.state, _PLAYABLE_FROM)

    def arrow_actions(self, key: Qt.Key, moves_blank: bool) -> Sequence[int]:
        return [STEPS.index(_ARROWS[key])]


class _Walk(GridView):
    def __init__(self, canvas: GridCanvas) -> None:
        super().__init__(canvas.problem)
        self._canvas = canvas
        self.plan: list[Cell] = []  # The path that is being dragged, from the walker's cell.
        self._opens_close = True

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._opens_close:
            super().fit()
            if self.camera.side < _PLAYABLE_FROM:
                self.close_in(self._canvas.state, _COMFORTABLE)

    def fit(self) -> None:
        self._opens_close = False
        super().fit()

    def magnify(self, factor: float, pixel: QPointF) -> None:
        self._opens_close = False
        super().magnify(factor, pixel)

    def paint_over(self, painter: QPainter, camera: Camera) -> None:
        canvas, colours, terrain = self._canvas, theme.current(), self.problem.terrain
        strokes.paint_costs(painter, camera, terrain)
        ink = colours.solution if canvas.state == self.problem.goal else colours.current
        for cells, colour in ((canvas.trail, ink), (self.plan, colours.accent)):
            strokes.paint_path(painter, camera, np.array([*map(terrain.number, cells)], np.int64), colour)
        strokes.paint_ends(painter, camera, self.problem.start, self.problem.goal)
        here = camera.centre(self.plan[-1] if self.plan else canvas.state)
        radius = min(max(camera.side * 0.4, 6 if camera is self.camera else 3), 25)
        strokes.paint_disc(painter, here, radius, ink)
        strokes.paint_disc(painter, here, radius / 3.4, colours.card)
        if canvas.hinted is not None and camera is self.camera:
            dx, dy = STEPS[canvas.hinted]
            strokes.paint_ring(painter, camera, (canvas.state[0] + dx, canvas.state[1] + dy), colours.accent)
            step, nib = QPointF(dx, dy) * camera.side, drawing.pen(colours.accent, max(2, camera.side / 9))
            drawing.arrow(
                painter, here + step * 0.4, here + step * 0.5, here + step * 1.2, nib, camera.side * 0.42
            )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        here, pixel = self._canvas.state, event.position()
        is_close = (self.camera.centre(here) - pixel).manhattanLength() < _GRIP_PIXELS
        is_beside = (
            self.camera.cell_at(pixel) == here or _action(here, self.camera.cell_at(pixel)) is not None
        )
        grips = event.button() == Qt.MouseButton.LeftButton and self._canvas.use is Use.PLAY
        self.plan = [here] if grips and (is_close or is_beside) else []

    def click(self, pixel: QPointF) -> None:
        canvas, cell, self.plan = self._canvas, self.camera.cell_at(pixel), []
        action = _action(canvas.state, cell)
        if action is None and self.looked_through_inset(pixel):
            return
        if canvas.use is not Use.PLAY:
            canvas.touched.emit()
        elif action is not None:
            canvas.moved.emit([action])
        elif cell != canvas.state and self.problem.terrain.holds(cell):
            canvas.refused.emit(_("Click a cell beside the amber dot, or drag a path from it."))

    def drag(self, start: QPointF, end: QPointF) -> None:
        """A path follows the mouse as far as the rules allow, and shrinks when the mouse goes back."""
        if not self.plan:
            super().drag(start, end)
            return
        target = self.camera.cell_at(end)
        if not self._is_well_within(end, target):
            return
        for cell in [] if target in self.plan else line(self.plan[-1], target):
            (x, y), ways = self.plan[-1], [[cell]]
            ways += [[(cell[0], y), cell], [(x, cell[1]), cell]]  # Round the corner, where it cannot be cut.
            if not (way := next((way for way in ways if self._is_legal(way)), None)):
                break
            self.plan += way
        if target in self.plan:
            del self.plan[self.plan.index(target) + 1 :]
        if not self.camera.screen.contains(end):
            self.camera.keep_in_view(self.plan[-1])

    def _is_well_within(self, pixel: QPointF, cell: Cell) -> bool:
        """A diagonal drag grazes the corners of other cells, and does not mean them."""
        offset = pixel - self.camera.centre(cell)
        return not self.problem.terrain.diagonal or offset.manhattanLength() <= self.camera.side * 0.62 + 1

    def _is_legal(self, way: list[Cell]) -> bool:
        steps = pairwise([self.plan[-1], *way])
        return all(
            (action := _action(here, there)) is not None and self.problem.result(here, action)
            for here, there in steps
        )

    def drop(self, pixel: QPointF) -> None:
        if self.plan:
            self.drag(pixel, self.camera.centre(self.camera.cell_at(pixel)))
        plan, self.plan = self.plan, []
        if self.problem.goal in plan[1:]:
            del plan[plan.index(self.problem.goal, 1) + 1 :]
        if actions := [_action(here, there) for here, there in pairwise(plan)]:
            self._canvas.moved.emit(actions)
