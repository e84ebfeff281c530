"""Which rows of a tree lie under a folded node."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.native.kernels import Array, kernel
from engine.recording.pages import whole_numbers
from engine.search.log import NONE

_CHUNK = 1 << 18


@dataclass(frozen=True, eq=False)
class Folds:
    """A fold within a fold hides nothing of its own until the outer one opens."""

    asked: frozenset[int]
    heads: Array  # The folded rows, rising.
    cover: Array  # For each row, which of the heads hides it, or NONE. Empty where there are no heads.

    @classmethod
    def of(cls, nodes: Array, rows: int, asked: frozenset[int] = frozenset()) -> Self:
        heads = np.array(sorted(row for row in asked if row < rows), np.int32)
        cover = whole_numbers(rows if len(heads) else 0, NONE)
        _cover(nodes, heads, cover)
        return cls(asked, heads, cover)

    def shown(self, rows: Array) -> Array:
        """Each row, or the folded node that stands for it."""
        if not len(self.heads):
            return rows
        cover = self.cover[rows]
        return np.where(cover == NONE, rows, self.heads[cover])

    def hidden_between(self, start: int, end: int) -> Array:
        """For each head, how many of these rows it hides; negative if they run backward."""
        counts = np.zeros(len(self.heads) + 1, np.int64)
        cover = self.cover[min(start, end) : max(start, end)]
        for first in range(0, len(cover), _CHUNK):
            counts += np.bincount(cover[first : first + _CHUNK] + 1, minlength=len(counts))
        return counts[1:] if start <= end else -counts[1:]


@kernel
def _cover(nodes: Array, heads: Array, cover: Array) -> None:
    """At first a head holds its own number, for its children to inherit."""
    for place in range(len(heads)):
        cover[heads[place]] = place
    for row in range(len(cover)):
        parent = nodes[row].parent
        if parent != NONE and cover[parent] != NONE:
            cover[row] = cover[parent]
    for place in range(len(heads)):
        if cover[heads[place]] == place:
            cover[heads[place]] = NONE
