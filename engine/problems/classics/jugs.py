"""Unmarked water jugs, a tap and a drain. A state lists the amount in each jug."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_uppercase
from typing import ClassVar, Self

from engine.problems.classics import jugs_text
from engine.problems.classics.jugs_text import Amounts, Wanted
from engine.problems.classics.tuples import in_field, tuple_text
from engine.problems.plain import MAX_BRANCHING, Move, PlainProblem
from engine.problems.problem import ZERO, Heuristic, Parameter
from engine.words import N_, _

OUTSIDE = jugs_text.MAX_JUGS  # The tap as a source, and the drain as a target.
_MOST_GOAL_STATES = 1000
_MOST_ON_A_RECTANGLE = 50
_WRONG = Heuristic("wrong", N_("jugs still wrong"))


def pouring(source: int, target: int) -> int:
    return source * (OUTSIDE + 1) + target


def source_and_target(action: int) -> tuple[int, int]:
    return divmod(action, OUTSIDE + 1)


def jug_name(jug: int) -> str:
    return ascii_uppercase[jug]


@dataclass(frozen=True)
class Jugs(PlainProblem):
    kind: ClassVar[str] = "jugs"

    start: Amounts
    sizes: Amounts
    goals: tuple[Wanted, ...]  # Any one of them will do.

    @property
    def title(self) -> str:
        return _("Jugs of {sizes}").format(sizes=_(", ").join(map(str, self.sizes)))

    @property
    def heuristics(self) -> tuple[Heuristic, ...]:
        return ZERO, _WRONG

    @property
    def branching(self) -> int:
        count = len(self.sizes)
        return self._most_predecessors if self.goal_states else count * (count + 1)

    @property
    def _most_predecessors(self) -> int:
        return (len(self.sizes) + 1) * sum(self.sizes)

    @cached_property
    def goal_states(self) -> Sequence[Amounts]:
        """Backward, a full or empty jug may have held anything, so large jugs are searched forward only."""
        choices = [
            [range(size + 1) if want is None else [want] for want, size in zip(goal, self.sizes, strict=True)]
            for goal in self.goals
        ]
        count = sum(math.prod(map(len, goal)) for goal in choices)
        if count > _MOST_GOAL_STATES or self._most_predecessors > MAX_BRANCHING:
            return ()
        return sorted({state for goal in choices for state in itertools.product(*goal)})

    @property
    def goal_text(self) -> str:
        return jugs_text.goals_text(self.goals, self.sizes)

    @cached_property
    def _tries(self) -> list[tuple[int, int, int]]:
        jugs = range(len(self.sizes))
        ways = [*((OUTSIDE, jug) for jug in jugs), *((jug, OUTSIDE) for jug in jugs)]
        return [(*way, pouring(*way)) for way in (*ways, *itertools.permutations(jugs, 2))]

    @property
    def exposed_goal(self) -> object:
        return self.goals[0] if len(self.goals) == 1 else self.goals

    def moves(self, state: Amounts) -> Iterator[Move]:
        sizes = self.sizes
        for source, target, action in self._tries:
            if source == OUTSIDE:
                flow = sizes[target] - state[target]
            else:
                flow = (
                    state[source] if target == OUTSIDE else min(state[source], sizes[target] - state[target])
                )
            if flow:
                yield action, _poured(state, source, target, flow), 1

    def moves_into(self, state: Amounts) -> Iterator[Move]:
        """Water stops flowing only when its source is empty or its target full."""
        for source, target, action in self._tries:
            room = math.inf if source == OUTSIDE else self.sizes[source] - state[source]
            held = math.inf if target == OUTSIDE else state[target]
            ran_dry = source != OUTSIDE and not state[source]
            if ran_dry or (target != OUTSIDE and held == self.sizes[target]):
                for flow in range(1, int(min(room, held)) + 1):
                    yield action, _poured(state, source, target, -flow), 1

    @cached_property
    def _demands(self) -> list[list[tuple[int, int]]]:
        return [[(jug, want) for jug, want in enumerate(goal) if want is not None] for goal in self.goals]

    def reaches_goal(self, state: Amounts) -> bool:
        return any(all(state[jug] == want for jug, want in goal) for goal in self._demands)

    def h(self, state: Amounts) -> int:
        """A move changes at most two jugs, and leaves at most one of them partly full."""
        bounds = []
        for goal in self._demands:
            is_partial = [0 < want < self.sizes[jug] for jug, want in goal if state[jug] != want]
            bounds.append(max((len(is_partial) + 1) // 2, sum(is_partial)))
        return min(bounds)

    def obstacle(self) -> str | None:
        reasons = [self._obstacle_to(goal) for goal in self._demands]
        return reasons[0] if all(reasons) and not self.reaches_goal(self.start) else None

    def _obstacle_to(self, goal: list[tuple[int, int]]) -> str | None:
        unit = math.gcd(*self.sizes, *self.start)
        if odd := next((want for _jug, want in goal if want % unit), None):
            message = _(
                "Every size and every amount is a multiple of {unit}, and no move changes that, "
                "so {amount} can never be measured."
            )
            return message.format(unit=unit, amount=odd)
        if sum(0 < want < self.sizes[jug] for jug, want in goal) == len(self.sizes):
            return _("Every move leaves some jug full or empty, but the goal wants them all partly full.")
        return None

    def text(self, state: Amounts) -> str:
        return tuple_text(state)

    def action_text(self, action: int) -> str:
        return self._said(action, "fill({target})", "empty({source})", "pour({source}, {target})")

    def hint(self, state: Amounts, action: int) -> str:
        return self._said(
            action,
            _("Fill jug {target}."),
            _("Empty jug {source}."),
            _("Pour jug {source} into jug {target}."),
        )

    def refusal(self, state: Amounts, action: int) -> str:
        source, _target = source_and_target(action)
        full, empty = _("Jug {target} is full already."), _("Jug {source} has no water in it.")
        return self._said(action, full, empty, full if source == OUTSIDE or state[source] else empty)

    def _said(self, action: int, fill: str, empty: str, pour: str) -> str:
        source, target = source_and_target(action)
        words = fill if source == OUTSIDE else empty if target == OUTSIDE else pour
        return words.format(source=jug_name(source), target=jug_name(target))

    def state_places(self, states: Sequence[Amounts]) -> list[tuple[float, float]] | None:
        """Two jugs' states lie round a rectangle, and pouring runs along its diagonals."""
        fits = len(self.sizes) == 2 and len(states) <= _MOST_ON_A_RECTANGLE
        return [(first, second) for first, second in states] if fits else None

    def with_texts(self, start: str | None, goal: str | None) -> Self:
        amounts, sizes = (
            (self.start, self.sizes) if start is None else jugs_text.read_start(start, self.sizes)
        )
        goals = jugs_text.read_goals(self.goal_text if goal is None else goal, sizes, pads=goal is None)
        return replace(self, start=amounts, sizes=sizes, goals=goals)

    def parameters(self) -> list[Parameter]:
        limits = _("From 2 to {jugs} jugs, each of up to {size:,} litres.")
        return [
            Parameter(
                "sizes",
                _("Sizes"),
                ", ".join(map(str, self.sizes)),
                limits.format(jugs=jugs_text.MAX_JUGS, size=jugs_text.MAX_SIZE),
            ),
            Parameter("start", _("Start"), ", ".join(map(str, self.start)), _("Jugs left out are empty.")),
            Parameter(
                "goal",
                _("Goal"),
                self.goal_text.replace("(", "").replace(")", ""),
                _("An amount or “any” for each jug. One number alone may be in whichever jug."),
            ),
        ]

    def with_parameters(self, texts: Mapping[str, str]) -> Self:
        with in_field(_("Sizes")):
            sizes = jugs_text.read_sizes(texts["sizes"])
        with in_field(_("Start")):
            start = jugs_text.read_amounts(texts["start"], sizes, pads=True)
        with in_field(_("Goal")):
            goals = jugs_text.read_goals(texts["goal"], sizes, pads=True)
        return replace(self, start=start, sizes=sizes, goals=goals)


def _poured(state: Amounts, source: int, target: int, flow: int) -> Amounts:
    amounts = list(state)
    if source != OUTSIDE:
        amounts[source] -= flow
    if target != OUTSIDE:
        amounts[target] += flow
    return tuple(amounts)
