"""Reads where the discs of Hanoi lie."""

import re

from engine.problems.classics.hanoi_ways import PEGS, Discs
from engine.problems.classics.tuples import items_of, tidied, whole_number
from engine.words import InputError, _, quoted

_PEG_NAMES = dict(zip("123abc", PEGS * 2, strict=True))
_TOWER = re.compile(r"(?:n ?= ?(\d+)|(\d+) ?dis[ck]s?)?,? ?(?:(?:on peg|on|peg) ([123abc]))?")


def read_discs(text: str, usual_discs: int, usual_peg: int, most: int) -> Discs:
    """A peg for each disc, or a tower, as in “5 discs on peg 2”."""
    words = " ".join(tidied(text).casefold().split())
    if not (words and (tower := _TOWER.fullmatch(words))):
        return read_pegs(text, most)
    discs = whole_number(tower[1] or tower[2] or str(usual_discs), range(1, most + 1))
    return (_PEG_NAMES.get(tower[3], usual_peg),) * discs


def read_pegs(text: str, most: int) -> Discs:
    pegs = "".join(items_of(text)).casefold().removeprefix("pegs")
    if not pegs or not set(pegs) <= _PEG_NAMES.keys():
        message = _(
            "{text} is not a peg for each disc, largest first, as in “1 1 3”, nor a tower like “5 discs”."
        )
        raise InputError(message.format(text=quoted(text)))
    if len(pegs) > most:
        raise InputError(_("There are more than {most} discs.").format(most=most))
    return tuple(_PEG_NAMES[peg] for peg in pegs)


def check_same_discs(start: Discs, goal: Discs) -> None:
    if len(start) != len(goal):
        message = _("The start and the goal need the same number of discs, not {start} and {goal}.")
        raise InputError(message.format(start=len(start), goal=len(goal)))
