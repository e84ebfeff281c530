"""The seam between problems and searches.

A state is a row of 64-bit words. Each kind of problem keeps its tables in a NamedTuple of its own,
its *rules*, and registers the functions below for that class.
"""

from functools import singledispatch
from typing import Any, NamedTuple

import numpy as np

from engine.native.kernels import Array, inlined, kernel, record_type

Rules = Any
FAILED = -1
MOVE = record_type(action=np.int64, cost=np.int64, h=np.int64)


class Successors(NamedTuple):
    """Room for the successors of one state."""

    states: Array
    moves: Array


@inlined
@singledispatch
def successors(rules: Rules, state: Array, h: int, backward: int, out: Successors) -> int:
    """Write the successors of a state whose estimate is `h`, in order. Gives their number, or FAILED.

    `backward` asks for its predecessors, which are the same where every move can be taken back.
    """
    raise NotImplementedError


@inlined
@singledispatch
def is_goal(rules: Rules, state: Array) -> bool:
    raise NotImplementedError


@inlined
@singledispatch
def estimate(rules: Rules, state: Array) -> int:
    """The heuristic, worked out from nothing."""
    raise NotImplementedError


@inlined
@singledispatch
def name_rank(rules: Rules, state: Array) -> int:
    """A number that sorts states as their texts sort, for the kinds that can break ties by name."""
    return 0


@inlined
@singledispatch
def common_case(rules: Rules, case: int) -> tuple[bool, Rules]:
    """One of a kind's `special_case`s, numbered from 0, for which the loops are compiled again."""
    return False, rules


@kernel
def expand(rules: Rules, state: Array, h: int, backward: int, out: Successors) -> int:
    """`successors`, for callers outside a kernel."""
    return successors(rules, state, h, backward, out)


@inlined
def describe_move(out: Successors, index: int, action: int, cost: int, h: int) -> None:
    move = out.moves[index]
    move.action = action
    move.cost = cost
    move.h = h


@inlined
def same_state(one: Array, other: Array) -> bool:
    same, word = one[0] == other[0], 1
    while word < len(one) and same:
        same, word = one[word] == other[word], word + 1
    return bool(same)


@inlined
def copy_state(source: Array, target: Array) -> None:
    target[0] = source[0]
    word = 1
    while word < len(source):
        target[word] = source[word]
        word += 1
