"""Lets long work, however deep in the engine, tell its own thread's owner how far it is, and be stopped."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple


class Cancelled(Exception):
    """Nobody wants the result of this work any more."""


class Progress(NamedTuple):
    sentence: str
    share: float | None = None  # From 0 to 1, where that is known.


Listener = Callable[[Progress | None], None]
_listener: ContextVar[Listener] = ContextVar("listener", default=lambda _progress: None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """The listener hears None when the long work is over. It may raise `Cancelled`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report(progress: Progress | None) -> None:
    _listener.get()(progress)
