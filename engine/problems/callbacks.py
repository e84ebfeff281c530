"""Python functions that the compiled loops call. An exception cannot cross machine code, so it waits here."""

import ctypes
import gc
import threading
from collections.abc import Callable

from engine.native.instructions import Callback
from engine.problems.rules import FAILED

_waiting = threading.local()


class Hook:
    """`address` is good for as long as this object lives. The function gives FAILED if it raises."""

    def __init__(self, function: Callable[[int], int], guards_itself: bool = False) -> None:
        """A function that runs for every node saves a call by catching its exceptions with `failed`."""

        def guarded(argument: int) -> int:
            try:
                return function(argument)
            except BaseException as error:  # Also sys.exit() in a user's code.
                return failed(error)

        self._callback = Callback(function if guards_itself else guarded)
        self.address = ctypes.cast(self._callback, ctypes.c_void_p).value or 0


def failed(error: BaseException) -> int:
    _waiting.__dict__.setdefault("error", error)
    return FAILED


def collect_rarely() -> None:
    """For a process that searches. States pile up by the million, and looking them over finds no garbage."""
    gc.set_threshold(500_000)


def raise_failure() -> None:
    """Raise the first exception of a hook that this thread has called since it last asked."""
    if error := _waiting.__dict__.pop("error", None):
        raise error
