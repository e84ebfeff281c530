"""Additive pattern databases for boards of up to 16 cells.

The tiles are parted into groups. For each placing of a group, its table holds the fewest moves of those
tiles alone that bring them home, so the groups' values add up to an admissible h. Tiles are known by
their home cells, and the board is turned so that the blank's home is as early as it can be: then a few
tables serve every goal. Where two turnings do that, h is the larger of the two sums.
"""

import contextlib
import functools
import itertools
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.files import write_whole
from engine.native.cache import cache_root
from engine.native.instructions import trailing_zeros
from engine.native.kernels import Array, compiling, inlined, kernel

MOST_CELLS = 16
GROUPS = 3
_FIFTEEN = ((1, 2, 3), (4, 5, 8, 9, 12, 13), (6, 7, 10, 11, 14, 15))
_UNSEEN = 255

building = threading.Event()
_lock = threading.Lock()


class Patterns(NamedTuple):
    """A *code* holds each tile's cell in four bits, group after group, so a group's bits index its table."""

    codes: Array  # [tile, cell, turning]: what the tile adds to the code there.
    tables: Array  # All groups', end to end.
    shifts: tuple[int, ...]
    masks: tuple[int, ...]
    offsets: tuple[int, ...]


NO_PATTERNS = Patterns(np.zeros((0, 0, 2), np.int64), np.zeros(0, np.uint8), *[(0,) * GROUPS] * 3)


@inlined
def look_up(patterns: Patterns, code: int) -> int:
    moves = 0
    for group in range(GROUPS):
        moves += int(
            patterns.tables[
                patterns.offsets[group] + (code >> patterns.shifts[group] & patterns.masks[group])
            ]
        )
    return moves


def patterns_for(goal: tuple[int, ...], rows: int, columns: int) -> Patterns:
    """Loads the tables, or builds them in a few seconds."""
    turnings = _turnings(rows, columns)
    blank = min(turning[goal.index(0)] for turning in turnings)
    chosen = [turning for turning in turnings if turning[goal.index(0)] == blank]
    groups = _groups(rows, columns, blank)
    slots = list(itertools.chain(*groups))
    codes = np.zeros((len(goal), len(goal), 2), np.int64)
    for side, turning in enumerate((chosen[0], chosen[-1])):
        for home, tile in enumerate(goal):
            if tile:
                codes[tile, :, side] = np.array(turning) << 4 * slots.index(turning[home])
    sizes = [len(group) for group in groups]
    with _lock:
        tables = _tables(rows, columns, blank)
    return Patterns(
        codes,
        tables,
        shifts=tuple(4 * sum(sizes[:group]) for group in range(GROUPS)),
        masks=tuple(16**size - 1 for size in sizes),
        offsets=tuple(sum(16**size for size in sizes[:group]) for group in range(GROUPS)),
    )


def _turnings(rows: int, columns: int) -> list[list[int]]:
    """Where each symmetry of the board takes each cell."""
    grid = np.arange(rows * columns).reshape(rows, columns)
    faces = (grid, grid.T) if rows == columns else (grid,)
    return [
        face[::down, ::across].ravel().tolist() for face in faces for down in (1, -1) for across in (1, -1)
    ]


def _groups(rows: int, columns: int, blank: int) -> list[list[int]]:
    if (rows, columns) == (4, 4):
        return [[0 if cell == blank else cell for cell in group] for group in _FIFTEEN]
    along = np.arange(rows * columns).reshape(rows, columns).ravel("F" if columns > rows else "C").tolist()
    along.remove(blank)
    size = max(4, -(-len(along) // GROUPS))
    return [along[group * size : (group + 1) * size] for group in range(GROUPS)]


def table_folder() -> Path:
    return cache_root() / "tables"


def remove_tables() -> None:
    for file in table_folder().glob("*"):
        with contextlib.suppress(OSError):
            file.unlink()


@functools.lru_cache(maxsize=3)
def _tables(rows: int, columns: int, blank: int) -> Array:
    """A file ends with its checksum, so a damaged one is built again."""
    groups = _groups(rows, columns, blank)
    size = sum(16 ** len(group) for group in groups)
    file = table_folder() / f"{rows}x{columns}-{blank}-{zlib.crc32(repr(groups).encode()):08x}.pdb"
    with contextlib.suppress(OSError):
        stored = np.fromfile(file, np.uint8)
        if len(stored) == size + 4 and _checksum(stored[:size]) == stored[size:].tobytes():
            return stored[:size]
    building.set()
    try:
        prepare_builder()
        with ThreadPoolExecutor(GROUPS) as pool:
            tables = np.concatenate(list(pool.map(functools.partial(_build, rows, columns, blank), groups)))
    finally:
        building.clear()
    with contextlib.suppress(OSError):  # Without a cache they are built on each run.
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, tables.tobytes() + _checksum(tables))
    return tables


def _checksum(tables: Array) -> bytes:
    return zlib.crc32(tables.data).to_bytes(4, "little")


def prepare_builder() -> None:
    with compiling():
        _build(2, 2, 0, [1])


class _Grid(NamedTuple):
    """Sets of cells, as bits."""

    columns: int
    whole: int
    not_leftmost: int
    not_rightmost: int


def _build(rows: int, columns: int, blank: int, homes: list[int]) -> Array:
    """Breadth-first from the goal. For each placing, a set of bits says where the blank has been."""
    leftmost = sum(1 << row * columns for row in range(rows))
    whole = (1 << rows * columns) - 1
    grid = _Grid(columns, whole, whole & ~leftmost, whole & ~(leftmost << columns - 1))
    table = np.full(16 ** len(homes), _UNSEEN, np.uint8)
    seen, level, following = (np.zeros(len(table), np.uint16) for _array in range(3))
    level[sum(home << 4 * slot for slot, home in enumerate(homes))] = 1 << blank
    for moves in itertools.count():
        if not _spread(grid, len(homes), moves, table, seen, level, following):
            break
        level, following = following, level
    return table


@kernel
def _spread(
    grid: _Grid, tiles: int, moves: int, table: Array, seen: Array, level: Array, following: Array
) -> bool:
    """Other tiles move for nothing, so the blank reaches at once all free cells that touch it."""
    grew = False
    for placing in range(len(level)):
        if not level[placing]:
            continue
        reach = int(np.int64(level[placing]) & ~np.int64(seen[placing]))
        level[placing] = 0
        if not reach:
            continue
        grew = True
        free = grid.whole
        for tile in range(tiles):
            free &= ~(1 << (placing >> 4 * tile & 15))
        while _around(grid, reach) & free & ~reach:
            reach |= _around(grid, reach) & free
        seen[placing] |= reach
        table[placing] = min(table[placing], moves)
        for tile in range(tiles):
            cell = placing >> 4 * tile & 15
            targets = _around(grid, 1 << cell) & reach
            while targets:
                following[placing ^ (cell ^ trailing_zeros(targets)) << 4 * tile] |= 1 << cell
                targets &= targets - 1
    return grew


@inlined
def _around(grid: _Grid, cells: int) -> int:
    sideways = (cells & grid.not_leftmost) >> 1 | (cells & grid.not_rightmost) << 1
    return sideways | cells >> grid.columns | cells << grid.columns
