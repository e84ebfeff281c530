"""Runs in the child process that makes the window's exports. It has a Qt of its own, and shows nothing."""

import functools
import multiprocessing
import os
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING

from engine.lab.export.files import TEXTS
from engine.lab.export.orders import TREE, Order, Purpose
from engine.lab.export.runs import Run, Wish, run_searches
from engine.problems.problem import Problem
from engine.progress import Cancelled, Progress, listening
from engine.session import warmup
from engine.words import InputError
from gui.lab.export.command import start_qt

if TYPE_CHECKING:
    from gui.lab.export.studio import Studio

_NEWS_SECONDS = 0.05


def serve(window: "Connection") -> None:
    """Gets the problem, and then orders with their tickets. It ends with the window."""
    multiprocessing.current_process().daemon = False  # A user's Python needs a guest of ours.
    with suppress(EOFError, OSError):
        printer = _Printer(window.recv())
        start_qt()
        while True:
            ticket, order = window.recv()
            with suppress(Cancelled):
                window.send((ticket, _answer(window, ticket, partial(printer.fill, order))))
    os._exit(0)


def _answer(window: "Connection", ticket: int, job: Callable[[], object]) -> object:
    told = 0.0

    def tell(progress: Progress | None) -> None:
        nonlocal told
        if window.poll():  # A newer order, or the window has gone.
            raise Cancelled
        if progress and time.monotonic() - told > _NEWS_SECONDS:
            told = time.monotonic()
            window.send((ticket, progress))

    try:
        with listening(tell):
            return job()
    except Cancelled:
        raise
    except InputError as error:
        return InputError(str(error))
    except Exception:
        return RuntimeError(traceback.format_exc())


class _Printer:
    def __init__(self, open_problem: Callable[[], Problem]) -> None:
        self._problem = functools.cache(open_problem)
        self._runs: list[Run] = []
        self._asked: tuple[tuple[Wish, ...], int] | None = None  # For those.

    def fill(self, order: Order) -> object:
        studio = self._studio(order)
        if order.purpose is Purpose.PREVIEW:
            return studio.preview(order.form)
        return studio.for_clipboard() if order.purpose is Purpose.COPY else studio.content(order.form)

    def _studio(self, order: Order) -> "Studio":
        from gui.lab.export.studio import Studio
        from gui.lab.export.views import pictures_for

        def load_code(kind: str) -> None:
            if order.is_compiling and not all(warmup.is_cached(kind, part) for part in warmup.PARTS):
                time.sleep(_NEWS_SECONDS)
            else:
                warmup.Warmup().prepare(kind)

        problem = self._problem()
        if self._asked != (order.wishes, order.step):
            self._asked, self._runs = None, []
            self._runs = run_searches(problem, order.wishes, order.step, load_code)
            self._asked = order.wishes, order.step
        views = [
            TREE if order.form in TEXTS and order.purpose is not Purpose.COPY else one for one in order.views
        ]
        return Studio(self._runs, pictures_for(problem, views, load_code))
