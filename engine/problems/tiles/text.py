"""Reads boards as people type and save them."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from engine.problems.lines import LineError, lines_of
from engine.problems.tiles.cells import (
    BLANK_MARKS,
    is_cell,
    is_number,
    split_line,
    trimmed,
    without_empty_columns,
)
from engine.problems.tiles.goals import Tiles
from engine.words import InputError, _, quoted

MAX_SIDE = 10


class Board(NamedTuple):
    tiles: Tiles
    rows: int
    columns: int


class Entry(NamedTuple):
    """A board found in a text."""

    board: Board
    is_goal: bool


class _Line(NamedTuple):
    number: int
    rows: list[list[str]]
    paragraph: int


class _Section(NamedTuple):
    """The lines under one title."""

    lines: list[_Line]
    is_goal: bool


def read_board(text: str, like: Board | None = None) -> Board:
    """One board. A plain list of as many tiles as `like` has takes its shape."""
    entries = read_boards(text, like)
    if len(entries) > 1:
        raise InputError(_("One board is wanted here, but there are {count}.").format(count=len(entries)))
    return entries[0].board


def read_boards(text: str, like: Board | None = None) -> list[Entry]:
    if text.count("#") == 1 and not re.search(r"\b0+\b|[0-9]{4}", text):  # It may be the blank.
        text = "\n".join(
            line if re.search(r"[^\W\d]", line) else line.replace("#", "_") for line in text.splitlines()
        )
    entries = [
        Entry(board, section.is_goal)
        for section in _sections(text)
        for size, lines in _sized_runs(section.lines)
        for board in _boards_in(lines, size, like)
    ]
    if not entries:
        raise InputError(_("There is no board here; type its rows, such as 2 8 3/1 6 4/7 0 5."))
    return entries


def _sections(text: str) -> list[_Section]:
    sections = [_Section([], is_goal=False)]
    paragraph = 0
    title: LineError | None = None
    for line in lines_of(text):
        if line.label:
            sections.append(_Section([], line.starts_goal))
        rows = split_line(line.text)
        cells = [cell for row in rows for cell in row if cell]
        words = [cell for cell in cells if not is_cell(cell)]
        if not rows:
            paragraph += 1
        elif not words:
            sections[-1].lines.append(_Line(line.number, rows, paragraph))
            title = None
        else:
            title = LineError(_("{word} is not a tile.").format(word=quoted(words[0])), line.number)
            if is_cell(cells[0]) and sum(map(is_number, cells)) > 1:  # A row with a slip in it, not a title.
                raise title
            if sections[-1].lines:
                _require_whole(sections[-1], otherwise=title)
                sections.append(_Section([], is_goal=False))
    if title:
        raise title
    return [section for section in sections if section.lines]


def _require_whole(section: _Section, otherwise: LineError) -> None:
    """Words may part two boards, but inside one they are the fault to report."""
    try:
        for size, lines in _sized_runs(section.lines):
            _boards_in(lines, size, None)
    except InputError:
        raise otherwise from None


def _sized_runs(lines: list[_Line]) -> Iterator[tuple[int | None, list[_Line]]]:
    """Runs of lines, each with the size that a line of one number announced for it."""
    sizes = [_announced_size(line) for line in lines]
    if len(lines) > 3 and all(len(line.rows[0]) == 1 == len(line.rows) for line in lines) and any(sizes):
        yield None, [lines[0]._replace(rows=[[line.rows[0][0] for line in lines]])]  # A tile on each line.
        return
    starts = sorted({0, *(place for place, size in enumerate(sizes) if size is not None)})
    for start, end in itertools.pairwise([*starts, len(lines)]):
        run = lines[start + (sizes[start] is not None) : end]
        if not run:
            message = _("The size {size} is not followed by a board.")
            raise LineError(message.format(size=sizes[start]), lines[start].number)
        yield sizes[start], run


def _announced_size(line: _Line) -> int | None:
    cells = [cell for row in line.rows for cell in row if cell]
    if len(cells) == 1 and is_number(cells[0]) and len(line.rows[0]) != 2:
        size = cells[0]
        return int(size) if len(size) == 1 or size == str(MAX_SIDE) else None
    return None


def _boards_in(lines: list[_Line], size: int | None, like: Board | None) -> list[Board]:
    """Try each way in which the lines may hold boards, and report the fault of the likeliest."""
    faults: list[LineError] = []
    for groups in [*_groupings(lines), *_under_its_shape(lines)]:
        try:
            boards = [_board(group, like) for group in groups]
        except LineError as fault:
            faults.append(fault)
            continue
        if size is not None and (boards[0].rows, boards[0].columns) != (size, size):
            message = _("The size is given as {size}, but the board is {board.rows}×{board.columns}.")
            raise LineError(message.format(size=size, board=boards[0]), lines[0].number)
        return boards
    raise faults[0]


def _groupings(lines: list[_Line]) -> list[list[list[_Line]]]:
    """One board, a board on each line, one in each paragraph, or square boards one under another."""
    whole, each_line = [lines], [[line] for line in _unnumbered(lines)]
    paragraphs = [list(group) for _key, group in itertools.groupby(lines, lambda line: line.paragraph)]
    first = lines[0].rows
    width = len(first[0])
    if len(first) > 1 or width > MAX_SIDE or (width == 1 and len(first[0][0]) > 5):
        is_large_grid = len(first) == 1 and math.isqrt(width) ** 2 not in (width, width - 1)
        return [whole, each_line] if is_large_grid and width > 1 else [each_line, whole]
    squares = [lines[top : top + width] for top in range(0, len(lines), width)]
    if all(len(paragraph) > 1 for paragraph in paragraphs):
        return [paragraphs, whole, each_line, squares]
    if width >= 9 and len(lines) != width:
        return [each_line, whole, squares]
    return [whole, each_line, squares]


def _under_its_shape(lines: list[_Line]) -> list[list[list[_Line]]]:
    """The board without a first line such as 3x4 or 3 4 that gives its rows and columns."""
    heading = sorted(re.findall("[0-9]+", " ".join(lines[0].rows[0])))
    rows = [row for line in lines[1:] for row in line.rows]
    return [[lines[1:]]] if rows and heading == sorted(map(str, (len(rows), len(rows[0])))) else []


def _unnumbered(lines: list[_Line]) -> list[_Line]:
    """In a list of boards, each line may start with its own number."""
    rows = [line.rows[0] for line in lines]
    cells = len(rows[0]) - 1
    if cells >= 9 and math.isqrt(cells) ** 2 == cells and 1 < len(rows) == len({row[0] for row in rows}):
        return [line._replace(rows=[line.rows[0][1:], *line.rows[1:]]) for line in lines]
    return lines


def _board(lines: list[_Line], like: Board | None) -> Board:
    rows = [row for line in lines for row in line.rows]
    numbers = [line.number for line in lines for _row in line.rows]
    rows = _spread(rows)
    if len(rows) == 1:
        rows = _folded(rows[0], like, numbers[0])
    numbers += numbers[-1:] * (len(rows) - len(numbers))
    rows = without_empty_columns(rows)
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for place, row in enumerate(rows):
        if len(row) != width:
            message = _("Row {row} has the wrong number of cells: {count}, where another row has {width}.")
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
