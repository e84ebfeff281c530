"""Expressions as rows of symbols in prefix order, read and written as people type them."""

import re
import unicodedata
from collections.abc import Sequence

from engine.problems.keyboards import plain
from engine.words import InputError, _, quoted

Term = tuple[str, ...]

NEGATIVE = "~"
MINUS = "−"  # Unlike a hyphen, it subtracts even at the start, as in the prefix form −AB.
FUNCTIONS = ("sqrt", "sin", "cos", "tan", "exp", "log", "ln")
ARITY = dict.fromkeys("+−×÷^", 2) | dict.fromkeys((NEGATIVE, *FUNCTIONS), 1)
_SUM, _PRODUCT, _SIGNED, _ADJACENT, _POWER, _ATOM = range(6)
_LEVELS = {"+": _SUM, "−": _SUM, "×": _PRODUCT, "÷": _PRODUCT, "^": _POWER}
_SIGNS = str.maketrans("-–*·⋅∗/[]{}", "−−××××÷()()")  # noqa: RUF001
_RAISED = re.compile("[⁰¹²³⁴-⁹]+")
_FUNCTION = re.compile("|".join(FUNCTIONS))
_TOKEN = re.compile(rf"{_FUNCTION.pattern}|[0-9]+(?:\.[0-9]+)?|\S")
_MOST_TOKENS = 320  # With brackets. It bounds the depth of the parser's recursion.
_MOST_DIGITS = 12


def subterm_ends(term: Sequence[str]) -> list[int]:
    """For each symbol, where the subterm that it heads ends."""
    ends = list(range(1, len(term) + 1))
    for place in reversed(range(len(term))):
        for _operand in range(ARITY.get(term[place], 0)):
            ends[place] = ends[ends[place]]
    return ends


def prefix_text(term: Sequence[str]) -> str:
    return ("" if all(len(symbol) == 1 for symbol in term) else " ").join(term)


def infix_text(term: Sequence[str]) -> str:
    written: list[tuple[str, int]] = []  # With how tightly each holds together.

    def operand(least: int) -> str:
        text, level = written[-1]
        del written[-1]
        return text if level >= least else f"({text})"

    for symbol in reversed(term):
        if symbol == "×" and _may_touch(*written[:-3:-1]):
            written.append((operand(_ADJACENT) + operand(_POWER), _ADJACENT))
        elif symbol == "^":
            written.append((f"{operand(_ATOM)}^{operand(_POWER)}", _POWER))
        elif symbol in _LEVELS:
            level, sign = _LEVELS[symbol], {"÷": "/", "−": " - "}.get(symbol, f" {symbol} ")
            written.append((operand(level) + sign + operand(level + 1), level))
        elif symbol == NEGATIVE:
            written.append(("-" + operand(_ADJACENT), _SIGNED))
        else:
            written.append((f"{symbol}({operand(_SUM)})" if symbol in FUNCTIONS else symbol, _ATOM))
    return written[0][0]


def _may_touch(left: tuple[str, int], right: tuple[str, int]) -> bool:
    """Side by side they must not run into a number, or spell a function."""
    spelled = _FUNCTION.findall(left[0] + right[0]) != _FUNCTION.findall(f"{left[0]} {right[0]}")
    return not (spelled or (right[1] >= _POWER and right[0][0].isdigit()))


def read_term(text: str) -> Term:
    """Infix, unless it starts with an operator. A hyphen at the start is first tried as a sign."""
    if len(text) > _MOST_TOKENS * _MOST_DIGITS:
        raise InputError(_("This expression is too long."))
    typed = unicodedata.normalize("NFKC", _RAISED.sub(r"^\g<0> ", plain(text, kept=MINUS))).strip()
    signed = typed.replace("**", "^").translate(_SIGNS)
    tokens = _TOKEN.findall(signed)
    if len(tokens) > _MOST_TOKENS or any(len(token) > _MOST_DIGITS for token in tokens):
        raise InputError(_("This expression is too long."))
    prefix = next(filter(_is_prefix, ([signed] if " " not in signed else []) + [tokens]), None)
    if prefix and not typed.startswith("-"):
        return tuple(prefix)
    try:
        if glued := re.search(r"[^\W\d_][0-9]", signed):
            message = _("{text} could be a name, a product or a power; write such as 2x or x^2.")
            raise InputError(message.format(text=quoted(glued[0])))
        return _Parser(tokens).whole()
    except InputError:
        if prefix:
            return tuple(prefix)
        raise


def _is_operand(token: str) -> bool:
    return token not in ARITY and (token.isalpha() or token[:1] in tuple("0123456789"))


def _is_prefix(tokens: Sequence[str]) -> bool:
    wanted = 1
    for token in tokens:
        if not (wanted and (token in ARITY or _is_operand(token))):
            return False
        wanted += ARITY.get(token, 0) - 1
    return not wanted


class _Parser:
    """Factors side by side hold tighter than a slash, so that AB/BC is a quotient of two products."""

    def __init__(self, tokens: list[str]) -> None:
        self._ahead = ["", *reversed(tokens)]

    def whole(self) -> Term:
        term = self._expression(_SUM)
        if self._ahead[-1]:
            raise self._misplaced(self._ahead[-1])
        return term

    def _expression(self, least: int) -> Term:
        term = self._operand(least)
        while True:
            token = self._ahead[-1]
            touches = token == "(" or token in FUNCTIONS or _is_operand(token)
            level = _ADJACENT if touches else _LEVELS.get(token, -1)
            if level < least:
                return term
            operator = "×" if touches else self._ahead.pop()
            term = (operator, *term, *self._expression(min(level + 1, _POWER)))

    def _operand(self, least: int) -> Term:
        token = self._ahead.pop()
        if token == "−":
            return (NEGATIVE, *self._expression(max(least, _SIGNED)))
        if token in FUNCTIONS:
            if self._ahead[-1] != "(":
                raise InputError(_("Put brackets after {name}, as in {name}(x).").format(name=token))
            return (token, *self._operand(_ATOM))
        if token == "(":
            term = self._expression(_SUM)
            if (closing := self._ahead.pop()) != ")":
                raise self._misplaced(closing) if closing else InputError(_("A bracket is never closed."))
            return term
        if not _is_operand(token):
            raise self._misplaced(token)
        return (token,)

    @staticmethod
    def _misplaced(token: str) -> InputError:
        if not token:
            return InputError(_("The expression ends where a letter or a number should come."))
        return InputError(_("{sign} is out of place in this expression.").format(sign=quoted(token)))
