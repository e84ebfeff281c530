"""All that a running search writes to, and the named changes that it makes there."""

from typing import NamedTuple

from engine.native.instructions import prefetch
from engine.native.kernels import Array, inlined
from engine.problems.rules import Rules, Successors, copy_state, is_goal, name_rank
from engine.search.formula import Program, evaluate
from engine.search.frontier import Frontier, first, pop, push
from engine.search.log import BEST, NEVER, NONE, Log
from engine.search.policy import BY_FORMULA, REOPEN_PROPAGATE, TIE_GOAL_FIRST, TIE_NAME, Policy, rank
from engine.search.trail import Trail


class Workspace(NamedTuple):
    policy: Policy
    program: Program
    log: Log
    frontier: Frontier
    seen: Array
    trail: Trail
    out: Successors


@inlined
def add_row(log: Log, state: Array, parent: int, g: int, h: int) -> int:
    tally = log.tally[0]
    row = tally.rows
    node = log.nodes[row]
    copy_state(state, log.states[row])
    node.parent = parent
    node.depth = 0 if parent == NONE else log.nodes[parent].depth + 1
    node.left = tally.steps + 1  # Until it is put on OPEN.
    node.g = g
    node.h = h
    if node.depth == tally.levels:
        log.first_at_depth[node.depth] = row
        tally.levels += 1
    tally.rows += 1
    return int(row)


@inlined
def annotate(rules: Rules, space: Workspace, row: int, age: int, backward: int) -> None:
    policy, node, note = space.policy, space.log.nodes[row], space.log.notes[row]
    note.age = age
    note.backward = backward
    if policy.order == BY_FORMULA:
        note.f = evaluate(space.program, node.g, node.h, node.depth)
    if policy.ties == TIE_NAME:
        note.tie = name_rank(rules, space.log.states[row])
    elif policy.ties == TIE_GOAL_FIRST:
        note.tie = not is_goal(rules, space.log.states[row])


@inlined
def side_of(policy: Policy, log: Log, row: int) -> int:
    """1 for a row that was reached from the goal."""
    return int(log.notes[row].backward) if policy.takes_notes else 0


@inlined
def line_up(policy: Policy, log: Log, frontier: Frontier, row: int) -> None:
    push(frontier, rank(policy, log, row), row, policy.reopen != REOPEN_PROPAGATE)


@inlined
def put_on_open(space: Workspace, row: int) -> None:
    tally = space.log.tally[0]
    space.log.nodes[row].left = NEVER
    tally.open += 1
    tally.open_backward += side_of(space.policy, space.log, row)
    line_up(space.policy, space.log, space.frontier, row)


@inlined
def leave_open(policy: Policy, log: Log, row: int) -> None:
    tally = log.tally[0]
    log.nodes[row].left = tally.steps + 1
    tally.open -= 1
    tally.open_backward -= side_of(policy, log, row)


@inlined
def next_open(log: Log, frontier: Frontier) -> int:
    """The frontier still holds entries that were replaced; they are skipped here."""
    while True:
        row = first(frontier)
        if row == NONE or log.nodes[row].left == NEVER:
            return row
        pop(frontier)


@inlined
def close(space: Workspace, row: int) -> None:
    """Move the first node of OPEN to CLOSED."""
    log = space.log
    pop(space.frontier)
    leave_open(space.policy, log, row)
    log.steps[log.tally[0].steps + 1].took = row
    anticipate_row(space, first(space.frontier))


@inlined
def anticipate_row(space: Workspace, row: int) -> None:
    prefetch(space.log.nodes, row)
    prefetch(space.log.states, row)
    prefetch(space.frontier.behind, row)


@inlined
def add_milestone(log: Log, kind: int, row: int, other: int, value: int) -> None:
    tally = log.tally[0]
    milestone = log.milestones[tally.milestones]
    milestone.step = tally.steps + 1
    milestone.kind = kind
    milestone.row = row
    milestone.other = other
    milestone.value = value
    tally.milestones += 1


@inlined
def note_solution(log: Log, row: int, other: int, cost: int) -> None:
    tally = log.tally[0]
    if tally.best == NONE or cost < tally.best_cost:
        tally.best = row
        tally.best_cost = cost
        add_milestone(log, BEST, row, other, cost)


@inlined
def record_step(log: Log) -> None:
    tally = log.tally[0]
    tally.steps += 1
    step = log.steps[tally.steps]
    step.rows = tally.rows
    step.open = tally.open
    step.expanded = tally.expanded
    step.generated = tally.generated
    tally.peak_open = max(tally.peak_open, tally.open)
