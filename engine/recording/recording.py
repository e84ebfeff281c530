"""A search as far as it has come. It never changes, so any thread may read it."""

import bisect
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from engine.native.kernels import Array, Record, kernel
from engine.problems.problem import Problem, State
from engine.problems.rules import Rules
from engine.search.log import NONE, Log
from engine.search.plan import Plan
from engine.search.policy import rank
from engine.search.search import Ending, Search


class Counters(NamedTuple):
    steps: int
    expanded: int
    generated: int
    open: int
    deepest: int


@dataclass(frozen=True, eq=False)
class Recording:
    plan: Plan
    rules: Rules
    log: Log
    steps: int
    revisions: Array
    first_at_depth: Array
    peak_open: int
    goal: int
    ending: Ending | None
    seconds: float

    @classmethod
    def of(cls, search: Search) -> Self:
        """Call this between batches, on the thread that runs them."""
        log, tally = search.space.log, search.tally
        return cls(
            plan=search.plan,
            rules=search.rules,
            log=log,
            steps=search.steps,
            revisions=log.revisions[: tally.revisions],
            first_at_depth=log.first_at_depth[: tally.levels],
            peak_open=int(tally.peak_open),
            goal=int(tally.goal),
            ending=search.ending,
            seconds=search.seconds,
        )

    @property
    def problem(self) -> Problem:
        return self.plan.problem

    def rows_at(self, step: int) -> int:
        return int(self.log.steps["rows"][step])

    def took(self, step: int) -> int:
        return int(self.log.steps["took"][step])

    def made_by(self, step: int) -> range:
        return range(self.rows_at(step - 1) if step else 0, self.rows_at(step))

    def counters(self, step: int) -> Counters:
        _took, rows, waiting, expanded = self.log.steps[step].item()
        return Counters(step, expanded, rows - 1, waiting, bisect.bisect_left(self.first_at_depth, rows) - 1)

    def node(self, row: int) -> Record:
        return self.log.nodes[row]

    def state(self, row: int) -> State:
        return self.problem.unpack(self.log.states[row])

    def cost(self, scaled: int) -> float:
        """A stored g or h in the problem's own unit."""
        return int(scaled) if self.problem.scale == 1 else int(scaled) / self.problem.scale

    def f(self, row: int) -> float:
        return self.cost(rank(self.plan.policy, self.node(row), row)[0]) / self.plan.weight.denominator

    def revisions_before(self, row: int) -> int:
        return bisect.bisect_left(self.revisions["row"], row)  # NumPy's search would copy the column.

    def revisions_at(self, step: int) -> Array:
        return self.revisions[: self.revisions_before(self.rows_at(step))]

    def revision(self, row: int) -> Record | None:
        """What this row superseded, if it is a better path to a known state."""
        place = self.revisions_before(row)
        return (
            self.revisions[place]
            if place < len(self.revisions) and self.revisions["row"][place] == row
            else None
        )

    def name(self, row: int) -> str:
        """A state keeps the name of its first row."""
        while (revision := self.revision(row)) is not None:
            row = int(revision.old)
        return f"S{row - self.revisions_before(row)}"

    def path(self, row: int) -> Array:
        """The rows from the start to this one."""
        if row == NONE:
            return np.empty(0, np.int32)
        rows = np.empty(self.node(row).depth + 1, np.int32)
        _climb(self.log.nodes, row, rows)
        return rows

    def find(self, words: Array, step: int) -> int:
        """The newest row of a state at a step, or NONE."""
        states = self.log.states[: self.rows_at(step)]
        alike = np.flatnonzero(states[:, 0] == words[0])
        same = alike[(states[alike] == words).all(axis=1)]
        return int(same[-1]) if len(same) else NONE


@kernel
def _climb(nodes: Array, row: int, path: Array) -> None:
    for depth in range(len(path) - 1, -1, -1):
        path[depth] = row
        row = nodes[row].parent
