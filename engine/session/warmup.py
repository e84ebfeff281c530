"""Gets the compiled code ready, by running each kernel once on a small example of a kind."""

import contextlib
import os
import threading
from collections.abc import Callable
from multiprocessing.process import BaseProcess

import numpy as np

from engine.children import start_child
from engine.native.cache import code_folder, code_folders
from engine.native.kernels import compiling
from engine.problems.examples import EXAMPLES
from engine.problems.family import Family
from engine.problems.problem import NO_CODE, Problem
from engine.problems.tiles import pattern_store
from engine.recording.density import Viewport, density_picture
from engine.recording.layout import Layout
from engine.recording.recording import Recording
from engine.recording.solution import solution
from engine.recording.tables import open_rows
from engine.search.deepening import Deepening
from engine.search.plan import Plan
from engine.search.spec import Spec
from engine.session.families import new_search, recording_of
from engine.words import _

SEARCHES, DEEPENING, VIEWS = PARTS = "searches", "deepening", "views"
OWN = "own"  # A kind's own kernels. Every other part includes them.
_loaded = {(NO_CODE, part) for part in (*PARTS, OWN)}


def _sample(kind: str) -> Problem:
    return next(problem for example in EXAMPLES.values() if (problem := example.build()).code == kind)


def _record(kind: str) -> Recording:
    search = new_search(
        Plan(Spec("astar" if (sample := _sample(kind)).family is Family.STATES else "best"), sample), None
    )
    search.run()
    return recording_of(search)


def rehearse(kind: str, part: str) -> None:
    """Compile one part, or load it from the cache. Without a cache this takes seconds."""
    if (kind, part) in _loaded:
        return
    with compiling():
        _sample(kind).rehearse()
    if part == SEARCHES:
        with compiling():
            recording = _record(kind)
            solution(recording)
            open_rows(recording, 1)
            if tabled := recording.problem.heuristic_for_many:
                recording.problem.rules(tabled)
    elif part == DEEPENING:
        with compiling():
            sample = _sample(kind)
            if sample.family is Family.STATES:
                Deepening(Plan(Spec("idastar"), sample)).run_batch()
            sample.successors(sample.start)
    elif part == VIEWS:
        recording = _record(kind)
        pattern_store.prepare_builder()
        with compiling():
            view = Viewport(0.0, 0.0, 1.0, 1.0, 8, 8)
            density_picture(recording, 1, Layout.of(recording, 1), view, np.zeros((2, 3)))
    _loaded.add((kind, part))
    with contextlib.suppress(OSError):
        (code_folder() / _marker(kind, part)).touch()


def compile_here(kind: str, part: str, tell: Callable[[str], object]) -> None:
    """For a command, which waits. `tell` hears why, if that will take long."""
    if not is_cached(kind, part):
        tell(_("Compiling the search engine. This happens once and takes a few seconds."))
    rehearse(kind, part)


def is_cached(kind: str, part: str) -> bool:
    return kind == NO_CODE or any(
        os.access(folder / _marker(kind, part), os.F_OK) for folder in code_folders()
    )


def is_loaded(kind: str) -> bool:
    return all((kind, part) in _loaded for part in PARTS)


def may_run(problem: Problem, rows: int) -> bool:
    """Uncompiled, a search goes only a little way; less while its code is loading."""
    if is_loaded(problem.code):
        return True
    return not problem.is_slow_uncompiled and rows < (60 if is_cached(problem.code, SEARCHES) else 600)


def _marker(kind: str, part: str) -> str:
    return f"{kind}.{part}.done"


def _fill_cache(kind: str, part: str) -> None:
    if hasattr(os, "nice"):
        os.nice(5)  # The window comes first.
    rehearse(kind, part)


class Warmup:
    """Compiles in child processes, which hold no GIL of ours and can be killed, and then loads the result."""

    def __init__(self) -> None:
        self.compiling = False
        self._children: list[BaseProcess] = []
        self._closed = False
        self._lock = threading.Lock()

    def prepare(self, kind: str) -> None:
        """Blocks until the kind is ready or `close` is called."""
        with self._lock:
            missing = [] if self._closed else [part for part in PARTS if not is_cached(kind, part)]
            self._children = [start_child(_fill_cache, kind, part) for part in missing]
        self.compiling = bool(missing)
        for child in self._children:
            child.join()
        for part in PARTS:
            if not self._closed:
                rehearse(kind, part)
        self.compiling = False

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for child in self._children:
                child.kill()
