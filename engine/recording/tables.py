"""OPEN and CLOSED as any past step left them."""

import numpy as np

from engine.native.kernels import Array, kernel
from engine.recording.recording import Recording
from engine.search.frontier import Frontier, first, new_frontier, pop
from engine.search.log import NEVER, REDIRECTED, REOPENED, Log
from engine.search.policy import Policy, rank
from engine.search.workspace import line_up


def open_rows(recording: Recording, step: int, most: int = NEVER) -> Array:
    """The rows on OPEN, the next to be taken first."""
    rows, log = range(recording.iteration(step).row, recording.rows_at(step)), recording.log
    ordered = np.empty(min(most, recording.counters(step).open), np.int32)
    _sort(
        log.nodes, log, rows.start, rows.stop, step, recording.plan.policy, new_frontier(rows.stop), ordered
    )
    return ordered


@kernel
def _sort(
    nodes: Array,
    log: Log,
    start: int,
    end: int,
    step: int,
    policy: Policy,
    frontier: Frontier,
    ordered: Array,
) -> None:
    """Sorts with the loop's own frontier, so the order cannot differ from the loop's."""
    for row in range(start, end):
        if nodes[row].left > step:
            line_up(policy, log, frontier, row)
    for place in range(len(ordered)):
        ordered[place] = first(frontier)
        pop(frontier)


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
        redirected = revisions[revisions["kind"] == REDIRECTED]
        self._recording = recording
        self._first = max(int(iteration.step), 1)
        self._newer = dict(zip(redirected["old"].tolist(), redirected["row"].tolist(), strict=True))
        self._undone = np.sort(revisions["old_left"][revisions["kind"] == REOPENED]).astype(np.int64)
        self._kept_before = self._undone - self._first - np.arange(len(self._undone))
        self._count = step - self._first + 1 - len(self._undone)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, place: int) -> int:
        if not 0 <= place < self._count:
            raise IndexError(place)
        return self._first + place + int(self._kept_before.searchsorted(place, side="right"))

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
        place = step - self._first - int(self._undone.searchsorted(step))
        return place if 0 <= place < self._count and self.row_at(place) == row else None
