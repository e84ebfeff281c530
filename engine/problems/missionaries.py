"""The template for users' problems, as an example. It is our own code, so it needs no process of its own."""

import functools
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from engine.problems.classics.tuples import in_field, items_of, whole_number
from engine.problems.own.textbook import OWN_H, Source, TextbookProblem
from engine.problems.problem import ZERO, Heuristic, Parameter
from engine.words import InputError, _, listed
from resources.examples import missionaries
from resources.examples.missionaries import Bank

PEOPLE, SEATS = range(1, 7), range(1, 5)


@dataclass(frozen=True)
class Missionaries(TextbookProblem):
    """A crew is written as its action is, such as MC."""

    kind: ClassVar[str] = "missionaries"

    start: Bank

    @property
    def heuristics(self) -> tuple[Heuristic, ...]:
        return ZERO, OWN_H._replace(admissible=True, consistent=True)

    @property
    def people(self) -> int:
        """Of each kind."""
        return int(self.source.problem.people)

    @property
    def seats(self) -> int:
        return int(self.source.problem.seats)

    @property
    def branching(self) -> int:
        return len(self.source.problem.crews)

    def crossing(self, state: Bank, crew: str) -> int:
        """The action that takes this crew across. If there is none, an `InputError` says why."""
        for action, _after, _cost in self.moves(state):
            if self.action_text(action) == crew:
                return action
        if not crew:
            raise InputError(_("The boat cannot cross empty. Click someone to put them aboard."))
        if crew not in self.source.problem.crews:
            raise InputError(_("The cannibals would outnumber the missionaries in the boat."))
        missionaries, cannibals, _boat = self.source.problem.result(state, crew)
        raise InputError(
            _("The cannibals would outnumber the missionaries on the left bank.")
            if 0 < missionaries < cannibals
            else _("The cannibals would outnumber the missionaries on the right bank.")
        )

    def hint(self, state: Bank, action: int) -> str:
        return _("Cross with {crew}.").format(crew=listed(self.action_text(action)))

    def state_places(self, states: Sequence[Bank]) -> list[tuple[float, float]]:
        """A column for each side that the boat may be on, with the nearest states on top."""
        rows, places = Counter[int](), []
        for _missionaries, _cannibals, boat in states:
            places.append((-3.0 * boat, -float(rows[boat])))
            rows[boat] += 1
        return places

    def with_texts(self, start: str | None, goal: str | None) -> Self:
        if goal is not None and items_of(goal) != items_of(self.goal_text):
            raise InputError(_("Another goal cannot be typed: everyone must cross."))
        if start is None:
            return self
        if len(items := items_of(start)) != 3:
            raise InputError(
                _("A state counts the missionaries, cannibals and boats on the left bank, as in (3, 3, 1).")
            )
        bank = tuple(map(whole_number, items, (range(self.people + 1), range(self.people + 1), range(2))))
        if not self.source.problem.is_safe(bank):
            raise InputError(_("The cannibals outnumber the missionaries on a bank."))
        return self.starting_at(bank)

    def parameters(self) -> list[Parameter]:
        note = _("There are as many cannibals.")
        return [
            Parameter("people", _("Missionaries"), str(self.people), note, PEOPLE),
            Parameter("seats", _("Seats in the boat"), str(self.seats), numbers=SEATS),
        ]

    def with_parameters(self, texts: Mapping[str, str]) -> Self:
        counts = []
        for parameter, allowed in zip(self.parameters(), (PEOPLE, SEATS), strict=True):
            with in_field(parameter.label):
                counts.append(whole_number(texts[parameter.key].strip(), allowed))
        source = _source(*counts)
        return type(self)(source.problem.initial, source, self.name)


@functools.cache
def _source(people: int, seats: int) -> Source:
    return Source(missionaries.Missionaries(people, seats))


def river() -> Missionaries:
    source = _source(3, 2)
    return Missionaries(source.problem.initial, source, _("Missionaries and cannibals"))
