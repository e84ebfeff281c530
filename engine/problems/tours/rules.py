"""A state lists the cities so far, each as its number plus 1. An action is the city to go to."""

from typing import NamedTuple

from engine.native.instructions import stack_words
from engine.native.kernels import Array, inlined
from engine.problems.packing import Packing, flip_field, read_field
from engine.problems.rules import Successors, copy_state, describe_move, estimate, is_goal, successors
from engine.problems.tours.trees import Tree, one_tree, weigh_penalties

_LINKS_AN_ESTIMATE = 60_000  # Many cities get fewer rounds, so that a step stays short.
_HOPED_GAIN, _DECAY, _MOMENTUM = 0.05, 0.88, 0.6


class TourRules(NamedTuple):
    packing: Packing
    costs: Array  # Multiplied by `fineness`, to leave room for fractions in the penalties.
    fineness: int
    order: Array  # For each city, all cities in the order in which to try them.
    rounds: int  # The most 1-trees for an estimate.
    penalties: Array  # Those of the first.


@inlined
def _trace(rules: TourRules, state: Array, visited: Array) -> int:
    """Mark the cities so far, and give the length of the list."""
    for city in range(len(rules.costs)):
        visited[city] = 0
    length = 0
    while length < rules.packing.fields and read_field(rules.packing, state, length):
        visited[read_field(rules.packing, state, length) - 1] = 1
        length += 1
    return length


@successors.register(TourRules)
def travel_on(rules: TourRules, state: Array, h: int, backward: int, out: Successors) -> int:
    visited = stack_words()
    length = _trace(rules, state, visited)
    home, here = read_field(rules.packing, state, 0) - 1, read_field(rules.packing, state, length - 1) - 1
    count = 0
    for city in rules.order[here]:
        if not visited[city] or (city == home and length == len(rules.costs)):
            copy_state(state, out.states[count])
            flip_field(rules.packing, out.states[count], length, city + 1)
            cost = rules.costs[here, city] // rules.fineness
            describe_move(out, count, city, cost, _bound(rules, visited, city, home) if rules.rounds else 0)
            count += 1
    return count


@is_goal.register(TourRules)
def is_home_again(rules: TourRules, state: Array) -> bool:
    return read_field(rules.packing, state, rules.packing.fields - 1) != 0


@estimate.register(TourRules)
def estimate_rest(rules: TourRules, state: Array) -> int:
    visited = stack_words()
    length = _trace(rules, state, visited)
    home, here = read_field(rules.packing, state, 0) - 1, read_field(rules.packing, state, length - 1) - 1
    return _bound(rules, visited, here, home) if rules.rounds else 0


@inlined
def _bound(rules: TourRules, visited: Array, here: int, home: int) -> int:
    """It works on the stack, because several threads may share the rules."""
    penalties = stack_words()
    tree = Tree(
        stack_words(),
        stack_words(),
        stack_words(),
        stack_words(),
        stack_words(),
        penalties,
        stack_words(),
        penalties,
    )
    count = 0
    for city in range(len(rules.costs)):
        if not visited[city] and city != here:
            tree.members[count], penalties[city], tree.drift[city] = city, rules.penalties[city], 0
            count += 1
    if not count:
        return int(rules.costs[here, home] // rules.fineness)
    best, hope = 0, _HOPED_GAIN
    for _round in range(min(rules.rounds, 1 + _LINKS_AN_ESTIMATE // (count * count))):
        bound = one_tree(rules.costs, here, home, tree, count)
        best = max(best, bound)
        if rules.rounds == 1 or not weigh_penalties(tree, count, hope * best, _MOMENTUM):
            break
        hope *= _DECAY
    return -(-best // rules.fineness)  # Up, as every way costs a whole number.
