"""Heuristics that suit any set of rules."""

import functools
from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.problems.productions.notation import Notation, Rule, Symbols

NEVER = 999  # More steps than any count needs if it can be put right at all.


class _Effect(NamedTuple):
    """A rule takes out `removed`, puts in `added`, and multiplies the rest by between `least` and `most`."""

    removed: int
    added: int
    least: float
    most: float


class Tally:
    """How many steps it takes to bring one count to the goal's: a symbol's, or with none the length.

    Each step is given the best effect that any rule could have, so this is admissible. That effect never
    falls as the count rises, so it is also consistent.
    """

    def __init__(self, notation: Notation, rules: Sequence[Rule], goal: Symbols, symbol: str | None) -> None:
        self.symbol = symbol
        self.wanted = self.count(goal)
        self._effects = {self._effect(notation, rule) for rule in rules}
        self.steps: Callable[[int], int] = functools.cache(self._steps)

    def count(self, symbols: Symbols) -> int:
        return len(symbols) if self.symbol is None else symbols.count(self.symbol)

    def _effect(self, notation: Notation, rule: Rule) -> _Effect:
        variables = set(filter(notation.is_variable, rule.left))
        removed, added = (self.count([one for one in side if one not in variables]) for side in rule)
        factors = [rule.right.count(one) / rule.left.count(one) for one in variables]
        factors += [1] * notation.rewrites_inside
        return _Effect(removed, added, min(factors, default=0), max(factors, default=0))

    def _steps(self, count: int) -> int:
        steps, is_short = 0, count < self.wanted
        while count < self.wanted if is_short else count > self.wanted:
            after = self._highest_after(count) if is_short else self._lowest_after(count)
            if after == count:
                return NEVER
            count, steps = after, steps + 1
        return min(steps, NEVER - 1)

    def _highest_after(self, count: int) -> int:
        usable = (one for one in self._effects if one.removed <= count)
        return max([count, *(int(one.most * (count - one.removed) + 1e-9) + one.added for one in usable)])

    def _lowest_after(self, count: int) -> int:
        lows = (
            one.added - int((1e-9 - one.least * max(count - one.removed, 0)) // 1) for one in self._effects
        )
        return min([count, *lows])


def difference_from(goal: Symbols) -> Callable[[Symbols], int]:
    """How many symbols must be struck out and written in. A longest common subsequence, a bit a symbol."""
    places = {symbol: sum(1 << at for at, one in enumerate(goal) if one == symbol) for symbol in set(goal)}
    every = (1 << len(goal)) - 1

    def difference(symbols: Symbols) -> int:
        unmatched = every
        for symbol in symbols:
            found = unmatched & places.get(symbol, 0)
            unmatched = (unmatched + found | unmatched - found) & every
        return len(symbols) - len(goal) + 2 * unmatched.bit_count()

    return difference
