"""Moves along a graph's edges. A state is a node's place in name order; an action is the node moved to."""

from typing import NamedTuple

from engine.native.kernels import Array, inlined
from engine.problems.rules import Successors, describe_move, estimate, is_goal, name_rank, successors


class Arcs(NamedTuple):
    """The arcs that leave node n are those from `firsts[n]` up to `firsts[n + 1]`."""

    firsts: Array
    ends: Array
    costs: Array


class GraphRules(NamedTuple):
    forward: Arcs
    backward: Arcs
    h: Array
    goals: Array  # Whether each node is one.


@successors.register(GraphRules)
def follow_edges(rules: GraphRules, state: Array, h: int, backward: int, out: Successors) -> int:
    return _write_arcs(rules.backward if backward else rules.forward, rules.h, state[0], out)


@inlined
def _write_arcs(arcs: Arcs, h: Array, node: int, out: Successors) -> int:
    first = arcs.firsts[node]
    count = arcs.firsts[node + 1] - first
    for index in range(count):
        end = out.states[index, 0] = arcs.ends[first + index]
        describe_move(out, index, end, arcs.costs[first + index], h[end])
    return int(count)


@is_goal.register(GraphRules)
def is_goal_node(rules: GraphRules, state: Array) -> bool:
    return bool(rules.goals[state[0]])


@estimate.register(GraphRules)
def estimate_node(rules: GraphRules, state: Array) -> int:
    return int(rules.h[state[0]])


@name_rank.register(GraphRules)
def place_of_name(rules: GraphRules, state: Array) -> int:
    return int(state[0])
