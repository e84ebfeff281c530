"""A thread for jobs of which only the newest matters."""

import queue
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from engine.progress import Cancelled, Progress, listening
from engine.words import InputError

_T = TypeVar("_T")


class Background:
    """A thread that takes turns of work until it is closed. `_wake` guards all that it shares."""

    def __init__(self, name: str) -> None:
        self.progress: Progress | None = None  # Of the present turn, if it is a long one.
        self._working = False
        self._closed = False
        self._cancelled = False
        self._wake = threading.Condition()
        self._thread = threading.Thread(target=self._work, name=name, daemon=True)
        self._thread.start()

    def close(self) -> None:
        with self._wake:
            self._closed = True
            self._wake.notify()

    def cancel(self) -> None:
        """End the present turn when it next reports its progress."""
        self._cancelled = True

    def join(self) -> None:
        self._thread.join()

    def _next_turn(self) -> Callable[[], None] | None:
        """Called with the lock held; None while there is nothing to do."""
        raise NotImplementedError

    def _work(self) -> None:
        while self._take_turn():  # A call of its own, so that an idle thread holds on to nothing.
            pass

    def _take_turn(self) -> bool:
        with self._wake:
            self._working = False
            while not self._closed and (turn := self._next_turn()) is None:
                self._wake.wait()
            if self._closed or turn is None:
                return False
            self._working, self._cancelled = True, False
        with suppress(Cancelled), listening(self._hear):
            turn()
        self.progress = None
        return True

    def _hear(self, progress: Progress | None) -> None:
        self.progress = progress
        if self._closed or self._cancelled:
            raise Cancelled


class Worker(Background):
    """A job replaces any waiting job with the same key. Results arrive on the thread that calls `deliver`."""

    def __init__(self, name: str) -> None:
        self._waiting: dict[Hashable, tuple[Callable[[], Any], Callable[[Any], None]]] = {}
        self._results: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        super().__init__(name)

    @property
    def busy(self) -> bool:
        with self._wake:
            return self._working or bool(self._waiting) or not self._results.empty()

    def submit(self, key: Hashable, job: Callable[[], _T], done: Callable[[_T], None]) -> None:
        with self._wake:
            self._waiting[key] = job, done
            self._wake.notify()

    def attempt(
        self, key: Hashable, job: Callable[[], _T], done: Callable[[_T], None], refused: Callable[[str], None]
    ) -> None:
        """For a job that may meet bad input."""

        def outcome() -> Callable[[], None]:
            try:
                return partial(done, job())
            except InputError as error:
                return partial(refused, str(error))

        self.submit(key, outcome, lambda finish: finish())

    def deliver(self) -> None:
        """Hand over finished results, and raise here what a job raised there."""
        for _ in range(self._results.qsize()):
            self._results.get()()

    def _next_turn(self) -> Callable[[], None] | None:
        return partial(self._run, *self._waiting.pop(next(iter(self._waiting)))) if self._waiting else None

    def _run(self, job: Callable[[], _T], done: Callable[[_T], None]) -> None:
        try:
            self._results.put(partial(done, job()))
        except Cancelled:
            raise
        except Exception as error:
            self._results.put(partial(_raise, error))


def _raise(error: Exception) -> None:
    raise error
