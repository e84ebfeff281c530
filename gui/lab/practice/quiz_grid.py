"""A grid with OPEN and CLOSED marked on it, and nothing that tells which cell is next."""

from PySide6.QtCore import QPointF, Signal
from PySide6.QtGui import QPainter

from engine.lab.practice.quiz import Turn
from engine.problems.grids.walk import GridProblem
from engine.session.frames import CLOSED, CURRENT, OPEN, SOLUTION
from gui import drawing, theme
from gui.grids import strokes
from gui.grids.camera import Camera
from gui.grids.view import GridView
from gui.marks import mark_colours, mark_outline

_LEAST_SIDE, _EASY_SIDE = 16, 34  # Of a cell that is to be clicked.


class QuizGrid(GridView):
    picked = Signal(object)  # A cell.

    def __init__(self, problem: GridProblem) -> None:
        super().__init__(problem)
        self._turn: Turn | None = None

    def show_turn(self, turn: Turn | None) -> None:
        self._turn = turn
        if turn and turn.taken and self.camera.side < _LEAST_SIDE:
            self.close_in(turn.taken[-1].state, _EASY_SIDE)
        self.update()

    def paint_over(self, painter: QPainter, camera: Camera) -> None:
        turn, colours, gap = self._turn, theme.current(), camera.side * 0.07
        if turn:
            marks = dict.fromkeys(turn.closed, CLOSED) | dict.fromkeys(turn.closed[-1:], CURRENT)
            marks |= {choice.state: OPEN for choice in turn.choices} | dict.fromkeys(turn.path, SOLUTION)
            for cell, mark in marks.items():
                is_refused = turn.refused and turn.refused.state == cell
                outline = drawing.pen(colours.error, 2) if is_refused else mark_outline(mark)
                rect = camera.rect(cell).adjusted(gap, gap, -gap, -gap)
                drawing.box(painter, rect, 2 * gap, None if mark == OPEN else mark_colours(mark)[1], outline)
        strokes.paint_costs(painter, camera, self.problem.terrain)
        strokes.paint_ends(painter, camera, self.problem.start, self.problem.goal)

    def click(self, pixel: QPointF) -> None:
        cell = self.camera.cell_at(pixel)
        if not self.looked_through_inset(pixel) and self.problem.terrain.holds(cell):
            self.picked.emit(cell)
