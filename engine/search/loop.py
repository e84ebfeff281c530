"""The OPEN/CLOSED loop that every named search runs."""

from engine.native.kernels import inlined, kernel, special_case
from engine.problems.rules import FAILED, Rules, common_case, is_goal, successors
from engine.search.admission import admit, generates, judge
from engine.search.foresight import foresee, foresight_pays
from engine.search.frontier import pop
from engine.search.log import ITERATION, NONE, REDIRECTED
from engine.search.policy import (
    BY_STACK,
    BY_VALUE,
    DROP_ANCESTORS,
    DROP_KNOWN,
    MEET,
    RAISE_DEPTH,
    RAISE_NOTHING,
    RAISE_VALUE,
    STOP_AT_GOAL,
    TEST_GENERATED,
    TEST_SELECTED,
    TRY_CHEAPER,
    UNBOUNDED,
    value,
)
from engine.search.seen import anticipate, find_slot, remember
from engine.search.trail import step_onto
from engine.search.workspace import (
    Workspace,
    add_milestone,
    add_row,
    close,
    leave_open,
    line_up,
    next_open,
    note_solution,
    put_on_open,
    record_step,
    side_of,
)

GOING, FOUND, EMPTY, AT_LIMIT, NO_ROOM, BROKEN = range(6)


_PLAIN = {"order": BY_VALUE, "duplicates": DROP_KNOWN, "raises": RAISE_NOTHING, "strategy": STOP_AT_GOAL}
_plain = special_case(
    policy={**_PLAIN, "width": 0, "climbs": False, "takes_notes": False, "ask_h": 0},
    log={"states": (None, 1)},
    out={"states": (None, 1)},
)


@kernel
def advance(rules: Rules, space: Workspace, last_step: int, limit: int, room: int) -> int:
    """Take steps up to `last_step`, generating at most `limit` nodes in at most `room` rows.

    A plain best-first search in a kind's commonest case gets machine code of its own.
    """
    (is_plain, plain), (is_common, common) = _plain(space), common_case(rules, 0)
    if is_plain and is_common:
        return _take_steps(common, plain, last_step, limit, room, foresight_pays(plain))
    return _take_steps(rules, space, last_step, limit, room, False)


@inlined
def _take_steps(rules: Rules, space: Workspace, last_step: int, limit: int, room: int, foresees: bool) -> int:
    """Each turn expands one node: the first on OPEN, or one whose descendants are being corrected. Nothing is
    changed before the turn is sure to fit, so the next call can carry on.
    """
    policy, log, out = space.policy, space.log, space.out
    tally = log.tally[0]
    while tally.steps < last_step:
        if tally.rows >= room:
            return NO_ROOM
        correcting = tally.correcting != NONE
        if not (correcting or tally.open):
            _begin_iteration(space)
        row = log.revisions[tally.correcting].row if correcting else next_open(log, space.frontier)
        if foresees and not correcting:
            foresee(rules, space, row)
        node, state = log.nodes[row], log.states[row]
        is_cut = not correcting and _is_beyond_bound(space, row)
        found = not correcting and policy.test == TEST_SELECTED and is_goal(rules, state)
        count = 0
        if not (found or is_cut):
            count = successors(rules, state, node.h, side_of(policy, log, row), out)
            if count == FAILED:
                return BROKEN
            if policy.duplicates == DROP_ANCESTORS and policy.order == BY_STACK:
                step_onto(space.trail, state, row, node.depth)
            if not correcting and tally.generated + count > limit and _would_pass(space, row, count, limit):
                return AT_LIMIT
            if tally.rows + count > room:
                return NO_ROOM
            tally.expanded += not correcting
        for index in range(count if policy.duplicates == DROP_KNOWN else 0):
            anticipate(space.seen, out.states[index])
        if not correcting:
            close(space, row)
        if found:
            note_solution(log, row, NONE, node.g)
        tally.cut += is_cut and policy.strategy != TRY_CHEAPER
        for index in range(count):
            child = admit(rules, space, row, index, correcting)
            if policy.ask_h and tally.failed:
                return BROKEN
            tested = child != NONE and policy.test == TEST_GENERATED and tally.best == NONE
            if tested and is_goal(rules, out.states[index]):
                note_solution(log, child, NONE, log.nodes[child].g)
        if correcting:
            _find_next_to_correct(space)
        if tally.correcting == NONE:
            if policy.width and tally.best == NONE:
                _narrow_level(space, node.depth)
            record_step(log)
            status = verdict(space)
            if status != GOING:
                return status
    return GOING


@inlined
def verdict(space: Workspace) -> int:
    policy, log = space.policy, space.log
    tally = log.tally[0]
    exhausted = tally.open == 0 and not (policy.raises != RAISE_NOTHING and tally.cut)
    proved = policy.strategy == STOP_AT_GOAL
    if policy.strategy == MEET:
        exhausted = tally.open_backward == 0 or tally.open_backward == tally.open
        # A path not yet seen runs through an open node on each side, and none has a lower g than the next.
        proved = not exhausted and 2 * log.nodes[next_open(log, space.frontier)].g >= tally.best_cost
    if tally.best != NONE and (proved or exhausted):
        return FOUND
    return EMPTY if exhausted else GOING


@inlined
def _is_beyond_bound(space: Workspace, row: int) -> bool:
    policy, node, tally = space.policy, space.log.nodes[row], space.log.tally[0]
    if policy.strategy == TRY_CHEAPER:
        return bool(tally.best != NONE and value(policy, node) >= policy.g_weight * tally.best_cost)
    return bool(policy.raises != RAISE_VALUE and node.depth >= tally.bound)


@inlined
def _would_pass(space: Workspace, parent: int, count: int, limit: int) -> bool:
    generated = space.log.tally[0].generated
    for index in range(count):
        generated += generates(space, judge(space, parent, index)[0])
    return bool(generated > limit)


@inlined
def _begin_iteration(space: Workspace) -> None:
    log = space.log
    tally = log.tally[0]
    tally.bound = tally.bound + 1 if space.policy.raises == RAISE_DEPTH else tally.next_bound
    tally.next_bound = UNBOUNDED
    tally.cut = 0
    start = log.states[0]
    tally.root = add_row(log, start, NONE, 0, log.nodes[0].h)
    if space.policy.duplicates == DROP_KNOWN:
        remember(space.seen, find_slot(space.seen, log.states, start, 0), start, 0, tally.root)
    put_on_open(space, tally.root)
    add_milestone(log, ITERATION, tally.root, NONE, tally.bound)


@inlined
def _find_next_to_correct(space: Workspace) -> None:
    """The redirections that this step has logged are its to-do list."""
    log = space.log
    tally = log.tally[0]
    tally.correcting += 1
    while tally.correcting < tally.revisions and log.revisions[tally.correcting].kind != REDIRECTED:
        tally.correcting += 1
    if tally.correcting == tally.revisions:
        tally.correcting = NONE


@inlined
def _narrow_level(space: Workspace, depth: int) -> None:
    """Once a level is used up, keep only the best of the next."""
    policy, log = space.policy, space.log
    tally = log.tally[0]
    if tally.open <= policy.width or log.nodes[next_open(log, space.frontier)].depth == depth:
        return
    kept = space.trail.links  # A beam has no other use for it.
    for place in range(tally.open):
        row = next_open(log, space.frontier)
        pop(space.frontier)
        if place < policy.width:
            kept[place].row = row
        else:
            leave_open(policy, log, row)
            tally.cut += 1
    for place in range(policy.width):
        line_up(policy, log, space.frontier, int(kept[place].row))
