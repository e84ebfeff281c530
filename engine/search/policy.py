"""What tells one search from another. All are run-time values, so changing one never compiles."""

from typing import NamedTuple

from engine.native.kernels import Record, inlined

TEST_GENERATED, TEST_SELECTED, TEST_NEVER = range(3)
DROP_NONE, DROP_PARENT, DROP_ANCESTORS, DROP_KNOWN = range(4)
KEEP_FIRST, KEEP_CHEAPER, KEEP_SHALLOWER = range(3)
TIE_OLDEST, TIE_LOW_H, TIE_NEWEST = range(3)
UNBOUNDED = 2**31 - 1


class Policy(NamedTuple):
    g_weight: int
    h_weight: int
    depth_weight: int
    ties: int
    test: int
    duplicates: int
    keeps: int  # Which of two paths to one state.
    reopens: bool
    depth_bound: int


@inlined
def rank(policy: Policy, node: Record, row: int) -> tuple[int, int]:
    """OPEN is ordered by this pair, and then by age.

    A queue is the order of rising depth. A stack is the order of falling depth, because all that a
    stack holds at one depth are siblings.
    """
    f = policy.g_weight * int(node.g) + policy.h_weight * int(node.h) + policy.depth_weight * int(node.depth)
    if policy.ties == TIE_LOW_H:
        return f, int(node.h)
    return f, -row if policy.ties == TIE_NEWEST else 0
