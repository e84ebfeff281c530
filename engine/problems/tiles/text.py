"""Reads boards as people type and save them."""

import itertools
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from engine.problems.keyboards import plain
from engine.problems.lines import PADDING, Line, LineError, check_problem_count, lines_of
from engine.problems.tiles.board import MAX_SIDE, Board, board_of
from engine.problems.tiles.cells import (
    is_cell,
    is_number,
    is_whole_board,
    split_line,
)
from engine.problems.tiles.gaps import with_marked_blank
from engine.problems.tiles.goals import GOAL_LABELS, goal_key
from engine.words import InputError, _, quoted

_MOST_ON_A_LINE = 4 * MAX_SIDE**2  # Up to here, a closer look tells what is wrong.


class Entry(NamedTuple):
    """A board found in a text, or the name of a goal."""

    board: Board | str
    is_goal: bool
    line: int


class _Line(NamedTuple):
    number: int
    rows: list[list[str]]
    paragraph: int
    text: str


class _Section(NamedTuple):
    """The lines under one title."""

    lines: list[_Line]
    is_goal: bool
    named: Entry | None = None
    doubt: LineError | None = None  # Its title may be a first row with a slip in it.


def read_board(text: str, like: Board | None = None) -> Board:
    """One board. A plain list of as many tiles as `like` has takes its shape."""
    entries = read_boards(text, like)
    if len(entries) > 1:
        raise InputError(_("One board is wanted here, but there are {count}.").format(count=len(entries)))
    if isinstance(entries[0].board, str):
        raise _no_board()
    return entries[0].board


def read_boards(text: str, like: Board | None = None) -> list[Entry]:
    text = plain(text)
    if text.count("#") == 1 and not re.search(r"\b0+\b|[0-9]{4}", text):  # It may be the blank.
        text = "\n".join(
            line if re.search(r"[^\W\d]", line) else line.replace("#", "_") for line in text.splitlines()
        )
    entries = []
    for section in _sections(text):
        if section.named:
            entries.append(section.named)
            continue
        if section.doubt:
            _require_whole(section, otherwise=section.doubt)
        for size, lines in _sized_runs(section.lines):
            entries += [Entry(board, section.is_goal, line) for board, line in _boards_in(lines, size, like)]
            check_problem_count(len(entries))
    if not entries:
        raise _no_board()
    return entries


def _no_board() -> InputError:
    return InputError(_("There is no board here; type its rows, such as 2 8 3/1 6 4/7 0 5."))


def _sections(text: str) -> list[_Section]:
    sections = [_Section([], is_goal=False)]
    paragraph = numbers = 0
    title: LineError | None = None
    for line in lines_of(text, bounded=True):
        if line.label:
            sections.append(_Section([], line.starts_goal))
        rows = _without_name(split_line(line.text))
        cells = [cell for row in rows for cell in row if cell]
        words = [cell for cell in cells if not is_cell(cell)]
        if not rows:
            paragraph += 1
        elif not words:
            if len(cells) > _MOST_ON_A_LINE:
                message = _("A board has at most {most} cells, but this line has {count:,}.")
                raise LineError(message.format(most=MAX_SIDE**2, count=len(cells)), line.number)
            if title and numbers > 1 and abs(len(cells) - numbers) <= 1 and not sections[-1].lines:
                sections[-1] = sections[-1]._replace(doubt=title)
            sections[-1].lines.append(_Line(line.number, rows, paragraph, line.text))
            title = None
        elif sections[-1].is_goal and not sections[-1].lines and _names_a_goal(line):
            named = Entry(line.text.strip(PADDING), True, line.number)
            sections[-1:] = _Section([], True, named), _Section([], is_goal=False)
        else:
            title = LineError(_("{word} is not a tile.").format(word=quoted(words[0])), line.number)
            numbers = sum(map(is_number, cells))
            is_row = (is_cell(cells[0]) and numbers > 1) or numbers >= max(5, len(cells) - 1)
            if is_row or (line.label and goal_key(line.text) in GOAL_LABELS):  # A slip, not a title.
                raise title
            if sections[-1].lines:
                _require_whole(sections[-1], otherwise=title)
                sections.append(_Section([], is_goal=False))
    if title:
        raise title
    return [section for section in sections if section.lines or section.named]


def _without_name(rows: list[list[str]]) -> list[list[str]]:
    """In a list of boards, each line may start with a name."""
    if not rows or is_cell(rows[0][0]) or len(rows[0]) < 2 or len(rows) > 1:
        return rows
    rest = [cell for cell in rows[0][1:] if cell]
    return [rest] if is_whole_board(rest) and all(map(is_cell, rest)) else rows


def _names_a_goal(line: Line) -> bool:
    """Words after “Goal:” do. Below it they may be the title of a board."""
    words = line.text.strip(PADDING)
    return goal_key(words) in GOAL_LABELS or bool(line.label and not re.search("[0-9]", words))


def _require_whole(section: _Section, otherwise: LineError) -> None:
    """Words may part two boards, but inside one they are the fault to report."""
    try:
        for size, lines in _sized_runs(section.lines):
            _boards_in(lines, size, None)
    except InputError:
        raise otherwise from None


def _sized_runs(lines: list[_Line]) -> Iterator[tuple[int | None, list[_Line]]]:
    """Runs of lines, each with the size that a line of one number announced for it."""
    is_narrow = all(len(row) <= 2 for line in lines for row in line.rows) or (
        len(lines) == 2 and all(sum(map(bool, line.rows[0])) <= 2 for line in lines)
    )
    sizes = [_announced_size(line, is_narrow) for line in lines]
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


def _announced_size(line: _Line, is_narrow: bool) -> int | None:
    """On a board two cells wide, “3,” is a row with the blank."""
    cells = [cell for row in line.rows for cell in row if cell]
    if len(cells) == 1 and is_number(cells[0]) and not (is_narrow and len(line.rows[0]) > 1):
        size = cells[0]
        return int(size) if len(size) == 1 or size == str(MAX_SIDE) else None
    return None


def _boards_in(lines: list[_Line], size: int | None, like: Board | None) -> list[tuple[Board, int]]:
    """Try each way in which the lines may hold boards, and report the fault of the likeliest."""
    faults: list[LineError] = []
    for groups in [*_groupings(lines), *_under_its_shape(lines)]:
        try:
            first = _spaced_board(groups[0], like)
            check_problem_count(len(groups))
            boards = [first, *(_spaced_board(group, like) for group in groups[1:])]
        except LineError as fault:
            faults.append(fault)
            continue
        if size is not None and (boards[0].rows, boards[0].columns) != (size, size):
            message = _("The size is given as {size}, but the board is {board.rows}×{board.columns}.")
            raise LineError(message.format(size=size, board=boards[0]), lines[0].number)
        return [(board, group[0].number) for board, group in zip(boards, groups, strict=True)]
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
    if is_whole_board(rows[0][1:]) and 1 < len(rows) == len({row[0] for row in rows}):
        return [line._replace(rows=[line.rows[0][1:], *line.rows[1:]]) for line in lines]
    return lines


def _spaced_board(lines: list[_Line], like: Board | None) -> Board:
    """Its blank may be typed as spaces."""
    try:
        return board_of([(line.number, row) for line in lines for row in line.rows], like)
    except LineError:
        if len(lines) <= MAX_SIDE and (rows := with_marked_blank("\n".join(line.text for line in lines))):
            with suppress(LineError):
                return board_of([(lines[0].number, row) for row in rows], like)
        raise
