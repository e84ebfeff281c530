"""How far a search has spread over a grid: a byte for each cell, which a view has only to colour."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.problems.grids.terrain import Bytes
from engine.problems.grids.walk import GridProblem
from engine.recording.difference import among
from engine.search import policy
from engine.search.log import NONE

if TYPE_CHECKING:
    from engine.session.frames import Frame

Rows = NDArray[np.integer[Any]]

AGES = 120
_AGES_A_DOUBLING = 5
# Where cells share a pixel, the highest code shows. A CLOSED cell's code also tells when it was taken.
PRUNED, CLOSED, CLOSED_BACKWARD = 1, 2, 2 + AGES  # An unseen cell is 0.
EXCLUSIVE, OPEN, OPEN_BACKWARD, ON_PATH, SOLUTION, SELECTED = range(2 + 2 * AGES, 8 + 2 * AGES)
LONGEST_LINE = 2500  # A view draws a shorter path as a line.


class Spread(NamedTuple):
    codes: Bytes  # [y, x]
    telling: Rows  # For each cell, the row that stands for it, or NONE.
    age: int  # Of the latest step.
    newest: Rows
    settled: Bytes  # The codes of the rows that have left OPEN.
    waiting: Rows
    root: int


def cells_of(frame: Frame, rows: Rows) -> Rows:
    cells: Rows = frame.recording.log.states[:, 0].take(rows)
    return cells


def spread_of(frame: Frame, earlier: Frame | None) -> Spread | None:
    """Going forward from an `earlier` frame of the lane, only the rows since then are read."""
    recording = frame.recording
    if not isinstance(problem := recording.problem, GridProblem):
        return None
    iteration = recording.iteration(frame.step)
    root, size = int(iteration.row), len(problem.terrain.letters)
    old = earlier.spread if earlier and earlier.step <= frame.step and earlier.rows <= frame.rows else None
    if earlier and old and old.root == root:
        newest, settled, fresh = old.newest.copy(), old.settled.copy(), np.arange(earlier.rows, frame.rows)
        undecided = np.concatenate([old.waiting, fresh])
    else:
        newest, settled = np.full(size, NONE, np.int32), np.zeros(size, np.uint8)
        undecided = fresh = np.arange(root, frame.rows)
    newest[cells_of(frame, fresh)] = fresh
    waits = recording.log.nodes["left"][undecided] > frame.step
    if not frame.whole:
        waits |= np.isin(undecided, frame.open_rows)
    _settle(frame, undecided[~waits], settled, int(iteration.step))
    codes, waiting = settled.copy(), undecided[waits]
    if frame.exclusive:
        codes[cells_of(frame, frame.exclusive[0])] = EXCLUSIVE
    codes[cells_of(frame, waiting)] = OPEN + _sides(frame, waiting)
    best = ((path, SOLUTION) for path in frame.best_paths)
    for path, code in ((frame.current_path, ON_PATH), *best, (frame.selected_path, SELECTED)):
        if len(path) > LONGEST_LINE:
            codes[cells_of(frame, path)] = code
    age = int(_ages(np.array(frame.step - int(iteration.step))))
    return Spread(
        codes.reshape(-1, problem.terrain.width),
        _telling(frame, newest, waiting),
        age,
        newest,
        settled,
        waiting,
        root,
    )


def _settle(frame: Frame, rows: Rows, settled: Bytes, first_step: int) -> None:
    is_closed = frame.was_taken(rows) | among(rows, frame.redirected)
    ages = _ages(frame.recording.log.nodes["left"][rows] - first_step)
    codes = np.where(is_closed, CLOSED + AGES * _sides(frame, rows) + ages, PRUNED)
    np.maximum.at(settled, cells_of(frame, rows), codes.astype(np.uint8))


def _telling(frame: Frame, newest: Rows, waiting: Rows) -> Rows:
    """Where a cell can have several live rows: one on a path on show, else one on OPEN, else the newest."""
    rules = frame.recording.plan.policy
    if rules.duplicates == policy.DROP_KNOWN and rules.strategy != policy.MEET:
        return newest
    telling = newest.copy()
    for rows in (waiting, *frame.best_paths, frame.current_path, frame.selected_path):
        telling[cells_of(frame, rows)] = rows
    return telling


def _sides(frame: Frame, rows: Rows) -> Rows | int:
    recording = frame.recording
    return recording.log.notes["backward"][rows] if recording.plan.policy.takes_notes else 0


def _ages(steps: Rows) -> Bytes:
    ages: Bytes = np.minimum(np.log2(steps.astype(np.float32) + 1) * _AGES_A_DOUBLING, AGES - 1).astype(
        np.uint8
    )
    return ages
