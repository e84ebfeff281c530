"""The options of a search, declared once. The lane's form, the command line and `list` follow from these."""

import itertools
import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from engine.problems.problem import Problem
from engine.words import N_, InputError, _, listed, quoted

AUTO = "auto"
NO_BOUND = "none"
MAX_DEPTH = 1_000_000_000
MAX_WEIGHT = 1000


@dataclass(frozen=True)
class Option:
    key: str
    label: str
    choices: Callable[[Problem], dict[str, str]]  # Values that have names, with their labels.
    summary: str  # How a lane's heading mentions a value that is not the default; "{}" is its label.
    read_number: Callable[[str], str] | None = None
    usage: str = ""  # For `list`, where the choices alone do not say enough.

    def suits(self, problem: Problem) -> bool:
        return bool(self.read_number or self.choices(problem))

    def read(self, text: str, problem: Problem) -> str:
        """The value in its one spelling."""
        choices = self.choices(problem)
        for value in choices:
            if value.casefold() == text.casefold():
                return value
        if self.read_number:
            return self.read_number(text)
        if self.key == "order":
            message = _("The order must have each of the letters {letters} once, but it is {value}.")
        else:
            message = _("{value} is not a value of {key} for this problem; the choices are {choices}.")
        raise InputError(
            message.format(
                value=quoted(text), key=self.key, choices=listed(list(choices)), letters=problem.move_letters
            )
        )

    def value_label(self, value: str, problem: Problem) -> str:
        return self.choices(problem).get(value, value)


def _fixed(labels: dict[str, str]) -> Callable[[Problem], dict[str, str]]:
    return lambda _problem: {value: _(label) for value, label in labels.items()}


def _heuristics(problem: Problem) -> dict[str, str]:
    return {heuristic.name: _(heuristic.label) for heuristic in problem.heuristics}


def _orders(problem: Problem) -> dict[str, str]:
    ways = {"L": _("left"), "U": _("up"), "R": _("right"), "D": _("down")}
    orders = itertools.permutations(problem.move_letters)
    return {"".join(order): _(", ").join(ways[letter] for letter in order) for order in orders if order}


def _read_depth(text: str) -> str:
    if not re.fullmatch("[0-9]{1,10}", text) or int(text) > MAX_DEPTH:
        message = _("The depth bound must be a whole number from 0 to {most:,}, but it is {value}.")
        raise InputError(message.format(most=MAX_DEPTH, value=quoted(text)))
    return str(int(text))


def _read_weight(text: str) -> str:
    if not re.fullmatch(r"[0-9]{1,4}(\.[0-9]{0,3})?|\.[0-9]{1,3}", text) or Fraction(text) > MAX_WEIGHT:
        message = _(
            "The weight must be a number from 0 to {most} with at most three decimals, but it is {value}."
        )
        raise InputError(message.format(most=MAX_WEIGHT, value=quoted(text)))
    return f"{float(text):.7g}"


_DEPTHS = {AUTO: N_("to suit the problem"), NO_BOUND: N_("no bound")}
_TESTS = {"generated": N_("when a node is generated"), "selected": N_("when a node is taken")}
_DUPLICATES = {
    "graph": N_("states on OPEN or CLOSED"),
    "ancestors": N_("only ancestors"),
    "parent": N_("only the parent"),
    "none": N_("nothing"),
}
_REOPENINGS = {"yes": N_("reopens it"), "no": N_("is ignored")}
_TIES = {"low-h": N_("the lowest h"), "oldest": N_("the oldest"), "newest": N_("the newest")}

OPTIONS = {
    option.key: option
    for option in (
        Option("h", N_("Heuristic"), _heuristics, "{}", usage=N_("one of the heuristics below")),
        Option("weight", N_("Weight of h"), _fixed({}), N_("weight {}"), _read_weight, N_("a number")),
        Option(
            "depth",
            N_("Depth bound"),
            _fixed(_DEPTHS),
            N_("depth ≤ {}"),
            _read_depth,
            N_("a number, auto, none"),
        ),
        Option("test", N_("Test for the goal"), _fixed(_TESTS), N_("tests {}")),
        Option("duplicates", N_("Drop"), _fixed(_DUPLICATES), N_("drops {}")),
        Option("reopen", N_("A better path to a CLOSED state"), _fixed(_REOPENINGS), N_("a better path {}")),
        Option("ties", N_("Ties go to"), _fixed(_TIES), N_("ties to {}")),
        Option("order", N_("The blank tries"), _orders, "{}", usage=N_("LURD in any order")),
    )
}
