"""A grid that is being edited, with undo and redo."""

import dataclasses
import random
from collections.abc import Callable

import numpy as np

from engine.problems.grids.terrain import BLOCKED, GROUND, Bytes, Cell, Terrain
from engine.problems.grids.walk import GridProblem
from engine.problems.history import History
from engine.problems.problem import CHANCE

Landscape = Callable[[int, int, random.Random], Bytes]
_HISTORY_CELLS = 2**28


def line(start: Cell, end: Cell) -> list[Cell]:
    """The cells after `start`, up to `end`, each beside the last."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    count = max(abs(across), abs(down))
    return [(x + round(across * at / count), y + round(down * at / count)) for at in range(1, count + 1)]


class GridSketch(History[GridProblem]):
    """Changes pile up in a draft until `commit` makes them one step of the history."""

    def __init__(self, problem: GridProblem) -> None:
        super().__init__(GridProblem(problem.start, problem.goal, problem.terrain))
        self._draft: GridProblem | None = None

    @property
    def problem(self) -> GridProblem:
        return self._draft or super().problem

    def commit(self) -> None:
        draft, self._draft = self._draft, None
        if draft and draft != self.problem:
            self.record(draft)
            while sum(len(one.terrain.letters) for one in self._history) > _HISTORY_CELLS:
                del self._history[1]  # The original stays within reach.
                self._place -= 1

    def paint(self, start: Cell, end: Cell, letter: int, brush: int = 1) -> None:
        """A stroke of a square brush. It blocks neither the start nor the goal."""
        cells = self.problem.terrain.cells.copy()
        for x, y in (start, *line(start, end)):
            left, top = x - brush // 2, y - brush // 2
            cells[max(top, 0) : max(top + brush, 0), max(left, 0) : max(left + brush, 0)] = letter
        self._lay(cells, self.problem.start, self.problem.goal)

    def move_end(self, part: str, cell: Cell) -> None:
        """The "start" or the "goal" goes to a free cell, and otherwise stays."""
        problem = self.problem
        if problem.terrain.realm(cell) != BLOCKED:
            start, goal = (cell, problem.goal) if part == "start" else (problem.start, cell)
            self._draft = GridProblem(start, goal, problem.terrain)

    def resize(self, width: int, height: int) -> None:
        """The top left corner stays, and ends that would fall off move to the new edge."""
        problem, cells = self.problem, np.full((height, width), GROUND, np.uint8)
        kept = problem.terrain.cells[:height, :width]
        cells[: kept.shape[0], : kept.shape[1]] = kept
        self._lay(cells, *((min(x, width - 1), min(y, height - 1)) for x, y in (problem.start, problem.goal)))

    def allow_diagonals(self, diagonal: bool) -> None:
        terrain = dataclasses.replace(self.problem.terrain, diagonal=diagonal)
        self._draft = dataclasses.replace(self.problem, terrain=terrain)

    def fill(self, landscape: Landscape, chance: random.Random = CHANCE) -> None:
        """The ends move to the nearest cells of the largest region, so that a way joins them."""
        old = self.problem
        terrain = Terrain.of(landscape(old.terrain.width, old.terrain.height, chance), old.terrain.diagonal)
        if len(terrain.mainland):
            ys, xs = np.divmod(terrain.mainland, terrain.width)
            start, goal = (
                terrain.cell(terrain.mainland[(abs(xs - x) + abs(ys - y)).argmin()])
                for x, y in (old.start, old.goal)
            )
            self._draft = GridProblem(start, goal, terrain)

    def _lay(self, cells: Bytes, start: Cell, goal: Cell) -> None:
        diagonal = self.problem.terrain.diagonal
        terrain = Terrain.of(cells, diagonal)
        if blocked := [end for end in (start, goal) if terrain.realm(end) == BLOCKED]:
            for x, y in blocked:
                cells[y, x] = GROUND
            terrain = Terrain.of(cells, diagonal)
        self._draft = GridProblem(start, goal, terrain)
