"""Strings, and rules that match a whole string. $1 stands for any substring, also an empty one."""

import functools
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.problems.keyboards import plain
from engine.problems.productions.notation import ARROW, Match, Notation, Rule, Symbols, TooManyMatches
from engine.words import InputError, _, quoted

EMPTY = "ε"
MAX_VARIABLES = 20  # On one side of a rule, counting repeats.
_SYMBOL = re.compile(r"\$[^\W_]|.")
_RESERVED = f'$#,;"{ARROW}'


class Strings(Notation):
    longest = 200
    rewrites_inside = False

    def read(self, text: str) -> str:
        symbols = self.read_side(text)
        if any(map(self.is_variable, symbols)):
            raise InputError(_("Only rules may have variables."))
        return "".join(symbols)

    def read_side(self, text: str) -> tuple[str, ...]:
        if " | " in (text := plain(text)):
            raise InputError(_("Write each alternative as a rule of its own."))
        if "$9" in text and "$10" in text:
            raise InputError(_("A variable is $ and one digit or letter; after $9 go on with $a."))
        letters = "".join(text.split()).replace(EMPTY, "")
        symbols = tuple(_SYMBOL.findall(letters[: 2 * self.longest + 1]))
        self.check_length(len(symbols))
        for symbol in symbols:
            if symbol == "$":
                raise InputError(_("A variable is $ and one digit or letter, such as $1."))
            if symbol in _RESERVED or not symbol.isprintable():
                raise InputError(_("{sign} cannot be a symbol of a string.").format(sign=quoted(symbol)))
        if sum(map(self.is_variable, symbols)) > MAX_VARIABLES:
            raise InputError(_("A side of a rule has more than {most} variables.").format(most=MAX_VARIABLES))
        return symbols

    def text(self, symbols: Symbols) -> str:
        return "".join(symbols) or EMPTY

    def is_variable(self, symbol: str) -> bool:
        return symbol[0] == "$"

    def matches(self, rule: Rule, database: str, effort: int) -> Iterator[Match]:
        pattern = _pattern(rule)
        for bound in _bindings(pattern, database, effort):
            begin, end = len(bound.get(pattern.before, "")), len(database) - len(bound.get(pattern.after, ""))
            yield Match(begin, end, "".join([bound.get(part, part) for part in pattern.right]), bound)


class _Pattern(NamedTuple):
    """The left side is `opening`, then each variable with the letters that follow it."""

    opening: str
    variables: list[str]
    letters: list[str]
    right: list[str]
    before: str  # The variables, if any, that only carry over what surrounds the change.
    after: str


@functools.lru_cache(maxsize=256)
def _pattern(rule: Rule) -> _Pattern:
    def carried(place: int) -> str:
        symbol = rule.left[place] if len(rule.left) > 1 and rule.right else ""
        is_carried = (
            symbol[:1] == "$" and symbol == rule.right[place] and (*rule.left, *rule.right).count(symbol) == 2
        )
        return symbol if is_carried else ""

    left, right = (re.split(r"(\$.)", "".join(side)) for side in rule)
    return _Pattern(
        left[0], left[1::2], left[2::2], [part for part in right if part], carried(0), carried(-1)
    )


def _bindings(pattern: _Pattern, text: str, effort: int) -> Iterator[dict[str, str]]:
    """Backtracks, shortest values first. Unless a variable is repeated, no try is a dead end."""
    opening, variables, letters = pattern[:3]
    if not variables:
        return iter([{}] * (text == opening))
    if not (text.startswith(opening) and text.endswith(letters[-1])):
        return iter(())
    latest = [len(text) - len(letters[-1])]  # Where each variable must end to leave room for the rest.
    for following in letters[-2::-1]:
        latest.insert(0, text.rfind(following, 0, max(latest[0], 0)) if latest[0] >= 0 else -1)
    tries, last = itertools.count(), len(variables) - 1

    def extended(place: int, at: int, bound: dict[str, str]) -> Iterator[dict[str, str]]:
        name, following = variables[place], letters[place]
        known = bound.get(name)
        end = at + len(known) if known is not None else max(at, latest[last]) if place == last else at
        while 0 <= (end := end if known is not None else text.find(following, end)) <= latest[place]:
            if next(tries) > effort:
                raise TooManyMatches
            if known is None or text.startswith(known + following, at):
                wider = bound if known is not None else {**bound, name: text[at:end]}
                if place < last:
                    yield from extended(place + 1, end + len(following), wider)
                elif end == latest[last]:
                    yield wider
            if known is not None:
                return
            end += 1

    return extended(0, len(opening), {})


STRINGS = Strings()
