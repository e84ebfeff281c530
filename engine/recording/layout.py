"""Where each node of a recorded tree stands.

This is Reingold and Tilford's tidy tree: siblings keep their order, a parent is centred over its
children, and subtrees sit as close as their outlines allow. A parent's row comes before its children's,
so one pass down the rows does the work of their recursion.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.native.kernels import Array, inlined, kernel, record_type
from engine.recording.folds import Folds
from engine.recording.pages import whole_numbers
from engine.recording.recording import Recording
from engine.search.log import NONE

SLOT = 8  # The least distance between two nodes on a level.

# A leaf on a subtree's outline uses `first` and `last` as a thread to the outline's next node, which
# lies `hop` further right than its own offset says.
_LINKS = record_type(first=np.int32, last=np.int32, sibling=np.int32, hop=np.int32)


@dataclass(frozen=True, eq=False)
class Layout:
    """The tree at one step. It also serves any earlier step, with gaps for the rows yet to come."""

    x: Array  # For each row, from 0 to `width`. A hidden row has no place of its own.
    order: Array  # The rows on show, level by level, each from left to right.
    level_starts: Array
    width: int
    folds: Folds
    has_gaps: bool = False  # Room has been left for things that are not rows.

    @classmethod
    def of(cls, recording: Recording, step: int, folded: frozenset[int] = frozenset()) -> Self:
        return cls.of_nodes(
            recording.log.nodes, recording.rows_at(step), recording.counters(step).deepest + 1, folded
        )

    @classmethod
    def of_nodes(cls, nodes: Array, rows: int, levels: int, folded: frozenset[int]) -> Self:
        """Several roots stand side by side, as the children of one more row that is never drawn."""
        x, order = whole_numbers(rows + 1), whole_numbers(rows + 1)
        level_starts = np.empty(levels + 2, np.int32)
        links = whole_numbers(4 * (rows + 1), NONE).view(_LINKS)
        folds = Folds.of(nodes, rows, folded)
        _lay_out(nodes, folds.cover, links, x, order, level_starts)
        starts = level_starts[1:] - 1
        starts = starts[: starts.searchsorted(starts[-1]) + 1]  # Folds may have emptied the last levels.
        order, x = order[1 : starts[-1] + 1], x[:-1]
        x -= x[order[starts[:-1]]].min()
        return cls(x, order, starts, int(x[order[starts[1:] - 1]].max()), folds)

    @property
    def rows(self) -> int:
        return len(self.x)

    @property
    def levels(self) -> int:
        return len(self.level_starts) - 1

    def spans(self, levels: Array, left: float, right: float, margin: int = 0) -> tuple[Array, Array]:
        """For each level, the stretch of `order` between two x, and `margin` more nodes on each side."""
        starts, ends = self.level_starts[levels], self.level_starts[levels + 1]
        low, high = starts.copy(), starts.copy()
        _skip_to(self.x, self.order, float(left), low, ends)
        _skip_to(self.x, self.order, float(right), high, ends)
        return np.maximum(low - margin, starts), np.minimum(high + margin, ends)

    def rows_in(self, starts: Array, ends: Array) -> Array:
        sizes = ends - starts
        rows: Array = self.order[np.repeat(ends - sizes.cumsum(), sizes) + np.arange(sizes.sum())]
        return rows

    def shown(self, row: int) -> int:
        """The row, or the folded node that stands for it."""
        return int(self.folds.shown(np.array([row]))[0])


@kernel
def _skip_to(x: Array, order: Array, edge: float, places: Array, ends: Array) -> None:
    """Moves each level's place to its first node that is not left of the edge, by binary search."""
    for level in range(len(places)):
        low, high = places[level] + 0, ends[level] + 0
        while low < high:
            middle = low + (high - low) // 2
            low, high = (middle + 1, high) if x[order[middle]] < edge else (low, middle)
        places[level] = low


@kernel
def _lay_out(nodes: Array, cover: Array, links: Array, x: Array, order: Array, level_starts: Array) -> None:
    """At first `x` holds each row's offset from its parent. Row NONE, the last, is above all roots."""
    for row in range(len(x) - 2, -2, -1):
        if 0 <= row < len(cover) and cover[row] != NONE:
            continue
        if links[row].first != NONE:
            _place_children(links, x, row)
        links[row].hop = 0
        if row != NONE:
            parent = nodes[row].parent
            links[row].sibling = links[parent].first
            links[parent].first = row
            if links[parent].last == NONE:
                links[parent].last = row

    order[0], level_starts[0] = NONE, 0
    filled = 1
    for level in range(1, len(level_starts)):
        level_starts[level] = filled
        for place in range(level_starts[level - 1], level_starts[level]):
            row = order[place]
            child = links[row].first
            while child != NONE and nodes[child].parent == row:  # Else it is a thread.
                x[child] += x[row]
                order[filled] = child
                filled += 1
                child = links[child].sibling


@inlined
def _place_children(links: Array, x: Array, parent: int) -> None:
    eldest = previous = links[parent].first
    last_branch, leaves = eldest, 0
    child = links[eldest].sibling
    while child != NONE:
        is_leaf = links[child].first == NONE
        _place_beside(links, x, eldest, previous, child)
        if is_leaf:
            leaves += 1
        else:
            _spread_between(links, x, last_branch, child, leaves)
            last_branch, leaves = child, 0
        previous, child = child, links[child].sibling
    middle = x[previous] // 2
    child = eldest
    while child != NONE:
        x[child] -= middle
        child = links[child].sibling


@inlined
def _place_beside(links: Array, x: Array, eldest: int, previous: int, child: int) -> None:
    """Walk down the outlines of the elder siblings (left, right) and of the child (near, far)."""
    left, right, near, far = eldest, previous, child, child
    left_x, right_x, near_x, far_x = 0, x[previous] + 0, 0, 0
    offset = right_x + SLOT
    while links[right].last != NONE and links[near].first != NONE:
        left, left_x = _descend(links, x, left, left_x, links[left].first)
        right, right_x = _descend(links, x, right, right_x, links[right].last)
        near, near_x = _descend(links, x, near, near_x, links[near].first)
        far, far_x = _descend(links, x, far, far_x, links[far].last)
        offset = max(offset, right_x - near_x + SLOT)
    x[child] = offset
    if links[right].last != NONE:
        _thread(links, x, far, offset + far_x, _descend(links, x, right, right_x, links[right].last))
    elif links[near].first != NONE:
        _thread(links, x, left, left_x, _descend(links, x, near, offset + near_x, links[near].first))


@inlined
def _descend(links: Array, x: Array, row: int, row_x: int, below: int) -> tuple[int, int]:
    return below, row_x + links[row].hop + x[below]


@inlined
def _thread(links: Array, x: Array, leaf: int, leaf_x: int, target: tuple[int, int]) -> None:
    row, row_x = target
    links[leaf].first = links[leaf].last = row
    links[leaf].hop = row_x - leaf_x - x[row]


@inlined
def _spread_between(links: Array, x: Array, left: int, right: int, leaves: int) -> None:
    """Leaves between two branches would else huddle at the left."""
    leaf = left
    for count in range(1, leaves + 1):
        leaf = links[leaf].sibling
        x[leaf] = x[left] + (x[right] - x[left]) * count // (leaves + 1)
