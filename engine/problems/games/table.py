"""Every position of a game in flat columns, so that one loop searches all games."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Column = NDArray[Any]

WIN = 1e18  # For MAX. It outranks every evaluation and every leaf of a typed tree.


@dataclass(frozen=True, eq=False)
class Table:
    """Positions are numbered level by level, and a move leads to the next level. MAX moves on even ones."""

    level_starts: Column
    first: Column  # The moves of position p lead to targets[first[p] : first[p + 1]].
    targets: Column
    results: Column  # For MAX, where the game is over.

    @classmethod
    def of(
        cls,
        levels: Sequence[Sequence[Any]],
        children: Callable[[Any], Iterable[Any]],
        result: Callable[[Any], float],
    ) -> Self:
        states = list(itertools.chain(*levels))
        numbers = {state: number for number, state in enumerate(states)}
        moves = [[numbers[child] for child in children(state)] for state in states]
        return cls(
            np.cumsum([0, *map(len, levels)]),
            np.cumsum([0, *map(len, moves)]),
            np.array(list(itertools.chain(*moves)), np.int64),
            np.array([0.0 if ways else result(state) for state, ways in zip(states, moves, strict=True)]),
        )

    @cached_property
    def counts(self) -> Column:
        return np.diff(self.first)

    def level(self, position: int) -> int:
        return int(self.level_starts.searchsorted(position, side="right")) - 1

    def children(self, position: int) -> Column:
        return self.targets[self.first[position] : self.first[position + 1]]

    def judged(self, evaluations: Column) -> Column:
        """What a search reads at each position if it stops there."""
        return np.where(self.counts == 0, self.results, evaluations)

    def backed_up(self, judged: Column, horizon: int | None = None) -> Column:
        """Each position's minimax value, where nobody looks below the level `horizon`."""
        values, levels = judged.copy(), len(self.level_starts) - 1
        for level in reversed(range(levels if horizon is None else min(horizon, levels))):
            low, high = self.level_starts[level : level + 2]
            if len(inner := low + np.flatnonzero(self.counts[low:high])):
                below = values[self.targets[self.first[low] : self.first[high]]]
                choose = np.minimum if level % 2 else np.maximum
                values[inner] = choose.reduceat(below, self.first[inner] - self.first[low])
        return values

    @cached_property
    def true_values(self) -> Column:
        return self.backed_up(self.results)

    def sorted_targets(self, values: Column, best_first: bool) -> Column:
        """Each position's moves by their worth to the player who makes them. Equals keep their order."""
        levels = np.repeat(np.arange(len(self.level_starts) - 1), np.diff(self.level_starts))
        movers = np.repeat(np.arange(len(self.counts)), self.counts)
        signs = np.where((levels[movers] % 2 == 0) == best_first, -1, 1)
        ordered: Column = self.targets[np.lexsort((signs * values[self.targets], movers))]
        return ordered
