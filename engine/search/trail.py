"""The path to the node that a depth-first search has just taken, as a set of states.

Asking whether a state is an ancestor then costs the same at any depth. The set is a hash table with
chains; a path only changes at its end, and so only at the head of a chain.
"""

from typing import NamedTuple

import numpy as np

from engine.native.kernels import Array, inlined, record_type
from engine.problems.rules import same_state
from engine.search.log import enlarged
from engine.search.seen import fingerprint

_LINK = record_type(row=np.int32, chain=np.int32, earlier=np.int32)
_CHAINS = 1 << 15


class Trail(NamedTuple):
    links: Array  # From 1, a link for each depth.
    heads: Array  # The deepest link of each chain, or 0.
    length: Array  # One number.


def new_trail(capacity: int) -> Trail:
    return Trail(np.empty(capacity + 1, _LINK), np.zeros(_CHAINS, np.int32), np.zeros(1, np.int64))


def enlarged_trail(trail: Trail, capacity: int) -> Trail:
    return trail._replace(links=enlarged(trail.links, trail.length[0] + 1, capacity + 1))


@inlined
def step_onto(trail: Trail, state: Array, row: int, depth: int) -> None:
    while trail.length[0] > depth:
        last = trail.links[trail.length[0]]
        trail.heads[last.chain] = last.earlier
        trail.length[0] -= 1
    trail.length[0] += 1
    link = trail.links[trail.length[0]]
    link.row = row
    link.chain = fingerprint(state) & (_CHAINS - 1)
    link.earlier = trail.heads[link.chain]
    trail.heads[link.chain] = trail.length[0]


@inlined
def passes_through(trail: Trail, states: Array, state: Array) -> bool:
    link = trail.heads[fingerprint(state) & (_CHAINS - 1)]
    while link and not same_state(states[trail.links[link].row], state):
        link = trail.links[link].earlier
    return bool(link)
