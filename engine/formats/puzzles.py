"""Texts of boards or towers: one start or many, with one goal for all or one for each."""

import re
from collections.abc import Sequence

from engine.formats.text_files import check_text
from engine.problems.blocks.text import read_arrangements
from engine.problems.blocks.world import BlocksWorld
from engine.problems.lines import LineError, lines_of, on_line
from engine.problems.problem import Problem
from engine.problems.tiles.board import Board
from engine.problems.tiles.puzzle import TilePuzzle
from engine.problems.tiles.text import read_boards
from engine.words import _

MAX_LINES = 1_000_000
_TILES = re.compile(r"[0-9]|[a-z][0-9]{8}")


def read_puzzles(text: str) -> list[Problem]:
    check_text(text, MAX_LINES)
    if _holds_tiles(text.lstrip()[:20_000]):
        boards = read_boards(text)
        return _paired(
            [TilePuzzle.of(one.board) for one in boards if not one.is_goal and isinstance(one.board, Board)],
            [(one.line, _spelled(one.board)) for one in boards if one.is_goal],
        )
    found = read_arrangements(text)
    return _paired(
        [BlocksWorld.of(one.towers) for one in found if not one.is_goal],
        [(one.line, one.text) for one in found if one.is_goal],
    )


def _spelled(goal: Board | str) -> str:
    return goal if isinstance(goal, str) else TilePuzzle.of(goal).text(goal.tiles)


def _holds_tiles(text: str) -> bool:
    """Blocks have names. Tiles have a line that is mostly numbers, whatever their title says."""
    lines = [words for line in lines_of(text) if (words := re.findall(r"[^\W_]+", line.text.casefold()))]
    return not lines or any(
        2 * sum(bool(_TILES.match(word)) for word in words) > len(words)
        or re.fullmatch("[0-9]{9}", words[-1])
        for words in lines
    )


def _paired(starts: Sequence[Problem], goals: list[tuple[int, str]]) -> list[Problem]:
    if not goals:
        return list(starts)
    if not starts or len(goals) not in (1, len(starts)):
        raise LineError(_("Give one goal for all the starts, or one for each."), goals[-1][0])
    problems = []
    for start, (line, goal) in zip(starts, goals * (len(starts) // len(goals)), strict=True):
        with on_line(line):
            problems.append(start.with_texts(None, goal))
    return problems
