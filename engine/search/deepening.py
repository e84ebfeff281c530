"""The depth-first loop: IDA* that keeps only its present path, so no size of search can fill the memory.

It takes the same steps as the recorded IDA*, and counts them in the same way.
"""

import time
from typing import NamedTuple

import numpy as np

from engine.native.kernels import Array, inlined, kernel, record_type
from engine.problems.rules import (
    FAILED,
    Rules,
    Successors,
    copy_state,
    estimate,
    is_goal,
    same_state,
    successors,
)
from engine.search.log import enlarged
from engine.search.loop import AT_LIMIT, BROKEN, EMPTY, FOUND, GOING, NO_ROOM
from engine.search.plan import Plan
from engine.search.policy import DROP_ANCESTORS, DROP_NONE, UNBOUNDED
from engine.search.promises import is_optimal
from engine.search.report import Ending, Report, Route

_ENTRY = record_type(depth=np.int64, g=np.int64, h=np.int64, action=np.int64)
_TALLY = record_type(
    open=np.int64,
    depth=np.int64,
    bound=np.int64,
    next_bound=np.int64,
    steps=np.int64,
    expanded=np.int64,
    generated=np.int64,
    peak_open=np.int64,
)
_FIRST_BATCH, _LARGEST_BATCH = 8, 200_000
_BATCH_SECONDS = 0.004


class _Stack(NamedTuple):
    """OPEN, or the path to the node last taken."""

    states: Array
    entries: Array


class _Settings(NamedTuple):
    g_weight: int
    h_weight: int
    duplicates: int
    limit: int


@kernel
def _descend(
    rules: Rules,
    settings: _Settings,
    waiting: _Stack,
    path: _Stack,
    out: Successors,
    tallies: Array,
    steps: int,
) -> int:
    tally = tallies[0]
    for _turn in range(steps):
        top = tally.open - 1
        if top < 0:
            return EMPTY
        depth, g = waiting.entries[top].depth, waiting.entries[top].g
        if depth == len(path.entries) or top + len(out.moves) > len(waiting.entries):
            return NO_ROOM
        state = path.states[depth]
        copy_state(waiting.states[top], state)
        path.entries[depth].g, path.entries[depth].action = g, waiting.entries[top].action
        if is_goal(rules, state):
            tally.depth = depth
            tally.steps += 1
            return FOUND
        count = successors(rules, state, waiting.entries[top].h, 0, out)
        if count == FAILED:
            return BROKEN
        generated, next_bound = tally.generated, tally.next_bound
        for index in range(count - 1, -1, -1):
            if _repeats(settings, path, depth, out.states[index]):
                continue
            move = out.moves[index]
            generated += 1
            f = settings.g_weight * (g + move.cost) + settings.h_weight * move.h
            # Written either way and kept only if within the bound: the processor cannot guess that branch.
            entry = waiting.entries[top]
            entry.depth, entry.g, entry.h, entry.action = depth + 1, g + move.cost, move.h, move.action
            copy_state(out.states[index], waiting.states[top])
            top += f <= tally.bound
            next_bound = min(next_bound, f if f > tally.bound else UNBOUNDED)
        if generated > settings.limit:
            return AT_LIMIT
        tally.open, tally.generated, tally.next_bound = top, generated, next_bound
        tally.steps += 1
        tally.expanded += 1
        tally.peak_open = max(tally.peak_open, top)
    return GOING


@inlined
def _repeats(settings: _Settings, path: _Stack, depth: int, state: Array) -> bool:
    if settings.duplicates == DROP_NONE:
        return False
    if depth and same_state(path.states[depth - 1], state):
        return True
    ancestor = depth if settings.duplicates == DROP_ANCESTORS else -1
    while ancestor >= 0 and not same_state(path.states[ancestor], state):
        ancestor -= 1
    return ancestor >= 0


def can_deepen(plan: Plan) -> bool:
    return (
        plan.spec.name == "idastar"
        and plan.setting("duplicates") != "graph"
        and plan.setting("test") == "selected"
    )


class Deepening:
    def __init__(self, plan: Plan, limit: int | None = None) -> None:
        problem, policy = plan.problem, plan.policy
        self.plan = plan
        self.ending = Ending.IMPOSSIBLE if problem.obstacle() else None
        self.seconds = 0.0
        self._rules = problem.rules(plan.heuristic.name, plan.values.get("order", ""))
        self._settings = _Settings(
            policy.g_weight, policy.h_weight, policy.duplicates, UNBOUNDED if limit is None else limit
        )
        self._start, self._out = problem.pack(problem.start), problem.room_for_successors()
        self._h0 = int(estimate(self._rules, self._start))
        self._waiting, self._path = (
            _Stack(np.empty((256, len(self._start)), np.int64), np.empty(256, _ENTRY)) for _stack in range(2)
        )
        self._tallies = np.zeros(1, _TALLY)
        self._tally = self._tallies[0]
        self._tally.peak_open = 1
        self._batch = _FIRST_BATCH
        self._bounds: list[float] = []
        self._begin_iteration(policy.h_weight * self._h0)

    @property
    def rows(self) -> int:
        return int(self._tally.generated)

    def _begin_iteration(self, bound: int) -> None:
        self._waiting.states[0], self._waiting.entries[0] = self._start, (0, 0, self._h0, 0)
        self._tally.open, self._tally.bound, self._tally.next_bound = 1, bound, UNBOUNDED
        self._bounds.append(self.plan.problem.unscaled(bound) / self._settings.g_weight)

    def run_batch(self) -> None:
        began = time.perf_counter()
        status = _descend(
            self._rules, self._settings, self._waiting, self._path, self._out, self._tallies, self._batch
        )
        if status == GOING and time.perf_counter() - began < _BATCH_SECONDS:
            self._batch = min(4 * self._batch, _LARGEST_BATCH)
        if status == BROKEN:
            raise self.plan.problem.failure()
        if status == NO_ROOM:
            size = len(self._path.entries)
            self._waiting, self._path = (
                _Stack(*(enlarged(column, size, 4 * size) for column in stack))
                for stack in (self._waiting, self._path)
            )
        elif status == EMPTY and self._tally.next_bound != UNBOUNDED:
            self._begin_iteration(int(self._tally.next_bound))
        else:
            self.ending = {FOUND: Ending.SOLVED, EMPTY: Ending.EXHAUSTED, AT_LIMIT: Ending.NODE_LIMIT}.get(
                status
            )
        self.seconds += time.perf_counter() - began

    def report(self) -> Report:
        assert self.ending
        problem, tally = self.plan.problem, self._tally
        actions = self._path.entries["action"][1 : tally.depth + 1].tolist()
        route = None
        if self.ending is Ending.SOLVED:
            cost = problem.unscaled(self._path.entries["g"][tally.depth])
            route = Route(cost, actions, problem.replayed(actions))
        counters = (int(count) for count in (tally.steps, tally.expanded, tally.generated, tally.peak_open))
        steps, expanded, generated, peak_open = counters
        optimal, h0 = is_optimal(self.plan), problem.unscaled(self._h0)
        return Report(
            self.ending,
            route,
            optimal,
            self.seconds,
            h0,
            steps,
            expanded,
            generated,
            peak_open,
            self._bounds,
            self._bounds[-1],
        )
