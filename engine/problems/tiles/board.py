"""Makes one board of typed cells, or says what is wrong with them."""

import math
from collections import Counter
from typing import NamedTuple

from engine.problems.lines import LineError
from engine.problems.tiles.cells import BLANK_MARKS, is_number, trimmed, without_empty_columns
from engine.problems.tiles.goals import Tiles
from engine.words import _, quoted

MAX_SIDE = 10


class Board(NamedTuple):
    tiles: Tiles
    rows: int
    columns: int


def board_of(typed: list[tuple[int, list[str]]], like: Board | None) -> Board:
    """From each row's line and cells."""
    numbers = [number for number, _row in typed]
    rows = _spread([row for _number, row in typed])
    if len(rows) == 1:
        rows = _folded(rows[0], like, numbers[0])
    numbers += numbers[-1:] * (len(rows) - len(numbers))
    rows = without_empty_columns(rows)
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for place, row in enumerate(rows):
        if len(row) != width:
            message = _("Row {row} has the wrong number of cells: {count}, where another row has {width}.")
            if 1 < len(row) == width - 1 and all(_value(cell) for row in rows for cell in row):
                message = _("Row {row} has {count} cells, where another has {width}; type 0 for the blank.")
            raise LineError(message.format(row=place + 1, count=len(row), width=width), numbers[place])
    if not (2 <= len(rows) <= MAX_SIDE and 2 <= width <= MAX_SIDE):
        message = _("A board has 2 to {most} rows and columns, but this one is {rows}×{columns}.")
        raise LineError(message.format(most=MAX_SIDE, rows=len(rows), columns=width), numbers[0])
    cells = [(cell, number) for row, number in zip(rows, numbers, strict=True) for cell in row]
    return Board(_tiles(cells), len(rows), width)


def _spread(rows: list[list[str]]) -> list[list[str]]:
    """Part tiles written without spaces: 283164705, 283/164/705 or 283 164 705."""
    groups = [[cell for cell in row if cell] for row in rows]
    if all(len(group) == 1 for group in groups):
        return [list(group[0]) for group in groups]
    lengths = {len(cell) for cell in groups[0]}
    if len(rows) == 1 and len(lengths) == 1 and min(lengths) > 1 and len(groups[0]) <= 3:
        return [list(cell) for cell in groups[0]]
    return rows


def _folded(cells: list[str], like: Board | None, line: int) -> list[list[str]]:
    """Rows for a plain list of tiles."""
    filled = trimmed(cells)
    for tiles in (filled, cells):
        width = like.columns if like and len(tiles) == len(like.tiles) else math.isqrt(len(tiles))
        if width > 1 and (width**2 == len(tiles) or (like and len(tiles) == len(like.tiles))):
            return [tiles[left : left + width] for left in range(0, len(tiles), width)]
    message = _("{count} cells make no square board; check for a missing tile, or put / between the rows.")
    raise LineError(message.format(count=len(filled)), line)


def _value(cell: str) -> int:
    return int(cell) if is_number(cell) else 0


def _tiles(cells: list[tuple[str, int]]) -> Tiles:
    count = len(cells)
    tiles = [_value(cell) for cell, _line in cells]
    if 0 not in tiles:  # Some write the blank as the last tile: 9 on the 8-puzzle.
        tiles = [0 if tile == count else tile for tile in tiles]
    missing = min(set(range(count)) - set(tiles), default=0)
    for place, (tile, (cell, line)) in enumerate(zip(tiles, cells, strict=True)):
        if cell and not is_number(cell) and cell not in BLANK_MARKS:
            message = _("{word} is not a tile.")
        elif tile >= count:
            message = _("Tile {tile} is too high: this board has the tiles 1 to {last} and a blank.")
        elif tile not in tiles[:place]:
            continue
        elif tile == 0:
            message = _("The blank appears more than once, and tile {missing} is missing.")
        elif missing == 0:
            message = _("Tile {tile} appears more than once, and the blank is missing.")
        else:
            message = _("Tile {tile} appears more than once, and tile {missing} is missing.")
        raise LineError(message.format(word=quoted(cell), tile=tile, last=count - 1, missing=missing), line)
    return tuple(tiles)
