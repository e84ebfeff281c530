"""A child process for a user's Python. It can be killed, and if it crashes nothing else does."""

import copy
import itertools
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import weakref
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, TypeVar, cast

import psutil

from engine.children import start_server
from engine.files import stamp_of
from engine.problems.callbacks import collect_rarely
from engine.problems.own.loading import ProgramError, located, own_files
from engine.progress import Progress, report
from engine.words import _

_T = TypeVar("_T")
_POLL_SECONDS = 0.05
_PATIENCE_SECONDS = 1.5
_MEMORY_SHARE = 0.7
_ANSWER, _FAILURE, _NOTE, _FILES = range(4)

_guests: "weakref.WeakSet[Guest]" = weakref.WeakSet()
_tokens = itertools.count()
_queuing = threading.local()


class OutOfMemory(ProgramError):
    pass


class Guest:
    """It starts with its first call, and ends when it is stopped or no longer referred to.

    Any thread but the window's may call. They take turns, and report progress while they wait.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.failure: ProgramError | None = None  # Why it has ended.
        self.dropped: deque[int] = deque()  # What it need keep no longer.
        self._process: BaseProcess | None = None
        self._turn = threading.Lock()
        self._busy_since: float | None = None
        self._receive: Callable[[Any], Any] = _as_it_is
        self._most_bytes = psutil.virtual_memory().available * _MEMORY_SHARE
        self._stamps = {path.absolute(): stamp_of(path)}  # Of the files that it has run.
        _guests.add(self)

    def notice_changes(self) -> bool:
        """Whether a file has been saved since the last look. A missing one is being replaced."""
        changed = {
            path: now for path, was in list(self._stamps.items()) if (now := stamp_of(path) or was) != was
        }
        self._stamps.update(changed)
        return bool(changed)

    @property
    def is_stuck(self) -> bool:
        since = self._busy_since
        return since is not None and time.monotonic() - since > _PATIENCE_SECONDS

    def call(
        self,
        function: Callable[..., Any],
        *arguments: object,
        receive: Callable[[Any], Any] | None = None,
        hear: Callable[[Any], None] | None = None,
    ) -> Any:
        """`receive` gets the answer even if this caller gives up waiting. `hear` gets each `note`."""
        began = time.perf_counter()
        while not self._turn.acquire(timeout=_POLL_SECONDS):
            self._report_waiting()
        _queuing.seconds = seconds_in_queue() + time.perf_counter() - began
        try:
            if self._busy_since is not None:  # An earlier caller gave up.
                self._collect(None)
            self._send(function, arguments)
            self._receive = receive or _as_it_is
            kind, answer = self._collect(hear)
        finally:
            self._turn.release()
        report(None)
        if kind == _FAILURE:
            raise ProgramError(answer)
        return answer

    def stop(self, failure: ProgramError | None = None) -> None:
        self.failure = (
            self.failure or failure or ProgramError(_("{file} was stopped.").format(file=self.path))
        )
        self._busy_since = None
        if self._process:
            self._process.kill()

    def _send(self, function: Callable[..., Any], arguments: tuple[object, ...]) -> None:
        if self.failure:
            raise copy.copy(self.failure)
        if self._process is None:
            self._start()
        dropped = [self.dropped.popleft() for _each in range(len(self.dropped))]
        self._busy_since = time.monotonic()
        with suppress(OSError):  # Reading tells how it ended.
            self._pipe.send((dropped, pickle.dumps((function, arguments))))

    def _start(self) -> None:
        os.environ.setdefault("PYTHONHASHSEED", "0")  # So a set of actions has the same order on every run.
        self._process, self._pipe = start_server(_serve, self.path)
        weakref.finalize(self, self._process.kill)

    def _collect(self, hear: Callable[[Any], None] | None) -> tuple[int, Any]:
        while not self.failure:
            try:
                kind, content = self._pipe.recv() if self._pipe.poll(_POLL_SECONDS) else (None, None)
            except (EOFError, OSError):
                self.stop(self._crash())
                break
            if kind in (_ANSWER, _FAILURE):
                self._busy_since = None
                return kind, self._receive(content) if kind == _ANSWER else content
            if kind == _FILES and content:
                self._stamps = {path: stamp_of(path) for path in content} | self._stamps
            if kind == _NOTE and hear:
                hear(content)
            self._guard_memory()
            self._report_waiting()
        report(None)
        raise copy.copy(cast(ProgramError, self.failure))

    def _report_waiting(self) -> None:
        report(Progress(_("Waiting for {file}…").format(file=self.path.name)) if self.is_stuck else None)

    def _guard_memory(self) -> None:
        assert self._process
        with suppress(psutil.Error):
            if psutil.Process(self._process.pid).memory_info().rss > self._most_bytes:
                message = _("{file} was stopped, because it nearly filled the memory.")
                self.stop(OutOfMemory(message.format(file=self.path)))

    def _crash(self) -> ProgramError:
        assert self._process
        self._process.join(1)
        code = self._process.exitcode or 0
        how = signal.strsignal(-code) if code < 0 else _("exit status {code}").format(code=code)
        return ProgramError(_("{file} crashed Python ({how}).").format(file=self.path, how=how))


def seconds_in_queue() -> float:
    """How long this thread has waited for others to finish their calls."""
    return float(getattr(_queuing, "seconds", 0))


def stop_guests(only_stuck: bool = False) -> bool:
    """Whether there were any to stop."""
    chosen = [guest for guest in list(_guests) if guest.is_stuck or not only_stuck]
    for guest in chosen:
        guest.stop()
    return bool(chosen)


def _as_it_is(answer: _T) -> _T:
    return answer


class Kept:
    """Stands for `make(*arguments)` in a guest's calls. It is made there once, when it is first used."""

    def __init__(self, guest: Guest, make: Callable[..., Any], *arguments: object) -> None:
        self._token = next(_tokens)
        self._recipe: object = make, arguments
        weakref.finalize(self, guest.dropped.append, self._token)

    def __reduce__(self) -> tuple[Any, ...]:
        recipe, self._recipe = self._recipe, None
        return _kept, (self._token, recipe and pickle.dumps(recipe))


# The rest runs in the guest.
_host: Connection | None = None
_recipes: dict[int, bytes] = {}
_made: dict[int, Any] = {}


def is_guest() -> bool:
    return _host is not None


def note(content: object) -> None:
    """Tell the caller how its call is going."""
    assert _host
    _host.send((_NOTE, content))


def _kept(token: int, recipe: bytes | None) -> Any:
    if token not in _made:
        make, arguments = pickle.loads(_recipes.setdefault(token, recipe or b""))
        _made[token] = make(*arguments)
    return _made[token]


def _serve(host: Connection, path: Path) -> None:
    global _host
    _host = host
    collect_rarely()
    threading.Thread(target=_end_with_the_host, daemon=True).start()
    if sys.stderr:  # What the user's code prints must stay out of our answers.
        os.dup2(2, 1)
        sys.stdout = sys.stderr
    modules = 0
    with suppress(EOFError, OSError):
        while True:
            dropped, call = host.recv()
            for token, table in itertools.product(dropped, (_recipes, _made)):
                table.pop(token, None)
            try:
                function, arguments = pickle.loads(call)
                reply = _ANSWER, function(*arguments)
            except BaseException as error:
                reply = _FAILURE, str(located(error, path))
            if len(sys.modules) != modules or reply[0] == _FAILURE:
                modules = len(sys.modules)
                host.send((_FILES, own_files()))
            host.send(reply)


def _end_with_the_host() -> None:
    if host := multiprocessing.parent_process():
        if sys.platform == "linux":  # The signal needs no GIL, which one long sum may hold for ever.
            import fcntl

            fcntl.fcntl(host.sentinel, fcntl.F_SETOWN, os.getpid())
            fcntl.fcntl(host.sentinel, fcntl.F_SETFL, os.O_ASYNC)
        host.join()
        os._exit(1)
