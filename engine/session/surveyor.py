"""Finds the state graph of a race's problem, once for all its lanes and off the window's thread."""

import time
from functools import partial

from engine.problems.problem import Problem
from engine.problems.state_graph import UNKNOWN, StateGraph, explore
from engine.progress import Cancelled
from engine.session.events import Event
from engine.session.worker import Worker

_MOST_SECONDS = 15.0
_TURN_SECONDS = 0.002


class Surveyor:
    def __init__(self) -> None:
        self.found: Event[[]] = Event()
        self.graph: StateGraph | None = None  # The last one found, which may be of an earlier problem.
        self._wanted: Problem | None = None
        self._worker = Worker("surveyor")

    def graph_of(self, problem: Problem) -> StateGraph | None:
        return self.graph if self.graph and self.graph.start_of(problem) != UNKNOWN else None

    def survey(self, problem: Problem) -> None:
        """A graph stays as it is while a person plays on it."""
        if problem is self._wanted:
            return
        self._wanted = problem
        if self._worker.busy:  # It may be stuck in a user's code.
            self._worker.close()
            self._worker = Worker("surveyor")
        if not (problem.is_vast or self.graph_of(problem)):
            self._worker.submit("graph", partial(self._explore, problem), self._hear)

    def _explore(self, problem: Problem) -> StateGraph | None:
        began = rested = time.monotonic()

        def pause() -> None:
            nonlocal rested
            if self._wanted is not problem or time.monotonic() - began > _MOST_SECONDS:
                raise Cancelled
            if time.monotonic() - rested > _TURN_SECONDS:
                time.sleep(_TURN_SECONDS / 2)  # A thread that never lets go of the GIL slows painting.
                rested = time.monotonic()

        try:
            return explore(problem, pause)
        except Exception:  # A user's code may fail on a state that no search meets. One that does reports it.
            return None

    def _hear(self, graph: StateGraph | None) -> None:
        if graph:
            self.graph = graph
            self.found.emit()

    @property
    def busy(self) -> bool:
        return self._worker.busy

    def deliver(self) -> None:
        self._worker.deliver()

    def close(self) -> None:
        self._wanted = None
        self._worker.close()

    def join(self) -> None:
        self._worker.join()
