"""A share of one depth-first iteration: some entries of OPEN, and all that lies below them."""

from typing import Self

import numpy as np

from engine.native.kernels import Array
from engine.problems.rules import Rules
from engine.search.descent import ENTRY, TALLY, Descent, Scratch, Stack, descend
from engine.search.log import enlarged
from engine.search.loop import GOING, NO_ROOM
from engine.search.policy import UNBOUNDED, Policy
from engine.search.trail import enlarged_trail

_SPARE = 64
_MOST_BYTES = 200_000_000  # Only a path that goes round a free cycle comes near it.


class Branch:
    """It counts only its own steps, but knows how much of OPEN lies beneath it."""

    def __init__(self, descent: Descent) -> None:
        self.descent = descent
        self.status = GOING
        self.is_taken = False  # A thread is at work on it.

    @classmethod
    def at_start(cls, state: Array, h: int, bound: int) -> Self:
        root = Stack(state[None], np.array([(0, 0, h, 0)], ENTRY))
        return cls._fresh(root, root, 0, bound)

    @classmethod
    def _fresh(cls, waiting: Stack, path: Stack, floor: int, bound: int) -> Self:
        tally = np.zeros(1, TALLY)
        depth = waiting.entries["depth"][floor]
        tally[0] = floor + 1, floor, depth, bound, UNBOUNDED, 0, 0, 0, floor + 1
        return cls(Descent(_cut(waiting, floor + 1), _cut(path, depth), tally))

    @property
    def tally(self) -> np.record:
        return self.descent.tally[0]  # type: ignore[no-any-return]

    def copy(self) -> Self:
        waiting, path, tally = self.descent
        twin = type(self)(
            Descent(_cut(waiting, self.tally.open), _cut(path, self.tally.depth + 1), tally.copy())
        )
        twin.status = self.status
        return twin

    def give_away_last(self) -> Self | None:
        """The entry that it would come to last, as a branch of its own."""
        tally = self.tally
        if tally.open - tally.floor < 2:
            return None
        tally.floor += 1
        return self._fresh(self.descent.waiting, self.descent.path, tally.floor - 1, tally.bound)

    def run(self, rules: Rules, policy: Policy, scratch: Scratch, steps: int, limit: int) -> Scratch:
        """Gives the scratch space to use next time."""
        waiting, path, tally = self.descent
        if len(scratch.trail.links) <= len(path.entries):
            scratch = scratch._replace(trail=enlarged_trail(scratch.trail, 2 * len(path.entries)))
        status = descend(rules, policy, self.descent, scratch, steps, limit)
        if status == NO_ROOM and sum(column.nbytes for column in (*waiting, *path)) < _MOST_BYTES:
            depth, waits = self.tally.depth, self.tally.open
            waiting = _cut(waiting, waits, waits + len(scratch.out.moves))
            self.descent, status = Descent(waiting, _cut(path, depth, depth), tally), GOING
        self.status = status
        return scratch


def _cut(stack: Stack, filled: int, room: int = 0) -> Stack:
    """A copy of the filled part, with room for more."""
    return Stack(*(enlarged(column, filled, filled + room + _SPARE) for column in stack))
