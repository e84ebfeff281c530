"""Child processes, for work that must hold no GIL of ours or may have to be killed."""

import multiprocessing
import signal
from collections.abc import Callable
from multiprocessing.process import BaseProcess
from typing import Any

_SPAWN = multiprocessing.get_context("spawn")  # A fork would inherit Qt, and locks that other threads hold.


def start_child(work: Callable[..., object], *arguments: object) -> BaseProcess:
    child = _SPAWN.Process(target=_run, args=(work, *arguments), daemon=True)
    child.start()
    return child


def start_server(serve: Callable[..., object], *arguments: object) -> tuple[BaseProcess, Any]:
    """The child, and our end of a pipe. `serve` gets the other end as its first argument."""
    near_end, far_end = _SPAWN.Pipe()
    child = start_child(serve, far_end, *arguments)
    far_end.close()  # Or reading would not notice that the child has gone.
    return child, near_end


def _run(work: Callable[..., object], *arguments: object) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once and in silence.
    work(*arguments)
