"""The Tower of Hanoi. A state lists each disc's peg, largest disc first."""

import math
import operator
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from engine.problems.classics import hanoi_ways
from engine.problems.classics.hanoi_text import check_same_discs, read_discs
from engine.problems.classics.hanoi_ways import PEGS, Discs
from engine.problems.classics.tuples import tuple_text
from engine.problems.plain import Move, PlainProblem
from engine.problems.problem import CHANCE, ZERO, Dimension, Heuristic, Puzzle, State
from engine.words import N_, _, ngettext

MAX_DISCS = 12
_MOST_DRAWN = 7
_MISPLACED = Heuristic("misplaced", N_("misplaced discs"))
_EXACT = Heuristic("exact", N_("the exact distance"))
_CORNERS = {1: (-1.0, 0.0), 2: (0.0, math.sqrt(3)), 3: (1.0, 0.0)}


def move_action(source: int, target: int) -> int:
    return 4 * source + target


def source_and_target(action: int) -> tuple[int, int]:
    return divmod(action, 4)


_TRIES = [(source, target, move_action(source, target)) for source in PEGS for target in PEGS]


@dataclass(frozen=True)
class Hanoi(PlainProblem, Puzzle):
    kind: ClassVar[str] = "hanoi"

    start: Discs

    @classmethod
    def of(cls, discs: int) -> Self:
        return cls((1,) * discs, (3,) * discs)

    @property
    def discs(self) -> int:
        return len(self.goal)

    @property
    def title(self) -> str:
        return ngettext("Hanoi, {count} disc", "Hanoi, {count} discs", self.discs).format(count=self.discs)

    @property
    def heuristics(self) -> tuple[Heuristic, ...]:
        return ZERO, _MISPLACED, _EXACT

    @property
    def branching(self) -> int:
        return 3

    @property
    def ample_depth(self) -> int:
        return (1 << self.discs) - 1

    @property
    def is_vast(self) -> bool:
        return self.discs > _MOST_DRAWN

    def moves(self, state: Discs) -> list[Move]:
        top = bytes(state).rfind  # The later in a state, the smaller; -1 for a bare peg.
        tops, pegs, found = (0, top(1), top(2), top(3)), list(state), []
        for source, target, action in _TRIES:
            if (disc := tops[source]) > tops[target]:
                pegs[disc] = target
                found.append((action, tuple(pegs), 1))
                pegs[disc] = source
        return found

    def reaches_goal(self, state: Discs) -> bool:
        return state == self.goal

    def estimator(self, heuristic: str) -> Callable[[State], int] | None:
        goal = self.goal
        return {
            _MISPLACED.name: lambda state: sum(map(operator.ne, state, goal)),
            _EXACT.name: lambda state: hanoi_ways.distance(state, goal),
        }.get(heuristic)

    def planner(self, shortest: bool) -> Iterator[list[int] | None]:
        yield [move_action(*move) for move in hanoi_ways.shortest_way(self.start, self.goal)]

    def text(self, state: Discs) -> str:
        return tuple_text(state)

    def brief(self, state: Discs) -> str:
        return "".join(map(str, state))

    def action_text(self, action: int) -> str:
        return "move({}, {})".format(*source_and_target(action))

    def hint(self, state: Discs, action: int) -> str:
        source, target = source_and_target(action)
        return _("Move from peg {source} to peg {target}.").format(source=source, target=target)

    def refusal(self, state: Discs, action: int) -> str:
        source, _target = source_and_target(action)
        if source not in state:
            return _("Peg {peg} has no disc.").format(peg=source)
        return _("A disc may not lie on a smaller one.")

    def state_places(self, states: Sequence[Discs]) -> list[tuple[float, float]]:
        """Each disc picks a corner of the triangle so far, and mirrors the other two."""
        places = []
        for state in states:
            x, y, corners = 0.0, 0.0, dict(_CORNERS)
            for peg in state:
                x, y = 2 * x + corners[peg][0], 2 * y + corners[peg][1]
                one, other = (other for other in PEGS if other != peg)
                corners[one], corners[other] = corners[other], corners[one]
            places.append((x, y))
        return places

    def named_goals(self) -> dict[str, State]:
        return {_("All on peg {peg}").format(peg=peg): (peg,) * self.discs for peg in reversed(PEGS)}

    def dimensions(self) -> list[Dimension]:
        return [Dimension(_("Discs"), self.discs, 1, MAX_DISCS)]

    def resized(self, sizes: Sequence[int]) -> Self:
        return self.of(sizes[0]).starting_at((3,) * sizes[0])

    def begun(self) -> Self:
        return self.starting_at((1,) * self.discs)

    def shuffled(self, chance: random.Random = CHANCE) -> Self:
        while (start := tuple(chance.choices(PEGS, k=self.discs))) == self.goal:
            pass
        return self.starting_at(start)

    def with_texts(self, start: str | None, goal: str | None) -> Self:
        first = self.start if start is None else read_discs(start, self.discs, 1, MAX_DISCS)
        last = self.goal if goal is None else read_discs(goal, len(first), 3, MAX_DISCS)
        if len(last) != len(first) and (goal is None or len(last) == 1):
            last = last[:1] * len(first)
        check_same_discs(first, last)
        return replace(self, start=first, goal=last)
