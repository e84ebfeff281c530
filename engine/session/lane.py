"""One search of a race."""

import dataclasses

from engine.problems.problem import Problem
from engine.recording.recording import Recording
from engine.search.plan import Plan
from engine.search.report import Ending
from engine.search.search import Search
from engine.search.spec import Spec


class Lane:
    """The engine thread owns `search` and publishes `recording`; every other thread reads only that."""

    def __init__(self, spec: Spec, problem: Problem, limit: int, exhaustive: bool = False) -> None:
        self.spec = spec
        self.plan = Plan(spec, problem)
        self.limit = limit
        self.exhaustive = exhaustive
        self.recording: Recording | None = None
        self.search: Search | None = None
        self.ran_uncompiled = False

    @property
    def steps(self) -> int:
        return self.recording.steps if self.recording else 0

    @property
    def ending(self) -> Ending | None:
        return self.recording.ending if self.recording else None

    def go_on(self) -> None:
        """Double the node limit of a search that has reached it."""
        if self.recording and self.ending is Ending.NODE_LIMIT:
            self.limit = max(2 * self.limit, self.limit + self.plan.problem.branching)
            self.recording = dataclasses.replace(self.recording, ending=None)
