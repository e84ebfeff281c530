"""Steps between cells, and the heuristics. A state is a cell's number, counted row by row."""

import math
from typing import NamedTuple

import numpy as np

from engine.native.instructions import trailing_zeros
from engine.native.kernels import Array, inlined, record_type, widened
from engine.problems.rules import Successors, describe_move, estimate, is_goal, name_rank, successors

# Their ratio lies 2e-12 above √2. So paths sort as their true lengths do, and no h that is rounded down
# can fall by more than a step costs.
STRAIGHT, DIAGONAL = 470_832, 665_857
NO_METRIC, EUCLIDEAN, OCTILE, MANHATTAN = range(4)
LANDMARKS = 8
WAY = record_type(action=np.int64, dx=np.int64, dy=np.int64, length=np.int64)


class GridRules(NamedTuple):
    width: int
    goal_x: int
    goal_y: int
    metric: int
    ways: Array  # The directions, in the order in which they are tried.
    exits: Array  # For each cell, a bit for each of the ways that is open.
    costs: Array  # For each cell, what a step of length 1 into it costs.
    landmarks: Array  # [cell, landmark]: the distance between them. Empty unless they add to h.


@inlined
def _distance(rules: GridRules, x: int, y: int) -> int:
    h = _in_the_open(rules, x, y)
    if len(rules.landmarks):
        cell, goal = y * rules.width + x, rules.goal_y * rules.width + rules.goal_x
        for landmark in range(LANDMARKS):
            h = max(h, abs(rules.landmarks[cell, landmark] - rules.landmarks[goal, landmark]))
    return int(h)


@inlined
def _in_the_open(rules: GridRules, x: int, y: int) -> int:
    across, down = abs(x - rules.goal_x), abs(y - rules.goal_y)
    if rules.metric == OCTILE:
        return STRAIGHT * max(across, down) + (DIAGONAL - STRAIGHT) * min(across, down)
    if rules.metric == EUCLIDEAN:
        return int(STRAIGHT * math.sqrt(across * across + down * down))
    return STRAIGHT * (across + down) if rules.metric == MANHATTAN else 0


@successors.register(GridRules)
def step_around(rules: GridRules, state: Array, h: int, backward: int, out: Successors) -> int:
    """Every step can be taken back, though at the cost of the other cell."""
    cell = state[0]
    y, x = divmod(cell, rules.width)
    exits, count = widened(rules.exits[cell]), 0
    while exits:
        way = rules.ways[trailing_zeros(exits)]
        there = out.states[count, 0] = cell + way.dy * rules.width + way.dx
        cost = way.length * widened(rules.costs[cell if backward else there])
        describe_move(out, count, way.action, cost, _distance(rules, x + way.dx, y + way.dy))
        exits &= exits - 1
        count += 1
    return count


@is_goal.register(GridRules)
def is_goal_cell(rules: GridRules, state: Array) -> bool:
    return bool(state[0] == rules.goal_y * rules.width + rules.goal_x)


@estimate.register(GridRules)
def estimate_cell(rules: GridRules, state: Array) -> int:
    y, x = divmod(state[0], rules.width)
    return _distance(rules, x, y)


@name_rank.register(GridRules)
def place_by_column(rules: GridRules, state: Array) -> int:
    y, x = divmod(state[0], rules.width)
    return int(x << 32 | y)
