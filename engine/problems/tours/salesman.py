"""The cheapest round trip through every city. A state is the list of cities so far."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import ClassVar, Self

import numpy as np

from engine.problems import packing
from engine.problems.keyboards import name_key, plain
from engine.problems.problem import CHANCE, ZERO, Effort, Heuristic, Problem
from engine.problems.tours.cities import Cities
from engine.problems.tours.rules import TourRules
from engine.problems.tours.solver import Numbers, Solver, fineness_for
from engine.words import N_, InputError, _, name_order, number, quoted

Tour = tuple[int, ...]

SPANNING_TREE = Heuristic("spanning-tree", N_("spanning tree"))
HELD_KARP = Heuristic("held-karp", N_("Held–Karp bound"), consistent=False)
_ROUNDS = {SPANNING_TREE.name: 1, HELD_KARP.name: 30}
_MOST_UNCOMPILED = 17  # So few cities are solved in less time than it takes to load the compiled code.
_BRIEF_LETTERS = 11


@dataclass(frozen=True)
class Salesman(Problem):
    kind: ClassVar[str] = "tour"
    counts_moves: ClassVar[bool] = False
    can_shuffle: ClassVar[bool] = True

    start: Tour  # Its first city is home.
    cities: Cities

    @property
    def title(self) -> str:
        return _("A tour of {count} cities").format(count=len(self.cities))

    @property
    def heuristics(self) -> tuple[Heuristic, ...]:
        return ZERO, SPANNING_TREE, HELD_KARP

    @property
    def usual_heuristic(self) -> Heuristic:
        return SPANNING_TREE

    @property
    def orders(self) -> dict[str, str]:
        return {"name": _("by name"), "nearest": _("the nearest city first")}

    @property
    def scale(self) -> int:
        return self.cities.scale

    @property
    def cost_ceiling(self) -> int:
        return len(self.cities) * int(self.cities.costs.max()) + 1

    @property
    def unit_costs(self) -> bool:
        return False

    @property
    def branching(self) -> int:
        return len(self.cities)

    @property
    def ample_depth(self) -> int:
        return len(self.cities) + 1 - len(self.start)

    @property
    def goal_text(self) -> str:
        return _("every city once, and back to {home}").format(home=self.action_text(self.start[0]))

    @property
    def is_slow_uncompiled(self) -> bool:
        return len(self.cities) > _MOST_UNCOMPILED

    @cached_property
    def _packing(self) -> packing.Packing:
        return packing.packing_for(len(self.cities) + 1, len(self.cities))

    def rules(self, heuristic: str = ZERO.name, order: str = "") -> TourRules:
        costs, names, fineness = self.cities.costs, self.cities.names, fineness_for(self.cities.costs)
        by_name = np.array(sorted(range(len(names)), key=lambda city: name_order(names[city])))
        ranks = costs[:, by_name] * (order == "nearest")
        penalties = _penalties(self.cities) if heuristic == HELD_KARP.name else np.zeros_like(by_name)
        turns = np.ascontiguousarray(by_name[np.argsort(ranks, kind="stable")])
        return TourRules(
            self._packing, costs * fineness, fineness, turns, _ROUNDS.get(heuristic, 0), penalties
        )

    def pack(self, state: Tour) -> Numbers:
        return packing.pack(self._packing, [city + 1 for city in state])

    def unpack(self, words: Numbers) -> Tour:
        return tuple(field - 1 for field in packing.unpack(self._packing, words) if field)

    def exposed(self, state: Tour) -> tuple[str, ...]:
        return tuple(map(self.action_text, state))

    @property
    def exposed_goal(self) -> dict[str, dict[str, float]]:
        names, costs = self.cities.names, self.cities.costs.tolist()
        return {
            name: dict(zip(names, map(self.unscaled, row), strict=True))
            for name, row in zip(names, costs, strict=True)
        }

    def choices(self, state: Tour) -> list[int]:
        """The cities that may come next."""
        if len(state) == len(self.cities):
            return [state[0]]
        return sorted(set(range(len(self.cities))) - set(state))

    def length(self, state: Sequence[int]) -> float:
        return self.unscaled(self.cities.costs[list(state[:-1]), list(state[1:])].sum())

    @cached_property
    def _separator(self) -> str:
        return ", " if any(" " in name for name in self.cities.names) else " "

    def text(self, state: Tour) -> str:
        return self._separator.join(self.cities.names[city] for city in state)

    def brief(self, state: Tour) -> str:
        return self.ending(state, _BRIEF_LETTERS)

    def ending(self, state: Tour, letters: int) -> str:
        """As much of its end as fits, because that is where lists differ."""
        kept = min(len(state), letters)
        while kept > 1 and len(self.text(state[-kept:])) > letters:
            kept -= 1
        return "… " * (kept < len(state)) + self.text(state[-kept:])

    def action_text(self, action: int) -> str:
        return self.cities.names[action]

    def hint(self, state: Tour, action: int) -> str:
        message = (
            _("Go home to {city}, {cost} away.") if action == state[0] else _("Go to {city}, {cost} away.")
        )
        return message.format(city=self.action_text(action), cost=number(self.length((state[-1], action))))

    def route(self, actions: Sequence[int]) -> str:
        return _("The tour is {cities}.").format(cities=self.text((*self.start, *actions)))

    def refusal(self, state: Tour, action: int) -> str:
        if len(state) > len(self.cities):
            return _("The tour is complete.")
        if action == state[-1]:
            message = _("The salesman is in {city} now.")
        elif action == state[0]:
            message = _("Visit every other city before going home to {city}.")
        else:
            message = _("{city} has been visited already.")
        return message.format(city=self.action_text(action))

    def prepare_views(self) -> None:
        assert len(self.cities.places)

    def shuffled(self, chance: random.Random = CHANCE) -> Self:
        return type(self)((0,), Cities.at_random(len(self.cities), chance))

    def with_texts(self, start: str | None, goal: str | None) -> Self:
        problem = self if start is None else self.starting_at(self._read(start))
        if goal is not None and goal.strip() not in (problem.goal_text, problem.text(problem.start[:1])):
            raise InputError(_("A tour ends where it began, so only its start can be chosen."))
        return problem

    def _read(self, text: str) -> Tour:
        numbers = {name_key(name): city for city, name in enumerate(self.cities.names)}
        typed = " ".join(plain(text).split())
        readings = [typed.split(","), typed.split(), re.split(r"""[][\s,;/>→–()"'-]+""", typed)]
        readings += [list(typed)] * (typed.isalpha() and max(map(len, numbers)) == 1)
        readings = [[word.strip() for word in words if word.strip()] for words in readings]
        words = min(
            readings, key=lambda words: sum(len(word) for word in words if word.casefold() not in numbers)
        )
        tour: Tour = ()
        for word in words or [""]:
            if (city := numbers.get(word.casefold())) is None:
                raise InputError(_("There is no city {name}.").format(name=quoted(word)))
            if tour and city not in self.choices(tour):
                raise InputError(self.refusal(tour, city))
            tour += (city,)
        return tour

    def planner(self, shortest: bool) -> Iterator[list[int] | Effort]:
        """The rest of a tour is a round trip in which the cities so far shrink to one link."""
        home, here = self.start[0], self.start[-1]
        left = [city for city in self.choices(self.start) if city != home]
        if len(left) < 2:
            yield [*left, home][: self.ample_depth]
            return
        is_under_way = here != home
        stops = np.array([home, *[here] * is_under_way, *left])
        costs = np.ascontiguousarray(self.cities.costs[np.ix_(stops, stops)])
        if is_under_way:
            costs[0, 1] = costs[1, 0] = 0
        solver = Solver(costs, tied=is_under_way)
        yield from solver.improve()
        if shortest:
            yield from solver.prove()
        yield solver.effort(0)
        tour = np.roll(solver.tour, -solver.tour.argmin())[1:]
        onward = stops[tour if tour[0] < tour[-1] else tour[::-1]].tolist()
        yield [*onward[is_under_way:], home]

    def rehearse(self) -> None:
        Solver(self.cities.costs).rehearse()
        self.successors(self.start)


@lru_cache(maxsize=4)
def _penalties(cities: Cities) -> Numbers:
    if len(cities) < 3:
        return np.zeros(len(cities), np.int64)
    return Solver(cities.costs).penalties(fineness_for(cities.costs))


def five_cities() -> Salesman:
    distances = [[0, 7, 6, 10, 13], [7, 0, 7, 10, 10], [6, 7, 0, 5, 9], [10, 10, 5, 0, 6], [13, 10, 9, 6, 0]]
    points = (0.0, 6.0), (5.5, 10.0), (2.0, 0.0), (9.0, 0.0), (11.0, 6.0)
    return Salesman((0,), Cities.from_table("ABCDE", distances, points))
