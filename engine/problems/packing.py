"""States that are lists of small numbers, packed four or eight bits to a field."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from engine.native.instructions import trailing_zeros
from engine.native.kernels import Array, inlined


class Packing(NamedTuple):
    fields: int
    words: int
    shift: int  # A field has 1 << shift bits.
    mask: int
    ones: int  # A word with 1 in every field.


def packing_for(fields: int, largest: int) -> Packing:
    shift = 2 if largest < 16 else 3
    mask = (1 << (1 << shift)) - 1
    return Packing(fields, -(-(fields << shift) // 64), shift, mask, (2**64 - 1) // mask)


ONE_WORD = (None, *packing_for(16, 15)[1:])  # As a `special_case`: any number of four-bit fields.


def pack(packing: Packing, values: Sequence[int]) -> Array:
    whole = sum(value << (field << packing.shift) for field, value in enumerate(values))
    return np.frombuffer(whole.to_bytes(8 * packing.words, "little"), "<i8").copy()


def unpack(packing: Packing, state: Array) -> tuple[int, ...]:
    whole = int.from_bytes(state.tobytes(), "little")
    return tuple(whole >> (field << packing.shift) & packing.mask for field in range(packing.fields))


def word_reader(packing: Packing) -> Callable[[int], tuple[int, ...]] | None:
    """`unpack` for a state of one word, several times as fast: its hexadecimal digits are its fields."""
    if (packing.words, packing.shift) != (1, 2):
        return None
    values, backward = (
        bytes.maketrans(b"0123456789abcdef", bytes(range(16))),
        slice(15, -packing.fields - 1, -1),
    )
    return lambda word: tuple((b"%016x" % (word & 2**64 - 1)).translate(values)[backward])


@inlined
def _word(packing: Packing, bit: int) -> int:
    return 0 if packing.words == 1 else bit >> 6  # Code that is compiled for one word needs no index.


@inlined
def read_field(packing: Packing, state: Array, field: int) -> int:
    bit = field << packing.shift
    return int(state[_word(packing, bit)] >> (bit & 63) & packing.mask)


@inlined
def flip_field(packing: Packing, state: Array, field: int, bits: int) -> None:
    """Exclusive-or a field with `bits`."""
    bit = field << packing.shift
    state[_word(packing, bit)] ^= np.int64(bits) << (bit & 63)


@inlined
def first_zero_field(packing: Packing, state: Array) -> int:
    """The state must have one. Subtracting 1 from each field borrows first at the lowest zero."""
    top_bits = np.int64(packing.ones) << ((1 << packing.shift) - 1)
    word = 0
    while True:
        borrowed = (state[word] - packing.ones) & ~state[word] & top_bits
        if borrowed or packing.words == 1:
            return (word * 64 + trailing_zeros(borrowed)) >> packing.shift
        word += 1
