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

_LINK = record_type(row=np.int32, mark=np.int32, earlier=np.int32)  # `mark` is 31 bits of the state's hash.
_FIRST_CHAINS = 1 << 15
_MARKS = 2**31 - 1


class Trail(NamedTuple):
    links: Array  # From 1, a link for each depth.
    heads: Array  # The deepest link of each chain, or 0.
    length: Array  # One number.


def new_trail(capacity: int) -> Trail:
    return Trail(np.empty(capacity + 1, _LINK), np.zeros(_FIRST_CHAINS, np.int32), np.zeros(1, np.int64))


def enlarged_trail(trail: Trail, capacity: int) -> Trail:
    return trail._replace(links=enlarged(trail.links, trail.length[0] + 1, capacity + 1))


def with_short_chains(trail: Trail) -> Trail:
    """More chains, once the path is longer than they are many."""
    if (length := int(trail.length[0])) <= len(trail.heads):
        return trail
    heads, links = np.zeros(16 << length.bit_length() - 1, np.int32), trail.links[1 : length + 1]
    chains = links["mark"] & (len(heads) - 1)
    order = chains.argsort(kind="stable")
    follows = np.append(False, np.diff(chains[order]) == 0)
    links["earlier"][order] = np.where(follows, np.roll(order, 1) + 1, 0)
    deepest = order[~np.roll(follows, -1)]
    heads[chains[deepest]] = deepest + 1
    return trail._replace(heads=heads)


@inlined
def step_onto(trail: Trail, state: Array, row: int, depth: int) -> None:
    while trail.length[0] > depth:
        last = trail.links[trail.length[0]]
        trail.heads[last.mark & (len(trail.heads) - 1)] = last.earlier
        trail.length[0] -= 1
    trail.length[0] += 1
    link = trail.links[trail.length[0]]
    link.row = row
    link.mark = fingerprint(state) & _MARKS
    chain = link.mark & (len(trail.heads) - 1)
    link.earlier = trail.heads[chain]
    trail.heads[chain] = trail.length[0]


@inlined
def passes_through(trail: Trail, states: Array, state: Array) -> bool:
    mark = fingerprint(state) & _MARKS
    link = trail.heads[mark & (len(trail.heads) - 1)]
    while link and not (trail.links[link].mark == mark and same_state(states[trail.links[link].row], state)):
        link = trail.links[link].earlier
    return bool(link)
