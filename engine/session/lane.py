"""One search of a race."""

import dataclasses

from engine.problems.problem import Problem
from engine.recording.recording import Recording
from engine.recording.tail import Tail
from engine.search.deepening import Deepening, can_deepen
from engine.search.plan import Plan
from engine.search.report import Ending
from engine.search.search import Search
from engine.search.spec import Spec

USUAL_LIMIT = 5_000_000
FIRST_OPEN_ROWS = 256


class Lane:
    """The engine thread owns `search` and `deepening`. Others read only the `recording` and `tail` of them.

    Without a `limit` it pauses at the usual one, unless it can go on unrecorded.
    """

    def __init__(self, spec: Spec, problem: Problem, limit: int | None, exhaustive: bool = False) -> None:
        self.spec = spec
        self.wish = spec, problem.kind  # As it was chosen. Another problem may allow only part of it.
        self.plan = Plan(spec, problem)
        self.limit = limit
        self.exhaustive = exhaustive
        self.recording: Recording | None = None
        self.tail: Tail | None = None
        self.search: Search | None = None
        self.deepening: Deepening | None = None
        self.ran_uncompiled = False
        self.has_complained = False
        self.hides_tree = False  # Another picture is on show, so no layout is needed.
        self.folds: frozenset[int] = frozenset()  # Rows whose subtrees are hidden.
        self.open_rows = FIRST_OPEN_ROWS  # How much of OPEN its frames list.

    @property
    def can_go_unrecorded(self) -> bool:
        is_allowed = self.limit is None or self.limit > USUAL_LIMIT
        is_compiled = not (self.plan.problem.runs_python or self.plan.h_file)
        return is_allowed and is_compiled and can_deepen(self.plan) and not self.exhaustive

    @property
    def recording_limit(self) -> int:
        return USUAL_LIMIT if self.limit is None or self.can_go_unrecorded else self.limit

    @property
    def steps(self) -> int:
        return max((part.steps for part in (self.recording, self.tail) if part), default=0)

    @property
    def ending(self) -> Ending | None:
        last = self.tail or self.recording
        return last.ending if last else None

    def go_on(self) -> None:
        """Double the node limit of a search that has reached it."""
        if self.recording and self.ending is Ending.NODE_LIMIT:
            reached = USUAL_LIMIT if self.limit is None else self.limit
            self.limit = max(2 * reached, reached + self.plan.problem.branching)
            self.recording = dataclasses.replace(self.recording, ending=None)
            self.tail = self.tail and dataclasses.replace(self.tail, ending=None)
