"""A lane's search shown on the grid, in place of its tree."""

from PySide6.QtCore import QEvent, QPointF, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from engine.problems.grids.terrain import Cell
from engine.problems.grids.walk import GridProblem
from engine.search.log import NONE
from engine.search.report import Ending
from engine.session.frames import Frame
from engine.session.spread import LONGEST_LINE, cells_of
from engine.words import _
from gui import theme
from gui.grids import palette, strokes
from gui.grids.camera import Camera
from gui.grids.details import ALL_NUMBERS_FROM, NEAR_FROM, Details
from gui.grids.view import GridView
from gui.tree.tips import NodeTips
from gui.widgets import Button

_FINE_BELOW = 4  # Pixels a cell.


class LaneGrid(GridView):
    picked = Signal(int)  # A row, or NONE.

    def __init__(self, frame: Frame) -> None:
        assert isinstance(frame.recording.problem, GridProblem)
        super().__init__(frame.recording.problem)
        self.frame = frame
        self.colour = ""
        self._tips = NodeTips(self, lambda pixel: (self.frame, self._row_at(pixel)))
        self._follow = Button(
            "", self._follow_closely, "follow", "flat", _("Follow the search, with g, h and f")
        )
        self._follow.setCheckable(True)
        self.tools = self.zoom_tools(self._follow)

    def show_frame(self, frame: Frame) -> None:
        assert isinstance(frame.recording.problem, GridProblem)
        selected_before, self.frame = self.frame.selected, frame
        self.show_problem(frame.recording.problem)
        if frame.selected not in (NONE, selected_before):
            cell = self._cell(frame.selected)
            if not self.camera.screen.contains(self.camera.centre(cell)):
                self.camera.keep_in_view(cell)
        elif self._follow.isChecked():
            self.camera.keep_in_view(self._cell(max(frame.current, 0)))

    def _follow_closely(self) -> None:
        if self._follow.isChecked():
            self.close_in(self._cell(max(self.frame.current, 0)), theme.large(ALL_NUMBERS_FROM + 8))

    def fit(self) -> None:
        self._follow.setChecked(False)
        super().fit()

    def pan(self, by: QPointF) -> None:
        self._follow.setChecked(False)
        super().pan(by)

    def _cell(self, row: int) -> Cell:
        cell: Cell = self.frame.recording.state(row)
        return cell

    def paint_over(self, painter: QPainter, camera: Camera) -> None:
        frame, colours, problem = self.frame, theme.current(), self.problem
        assert frame.spread
        details = Details(frame, camera, problem.terrain) if camera.side >= NEAR_FROM else None
        table = palette.search_table(
            colours, self.colour, frame.spread.age, details is not None, camera.side < _FINE_BELOW
        )
        strokes.paint_codes(painter, camera, frame.spread.codes, table)
        is_written = details is not None and details.has_numbers
        has_room = is_written and camera.side >= theme.large(ALL_NUMBERS_FROM)
        current = NONE if frame.ending is Ending.SOLVED else frame.current
        for path, ink, fill in (
            *[(frame.current_path, colours.current, colours.current_fill)] * (current != NONE),
            *((path, colours.solution, colours.solution_fill) for path in frame.best_paths),
            (frame.selected_path, colours.selected, colours.selected_fill),
        ):
            if len(path) <= LONGEST_LINE:
                cells, is_ribbon = cells_of(frame, path), is_written and not problem.terrain.diagonal
                strokes.paint_path(painter, camera, cells, ink, fill if is_ribbon else "")
                if is_written and not is_ribbon:  # A slanting ribbon would cross the writing.
                    strokes.paint_stones(painter, camera, cells, ink, fill)
        for row, ink, fill in (
            (current, colours.current, colours.current_fill),
            (frame.selected, colours.selected, colours.selected_fill),
        ):
            if row != NONE:
                strokes.paint_ring(painter, camera, self._cell(row), ink, fill if details else None)
        if details:
            details.paint(painter, [] if has_room else [problem.start, problem.goal])
        strokes.paint_ends(painter, camera, problem.start, problem.goal, aside=has_room)

    def _row_at(self, pixel: QPointF) -> int:
        terrain, cell, spread = self.problem.terrain, self.camera.cell_at(pixel), self.frame.spread
        return int(spread.telling[terrain.number(cell)]) if spread and terrain.holds(cell) else NONE

    def click(self, pixel: QPointF) -> None:
        if self.looked_through_inset(pixel):
            self._follow.setChecked(False)
        else:
            self.picked.emit(self._row_at(pixel))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._tips.stop() if event.buttons() else self._tips.rest_at(event.position())

    def leaveEvent(self, event: QEvent) -> None:
        self._tips.stop()
