"""The OPEN/CLOSED loop that every named search runs."""

from typing import NamedTuple

from engine.native.instructions import prefetch
from engine.native.kernels import Array, inlined, kernel
from engine.problems.rules import FAILED, Rules, Successors, copy_state, is_goal, same_state, successors
from engine.search.frontier import Frontier, first, pop, push
from engine.search.log import NEVER, NONE, Log
from engine.search.policy import (
    DROP_ANCESTORS,
    DROP_KNOWN,
    DROP_NONE,
    KEEP_CHEAPER,
    KEEP_SHALLOWER,
    TEST_GENERATED,
    TEST_SELECTED,
    Policy,
    rank,
)
from engine.search.seen import anticipate, find_slot, remember, row_in

PAUSED, FOUND, EMPTY, NO_ROOM, BROKEN = range(5)
_DROPPED = -2


class Workspace(NamedTuple):
    policy: Policy
    log: Log
    frontier: Frontier
    seen: Array
    out: Successors


@kernel
def advance(rules: Rules, space: Workspace, last_step: int, room: int) -> int:
    """Take steps up to `last_step`. A step that would need more than `room` rows is not begun."""
    policy, log, out = space.policy, space.log, space.out
    tally = log.tally[0]
    while tally.steps < last_step:
        row = _next_open(space)
        if row == NONE:
            return EMPTY
        node, state = log.nodes[row], log.states[row]
        count = 0
        if policy.test == TEST_SELECTED and is_goal(rules, state):
            tally.goal = row
        elif node.depth >= policy.depth_bound:
            tally.cut += 1
        else:
            count = successors(rules, state, node.h, out)
            if count == FAILED:
                return BROKEN
            if tally.rows + count > room and tally.rows + _count_kept(space, row, count) > room:
                return NO_ROOM
            tally.expanded += 1
        for index in range(count):
            anticipate(space.seen, out.states[index])
        _close(space, row)
        for index in range(count):
            kept = _offer(space, row, index)
            if (
                kept
                and policy.test == TEST_GENERATED
                and tally.goal == NONE
                and is_goal(rules, out.states[index])
            ):
                tally.goal = tally.rows - 1
        record_step(log, row)
        if tally.goal != NONE:
            return FOUND
    return PAUSED if tally.open else EMPTY


@inlined
def _next_open(space: Workspace) -> int:
    """The frontier still holds entries that were replaced; they are skipped here."""
    while True:
        row = first(space.frontier)
        if row == NONE or space.log.nodes[row].left == NEVER:
            return row
        pop(space.frontier)


@inlined
def _close(space: Workspace, row: int) -> None:
    log = space.log
    tally = log.tally[0]
    pop(space.frontier)
    tally.steps += 1
    tally.open -= 1
    log.nodes[row].left = tally.steps
    upcoming = first(space.frontier)
    prefetch(log.nodes, upcoming)
    prefetch(log.states, upcoming)
    prefetch(space.frontier.behind, upcoming)


@inlined
def _judge(space: Workspace, parent: int, index: int) -> tuple[int, int]:
    """The row that a successor supersedes (NONE if it is new, or _DROPPED) and its slot in `seen`."""
    policy, log, state = space.policy, space.log, space.out.states[index]
    if policy.duplicates == DROP_NONE:
        return NONE, NONE
    node = log.nodes[parent]
    if node.parent != NONE and same_state(log.states[node.parent], state):
        return _DROPPED, NONE
    if policy.duplicates != DROP_KNOWN:
        ancestor = parent if policy.duplicates == DROP_ANCESTORS else NONE
        while ancestor != NONE and not same_state(log.states[ancestor], state):
            ancestor = log.nodes[ancestor].parent
        return NONE if ancestor == NONE else _DROPPED, NONE
    slot = find_slot(space.seen, log.states, state)
    known = row_in(space.seen, slot)
    if known == NONE:
        return NONE, slot
    old = log.nodes[known]
    cheaper = policy.keeps == KEEP_CHEAPER and node.g + space.out.moves[index].cost < old.g
    shallower = policy.keeps == KEEP_SHALLOWER and node.depth + 1 < old.depth
    if (cheaper or shallower) and (policy.reopens or old.left == NEVER):
        return known, slot
    return _DROPPED, slot


@inlined
def _count_kept(space: Workspace, parent: int, count: int) -> int:
    kept = 0
    for index in range(count):
        kept += _judge(space, parent, index)[0] != _DROPPED
    return kept


@inlined
def _offer(space: Workspace, parent: int, index: int) -> bool:
    """Put a successor on OPEN unless it is dropped."""
    old, slot = _judge(space, parent, index)
    if old == _DROPPED:
        return False
    log, move = space.log, space.out.moves[index]
    if old != NONE:
        _supersede(log, old)
    node = log.nodes[parent]
    add_row(space, slot, space.out.states[index], parent, node.depth + 1, node.g + move.cost, move.h)
    return True


@inlined
def _supersede(log: Log, old: int) -> None:
    """The next row replaces an entry on OPEN, or reopens one on CLOSED."""
    tally = log.tally[0]
    revision = log.revisions[tally.revisions]
    revision.row = tally.rows
    revision.old = old
    revision.taken = log.nodes[old].left
    tally.revisions += 1
    if log.nodes[old].left == NEVER:
        log.nodes[old].left = tally.steps
        tally.open -= 1


@inlined
def add_row(space: Workspace, slot: int, state: Array, parent: int, depth: int, g: int, h: int) -> None:
    log = space.log
    tally = log.tally[0]
    row = tally.rows
    node = log.nodes[row]
    copy_state(state, log.states[row])
    node.parent = parent
    node.depth = depth
    node.left = NEVER
    node.g = g
    node.h = h
    if depth == tally.levels:
        log.first_at_depth[depth] = row
        tally.levels += 1
    if slot != NONE:
        remember(space.seen, slot, state, row)
    f, tie = rank(space.policy, node, row)
    push(space.frontier, f, tie, row)
    tally.rows += 1
    tally.open += 1


@inlined
def record_step(log: Log, took: int) -> None:
    tally = log.tally[0]
    step = log.steps[tally.steps]
    step.took = took
    step.rows = tally.rows
    step.open = tally.open
    step.expanded = tally.expanded
    tally.peak_open = max(tally.peak_open, tally.open)
