"""A recorded solution, replayed by the problem's rules before anyone sees it."""

from typing import NamedTuple

import numpy as np

from engine.native.kernels import Array, kernel
from engine.problems.family import by_family
from engine.problems.rules import Rules, Successors, is_goal, same_state, successors
from engine.recording.recording import Recording
from engine.recording.tables import open_rows
from engine.search.log import ITERATION, NONE, Log
from engine.search.promises import is_optimal
from engine.search.report import Report, Route


class Solution(NamedTuple):
    cost: float
    rows: Array
    actions: list[int]


@by_family
def solution(recording: Recording) -> Solution | None:
    if recording.goal == NONE:
        return None
    paths = recording.best_paths(recording.steps)
    rows = np.concatenate([paths[0], *(back[-2::-1] for back in paths[1:])])
    g = recording.log.nodes["g"]
    costs = np.concatenate([np.diff(g[paths[0]]), *(np.diff(g[back])[::-1] for back in paths[1:])]).astype(
        np.int64
    )
    actions = np.empty(len(rows) - 1, np.int64)
    if not _replay(
        recording.rules, recording.log, rows, costs, recording.problem.room_for_successors(), actions
    ):
        raise RuntimeError("The recorded solution breaks the problem's rules.")
    return Solution(recording.cost(costs.sum()), rows, actions.tolist())


@kernel
def _replay(rules: Rules, log: Log, rows: Array, costs: Array, out: Successors, actions: Array) -> bool:
    """The log keeps no actions: each is found by expanding the parent again."""
    for move in range(len(actions)):
        here, there = rows[move], rows[move + 1]
        for index in range(successors(rules, log.states[here], log.nodes[here].h, 0, out)):
            if out.moves[index].cost == costs[move] and same_state(out.states[index], log.states[there]):
                actions[move] = out.moves[index].action
                break
        else:
            return False
    return is_goal(rules, log.states[rows[-1]])


def branching_factor(generated: int, depth: int) -> float | None:
    """The b for which a uniform tree of this depth has as many nodes: b + b² + ... + b^depth."""
    if depth == 0:
        return None
    low, high = 1.0, max(1.0, generated ** (1 / depth))
    while high - low > 1e-9:
        middle = (low + high) / 2
        size = middle * (middle**depth - 1) / (middle - 1)
        low, high = (middle, high) if size < generated else (low, middle)
    return high


@by_family
def report(recording: Recording) -> Report:
    assert recording.ending
    if recording.failure:
        raise recording.failure
    plan, found, counters = recording.plan, solution(recording), recording.counters(recording.steps)
    iterations = recording.milestones[recording.milestones["kind"] == ITERATION] if plan.recipe.raises else ()
    next_up = [] if found or plan.spec.name != "best" else open_rows(recording, recording.steps, 1).tolist()
    return Report(
        ending=recording.ending,
        route=Route(found.cost, found.actions, plan.problem.unpack_all(recording.log.states[found.rows]))
        if found
        else None,
        optimal=is_optimal(plan),
        seconds=recording.seconds,
        h0=recording.h(0),
        steps=counters.steps,
        expanded=counters.expanded,
        generated=counters.generated,
        peak_open=recording.peak_open,
        bounds=[recording.bound(iteration) for iteration in iterations],
        least_cost=recording.f(next_up[0]) if next_up else 0,
    )
