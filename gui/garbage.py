"""Frees memory at times that suit the window. Python's own collections are off."""

import ctypes
import gc
import sys
import threading
from contextlib import suppress

_LIBRARY_OBJECTS = 20_000
_M_ARENA_MAX = -8


def collect_garbage() -> None:
    """So many new objects mean that a library has loaded. Set aside, they never slow a collection."""
    young, _middle, old = gc.get_count()
    if young > _LIBRARY_OBJECTS:
        gc.freeze()
    elif old < 30:
        gc.collect(1)
    else:
        gc.collect()
        threading.Thread(target=give_back_memory, name="trim", daemon=True).start()


def collect_what_was_set_aside() -> None:
    """A window is set aside with the libraries, and would keep its recordings for good."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()


def give_back_memory() -> None:
    """glibc keeps what has been freed, which comes to a gigabyte in a long sitting."""
    _tell_glibc("malloc_trim", 0)


def use_one_heap() -> None:
    """Else each thread gets a heap of its own, whose free end `give_back_memory` cannot reach."""
    _tell_glibc("mallopt", _M_ARENA_MAX, 1)


def _tell_glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux":
        with suppress(AttributeError):
            getattr(ctypes.CDLL(None), function)(*arguments)
