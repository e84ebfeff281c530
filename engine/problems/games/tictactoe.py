"""Tic-tac-toe. A state is nine letters in reading order, and X, who moves first, is MAX."""

import functools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from engine.problems.games.game import NO_EVALUATION, Game
from engine.problems.games.table import WIN, Column, Table
from engine.problems.keyboards import plain
from engine.problems.problem import Heuristic, Parameter, State
from engine.words import N_, InputError, _, quoted

EMPTY = "."
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
_SQUARES = (
    *(N_("top-left"), N_("top"), N_("top-right")),
    *(N_("left"), N_("centre"), N_("right")),
    *(N_("bottom-left"), N_("bottom"), N_("bottom-right")),
)
_RULE = re.compile(r" *(-{5,}|\+?-+(\+-+)+\+?) *")  # Between the rows of a drawn board.
_MARKS = {
    **dict.fromkeys("X×✕", "X"),
    **dict.fromkeys("O○◯\u3007", "O"),
    **dict.fromkeys("._-–—·□*?#", EMPTY),
}


def winning_line(board: str) -> tuple[int, int, int] | None:
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] != EMPTY:
            return a, b, c
    return None


def _moves(board: str) -> dict[int, str]:
    if winning_line(board):
        return {}
    mark = "X" if board.count(EMPTY) % 2 else "O"
    return {at: board[:at] + mark + board[at + 1 :] for at in range(9) if board[at] == EMPTY}


def _result(board: str) -> float:
    line = winning_line(board)
    return 0 if line is None else WIN if board[line[0]] == "X" else -WIN


@functools.cache
def _positions() -> tuple[Table, list[str], dict[str, int]]:
    levels, children = [[EMPTY * 9]], {}
    while levels[-1]:
        children.update({board: _moves(board).values() for board in levels[-1]})
        levels.append(list(dict.fromkeys(child for board in levels[-1] for child in children[board])))
    boards = list(children)
    numbers = {board: number for number, board in enumerate(boards)}
    return Table.of(levels[:-1], children.__getitem__, _result), boards, numbers


def _squares(text: str) -> str:
    """A letter for each square. An empty one may be a mark, a space or an empty cell."""
    lines = [line for line in text.strip("\n").split("\n") if line and not _RULE.fullmatch(line)]
    rows = re.split(r"\|" if text.count("|") == 2 else r"[/\n]", "\n".join(lines))
    cells = [re.split("[|,;\t]", re.sub(r"^ *\|(.*\|.*\|.*)\| *$", r"\1", row[:100])) for row in rows]
    if all(len(row) * len(rows) == 9 for row in cells) and max(map(len, rows)) < 100:
        return "".join(cell.strip(" '\"[]()") or EMPTY for row in cells for cell in row)
    is_spaced = all(len(row) == 9 // len(rows) for row in rows)
    letters = "".join(rows).replace(" ", EMPTY) if is_spaced else "".join(rows)
    return re.sub(r"""[\s,;|\[\]()'"]""", "", re.sub(r"""(['"]) ?\1""", EMPTY, letters))


@dataclass(frozen=True)
class TicTacToe(Game):
    kind: ClassVar[str] = "tictactoe"
    players: ClassVar[tuple[str, str]] = ("X", "O")

    start: str = EMPTY * 9

    @property
    def title(self) -> str:
        return _("Tic-tac-toe")

    @property
    def heuristics(self) -> tuple[Heuristic, ...]:
        return NO_EVALUATION, Heuristic("open-lines", N_("open lines"))

    @property
    def table(self) -> Table:
        return _positions()[0]

    @property
    def states(self) -> Sequence[State]:
        return _positions()[1]

    def number(self, state: str) -> int:
        return _positions()[2][state]

    def moves(self, state: str) -> dict[int, State]:
        return _moves(state)

    def max_moves(self, state: str) -> bool:
        return state.count(EMPTY) % 2 == 1

    def evaluate(self) -> Column:
        """The lines that X could still complete, less those that O could."""
        lines = np.frombuffer("".join(self.states).encode(), np.uint8).reshape(-1, 9)[:, LINES]
        for_x, for_o = ((lines != ord(mark)).all(axis=2).sum(axis=1) for mark in "OX")
        return np.asarray(for_x - for_o, float)

    def text(self, state: str) -> str:
        return f"{state[:3]}/{state[3:6]}/{state[6:]}"

    def action_text(self, action: int) -> str:
        return _SQUARES[action]

    def hint(self, state: str, action: int) -> str:
        return _("Take the {square} square.").format(square=_(_SQUARES[action]))

    def refusal(self, state: str, action: int) -> str:
        return _("The game is over.") if self.is_goal(state) else _("That square is taken.")

    def with_start(self, text: str) -> Self:
        board = "".join(_MARKS.get(letter, "!") for letter in _squares(plain(text).upper()))
        if len(board) != 9 or "!" in board:
            message = _("{text} is not nine squares of X, O or a dot, as in X.O/.X./...")
            raise InputError(message.format(text=quoted(text)))
        if board.count("X") - board.count("O") not in (0, 1):
            raise InputError(_("X moves first, so it must have as many marks as O, or one more."))
        if board not in _positions()[2]:
            raise InputError(_("No game reaches this position: it would have ended earlier."))
        return self.starting_at(board)

    def parameters(self) -> list[Parameter]:
        note = _("Three rows of X, O or a dot. X moves first, so the marks tell whose turn it is.")
        return [Parameter("start", _("Position"), self.text(self.start), note)]

    def with_parameters(self, texts: Mapping[str, str]) -> Self:
        return self.with_start(texts["start"])
