"""Runs one search for the command line inside a guest process, and holds it to its time."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NamedTuple

from engine.problems.own.guest import Guest, OutOfMemory
from engine.progress import Cancelled, Progress, listening
from engine.search.report import Ending, Report
from engine.terminal import progress_line
from engine.words import InputError, _

_GRACE_SECONDS = 0.75  # A search that can stop by itself has done so by then.
_LOADING_SECONDS = 5


def loading_within(seconds: float | None, show: Callable[[str], None]) -> AbstractContextManager[None]:
    """A file may loop for ever before it has defined its problem."""
    began = time.monotonic()

    def hear(progress: Progress | None) -> None:
        if progress and seconds is not None and time.monotonic() - began > seconds + _LOADING_SECONDS:
            raise InputError(
                _("{work} It has not loaded in the time allowed.").format(work=progress.sentence)
            )
        show(progress_line(progress))

    return listening(hear)


class Standing(NamedTuple):
    """What a guest tells of its search, now and then. There is no report before its time begins."""

    line: str
    report: Report | None


class Supervisor:
    def __init__(self, guest: Guest, seconds: float | None) -> None:
        self.line = ""
        self._guest, self._seconds = guest, seconds
        self.latest: Report | None = None
        self._began: float | None = None

    def run(self, function: Callable[..., object], *arguments: object) -> object:
        """The function's answer, or the last `Report` of a search that had to be killed."""
        try:
            with listening(self._check_time):
                return self._guest.call(function, *arguments, hear=self._hear)
        except (Cancelled, OutOfMemory) as reason:
            self._guest.stop()
            ending = Ending.TIME_LIMIT if isinstance(reason, Cancelled) else Ending.MEMORY_LIMIT
            latest = self.latest or Report(ending, None, False, 0)
            return latest._replace(ending=ending, seconds=self._spent)

    @property
    def _spent(self) -> float:
        return 0 if self._began is None else time.monotonic() - self._began

    def _hear(self, standing: Standing) -> None:
        self.line, self.latest = standing
        if standing.report and self._began is None:
            self._began = time.monotonic()
        if standing.report and standing.report.ending is not Ending.TIME_LIMIT:
            self._seconds = None  # It has ended, and is only writing its answer.

    def _check_time(self, _progress: Progress | None) -> None:
        if self._seconds is not None and self._spent > self._seconds + _GRACE_SECONDS:
            raise Cancelled
