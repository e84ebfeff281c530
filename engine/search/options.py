"""The options of a search, declared once. The lane's form, the command line and `list` follow from these."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from engine.problems.problem import Problem
from engine.search.conventions import CONVENTIONS
from engine.search.formula import Formula
from engine.words import N_, InputError, _, listed, quoted

AUTO = "auto"
NO_BOUND = "none"
MAX_COUNT = 1_000_000_000
MAX_WEIGHT = 1000


@dataclass(frozen=True)
class Option:
    key: str
    label: str
    choices: Callable[[Problem], dict[str, str]]  # Values that have names, with their labels.
    summary: str  # How a lane's heading mentions it; "{}" is the value's label.
    read_other: Callable[[str], str] | None = None  # For a value that is typed.
    usage: str = ""  # For `list`, where the choices alone do not say enough.
    always_shown: bool = False  # In the heading, even at its default.

    def suits(self, problem: Problem) -> bool:
        return bool(self.read_other or self.choices(problem))

    def read(self, text: str, choices: dict[str, str]) -> str:
        """The value in its one spelling."""
        for value in choices:
            if value.casefold() == text.casefold():
                return value
        if self.read_other:
            return self.read_other(text)
        message = _("{value} is not a value of {key} here; the choices are {choices}.")
        names = (
            listed(list(choices)) if len(choices) < 12 else _("{} in any order").format(next(iter(choices)))
        )
        raise InputError(message.format(value=quoted(text), key=self.key, choices=names))


def _fixed(labels: dict[str, str]) -> Callable[[Problem], dict[str, str]]:
    return lambda _problem: {value: _(label) for value, label in labels.items()}


def _heuristics(problem: Problem) -> dict[str, str]:
    return {heuristic.name: _(heuristic.label) for heuristic in problem.heuristics}


def _ties(problem: Problem) -> dict[str, str]:
    return {value: _(label) for value, label in _TIES.items() if value != "name" or problem.sorts_by_name}


def _read_count(key: str, least: int, text: str) -> str:
    if not re.fullmatch("[0-9]{1,10}", text) or not least <= int(text) <= MAX_COUNT:
        message = _("The {key} must be a whole number from {least} to {most:,}, but it is {value}.")
        raise InputError(message.format(key=key, least=least, most=MAX_COUNT, value=quoted(text)))
    return str(int(text))


def _read_weight(text: str) -> str:
    if not re.fullmatch(r"[0-9]{1,4}(\.[0-9]{0,3})?|\.[0-9]{1,3}", text) or Fraction(text) > MAX_WEIGHT:
        message = _(
            "The weight must be a number from 0 to {most} with at most three decimals, but it is {value}."
        )
        raise InputError(message.format(most=MAX_WEIGHT, value=quoted(text)))
    return f"{float(text):.7g}"


_FORMULAS = {
    "g+h": N_("g + h, as A*"),
    "d": N_("d, as breadth-first"),
    "-d": N_("−d, as depth-first"),
    "g": N_("g, as uniform cost"),
    "h": N_("h, as greedy"),
}
_DEPTHS = {AUTO: N_("to suit the problem"), NO_BOUND: N_("no bound")}
_CUTS = {"at": N_("at the bound"), "beyond": N_("only beyond the bound")}
_TESTS = {"generated": N_("when a node is generated"), "selected": N_("when a node is taken")}
_DUPLICATES = {
    "graph": N_("states on OPEN or CLOSED"),
    "ancestors": N_("only ancestors"),
    "parent": N_("only the parent"),
    "none": N_("nothing"),
}
_REOPENINGS = {
    "yes": N_("reopens it"),
    "propagate": N_("corrects it and its descendants"),
    "no": N_("is ignored"),
}
_TIES = {
    "low-h": N_("the lowest h"),
    "oldest": N_("the oldest"),
    "newest": N_("the newest"),
    "name": N_("the first by name"),
    "goal-first": N_("a goal"),
}
_RULES = {name: conventions.label for name, conventions in CONVENTIONS.items()}

OPTIONS = {
    option.key: option
    for option in (
        Option(
            "f",
            N_("Formula for f"),
            _fixed(_FORMULAS),
            "f = {}",
            lambda text: Formula(text).text,
            N_("arithmetic over g, h and d"),
            True,
        ),
        Option(
            "h",
            N_("Heuristic"),
            _heuristics,
            "{}",
            usage=N_("one of the heuristics below, or FILE.py"),
            always_shown=True,
        ),
        Option("weight", N_("Weight of h"), _fixed({}), N_("weight {}"), _read_weight, N_("a number")),
        Option(
            "width",
            N_("Width of the beam"),
            _fixed({}),
            N_("width {}"),
            partial(_read_count, "width", 1),
            N_("a number"),
            True,
        ),
        Option(
            "depth",
            N_("Depth bound"),
            _fixed(_DEPTHS),
            N_("depth ≤ {}"),
            partial(_read_count, "depth", 0),
            N_("a number, auto, none"),
            True,
        ),
        Option("rules", N_("Conventions"), _fixed(_RULES), "{}"),
        Option("cut", N_("Stop expanding"), _fixed(_CUTS), N_("stops {}")),
        Option("test", N_("Test for the goal"), _fixed(_TESTS), N_("tests {}")),
        Option("duplicates", N_("Drop"), _fixed(_DUPLICATES), N_("drops {}")),
        Option("reopen", N_("A better path to a CLOSED state"), _fixed(_REOPENINGS), N_("a better path {}")),
        Option("ties", N_("Ties go to"), _ties, N_("ties to {}")),
        Option(
            "order",
            N_("Order of successors"),
            lambda problem: problem.orders,
            "{}",
            usage=N_(
                "tiles: LURD in any order; graphs: name, reverse, given; "
                "grids: clockwise, anticlockwise, rows, name; tours: name, nearest; games: given, best, worst"
            ),
        ),
    )
}
