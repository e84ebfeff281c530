"""What is known of a depth-first search past the end of its recording.

The search goes on unrecorded, and is saved now and then. Any step is found again from the save before it.
"""

import bisect
import copy
import itertools
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from engine.recording.recording import Counters, Recording
from engine.search.deepening import Deepening
from engine.search.log import BEST, ITERATION, NEVER, NONE, Log, new_log
from engine.search.loop import FOUND
from engine.search.policy import TEST_GENERATED
from engine.search.report import Ending
from engine.search.workspace import add_milestone, add_row, leave_open, record_step

_MOST_SAVES = 3000
_NEWEST_KEPT = 200


class Save(NamedTuple):
    step: int
    search: Deepening


@dataclass(frozen=True, eq=False)
class Glimpse(Recording):
    """One unrecorded step, as a recording of all that the search then holds: its path, and OPEN."""

    recorded: Recording
    totals: Counters
    iterations: int

    def name(self, row: int) -> str:
        """P and its depth for a node on the path; one that waits beside it adds its place in line."""
        if self.problem.names_states:
            return super().name(row)
        depth = int(self.node(row).depth)
        place = row - int(self.first_at_depth[depth]) + (depth >= self.steps)
        return f"P{depth}.{place}" if place else f"P{depth}"

    def iterations_by(self, step: int) -> int:
        return self.iterations

    def step_text(self, step: int) -> str:
        return ""


@dataclass(frozen=True, eq=False)
class Tail:
    """It never changes, so any thread may read it."""

    saves: tuple[Save, ...]
    steps: int
    ending: Ending | None
    seconds: float
    first_steps: tuple[int, ...]  # Of each iteration.

    @classmethod
    def of(cls, search: Deepening, earlier: Self | None) -> Self:
        """Call this before the first batch and between batches, on the thread that runs them."""
        saves, steps = earlier.saves if earlier else (), search.totals.steps
        if len(saves) >= _MOST_SAVES:
            spacing = 2 * steps // _MOST_SAVES + 1
            stretches = itertools.groupby(saves[:-_NEWEST_KEPT], lambda save: save.step // spacing)
            saves = (*(next(stretch) for _number, stretch in stretches), *saves[-_NEWEST_KEPT:])
        if search.ending is None:
            saves += (Save(steps, search.copy()),)
        return cls(saves, steps, search.ending, search.seconds, search.first_steps)

    def shows(self, step: int, recorded: Recording) -> bool:
        """Whether it has more to say of this step than the recording has."""
        is_over = self.ending is not None and step >= self.steps
        return is_over or min(step, self.steps) > recorded.steps

    def glimpse(self, step: int, recorded: Recording) -> Glimpse:
        search = self.saves[
            bisect.bisect_left(self.saves, step, key=lambda save: save.step) - 1
        ].search.copy()
        search.limit = None
        while search.totals.steps < step:
            search.run_batch(step)
        log, totals, tally = _log_of(search), search.totals, search.latest.tally
        filled = log.tally[0]
        return Glimpse(
            plan=copy.copy(search.plan),  # Views know a recording's rows by its plan.
            rules=search.rules,
            log=log,
            steps=int(filled.steps),
            revisions=log.revisions[:0],
            milestones=log.milestones[: filled.milestones],
            first_at_depth=log.first_at_depth[: filled.levels],
            peak_open=totals.peak_open,
            ending=self.ending if step == self.steps else None,
            seconds=self.seconds,
            failure=None,
            recorded=recorded,
            totals=Counters(
                step, totals.expanded, totals.generated, int(filled.open), int(filled.levels) - 1
            ),
            iterations=search.bounds.index(tally.bound) + 1,
        )


def _log_of(search: Deepening) -> Log:
    """As if the search had gone straight down its path."""
    (waiting, path, _tallies), tally, policy = search.latest.descent, search.latest.tally, search.plan.policy
    is_found = search.latest.status == FOUND
    taken = int(tally.depth) + (not (is_found and policy.test == TEST_GENERATED))
    log = new_log(taken + tally.open + 2, path.states.shape[1], search.plan.problem.counts_moves)
    filled, parent, place = log.tally[0], NONE, 0
    filled.steps = -1
    for depth in range(taken + 1):
        first, end = int(filled.rows), place
        while end < tally.open and waiting.entries[end].depth == depth:
            end += 1
        level = [(path, depth)] * (depth < taken) + [(waiting, at) for at in range(end - 1, place - 1, -1)]
        if depth:
            leave_open(policy, log, parent)
        else:
            add_milestone(log, ITERATION, 0, NONE, tally.bound)
        for stack, at in level:
            row = add_row(log, stack.states[at], parent, stack.entries[at].g, stack.entries[at].h)
            log.nodes[row].left = NEVER
        filled.open += len(level)
        if is_found and depth == taken:
            rows = np.arange(log.first_at_depth[tally.depth], filled.rows)
            goal = int(rows[(log.states[rows] == path.states[tally.depth]).all(axis=1)][0])
            add_milestone(log, BEST, goal, NONE, log.nodes[goal].g)
        log.steps[depth].took = parent
        record_step(log)
        parent, place = first, end
    return log
