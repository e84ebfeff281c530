"""The depth-first loop. It keeps only OPEN and the present path, so no search can fill the memory.

It takes the same steps as the recorded loop does for `ids` and `idastar`, and counts them in the same way.
"""

from typing import NamedTuple

import numpy as np

from engine.native.kernels import Array, inlined, kernel, record_type, special_case
from engine.problems.rules import (
    FAILED,
    Rules,
    Successors,
    common_case,
    copy_state,
    is_goal,
    same_state,
    successors,
)
from engine.search.loop import AT_LIMIT, BROKEN, EMPTY, FOUND, GOING, NO_ROOM
from engine.search.policy import (
    DROP_ANCESTORS,
    DROP_PARENT,
    RAISE_DEPTH,
    RAISE_VALUE,
    TEST_GENERATED,
    TEST_SELECTED,
    UNBOUNDED,
    Policy,
    asked_h,
)
from engine.search.trail import Trail, passes_through, step_onto

ENTRY = record_type(depth=int, g=int, h=int, action=int)
TALLY = record_type(
    open=int,
    floor=int,  # The entries below it are left to other branches.
    depth=int,  # Of the node last taken, or of the goal.
    bound=int,
    next_bound=int,
    steps=int,
    expanded=int,
    generated=int,
    peak_open=int,
)
_FEW = 4
_DEEPEST = 2**31 - 1  # As a mask, it shows the compiler that a depth is not negative.


class Stack(NamedTuple):
    states: Array
    entries: Array


class Descent(NamedTuple):
    waiting: Stack  # OPEN, with the next node on top.
    path: Stack
    tally: Array  # One record.


class Scratch(NamedTuple):
    """What a thread needs for itself."""

    out: Successors
    trail: Trail


_plain = special_case(
    raises=RAISE_VALUE, test=TEST_SELECTED, duplicates=DROP_PARENT, g_weight=1, h_weight=1, ask_h=0
)
_one_word = special_case(waiting={"states": (None, 1)}, path={"states": (None, 1)})
_few_successors = special_case(out={"states": (_FEW, 1), "moves": (_FEW,)})


@kernel
def descend(rules: Rules, policy: Policy, descent: Descent, scratch: Scratch, steps: int, limit: int) -> int:
    """Take at most so many steps. Plain IDA* in a kind's two common cases gets machine code of its own."""
    (is_plain, plain), (is_narrow, narrow) = _plain(policy), _one_word(descent)
    has_few, few = _few_successors(scratch)
    (is_first, first), (is_second, second) = common_case(rules, 0), common_case(rules, 1)
    if is_plain and is_narrow and has_few and is_first:
        return _take_steps(first, plain, narrow, few, steps, limit)
    if is_plain and is_narrow and has_few and is_second:
        return _take_steps(second, plain, narrow, few, steps, limit)
    return _take_steps(rules, policy, descent, scratch, steps, limit)


@inlined
def _take_steps(
    rules: Rules, policy: Policy, descent: Descent, scratch: Scratch, steps: int, limit: int
) -> int:
    waiting, path, out, tally = descent.waiting, descent.path, scratch.out, descent.tally[0]
    top, floor, depth, bound, next_bound = tally.open, tally.floor, tally.depth, tally.bound, tally.next_bound
    generated, peak_open, taken, idle, status = tally.generated, tally.peak_open, 0, 0, GOING
    most_f = bound if policy.raises == RAISE_VALUE else UNBOUNDED - 1
    for level in range(waiting.entries[top - 1].depth if policy.duplicates == DROP_ANCESTORS else 0):
        step_onto(scratch.trail, path.states[level], level, level)
    while taken < steps and top > floor:
        depth = waiting.entries[np.uint64(top - 1)].depth & _DEEPEST
        if depth + 1 >= len(path.entries) or top + len(out.moves) > len(waiting.entries):
            status = NO_ROOM
            break
        _copy(waiting, top - 1, path, depth)
        state, g = path.states[depth], path.entries[depth].g
        if policy.test == TEST_SELECTED and is_goal(rules, state):
            top, taken, idle, status = top - 1, taken + 1, idle + 1, FOUND
            break
        if policy.raises == RAISE_DEPTH and depth >= bound:
            top, taken, idle, next_bound = top - 1, taken + 1, idle + 1, bound + 1
            continue
        count = successors(rules, state, path.entries[depth].h, 0, out)
        if count == FAILED:
            return BROKEN
        if policy.duplicates == DROP_ANCESTORS:
            step_onto(scratch.trail, state, depth, depth)
        end, made, beyond = top - 1, generated, next_bound
        # The processor cannot guess which successors are kept, nor their number. So a few are all
        # written, whether they exist or not, and arithmetic decides which of them stay.
        for index in range((_FEW if len(out.moves) == _FEW else count) - 1, -1, -1):
            move, child, entry = out.moves[index], out.states[index], waiting.entries[np.uint64(end)]
            is_void = (index >= count) | _repeats(policy, path, scratch.trail, depth, child)
            if policy.ask_h and not is_void:
                move.h = asked_h(policy, child)
                if move.h == FAILED:
                    return BROKEN
            f = (policy.g_weight * (g + move.cost) + policy.h_weight * move.h) | is_void * UNBOUNDED
            entry.depth, entry.g, entry.h, entry.action = depth + 1, g + move.cost, move.h, move.action
            copy_state(child, waiting.states[np.uint64(end)])
            made += 1 - is_void
            end += f <= most_f
            beyond = min(beyond, f | (f <= most_f) * UNBOUNDED)
        if made > limit:
            _copy(path, depth, waiting, top - 1)
            status = AT_LIMIT
            break
        goal = _first_goal(rules, waiting, top - 1, end) if policy.test == TEST_GENERATED else -1
        top, generated, next_bound, taken = end, made, beyond, taken + 1
        peak_open = max(peak_open, top)
        if goal >= 0:
            depth, status = depth + 1, FOUND
            _copy(waiting, goal, path, depth)
            break
    tally.open, tally.depth, tally.next_bound = top, depth, next_bound
    tally.generated, tally.peak_open = generated, peak_open
    tally.steps += taken
    tally.expanded += taken - idle
    return EMPTY if status == GOING and top == floor else status


@inlined
def _copy(source: Stack, place: int, target: Stack, other: int) -> None:
    here, there = np.uint64(place), np.uint64(other)  # Unsigned, an index is not checked for its sign.
    copy_state(source.states[here], target.states[there])
    old, new = source.entries[here], target.entries[there]
    new.depth, new.g, new.h, new.action = old.depth, old.g, old.h, old.action


@inlined
def _repeats(policy: Policy, path: Stack, trail: Trail, depth: int, state: Array) -> bool:
    if policy.duplicates == DROP_PARENT:
        return (depth > 0) & same_state(path.states[max(depth - 1, 0)], state)
    return policy.duplicates == DROP_ANCESTORS and passes_through(trail, path.states, state)


@inlined
def _first_goal(rules: Rules, waiting: Stack, start: int, end: int) -> int:
    for place in range(end - 1, start - 1, -1):
        if is_goal(rules, waiting.states[place]):
            return place
    return -1
