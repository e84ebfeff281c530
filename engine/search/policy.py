"""What tells one search from another. All are run-time values, so changing one never compiles."""

from typing import NamedTuple

from engine.native.instructions import call_back
from engine.native.kernels import Array, Record, inlined, widened
from engine.search.log import Log

TEST_GENERATED, TEST_SELECTED, TEST_NEVER = range(3)
DROP_NONE, DROP_PARENT, DROP_ANCESTORS, DROP_KNOWN = range(4)
KEEP_FIRST, KEEP_CHEAPER, KEEP_SHALLOWER = range(3)
REOPEN_NO, REOPEN_YES, REOPEN_PROPAGATE = range(3)
TIE_OLDEST, TIE_LOW_H, TIE_NEWEST, TIE_NAME, TIE_GOAL_FIRST = range(5)
BY_VALUE, BY_FORMULA, BY_STACK = range(3)
RAISE_NOTHING, RAISE_DEPTH, RAISE_VALUE = range(3)
STOP_AT_GOAL, TRY_ALL, TRY_CHEAPER, MEET = range(4)
UNBOUNDED = 2**62


class Policy(NamedTuple):
    g_weight: int
    h_weight: int
    depth_weight: int
    order: int
    ties: int
    test: int
    duplicates: int
    keeps: int  # Which of two paths to one state.
    reopen: int
    depth_bound: int  # Nodes this deep are not expanded; the first bound, if it is raised.
    raises: int  # The bound that rises each time that OPEN runs dry.
    strategy: int
    width: int  # How many nodes of each level are kept; 0 for all.
    climbs: bool  # Only a successor with a lower h is kept.
    takes_notes: bool  # Whether the log's `notes` are needed.
    ask_h: int  # The address of a hook for an h that is written in Python, or 0.


@inlined
def asked_h(policy: Policy, state: Array) -> int:
    """FAILED if the hook raised."""
    return call_back(policy.ask_h, state[0] if len(state) == 1 else widened(state.ctypes.data))


@inlined
def value(policy: Policy, node: Record) -> int:
    return (
        policy.g_weight * int(node.g) + policy.h_weight * int(node.h) + policy.depth_weight * int(node.depth)
    )


@inlined
def rank(policy: Policy, log: Log, row: int) -> tuple[int, int, int]:
    """OPEN is in the order of this: f, the tie-break, and age.

    A queue is the order of rising depth. A stack is the order of falling depth, because all that a
    stack holds at one depth are siblings.
    """
    node = log.nodes[row]
    if policy.order == BY_STACK:
        return -int(node.depth), 0, row
    f = int(log.notes[row].f) if policy.order == BY_FORMULA else value(policy, node)
    age = int(log.notes[row].age) if policy.takes_notes else row
    if policy.ties == TIE_LOW_H:
        return f, int(node.h), age
    if policy.ties == TIE_OLDEST:
        return f, 0, age
    return f, -age if policy.ties == TIE_NEWEST else int(log.notes[row].tie), age
