"""Additive pattern databases for boards of up to 16 cells.

The tiles are parted into groups. For each placing of a group, its table holds the fewest moves of those
tiles alone that bring them home, so the groups' values add up to an admissible h. Tiles are known by
their home cells, and the board is turned so that the blank's home is as early as it can be: then a few
tables serve every goal. Where two turnings do that, h is the larger of the two sums.
"""

import functools
import itertools
import math
from typing import NamedTuple

import numpy as np

from engine.native.kernels import Array, inlined, record_type, widened
from engine.problems.tiles import pattern_store
from engine.problems.tiles.goals import Tiles
from engine.problems.tiles.pattern_builder import place_in_table, set_ranks
from engine.problems.tiles.pattern_store import Recipe

MOST_CELLS = 16
GROUPS = 3
_SMALL = ((7, 11, 15), (1, 2, 3, 4, 5, 6), (8, 9, 10, 12, 13, 14))
_LARGE = ((1, 2, 3, 4, 5, 6, 7), (8, 9, 10, 11, 12, 13, 14, 15), ())
_GROUP = record_type(shift=np.uint8, tiles=np.uint8, orders=np.uint16, mask=np.uint32, offset=np.uint64)


class Patterns(NamedTuple):
    """A *code* holds each tile's cell in four bits, group after group."""

    codes: Array  # [tile, cell, turning]: what the tile adds to the code there.
    group_of: Array  # [tile, turning]
    groups: Array  # Each one's bits of a code, and where its table starts.
    tables: Array
    ranks: Array  # Empty unless the tables are large.


class Reading(NamedTuple):
    """What the tables say of a board under one turning."""

    code: int
    values: int  # A byte for each group.
    total: int


NO_PATTERNS = Patterns(
    np.zeros((0, 0, 2), np.int64),
    np.zeros((0, 2), np.uint8),
    np.zeros(0, _GROUP),
    np.zeros(0, np.uint8),
    np.zeros(0, np.uint16),
)
NO_READING = Reading(0, 0, 0)


@inlined
def _look_up(patterns: Patterns, number: int, code: int) -> int:
    group = patterns.groups[number]
    place = code >> widened(group.shift) & widened(group.mask)
    if len(patterns.ranks):
        place = place_in_table(patterns.ranks, place, widened(group.tiles), widened(group.orders))
    return widened(patterns.tables[group.offset + np.uint64(place)])


@inlined
def read_board(patterns: Patterns, board: int, turning: int) -> Reading:
    code = values = total = 0
    for cell in range(patterns.codes.shape[1]):
        code += patterns.codes[board >> 4 * cell & 15, cell, turning]
    for group in range(GROUPS - (len(patterns.ranks) > 0)):
        value = _look_up(patterns, group, code)
        values, total = values | value << 8 * group, total + value
    return Reading(code, values, total)


@inlined
def total_after(patterns: Patterns, reading: Reading, turning: int, tile: int, old: int, new: int) -> int:
    """Only the group of the tile that moves can change."""
    group = widened(patterns.group_of[tile, turning])
    code = reading.code + patterns.codes[tile, new, turning] - patterns.codes[tile, old, turning]
    return int(reading.total - (reading.values >> 8 * group & 255) + _look_up(patterns, group, code))


@functools.lru_cache(maxsize=8)
def recipe_for(goal: Tiles, rows: int, columns: int, large: bool) -> Recipe:
    blank = min(turning[goal.index(0)] for turning in _turnings(rows, columns))
    if (rows, columns) == (4, 4):
        groups = [[0 if cell == blank else cell for cell in group] for group in (_LARGE if large else _SMALL)]
    else:
        along = np.arange(len(goal)).reshape(rows, columns).ravel("F" if columns > rows else "C").tolist()
        along.remove(blank)
        size = max(4, -(-len(along) // GROUPS))
        groups = [along[group * size : (group + 1) * size] for group in range(GROUPS)]
    return Recipe(rows, columns, blank, tuple(map(tuple, groups)))


def patterns_for(goal: Tiles, rows: int, columns: int, large: bool = False) -> Patterns:
    """Loads the tables, or builds them."""
    recipe = recipe_for(goal, rows, columns, large)
    return _without_tables(goal, recipe)._replace(tables=pattern_store.tables(recipe))


@functools.lru_cache(maxsize=8)
def _without_tables(goal: Tiles, recipe: Recipe) -> Patterns:
    chosen = [one for one in _turnings(recipe.rows, recipe.columns) if one[goal.index(0)] == recipe.blank]
    slots = [(home, number) for number, group in enumerate(recipe.groups) for home in group]
    codes, group_of = np.zeros((len(goal), len(goal), 2), np.int64), np.zeros((len(goal), 2), np.uint8)
    for side, turning in enumerate((chosen[0], chosen[-1])):
        for slot, (home, number) in enumerate(slots):
            tile = goal[turning.index(home)]
            codes[tile, :, side], group_of[tile, side] = np.array(turning) << 4 * slot, number
    counts = list(map(len, recipe.groups))
    starts = (itertools.accumulate(amounts, initial=0) for amounts in (counts, recipe.sizes))
    groups = [
        (4 * slot, count, math.factorial(count), 16**count - 1, offset)
        for count, slot, offset in zip(counts, *starts, strict=False)
    ]
    ranks = set_ranks() if recipe.is_large else NO_PATTERNS.ranks
    return Patterns(codes, group_of, np.array(groups, _GROUP), NO_PATTERNS.tables, ranks)


@functools.cache
def _turnings(rows: int, columns: int) -> list[list[int]]:
    """Where each symmetry of the board takes each cell."""
    grid = np.arange(rows * columns).reshape(rows, columns)
    faces = (grid, grid.T) if rows == columns else (grid,)
    return [
        face[::down, ::across].ravel().tolist() for face in faces for down in (1, -1) for across in (1, -1)
    ]
