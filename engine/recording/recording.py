"""A search as far as it has come. It never changes, so any thread may read it."""

import bisect
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from engine.native.kernels import Array, Record, kernel
from engine.problems.callbacks import raise_failure
from engine.problems.problem import Problem, State
from engine.problems.rules import Rules, Successors, expand
from engine.search import policy, recipes
from engine.search.admission import is_hopeless
from engine.search.formula import resolution
from engine.search.log import BEST, ITERATION, NONE, Log
from engine.search.plan import Plan
from engine.search.report import Ending
from engine.search.search import Search
from engine.search.workspace import side_of
from engine.words import InputError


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
    milestones: Array
    first_at_depth: Array
    peak_open: int
    ending: Ending | None
    seconds: float
    failure: InputError | None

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
            milestones=log.milestones[: tally.milestones],
            first_at_depth=log.first_at_depth[: tally.levels],
            peak_open=int(tally.peak_open),
            ending=search.ending,
            seconds=search.seconds,
            failure=search.failure,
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

    def made_at(self, row: int) -> int:
        return bisect.bisect_right(self.log.steps["rows"][: self.steps + 1], row)

    def counters(self, step: int) -> Counters:
        _took, rows, waiting, expanded, generated = self.log.steps[step].item()
        return Counters(step, expanded, generated, waiting, bisect.bisect_left(self.first_at_depth, rows) - 1)

    def node(self, row: int) -> Record:
        return self.log.nodes[row]

    def state(self, row: int) -> State:
        return self.problem.unpack(self.log.states[row])

    def text(self, row: int) -> str:
        return self.problem.text(self.state(row))

    def cost(self, scaled: int) -> float:
        return self.problem.unscaled(scaled)

    def h(self, row: int) -> float:
        return self.plan.unscaled_h(self.node(row).h)

    def f(self, row: int) -> float:
        """What the search goes by; g + h for a search that goes by the list's order alone."""
        plan, node = self.plan, self.node(row)
        if plan.recipe.takes == recipes.FORMULA:
            return int(self.log.notes[row].f) / resolution(self.problem.scale)
        if plan.recipe.takes == recipes.BEST_OF_LEVEL:
            return self.h(row)
        return plan.unscaled_h(policy.value(plan.policy, node)) / plan.weight.denominator

    def is_backward(self, row: int) -> bool:
        return bool(side_of(self.plan.policy, self.log, row))

    def milestone(self, kind: int, step: int) -> Record | None:
        """The latest of a kind by this step."""
        if kind == ITERATION and not self.plan.recipe.raises:
            return self.milestones[0]
        reached = self.milestones[: bisect.bisect_right(self.milestones["step"], step)]
        return next((one for one in reached[::-1] if one.kind == kind), None)

    def iteration(self, step: int) -> Record:
        return self.milestone(ITERATION, step)

    def iterations_by(self, step: int) -> int:
        reached = self.milestones[: bisect.bisect_right(self.milestones["step"], step)]
        return int(np.count_nonzero(reached["kind"] == ITERATION))

    def bound(self, iteration: Record) -> float:
        return self.plan.stated_bound(iteration.value)

    @cached_property
    def _answer(self) -> Record | None:
        return self.milestone(BEST, self.steps) if self.ending is Ending.SOLVED else None

    @property
    def goal(self) -> int:
        """The last row of the solution that was reached from the start, or NONE."""
        return NONE if self._answer is None else int(self._answer.row)

    @property
    def solution_cost(self) -> float | None:
        return None if self._answer is None else self.cost(self._answer.value)

    def best_paths(self, step: int) -> list[Array]:
        """The best solution so far: a path from the start, and any path from the goal that meets it."""
        best = self.milestone(BEST, step) if self.plan.recipe.strategy or step == self.steps else None
        return [] if best is None else [self.path(int(row)) for row in (best.row, best.other) if row != NONE]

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
        """A state keeps the name of its first row, unless it has a name of its own."""
        if self.problem.names_states:
            return self.problem.text(self.state(row))
        while (revision := self.revision(row)) is not None:
            row = int(revision.old)
        return f"S{row - self.revisions_before(row)}"

    def step_text(self, step: int) -> str:
        return str(step)

    def path(self, row: int) -> Array:
        """The rows from the start to this one."""
        if row == NONE:
            return np.empty(0, np.int32)
        rows = np.empty(self.node(row).depth + 1, np.int32)
        _climb(self.log.nodes, row, rows)
        return rows

    def rows_of(self, words: Array, end: int, first: int = 0) -> Array:
        """The rows of a state, from `first` up to `end`."""
        states = self.log.states[first:end]
        alike = np.flatnonzero(states[:, 0] == words[0])
        rows: Array = alike[(states[alike] == words).all(axis=1)] + first
        return rows

    def expand(self, row: int) -> Successors:
        """A node's successors, as the loop saw them, but for an h that is written in Python."""
        out = self.problem.room_for_successors()
        count = expand(
            self.rules, self.log.states[row], int(self.node(row).h), int(self.is_backward(row)), out
        )
        raise_failure()
        return Successors(out.states[:count], out.moves[:count])

    def was_pruned_at_birth(self, row: int, step: int) -> bool:
        return is_hopeless(self.plan.policy, self.log, row, int(self.iteration(step).value))

    def was_expanded(self, step: int) -> bool:
        expanded = self.log.steps["expanded"]
        return bool(step and expanded[step] > expanded[step - 1])


@kernel
def _climb(nodes: Array, row: int, path: Array) -> None:
    for depth in range(len(path) - 1, -1, -1):
        path[depth] = row
        row = nodes[row].parent
