"""A recorded solution, replayed by the problem's rules before anyone sees it."""

from typing import NamedTuple

import numpy as np

from engine.native.kernels import Array, kernel
from engine.problems.rules import Rules, Successors, is_goal, same_state, successors
from engine.recording.recording import Recording
from engine.search.log import NONE, Log


class Solution(NamedTuple):
    cost: float
    rows: Array
    actions: list[int]


def solution(recording: Recording) -> Solution | None:
    if recording.goal == NONE:
        return None
    rows = recording.path(recording.goal)
    actions = np.empty(len(rows) - 1, np.int64)
    if not _replay(recording.rules, recording.log, rows, recording.problem.room_for_successors(), actions):
        raise RuntimeError("The recorded solution breaks the problem's rules.")
    return Solution(recording.cost(recording.node(recording.goal).g), rows, actions.tolist())


@kernel
def _replay(rules: Rules, log: Log, rows: Array, out: Successors, actions: Array) -> bool:
    """The log keeps no actions: each is found by expanding the parent again."""
    for move in range(len(actions)):
        here, there = rows[move], rows[move + 1]
        cost = log.nodes[there].g - log.nodes[here].g
        for index in range(successors(rules, log.states[here], log.nodes[here].h, out)):
            if out.moves[index].cost == cost and same_state(out.states[index], log.states[there]):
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
