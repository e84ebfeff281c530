"""A beam search that brings some tiles home, and leaves the others as near to theirs as it can.

A tile goes by the number of its home cell, and a board is the cell of each tile. A whole level of the beam
moves at once in NumPy, so nothing waits for the compiler.
"""

from typing import NamedTuple

import numpy as np

from engine.native.kernels import Array
from engine.problems.tiles.goals import Tiles

# What a cell of distance costs: for the tiles wanted, for the others, and from the blank to its next work.
_WANTED, _OTHER, _BLANK = 10, 3, 5


class Progress(NamedTuple):
    cells: Array
    route: list[int]  # The cells that the blank has visited.
    arrived: bool = False


class Beam:
    def __init__(self, goal: Tiles, columns: int) -> None:
        self.blank = goal.index(0)
        self.fixed = np.zeros(len(goal), np.bool_)
        down, across = (abs(line[:, None] - line) for line in np.divmod(np.arange(len(goal)), columns))
        self.distance = down + across
        self._squared = down**2 + across**2  # It draws in the farthest tiles while the blank is passing.
        self._near = np.argsort(self.distance, kind="stable")[:, 1:5]
        self._keys = np.random.default_rng(0).integers(2**63, size=(len(goal), len(goal)))

    def bring_home(self, start: Progress, tiles: Array, width: int, patience: int) -> Progress:
        """After `patience` moves without a gain it gives up, and gives the best board that it saw."""
        is_wanted = np.isin(np.arange(len(self.fixed)), tiles)
        cost = np.where(is_wanted, _WANTED, _OTHER)[:, None] * self.distance + self._squared
        keys = self._keys * is_wanted[:, None]  # Boards that differ only in other tiles count as one.
        may_go = (np.take_along_axis(self.distance, self._near, 1) == 1) & ~self.fixed[self._near]
        tiles = tiles[tiles != self.blank].astype(np.uint8)
        boards, score, key = start.cells[None], np.zeros(1, np.int64), np.zeros(1, np.int64)
        came_from, seen, levels = np.array([-1]), set[int](), list[tuple[Array, Array]]()
        best, best_rank, best_depth = start.cells, np.inf, 0
        while len(boards) and len(levels) < best_depth + patience:
            if (arrived := (boards[:, tiles] == tiles).all(axis=1)).any():
                index = int(arrived.argmax())
                return Progress(boards[index], start.route + _traced(levels, index), arrived=True)
            blanks = boards[:, self.blank]
            parent, way = np.nonzero(may_go[blanks] & (self._near[blanks] != came_from[:, None]))
            here, boards = blanks[parent], boards[parent]
            there = self._near[here, way].astype(np.uint8)
            moved = (boards == there[:, None]).argmax(axis=1)
            boards[np.arange(len(boards)), moved], boards[:, self.blank] = here, there
            score = score[parent] + cost[moved, here] - cost[moved, there]
            key = key[parent] ^ keys[moved, here] ^ keys[moved, there]
            rank = score + _BLANK * self._way_to_work(boards[:, tiles], tiles, there)
            kept = _best_unseen(rank, key ^ self._keys[self.blank, there], seen, width)
            boards, score, key, came_from = boards[kept], score[kept], key[kept], here[kept]
            levels.append((parent[kept], there[kept]))
            if len(kept) and rank[kept[0]] < best_rank:
                best, best_rank, best_depth = boards[0], rank[kept[0]], len(levels)
        return Progress(best, start.route + _traced(levels[:best_depth], 0))

    def _way_to_work(self, cells: Array, homes: Array, blanks: Array) -> Array:
        """How far each blank is from the farthest wanted tile that is not home."""
        board, tile = np.nonzero(cells != homes)
        ways = np.zeros(len(cells), np.int64)
        np.maximum.at(ways, board, self.distance[blanks[board], cells[board, tile]])
        return ways


def _best_unseen(rank: Array, key: Array, seen: set[int], width: int) -> Array:
    order, kept = np.argsort(rank, kind="stable"), []
    for index, one in zip(order.tolist(), key[order].tolist(), strict=True):
        if one not in seen:
            seen.add(one)
            kept.append(index)
            if len(kept) == width:
                break
    return np.array(kept, np.int64)


def _traced(levels: list[tuple[Array, Array]], index: int) -> list[int]:
    route = []
    for parents, blanks in reversed(levels):
        route.append(int(blanks[index]))
        index = parents[index]
    return route[::-1]
