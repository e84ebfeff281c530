"""The template for users' problems, as an example. It is our own code, so it needs no process of its own."""

from dataclasses import dataclass
from typing import ClassVar

from engine.problems.own.textbook import OWN_H, Source, TextbookProblem
from engine.problems.problem import ZERO, Heuristic
from engine.words import _
from resources.examples import missionaries

_SOURCE = Source(missionaries.problem)


@dataclass(frozen=True)
class Missionaries(TextbookProblem):
    kind: ClassVar[str] = "missionaries"

    @property
    def heuristics(self) -> tuple[Heuristic, ...]:
        return ZERO, OWN_H._replace(admissible=True, consistent=True)


def river() -> Missionaries:
    return Missionaries(missionaries.problem.initial, _SOURCE, _("Missionaries and cannibals"))
