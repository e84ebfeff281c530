"""Reads and writes the sizes, amounts and goals of water jugs."""

import re

from engine.problems.classics.tuples import items_of, tidied, tuple_text, whole_number
from engine.words import InputError, _

Amounts = tuple[int, ...]
Wanted = tuple[int | None, ...]  # None stands for any amount.

MAX_JUGS = 10
MAX_SIZE = 9999
_ANY = {"any", "*", "_", "?", "-", "x", "y", "n", "none"}
_ANYWHERE = "in any jug"
_AMOUNT_OF_SIZE = re.compile(r"(\d+)\s*(?:of|/)\s*(\d+)", re.IGNORECASE)


def _in_any_jug(want: int, sizes: Amounts) -> tuple[Wanted, ...]:
    jugs = range(len(sizes))
    return tuple(tuple(want if one == jug else None for one in jugs) for jug in jugs if want <= sizes[jug])


def goals_text(goals: tuple[Wanted, ...], sizes: Amounts) -> str:
    first = next((want for want in goals[0] if want is not None), 0)
    if len(goals) > 1 and goals == _in_any_jug(first, sizes):
        return f"{first} {_ANYWHERE}"
    return " or ".join(tuple_text("any" if want is None else want for want in goal) for goal in goals)


def read_sizes(text: str) -> Amounts:
    items = items_of(text)
    if not 2 <= len(items) <= MAX_JUGS:
        raise InputError(_("There must be from 2 to {most} jugs.").format(most=MAX_JUGS))
    return tuple(whole_number(item, range(1, MAX_SIZE + 1)) for item in items)


def read_amounts(text: str, sizes: Amounts, pads: bool = False) -> Amounts:
    items = _one_each(items_of(text), len(sizes), "0" if pads else None)
    return tuple(map(_amount, items, sizes))


def read_start(text: str, sizes: Amounts) -> tuple[Amounts, Amounts]:
    """The amounts and the sizes. “0 of 5, 0 of 3” brings its own sizes."""
    pairs = _AMOUNT_OF_SIZE.findall(text := tidied(text))
    if len(pairs) > 1 and not items_of(_AMOUNT_OF_SIZE.sub("", text)):
        text, sizes_text = map(" ".join, zip(*pairs, strict=True))
        sizes = read_sizes(sizes_text)
    return read_amounts(text, sizes), sizes


def read_goals(text: str, sizes: Amounts, pads: bool) -> tuple[Wanted, ...]:
    goals: list[Wanted] = []
    for part in re.split(r"\bor\b", tidied(text).casefold()):
        items = ["any" if item in _ANY else item for item in items_of(part.replace(_ANYWHERE, ""))]
        if len(items) == 1 and items != ["any"]:
            goals += _in_any_jug(_amount(items[0], max(sizes)), sizes)
        else:
            pairs = zip(_one_each(items, len(sizes), "any" if pads and items else None), sizes, strict=True)
            goals.append(tuple(None if item == "any" else _amount(item, size) for item, size in pairs))
    return tuple(dict.fromkeys(goals))


def _one_each(items: list[str], jugs: int, filler: str | None) -> list[str]:
    """A filler lets a list follow a change in the number of jugs."""
    if filler and set(items[jugs:]) <= {filler}:
        items = (items + [filler] * jugs)[:jugs]
    if len(items) != jugs:
        message = _("Give an amount for each of the {jugs} jugs, not for {count}.")
        raise InputError(message.format(jugs=jugs, count=len(items)))
    return items


def _amount(item: str, size: int) -> int:
    if item.isdecimal() and size < int(item) <= MAX_SIZE:
        raise InputError(_("A jug of {size} cannot hold {amount}.").format(size=size, amount=int(item)))
    return whole_number(item, range(size + 1))
