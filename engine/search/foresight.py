"""Starts to fetch the memory that coming steps will need. It changes nothing that a search finds.

A large search spends much of its time waiting for slots of the hash table, one expansion at a time. Expanding
a node twice costs less than that wait where states are one word and successors are few and cheap.
"""

from engine.native.instructions import STACK_WORDS, prefetch, stack_words
from engine.native.kernels import inlined
from engine.problems.rules import Rules, successors
from engine.search.log import NONE
from engine.search.seen import anticipate
from engine.search.workspace import Workspace, anticipate_row

_FEW_SUCCESSORS = 4  # More than these already wait together.
_CACHED_SLOTS = 2**19
_RECENT_ROWS = 256  # These were foreseen with an ancestor.
_ENTRY = 3  # Words in the queue: a state, its h, and its parent's state.


@inlined
def foresight_pays(space: Workspace) -> bool:
    return len(space.out.moves) <= _FEW_SUCCESSORS and len(space.seen) > _CACHED_SLOTS


@inlined
def foresee(rules: Rules, space: Workspace, row: int) -> None:
    """For the node two behind `row` on OPEN, and those of its descendants that will follow it at once."""
    policy, log, out, behind = space.policy, space.log, space.out, space.frontier.behind
    if row + _RECENT_ROWS > log.tally[0].rows or behind[row] == NONE or behind[behind[row]] == NONE:
        return
    coming = behind[behind[row]]
    anticipate_row(space, behind[coming])
    prefetch(log.states, log.nodes[coming].parent)
    queue = stack_words()
    queue[0], queue[1], queue[2] = log.states[coming, 0], log.nodes[coming].h, 0
    place, end = 0, _ENTRY
    while place < end:
        state, h, parent = queue[place : place + 1], queue[place + 1], queue[place + 2]
        for index in range(successors(rules, state, h, 0, out)):
            child, move = out.states[index], out.moves[index]
            anticipate(space.seen, child)
            rise = policy.g_weight * move.cost + policy.h_weight * (move.h - h) + policy.depth_weight
            queue[end], queue[end + 1], queue[end + 2] = child[0], move.h, state[0]
            end += _ENTRY * ((rise <= 0) & (child[0] != parent) & (end + 2 * _ENTRY <= STACK_WORDS))
        place += _ENTRY
