"""What becomes of a successor: it is dropped, pruned, put on OPEN, or gives a known state a better path."""

from engine.native.kernels import inlined
from engine.problems.rules import Rules, same_state
from engine.search.log import CORRECTED, NEVER, NONE, REDIRECTED, REOPENED, REPLACED, Log
from engine.search.policy import (
    BY_STACK,
    DROP_ANCESTORS,
    DROP_KNOWN,
    DROP_NONE,
    KEEP_CHEAPER,
    KEEP_SHALLOWER,
    MEET,
    RAISE_VALUE,
    REOPEN_NO,
    REOPEN_PROPAGATE,
    Policy,
    asked_h,
    value,
)
from engine.search.seen import find_slot, remember, row_in
from engine.search.trail import passes_through
from engine.search.workspace import (
    Workspace,
    add_row,
    annotate,
    leave_open,
    note_solution,
    put_on_open,
    side_of,
)

DROPPED = -2


@inlined
def judge(space: Workspace, parent: int, index: int) -> tuple[int, int]:
    """The row that a successor supersedes (NONE if it is new, or DROPPED) and its slot in `seen`."""
    policy, log, state = space.policy, space.log, space.out.states[index]
    if policy.duplicates == DROP_NONE:
        return NONE, NONE
    node = log.nodes[parent]
    if node.parent != NONE and same_state(log.states[node.parent], state):
        return DROPPED, NONE
    if policy.duplicates != DROP_KNOWN:
        return DROPPED if policy.duplicates == DROP_ANCESTORS and _is_ancestor(
            space, parent, index
        ) else NONE, NONE
    slot = find_slot(space.seen, log.states, state, side_of(policy, log, parent))
    known = row_in(space.seen, slot)
    if known < log.tally[0].root or _was_pruned(space, known):
        return NONE, slot
    old = log.nodes[known]
    cheaper = policy.keeps == KEEP_CHEAPER and node.g + space.out.moves[index].cost < old.g
    shallower = policy.keeps == KEEP_SHALLOWER and node.depth + 1 < old.depth
    if (cheaper or shallower) and (policy.reopen != REOPEN_NO or old.left == NEVER):
        return known, slot
    return DROPPED, slot


@inlined
def _is_ancestor(space: Workspace, parent: int, index: int) -> bool:
    log, state = space.log, space.out.states[index]
    if space.policy.order == BY_STACK:
        return passes_through(space.trail, log.states, state)
    while parent != NONE and not same_state(log.states[parent], state):
        parent = log.nodes[parent].parent
    return parent != NONE


@inlined
def _was_pruned(space: Workspace, row: int) -> bool:
    """Such a row is on neither list, so its state counts as new."""
    if not (space.policy.width or space.policy.raises == RAISE_VALUE):
        return False
    left = space.log.nodes[row].left
    return bool(left != NEVER and space.log.steps[left].took != row)


@inlined
def generates(space: Workspace, old: int) -> bool:
    """Whether a successor that was judged so counts as generated."""
    if old < 0:
        return old == NONE
    return bool(space.policy.reopen != REOPEN_PROPAGATE or space.log.nodes[old].left == NEVER)


@inlined
def admit(rules: Rules, space: Workspace, parent: int, index: int, correcting: bool) -> int:
    """Gives the successor's row if it is now on OPEN, else NONE."""
    old, slot = judge(space, parent, index)
    if old == DROPPED:
        return NONE
    policy, log, move, state = space.policy, space.log, space.out.moves[index], space.out.states[index]
    backward, joins_open = side_of(policy, log, parent), generates(space, old)
    tally = log.tally[0]
    tally.generated += joins_open and not correcting
    h = asked_h(policy, state) if policy.ask_h else move.h
    tally.failed |= h < 0
    row = add_row(log, state, parent, log.nodes[parent].g + move.cost, h)
    if policy.takes_notes:
        annotate(rules, space, row, log.notes[old].age if correcting else row, backward)
    if slot != NONE:
        remember(space.seen, slot, state, backward, row)
    if old != NONE:
        _supersede(space, row, old, joins_open, correcting)
    if not joins_open:
        return NONE
    if is_hopeless(policy, log, row, tally.bound):
        tally.next_bound = min(tally.next_bound, value(policy, log.nodes[row]))
        tally.cut += 1
        return NONE
    put_on_open(space, row)
    if policy.strategy == MEET:
        look_for_meeting(space, row)
    return row


@inlined
def _supersede(space: Workspace, row: int, old: int, joins_open: bool, correcting: bool) -> None:
    log = space.log
    tally = log.tally[0]
    revision = log.revisions[tally.revisions]
    tally.revisions += 1
    revision.row = row
    revision.old = old
    revision.old_left = log.nodes[old].left
    if revision.old_left == NEVER:
        revision.kind = CORRECTED if correcting else REPLACED
        leave_open(space.policy, log, old)
    elif joins_open:
        revision.kind = REOPENED
    else:
        revision.kind = REDIRECTED
        if tally.correcting == NONE:
            tally.correcting = tally.revisions - 1


@inlined
def is_hopeless(policy: Policy, log: Log, row: int, bound: int) -> bool:
    """Beyond the bound on f, or no step uphill."""
    node = log.nodes[row]
    if policy.raises == RAISE_VALUE:
        return value(policy, node) > bound
    return bool(policy.climbs and node.h >= log.nodes[node.parent].h)


@inlined
def look_for_meeting(space: Workspace, row: int) -> None:
    log = space.log
    backward = side_of(space.policy, log, row)
    other = row_in(space.seen, find_slot(space.seen, log.states, log.states[row], 1 - backward))
    if other != NONE:
        cost = log.nodes[row].g + log.nodes[other].g
        note_solution(log, other if backward else row, row if backward else other, cost)
