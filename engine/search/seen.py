"""The newest row of each known state: a hash table with open addressing.

A slot has 32 bits. The low ones hold the row plus one, and the spare high ones a part of the hash,
so that a wrong state is rarely fetched from memory just to be compared. The top bit keeps apart the
two sides of a search from both ends.
"""

import numpy as np

from engine.native.instructions import prefetch
from engine.native.kernels import Array, inlined, kernel
from engine.problems.rules import same_state

_ODD_MIXER = 0x2545F4914F6CDD1D
_LOOK_AHEAD = 16


def new_table(slots: int) -> Array:
    """`slots` is a power of two."""
    return np.zeros(slots, np.uint32)


def room_in(table: Array) -> int:
    return len(table) * 5 // 8


@inlined
def fingerprint(state: Array) -> int:
    mixed = state[0] * _ODD_MIXER
    word = 1
    while word < len(state):
        mixed = (mixed ^ (mixed >> 29) ^ state[word]) * _ODD_MIXER
        word += 1
    return int((mixed ^ (mixed >> 32)) * _ODD_MIXER >> 32 & 0x7FFFFFFF)


@inlined
def anticipate(table: Array, state: Array) -> None:
    prefetch(table, fingerprint(state) & (len(table) - 1))


@inlined
def find_slot(table: Array, states: Array, state: Array, backward: int) -> int:
    """The slot that holds this state, or the free one where it belongs."""
    mask = len(table) - 1
    code = fingerprint(state) | backward << 31
    slot = code & mask
    while table[slot]:
        entry = np.int64(table[slot])
        if (entry ^ code) <= mask and same_state(states[(entry & mask) - 1], state):
            break
        slot = (slot + 1) & mask
    return slot


@inlined
def row_in(table: Array, slot: int) -> int:
    """NONE for a free slot."""
    return int(np.int64(table[slot]) & (len(table) - 1)) - 1


@inlined
def remember(table: Array, slot: int, state: Array, backward: int, row: int) -> None:
    table[slot] = (fingerprint(state) & -len(table)) | backward << 31 | (row + 1)


@kernel
def refill(table: Array, states: Array, rows: int, notes: Array, has_notes: bool) -> None:
    for row in range(rows):
        anticipate(table, states[min(row + _LOOK_AHEAD, rows - 1)])
        backward = int(notes[row].backward) if has_notes else 0
        remember(table, find_slot(table, states, states[row], backward), states[row], backward, row)
