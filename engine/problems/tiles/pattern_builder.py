"""Fills one pattern database: the fewest moves of a few tiles that bring them home from each placing.

A placing is a set of cells and an order of the tiles on them. Other tiles move for nothing, so all that
matters of the blank is its *room*: the free cells that it can reach. This is a breadth-first search over
rooms, with a bit for each order. A sideways move keeps the order, so it takes 64 placings at a time, and
a move up or down stays within a few kilobytes.
"""

import itertools
import math
import os
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np

from engine.native.instructions import count_ones, trailing_zeros
from engine.native.kernels import Array, inlined, kernel

MOST_TILES = 8
_UNSEEN = 255
_ROOMS_AT_ONCE = 256
_FACTORIALS = (1, 1, 2, 6, 24, 120, 720, 5040, 40320)


def set_ranks() -> Array:
    """For each set of up to 16 cells, as bits, its place among the sets of its size."""
    sizes = np.bitwise_count(np.arange(1 << 16))
    ranks = np.zeros(len(sizes), np.uint16)
    for size in range(MOST_TILES + 1):
        ranks[sizes == size] = range(math.comb(16, size))
    return ranks


@inlined
def place_in_table(ranks: Array, code: int, tiles: int, orders: int) -> int:
    """A *code* holds each tile's cell in four bits. So many tiles have so many `orders`."""
    cells = order = 0
    for tile in range(MOST_TILES):  # A missing tile reads as cell 0, which has no cells before it.
        bit = 1 << (code >> 4 * tile & 15)
        order += count_ones(cells & (bit - 1)) * _FACTORIALS[tile]
        cells += bit
    return int(np.int64(ranks[(cells + tiles - MOST_TILES) & 0xFFFF]) * orders + order)


class _Rooms(NamedTuple):
    cells: Array  # For each room, the set that the tiles are on.
    free: Array  # For each room, its own cells.
    around: Array  # For each cell, the set beside it.
    room_at: Array  # [rank of a set, cell]
    ranks: Array
    reordered: Array  # [one, other, order]: the order after the tile that was `one`th has become `other`th.


class _Marks(NamedTuple):
    seen: Array  # [room, word]
    newest: Array  # Those first seen on the room's last turn.
    grew: Array  # [room]: whether there are any.


def fill(
    table: Array, rows: int, columns: int, blank: int, homes: Sequence[int]
) -> Generator[float, None, None]:
    """Yields the share that is done, every few milliseconds."""
    rooms, orders = _rooms(rows, columns, len(homes)), math.factorial(len(homes))
    shape = len(rooms.cells), -(-orders // 64)
    marks = _Marks(np.zeros(shape, np.int64), np.zeros(shape, np.int64), np.zeros(shape[0], np.bool_))
    goal = place_in_table(
        rooms.ranks, sum(at << 4 * tile for tile, at in enumerate(homes)), len(homes), orders
    )
    first, order = rooms.room_at[goal // orders, blank], goal % orders
    marks.seen[first, order >> 6] = marks.newest[first, order >> 6] = np.int64(1) << (order & 63)
    marks.grew[first], table[:], table[goal] = True, _UNSEEN, 0
    # A move takes a tile to a chessboard's other colour, so half the rooms write while the rest are read.
    black = sum(1 << cell for cell in range(rows * columns) if sum(divmod(cell, columns)) % 2)
    parity = np.bitwise_count((rooms.cells ^ rooms.cells[first]) & black) % 2
    halves = [np.flatnonzero(parity == half) for half in range(2)]
    found, before = 1, 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for moves in itertools.count(1):
            if found == before:
                break
            before, half = found, halves[moves % 2]
            shares = np.array_split(half, len(half) // _ROOMS_AT_ONCE + 1)
            spread = partial(_spread, rooms, marks, table, moves)
            for count in pool.map(spread, shares) if len(shares) > 1 else [spread(half)]:
                found += count
                yield found / (shape[0] * orders)


def _rooms(rows: int, columns: int, tiles: int) -> _Rooms:
    row, column = np.divmod(np.arange(rows * columns), columns)
    bits = 1 << np.arange(rows * columns)
    around = (abs(row - row[:, None]) + abs(column - column[:, None]) == 1) @ bits
    sets = np.flatnonzero(np.bitwise_count(np.arange(1 << len(bits))) == tiles)[:, None]
    grown = np.zeros(1 << len(bits), np.int64)  # Each set of cells, with those beside it.
    for bit, beside in zip(bits, around, strict=True):
        grown[bit : 2 * bit] = grown[:bit] | bit | beside
    reach = bits & ~sets
    for _cell in bits:
        reach = grown[reach] & ~sets
    rooms = np.unique((sets << 16 | reach)[reach > 0])
    room_at = rooms.searchsorted(sets << 16 | reach)
    return _Rooms(rooms >> 16, rooms & 0xFFFF, around, room_at, set_ranks(), _reorderings(tiles))


def _reorderings(tiles: int) -> Array:
    def number(places: Array) -> Array:
        ahead = ((places[:tile] < places[tile]).sum(axis=0) * _FACTORIALS[tile] for tile in range(tiles))
        return np.sum(list(ahead), axis=0)  # type: ignore[no-any-return]

    places = np.array(list(itertools.permutations(range(tiles))), np.int8).T
    reordered = np.empty((tiles, tiles, places.shape[1]), np.uint16)
    old = number(places)
    for one, other in itertools.product(range(tiles), repeat=2):
        shifted = [*range(tiles)]
        shifted.insert(one, shifted.pop(other))
        reordered[one, other, old] = number(np.array(shifted, np.int8)[places])
    return reordered


@kernel
def _spread(rooms: _Rooms, marks: _Marks, table: Array, moves: int, chosen: Array) -> int:
    """Find what is one move further in the chosen rooms. Gives how many placings that is."""
    count, orders = 0, rooms.reordered.shape[2]
    for room in chosen:
        newest, seen, before = marks.newest[room], marks.seen[room], count
        if _gather(rooms, marks, room):
            values = table[np.int64(rooms.ranks[rooms.cells[room]]) * orders :]
            for word in range(len(newest)):
                fresh = newest[word] = newest[word] & ~seen[word]
                seen[word] |= fresh
                count += count_ones(fresh)
                while fresh:
                    order = 64 * word + trailing_zeros(fresh)
                    values[order] = min(values[order], moves)
                    fresh &= fresh - 1
        marks.grew[room] = count > before
    return count


@inlined
def _gather(rooms: _Rooms, marks: _Marks, room: int) -> bool:
    """Mark in `newest` all that a move leads to from a neighbour's newest. Old marks are among the seen."""
    cells, newest, any_found = rooms.cells[room], marks.newest[room], False
    for cell in range(len(rooms.around)):
        origins = rooms.around[cell] & rooms.free[room] if cells >> cell & 1 else 0
        while origins:
            origin = trailing_zeros(origins)
            origins &= origins - 1
            earlier = cells ^ 1 << cell ^ 1 << origin
            source = rooms.room_at[rooms.ranks[earlier], cell]
            if marks.grew[source]:
                any_found = True
                one, other = count_ones(earlier & (1 << origin) - 1), count_ones(cells & (1 << cell) - 1)
                _carry(marks.newest[source], newest, rooms.reordered[one, other], one == other)
    return any_found


@inlined
def _carry(source: Array, target: Array, reordered: Array, keeps_order: bool) -> None:
    for word in range(len(source)):
        bits = source[word]
        if keeps_order:
            target[word] |= bits
        while bits and not keeps_order:
            order = np.int64(reordered[64 * word + trailing_zeros(bits)])
            target[order >> 6] |= np.int64(1) << (order & 63)
            bits &= bits - 1


@kernel
def copy_by_code(table: Array, ranks: Array, tiles: int, by_code: Array) -> None:
    """A table that a code indexes directly is three times the size, and twice as quick to read."""
    for code in range(len(by_code)):
        by_code[code] = table[min(place_in_table(ranks, code, tiles, _FACTORIALS[tiles]), len(table) - 1)]
