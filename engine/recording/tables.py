"""OPEN and CLOSED as any past step left them."""

import numpy as np

from engine.native.kernels import Array, kernel
from engine.recording.recording import Recording
from engine.search.frontier import Frontier, first, new_frontier, pop, push
from engine.search.log import NEVER
from engine.search.policy import Policy, rank


def open_rows(recording: Recording, step: int, most: int = NEVER) -> Array:
    """The rows on OPEN, the next to be taken first."""
    rows = recording.rows_at(step)
    ordered = np.empty(min(most, recording.counters(step).open), np.int32)
    _line_up(recording.log.nodes, rows, step, recording.plan.policy, new_frontier(rows), ordered)
    return ordered


@kernel
def _line_up(nodes: Array, rows: int, step: int, policy: Policy, frontier: Frontier, ordered: Array) -> None:
    """Sorts with the loop's own frontier, so the order cannot differ from the loop's."""
    for row in range(rows):
        if nodes[row].left > step:
            f, tie = rank(policy, nodes[row], row)
            push(frontier, f, tie, row)
    for place in range(len(ordered)):
        ordered[place] = first(frontier)
        pop(frontier)


class Closed:
    """The steps whose nodes are still on CLOSED, oldest first. A reopened node has left it."""

    def __init__(self, recording: Recording, step: int) -> None:
        taken = recording.revisions_at(step)["taken"]
        self._undone = np.sort(taken[taken != NEVER]).astype(np.int64)
        self._kept_before = self._undone - np.arange(1, len(self._undone) + 1)
        self._count = step - len(self._undone)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, place: int) -> int:
        if not 0 <= place < self._count:
            raise IndexError(place)
        return place + 1 + int(self._kept_before.searchsorted(place, side="right"))

    def place_of(self, step: int) -> int:
        return step - 1 - int(self._undone.searchsorted(step))
