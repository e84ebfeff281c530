"""What Python has no word for. `compiler` replaces each by one machine instruction."""

import ctypes

import numpy as np

from engine.native.kernels import Array

STACK_WORDS = 256
Callback = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64)


def prefetch(array: Array, index: int) -> None:
    """Start fetching `array[index]` from memory. Any index is safe."""


def trailing_zeros(word: int) -> int:
    """The place of the lowest set bit of a word that has one."""
    return (int(word) & -int(word)).bit_length() - 1


def count_ones(word: int) -> int:
    return (int(word) & 2**64 - 1).bit_count()


def stack_words() -> Array:
    """Unset words, which last until the function that asked for them returns."""
    return np.empty(STACK_WORDS, np.int64)


def read_word(address: int, index: int) -> int:
    return ctypes.c_int64.from_address(int(address + 8 * index)).value


def call_back(address: int, argument: int) -> int:
    """Call the `Callback` at this address."""
    return int(Callback(address)(int(argument)))
