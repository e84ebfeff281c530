"""Holds a heuristic's values against true costs, moves and another heuristic."""

import math
from typing import NamedTuple

import numpy as np

from engine.lab.check.estimates import fineness_of
from engine.lab.check.flood import Array
from engine.lab.check.region import Region, Scope
from engine.problems.own.guest import is_guest
from engine.problems.problem import Problem, State

_CELLS = 96  # A plot has at most so many columns and rows of dots.


class Witness(NamedTuple):
    state: State  # For a problem in Python, whose states stay in its process: the `Flood.way_to` it.
    text: str
    h: float
    cost: float  # Of the cheapest known way to a goal.
    is_exact: bool


class Drop(NamedTuple):
    """A move along which h falls by more than the move costs."""

    before: Witness
    after: Witness
    cost: float


class Cloud(NamedTuple):
    """States of about the same cost and h make one dot, which lies where one of them does."""

    costs: Array
    h: Array
    counts: Array
    is_over: Array
    is_exact: Array


class Rivalry(NamedTuple):
    label: str
    higher: int  # In how many states the checked heuristic is.
    lower: int
    exception: Witness | None  # The nearest to the goal where it is lower.
    rival_h: float  # There.
    rival_overestimates: bool
    cloud: Cloud


class Findings(NamedTuple):
    label: str
    scope: Scope
    is_whole: bool
    states: int
    moves: int
    dead_ends: int
    overestimates: int
    counterexample: Witness | None
    drops: int
    drop: Drop | None
    raised_goal: Witness | None  # A goal whose h is not 0.
    share: float | None  # The mean of h over the true cost, where that is known and above 0.
    cloud: Cloud
    rivalry: Rivalry | None

    @property
    def admissible(self) -> bool | None:
        return self._verdict(self.counterexample)

    @property
    def consistent(self) -> bool | None:
        return self._verdict(self.drop or self.counterexample)

    @property
    def dominates(self) -> bool | None:
        return self._verdict(self.rivalry.exception) if self.rivalry else None

    def _verdict(self, failure: object) -> bool | None:
        return False if failure else self.is_whole or None


class Judge:
    def __init__(self, problem: Problem, region: Region) -> None:
        self._problem, self._region = problem, region
        self._fineness = fineness_of(problem)
        self._unit = problem.scale * self._fineness
        self._most_h = region.generous_costs * self._fineness

    def findings(self, label: str, h: Array, rivalry: Rivalry | None) -> Findings:
        region = self._region
        over = np.flatnonzero(h > self._most_h)
        allowed = (region.move_costs + region.slack) * float(self._fineness) + h[region.targets]
        drops = np.flatnonzero(h[region.sources] > allowed)
        known = region.is_exact & (region.costs > 0) & np.isfinite(region.costs + h)
        return Findings(
            label,
            region.scope,
            region.is_whole,
            len(h),
            len(region.sources),
            int((region.is_exact & np.isinf(region.costs)).sum()),
            len(over),
            self._witness(self._nearest(over, h), h) if len(over) else None,
            len(drops),
            self._drop(drops, h) if len(drops) else None,
            next((self._witness(goal, h) for goal in region.goals[h[region.goals] > 0]), None),
            float((h[known] / region.costs[known]).mean() / self._fineness) if known.any() else None,
            self._cloud(h),
            rivalry,
        )

    def rivalry(self, label: str, h: Array, rival: Array) -> Rivalry:
        # The same distance, rounded down to whole units in one and to parts of them in the other, is equal.
        is_rounded = self._problem.kind == "grid"
        slack = self._fineness - 1 if is_rounded else 0
        lower = np.flatnonzero(h + slack < rival)
        worst = self._nearest(lower, rival) if len(lower) else None
        return Rivalry(
            label,
            int((h > rival + slack).sum()),
            len(lower),
            None if worst is None else self._witness(worst, h),
            0 if worst is None else float(rival[worst] / self._unit),
            bool((rival > self._most_h).any()),
            self._cloud(rival),
        )

    def _nearest(self, states: Array, h: Array) -> int:
        """To the goal, and of those the one with the highest h. A state whose cost is sure comes first."""
        region = self._region
        return int(states[np.lexsort((-h[states], region.costs[states], ~region.is_exact[states]))[0]])

    def _drop(self, moves: Array, h: Array) -> Drop:
        region = self._region
        source = self._nearest(region.sources[moves], h)
        moves = moves[region.sources[moves] == source]
        move = moves[(region.move_costs[moves] * float(self._fineness) + h[region.targets[moves]]).argmin()]
        cost = self._problem.unscaled(region.move_costs[move])
        return Drop(self._witness(source, h), self._witness(region.targets[move], h), cost)

    def _witness(self, number: int, h: Array) -> Witness:
        problem, region = self._problem, self._region
        state = problem.unpack(region.words[number])
        return Witness(
            region.flood.way_to(number) if is_guest() and region.flood else state,
            problem.text(state),
            float(h[number] / self._unit),
            float(region.costs[number] / problem.scale),
            bool(region.is_exact[number]),
        )

    def _cloud(self, h: Array) -> Cloud:
        region = self._region
        shown = (region.costs < math.inf) & (h < math.inf)
        costs, values = region.costs[shown] / self._problem.scale, h[shown] / self._unit
        is_over, is_exact = (h > self._most_h)[shown], region.is_exact[shown]
        column, row = ((one / (one.max(initial=0) or 1) * _CELLS).astype(np.int64) for one in (costs, values))
        cells = ((column * (_CELLS + 1) + row) * 2 + is_over) * 2 + is_exact
        _cells, firsts, counts = np.unique(cells, return_index=True, return_counts=True)
        return Cloud(costs[firsts], values[firsts], counts, is_over[firsts], is_exact[firsts])
