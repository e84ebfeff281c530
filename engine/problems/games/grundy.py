"""Grundy's game: split a pile into two unequal ones; who cannot move loses. A state is its piles, falling."""

import functools
import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from engine.problems.classics.tuples import items_of, tidied
from engine.problems.games.game import NO_EVALUATION, Game
from engine.problems.games.table import WIN, Column, Table
from engine.problems.problem import Heuristic, Parameter, Problem, State
from engine.words import N_, InputError, _, quoted

MAX_COINS = 24
Piles = tuple[int, ...]


def split(pile: int, part: int) -> int:
    """The action that takes so many coins off a pile of this size."""
    return pile * MAX_COINS + min(part, pile - part)


def _parted(piles: Piles, at: int, part: int) -> Piles:
    return tuple(sorted((*piles[:at], *piles[at + 1 :], part, piles[at] - part), reverse=True))


def _moves(piles: Piles) -> dict[int, Piles]:
    return {
        split(pile, part): _parted(piles, at, part)
        for at, pile in enumerate(piles)
        for part in range(1, (pile + 1) // 2)
    }


@functools.cache
def _positions(coins: int) -> tuple[Table, list[Piles], dict[Piles, int]]:
    """All ways to pile the coins, since a typed start may be any of them."""
    levels: list[list[Piles]] = [[(coins,)]]
    while len(levels) < coins:
        more = (
            _parted(piles, at, part)
            for piles in levels[-1]
            for at, pile in enumerate(piles)
            for part in range(1, pile // 2 + 1)
        )
        levels.append(list(dict.fromkeys(more)))
    states = [piles for level in levels for piles in level]
    table = Table.of(levels, lambda piles: _moves(piles).values(), lambda piles: WIN * (-1) ** len(piles))
    return table, states, {piles: number for number, piles in enumerate(states)}


@functools.cache
def _nimber(pile: int) -> int:
    reached = {_nimber(part) ^ _nimber(pile - part) for part in range(1, (pile + 1) // 2)}
    return min(set(range(len(reached) + 1)) - reached)


@dataclass(frozen=True)
class Grundy(Game):
    """Each move adds a pile, so MAX, who splits the first, moves when their number is odd."""

    kind: ClassVar[str] = "grundy"

    start: Piles = (7,)

    @property
    def title(self) -> str:
        return _("Grundy's game of {count}").format(count=sum(self.start))

    @property
    def heuristics(self) -> tuple[Heuristic, ...]:
        return NO_EVALUATION, Heuristic("nim-sum", N_("nim-sum"))

    @property
    def usual_heuristic(self) -> Heuristic:
        """The nim-sum is never wrong, so with it the depth would not matter."""
        return NO_EVALUATION

    @property
    def table(self) -> Table:
        return _positions(sum(self.start))[0]

    @property
    def states(self) -> Sequence[State]:
        return _positions(sum(self.start))[1]

    def number(self, state: Piles) -> int:
        return _positions(sum(self.start))[2][state]

    def moves(self, state: Piles) -> dict[int, State]:
        return _moves(state)

    def max_moves(self, state: Piles) -> bool:
        return len(state) % 2 == 1

    def evaluate(self) -> Column:
        """By Sprague and Grundy, the player to move wins unless the piles' nimbers cancel."""
        sums = [functools.reduce(operator.xor, map(_nimber, piles)) for piles in self.states]
        return np.where(np.array(sums, bool) == list(map(self.max_moves, self.states)), 1.0, -1.0)

    def has_pieces_of(self, other: Problem) -> bool:
        return isinstance(other, Grundy) and sum(other.start) == sum(self.start)

    def text(self, state: Piles) -> str:
        return " ".join(map(str, state))

    def action_text(self, action: int) -> str:
        pile, part = divmod(action, MAX_COINS)
        return f"{pile}={pile - part}+{part}"

    def hint(self, state: Piles, action: int) -> str:
        pile, part = divmod(action, MAX_COINS)
        return _("Split {pile} into {rest} and {part}.").format(pile=pile, rest=pile - part, part=part)

    def refusal(self, state: Piles, action: int) -> str:
        if self.is_goal(state):
            return _("The game is over.")
        if action // MAX_COINS < 3:
            return _("A pile of one or two coins cannot be split.")
        return _("The two parts must be unequal.")

    def with_start(self, text: str) -> Self:
        words = items_of(tidied(text).replace("+", " "))
        if not words or not all(word.isdecimal() and int(word) for word in words):
            message = _("{text} is not a list of piles, each of one coin or more, as in 4 2 1.")
            raise InputError(message.format(text=quoted(text)))
        if sum(map(int, words)) > MAX_COINS:
            raise InputError(_("The piles may hold at most {most} coins in all.").format(most=MAX_COINS))
        return self.starting_at(tuple(sorted(map(int, words), reverse=True)))

    def parameters(self) -> list[Parameter]:
        note = _("One pile or several, of up to {most} coins in all. MAX moves when their number is odd.")
        return [Parameter("start", _("Piles"), self.text(self.start), note.format(most=MAX_COINS))]

    def with_parameters(self, texts: Mapping[str, str]) -> Self:
        return self.with_start(texts["start"])
