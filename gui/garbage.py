"""Frees memory at times that suit the window. Python's own collections are off."""

import ctypes
import gc
import sys
import threading
from contextlib import suppress

_LIBRARY_OBJECTS = 20_000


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
    """glibc keeps what each thread has freed, which comes to a gigabyte in a long sitting."""
    if sys.platform == "linux":
        with suppress(AttributeError):
            ctypes.CDLL(None).malloc_trim(0)
