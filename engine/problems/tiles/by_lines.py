"""Solves any board a line at a time, and the last few lines together. The answer may not be the shortest."""

import numpy as np

from engine.native.kernels import Array
from engine.problems.tiles.beam import Beam, Progress
from engine.problems.tiles.goals import Tiles

_EFFORT = 400_000  # The beam's width times the cells times the sides: under half a second on any board.
_LEAST_WHOLE_WIDTH = 1500
_PATIENCE = 30
_FEW_CELLS = 16
_NEARLY_SOLVED = 50  # A Manhattan distance.


def blank_route(start: Tiles, goal: Tiles, rows: int, columns: int) -> list[int]:
    """The cells that the blank visits, from its own on. The goal must be within reach."""
    beam, rest = Beam(goal, columns), np.arange(len(goal)).reshape(rows, columns)
    now = Progress(np.array([start.index(tile) for tile in goal], np.uint8), [start.index(0)])
    width = _EFFORT // (len(goal) * (rows + columns))
    try_whole = beam.distance[rest.ravel(), now.cells].sum() <= _NEARLY_SOLVED
    while True:
        if try_whole or rest.size <= _FEW_CELLS:
            whole = beam.bring_home(now, rest.ravel(), max(width, _LEAST_WHOLE_WIDTH), _PATIENCE)
            if whole.arrived:
                return _without_returns(whole.route)
        line, rest = _peeled(rest, beam.blank)
        now, try_whole = _fill_line(beam, now, line, width), False


def _peeled(cells: Array, blank_home: int) -> tuple[Array, Array]:
    """The shorter side that is farther from the blank's home, and the cells that remain."""
    if len(cells) < len(cells.T):
        cells = cells.T
    if blank_home in cells[: len(cells) // 2]:
        cells = cells[::-1]
    return cells[0], cells[1:]


def _fill_line(beam: Beam, now: Progress, line: Array, width: int) -> Progress:
    """What the whole line's beam leaves undone is finished in pairs, since a last tile cannot go in alone."""
    now = beam.bring_home(now, line, width, _PATIENCE)
    for pair in np.array_split(line[::-1], (len(line) + 1) // 2)[::-1]:
        effort = 1
        while not (now := beam.bring_home(now, pair, effort * width, effort * _PATIENCE)).arrived:
            effort *= 2
        beam.fixed[pair] = True
    return now


def _without_returns(route: list[int]) -> list[int]:
    """There and straight back is no move."""
    kept: list[int] = []
    for cell in route:
        kept.pop() if kept[-2:-1] == [cell] else kept.append(cell)
    return kept
