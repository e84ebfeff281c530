"""OPEN and CLOSED as any past step left them."""

import bisect
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from engine.native.kernels import Array, kernel
from engine.problems.family import by_family
from engine.recording.recording import Recording
from engine.search.frontier import Frontier, first, new_frontier, pop
from engine.search.log import NEVER, NONE, REDIRECTED, REOPENED, Log
from engine.search.plan import Plan
from engine.search.policy import Policy, rank
from engine.search.workspace import line_up

_FEW_ROWS = 20_000
_STEPS_SERVED = 1024  # By one shortlist.
_SAMPLE_STRIDE = 251


class _Shortlist(NamedTuple):
    """The front of OPEN at one step, by row. With the rows made since, it holds the front at later steps."""

    step: int
    most: int
    rows: Array
    is_all: bool


_shortlists: WeakKeyDictionary[Plan, _Shortlist] = WeakKeyDictionary()


@by_family
def open_rows(recording: Recording, step: int, most: int = NEVER) -> Array:
    """The rows on OPEN, the next to be taken first."""
    start, end = int(recording.iteration(step).row), recording.rows_at(step)
    most, since = min(most, recording.counters(step).open), step - step % _STEPS_SERVED
    if recording.rows_at(since) - start > _FEW_ROWS and most < _FEW_ROWS:
        listed = _shortlist(recording, since, most)
        if listed.is_all or np.count_nonzero(recording.log.nodes["left"][listed.rows] > step) >= most:
            newer = np.arange(recording.rows_at(since), end, dtype=np.int32)
            return _sorted(recording, step, np.concatenate((listed.rows, newer)), most)
    return _sorted(recording, step, _waiting(recording, step), most)


def _shortlist(recording: Recording, step: int, most: int) -> _Shortlist:
    """A sample of OPEN says about where to draw the line."""
    known = _shortlists.get(recording.plan)
    if known and known.step == step and known.most >= most:
        return known
    most = max(most, _STEPS_SERVED)
    sample = np.arange(recording.iteration(step).row, recording.rows_at(step), _SAMPLE_STRIDE, dtype=np.int32)
    wanted = 3 * (most + _STEPS_SERVED) // _SAMPLE_STRIDE
    front = _sorted(recording, step, sample, wanted)
    last = int(front[-1]) if len(front) == wanted else NONE
    made = _shortlists[recording.plan] = _Shortlist(step, most, _waiting(recording, step, last), last == NONE)
    return made


def _waiting(recording: Recording, step: int, last: int = NONE) -> Array:
    """The rows on OPEN, by row; only those that rank no later than `last`, if it is given."""
    log, rows = recording.log, np.empty(recording.counters(step).open, np.int32)
    start, end = int(recording.iteration(step).row), recording.rows_at(step)
    return rows[: _gather(log.nodes, log, start, end, step, recording.plan.policy, last, rows)]


def _sorted(recording: Recording, step: int, rows: Array, most: int) -> Array:
    log, ordered = recording.log, np.empty(most, np.int32)
    frontier = new_frontier(recording.rows_at(step))
    return ordered[: _sort(log.nodes, log, rows, step, recording.plan.policy, frontier, ordered)]


@kernel
def _gather(
    nodes: Array, log: Log, start: int, end: int, step: int, policy: Policy, last: int, rows: Array
) -> int:
    count, line = 0, rank(policy, log, max(last, 0))
    for row in range(start, end):
        if nodes[row].left > step and count < len(rows) and (last == NONE or rank(policy, log, row) <= line):
            rows[count] = row
            count += 1
    return count


@kernel
def _sort(
    nodes: Array, log: Log, rows: Array, step: int, policy: Policy, frontier: Frontier, ordered: Array
) -> int:
    """Sorts with the loop's own frontier, so the order cannot differ from the loop's."""
    count = 0
    for place in range(len(rows)):
        if nodes[rows[place]].left > step:
            line_up(policy, log, frontier, int(rows[place]))
            count += 1
    count = min(count, len(ordered))
    for place in range(count):
        ordered[place] = first(frontier)
        pop(frontier)
    return count


def open_midway(recording: Recording, step: int, rows: int, most: int) -> Array:
    """The front of OPEN in the middle of a step, when only so many rows have been made."""
    made = recording.made_by(step)
    revised = recording.revisions[recording.revisions_before(made.start) : recording.revisions_before(rows)]
    gone = {
        recording.took(step),
        *revised["old"].tolist(),
        *revised["row"][revised["kind"] == REDIRECTED].tolist(),
    }
    new = [row for row in range(made.start, rows) if not recording.was_pruned_at_birth(row, step)]
    waiting = [row for row in (*open_rows(recording, step - 1, most).tolist(), *new) if row not in gone]
    return np.array(
        sorted(waiting, key=lambda row: rank(recording.plan.policy, recording.log, row)), np.int32
    )


class Closed:
    """The steps of this iteration whose nodes are on CLOSED, oldest first. A reopened node has left it."""

    def __init__(self, recording: Recording, step: int, rows: int | None = None) -> None:
        iteration = recording.iteration(step)
        ends = map(
            recording.revisions_before,
            (int(iteration.row), recording.rows_at(step) if rows is None else rows),
        )
        revisions = recording.revisions[slice(*ends)]
        kinds = revisions["kind"].copy()
        redirected = revisions[np.flatnonzero(kinds == REDIRECTED)]
        self._recording = recording
        self._first = max(int(iteration.step), 1)
        self._newer = dict(zip(redirected["old"].tolist(), redirected["row"].tolist(), strict=True))
        self._undone = np.sort(revisions["old_left"][kinds == REOPENED])
        self._count = step - self._first + 1 - len(self._undone)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, place: int) -> int:
        if not 0 <= place < self._count:
            raise IndexError(place)
        undone, step = self._undone, self._first + place
        return step + bisect.bisect_right(range(len(undone)), step, key=lambda at: undone[at] - at)

    def row_at(self, place: int) -> int:
        """The node as it now stands: it may have been given a better path while on CLOSED."""
        row = self._recording.took(self[place])
        while row in self._newer:
            row = self._newer[row]
        return row

    def place_of(self, row: int) -> int | None:
        taken = row
        while (revision := self._recording.revision(taken)) is not None and revision.kind == REDIRECTED:
            taken = int(revision.old)
        step = int(self._recording.node(taken).left)
        place = step - self._first - int(self._undone.searchsorted(np.int32(step)))
        return place if 0 <= place < self._count and self.row_at(place) == row else None
