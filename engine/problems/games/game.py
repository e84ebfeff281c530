"""What every game offers to searches, to play and to views."""

import itertools
import math
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

import numpy as np

from engine.problems.family import Family
from engine.problems.games.table import WIN, Column, Table
from engine.problems.problem import ZERO, Heuristic, Problem, State
from engine.problems.rules import Successors
from engine.words import N_, InputError, _

GIVEN, BEST_FIRST, WORST_FIRST = "given", "best", "worst"
NO_EVALUATION = Heuristic(ZERO.name, N_("always 0"))


class Moves(NamedTuple):
    """A game as the loop reads it."""

    first: Column
    targets: Column
    values: Column  # Read where the game is over, or at the depth bound.


def numeral(value: float) -> str:
    """The shortest text that reads back as this number."""
    return np.format_float_positional(value + 0.0, trim="-") if value % 1 else str(int(value))


@dataclass(frozen=True)
class Game(Problem):
    """Its goal is the end of the game, and its heuristics are evaluations for MAX."""

    family: ClassVar[Family] = Family.GAME
    players: ClassVar[tuple[str, str]] = ("MAX", "MIN")
    is_won_or_lost: ClassVar[bool] = True  # Else it ends with a number.

    @property
    @abstractmethod
    def table(self) -> Table: ...

    @property
    @abstractmethod
    def states(self) -> Sequence[State]:
        """By their numbers in the table."""

    @abstractmethod
    def number(self, state: State) -> int: ...

    @abstractmethod
    def moves(self, state: State) -> dict[int, State]:
        """By action, in the given order. There are none once the game is over."""

    @abstractmethod
    def max_moves(self, state: State) -> bool: ...

    @abstractmethod
    def evaluate(self) -> Column:
        """The game's own evaluation of each position."""

    @abstractmethod
    def with_start(self, text: str) -> Self: ...

    def with_texts(self, start: str | None, goal: str | None) -> Self:
        if goal is not None:
            raise InputError(_("A game has no goal to set; its rules say who wins."))
        return self if start is None else self.with_start(start)

    @property
    def code(self) -> str:
        return "game"

    @property
    def orders(self) -> dict[str, str]:
        return {GIVEN: _("as given"), BEST_FIRST: _("best first"), WORST_FIRST: _("worst first")}

    @property
    def branching(self) -> int:
        return int(self.table.counts.max())

    @property
    def ample_depth(self) -> int:
        """No game lasts longer."""
        return len(self.table.level_starts) - 2

    @property
    def goal_text(self) -> str:
        return ""

    @property
    def is_vast(self) -> bool:
        """A game is shown as a tree, never as a graph of states."""
        return True

    def prepare_views(self) -> None:
        self.table.true_values  # noqa: B018

    def player(self, state: State) -> str:
        return self.players[not self.max_moves(state)]

    def judged(self, evaluation: str) -> Column:
        return self.table.results if evaluation == ZERO.name else self.table.judged(self.evaluate())

    def rules(self, heuristic: str = ZERO.name, order: str = "", bounded: bool = False) -> Moves:
        """A `bounded` search orders moves by its evaluation, and any other by their true values."""
        table = self.table
        values, targets = self.judged(heuristic) if bounded else table.results, table.targets
        if order in (BEST_FIRST, WORST_FIRST):
            targets = table.sorted_targets(values if bounded else table.true_values, order == BEST_FIRST)
        return Moves(table.first, targets, values)

    def pack(self, state: State) -> Column:
        return np.array([self.number(state)], np.int64)

    def unpack(self, words: Column) -> State:
        return self.states[int(words[0])]

    def successors(self, state: State) -> Successors:
        out, moves = self.room_for_successors(), self.moves(state)
        for place, (action, child) in enumerate(moves.items()):
            out.states[place], out.moves[place] = self.number(child), (action, 1, 0)
        return Successors(out.states[: len(moves)], out.moves[: len(moves)])

    def result(self, state: State, action: int) -> tuple[State, int] | None:
        moves = self.moves(state)
        return (moves[action], 1) if action in moves else None

    def actions_along(self, states: Sequence[State]) -> list[int]:
        return [
            next(action for action, child in self.moves(here).items() if child == there)
            for here, there in itertools.pairwise(states)
        ]

    def is_goal(self, state: State) -> bool:
        return not self.moves(state)

    def true_value(self, state: State) -> float:
        return float(self.table.true_values[self.number(state)])

    def value_text(self, value: float, bounded: bool = False) -> str:
        """Beside evaluations, a win is called by its name: +1 would look like less than they are."""
        if abs(value) == WIN:
            words = (_("win"), _("loss")) if bounded else ("+1", "−1")
            return words[bool(value < 0)]
        return ("−" if value < 0 else "") + ("∞" if math.isinf(value) else numeral(abs(value)))

    def forecast(self, value: float) -> str:
        """A sentence on what a true value means."""
        if value == 0:
            return _("Best play draws.")
        return _("{player} can force a win.").format(player=self.players[value < 0])


def reported(value: float) -> float:
    """A value for the command line, where a win is 1 and a loss −1."""
    return int(math.copysign(1, value)) if abs(value) == WIN else value if value % 1 else int(value)
