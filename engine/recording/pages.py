"""Large arrays that give their memory back. The C library would keep each thread's freed ones."""

import contextlib
import mmap

import numpy as np

from engine.native.kernels import Array

_LARGE = 1 << 19


def whole_numbers(count: int, value: int = 0) -> Array:
    """So many 32-bit numbers, each of this value."""
    if count < _LARGE:
        return np.full(count, value, np.int32)
    pages = mmap.mmap(-1, 4 * count, access=mmap.ACCESS_COPY)
    with contextlib.suppress(AttributeError, OSError):  # Only Linux has huge pages on request.
        pages.madvise(mmap.MADV_HUGEPAGE)
    numbers = np.frombuffer(pages, np.int32)
    if value:
        numbers.fill(value)
    return numbers
