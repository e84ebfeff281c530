"""One running search: it owns the memory, and drives the loop in short batches."""

import functools
import time
from collections.abc import Iterator
from contextlib import contextmanager

import psutil

from engine.native.kernels import Array, uncompiled
from engine.problems.callbacks import raise_failure
from engine.problems.problem import Problem
from engine.problems.rules import is_goal
from engine.search import loop, seen
from engine.search.admission import look_for_meeting
from engine.search.frontier import enlarged_frontier, new_frontier
from engine.search.log import ITERATION, MAX_ROWS, NEVER, NONE, NOTE, enlarged_log, new_log
from engine.search.plan import Plan
from engine.search.policy import DROP_KNOWN, MEET, RAISE_VALUE, TEST_GENERATED, TEST_NEVER, UNBOUNDED, value
from engine.search.promises import heed_limits
from engine.search.report import Ending
from engine.search.trail import enlarged_trail, new_trail, with_short_chains
from engine.search.workspace import (
    Workspace,
    add_milestone,
    add_row,
    annotate,
    note_solution,
    put_on_open,
    record_step,
)
from engine.words import InputError

_FIRST_ROWS = 1024
_GROWTH = 32  # Unwritten pages cost nothing, and large strides keep the copying negligible.
_FIRST_BATCH = 4
_MOST_SPARE_ROWS = 2**21
_BATCH_SECONDS = 0.008
_OVERHEAD_BYTES = 40  # For each row: its share of the steps, the frontier and the hash table.


@functools.cache
def memory_budget() -> int:
    """Bytes that all searches together may fill."""
    return int(psutil.virtual_memory().available * 0.6)


class Search:
    """`limit` bounds the nodes generated, and `memory` the bytes. Both may be raised to go on.

    An `exhaustive` search ignores the goal, and so visits all that it can reach. It takes over the columns
    of a `spare` search that nobody reads any more, which saves growing its own.
    """

    def __init__(
        self,
        plan: Plan,
        limit: int | None = None,
        memory: int | None = None,
        exhaustive: bool = False,
        spare: "Search | None" = None,
    ) -> None:
        problem = plan.problem
        self.plan = plan
        self.limit = limit
        self.exhaustive = exhaustive
        self.memory = memory or memory_budget()
        self.rules = plan.rules()
        goals = problem.goal_states if plan.policy.strategy == MEET else ()
        roots = [problem.pack(state) for state in (problem.start, *goals)]
        capacity = _FIRST_ROWS << (len(roots) // _FIRST_ROWS).bit_length()
        began = time.perf_counter()
        self.space = Workspace(
            policy=plan.policy._replace(test=TEST_NEVER) if exhaustive else plan.policy,
            program=plan.program(),
            log=new_log(capacity, len(roots[0]), problem.counts_moves),
            frontier=new_frontier(capacity),
            seen=seen.new_table(2 * capacity),
            trail=new_trail(capacity),
            out=problem.room_for_successors(),
        )
        if spare:
            self._take_over(spare)
        self.tally = self.space.log.tally[0]
        self.seconds = time.perf_counter() - began
        is_alike = spare and spare.plan.spec == plan.spec and spare.plan.problem.has_pieces_of(problem)
        self._batch: int = spare._batch if spare and is_alike else _FIRST_BATCH
        self.ending: Ending | None = None
        self.failure: InputError | None = None
        with uncompiled():
            self._plant(roots)
            self._conclude(loop.verdict(self.space))
        if problem.obstacle() and not exhaustive:
            self.ending = Ending.IMPOSSIBLE

    def _take_over(self, spare: "Search") -> None:
        new, old = self.space, spare.space
        alike = (old.log.states.shape[1], old.log.nodes.dtype) == (
            new.log.states.shape[1],
            new.log.nodes.dtype,
        )
        has_notes = len(old.log.notes) == len(old.log.nodes) or not new.policy.takes_notes
        if alike and has_notes and len(new.log.nodes) < len(old.log.nodes) and spare.rows <= _MOST_SPARE_ROWS:
            table = old.seen[: max(len(new.seen), 4 << spare.rows.bit_length())]
            table.fill(0)
            self.space = new._replace(
                log=old.log._replace(tally=new.log.tally),
                frontier=new.frontier._replace(heap=old.frontier.heap, behind=old.frontier.behind),
                seen=table,
                trail=new.trail._replace(links=old.trail.links),
            )

    def _plant(self, roots: list[Array]) -> None:
        """Step 0: the start on OPEN, and the goals too for a search from both ends."""
        space, tally = self.space, self.tally
        policy, log = space.policy, space.log
        tally.steps = -1
        for row, state in enumerate(roots):
            h = 0
            with self.failing_safely():
                h = self.plan.estimate(self.rules, state)
            add_row(log, state, NONE, 0, h)
            annotate(self.rules, space, row, row, min(row, 1))
            put_on_open(space, row)
        self._refill()
        tally.bound = value(policy, log.nodes[0]) if policy.raises == RAISE_VALUE else policy.depth_bound
        tally.next_bound = UNBOUNDED
        add_milestone(log, ITERATION, 0, NONE, tally.bound)
        if policy.strategy == MEET:
            look_for_meeting(space, 0)
        elif policy.test == TEST_GENERATED and is_goal(self.rules, roots[0]):
            note_solution(log, 0, NONE, 0)
        log.steps[0].took = NONE
        record_step(log)

    @property
    def problem(self) -> Problem:
        return self.plan.problem

    @property
    def steps(self) -> int:
        return int(self.tally.steps)

    @property
    def rows(self) -> int:
        return int(self.tally.rows)

    @property
    def bytes_per_row(self) -> int:
        log = self.space.log
        notes, own = NOTE.itemsize * self.space.policy.takes_notes, self.plan.problem.bytes_per_state
        return int(log.states[0].nbytes) + log.nodes.itemsize + notes + _OVERHEAD_BYTES + own

    @property
    def bytes(self) -> int:
        return self.rows * self.bytes_per_row

    def run(self, last_step: int = NEVER) -> None:
        while self.ending is None and self.steps < last_step:
            self.run_batch(last_step)

    def run_batch(self, last_step: int = NEVER) -> None:
        """Work for some milliseconds. A compiled loop cannot be interrupted, so it must come back."""
        began = time.perf_counter()
        if (trail := with_short_chains(self.space.trail)) is not self.space.trail:
            self.space = self.space._replace(trail=trail)
        batch_end = self.steps + self._batch
        limit = NEVER if self.limit is None else self.limit
        status = loop.advance(self.rules, self.space, min(batch_end, last_step), limit, min(self._rooms()))
        if self.steps == batch_end:
            spare = _BATCH_SECONDS / max(time.perf_counter() - began, 1e-6)
            self._batch = max(1, min(int(self._batch * min(spare, 8)), self.plan.problem.steps_at_once))
        self._conclude(status)
        self.seconds += time.perf_counter() - began

    @contextmanager
    def failing_safely(self) -> Iterator[None]:
        """The steps before a failure stay good."""
        try:
            yield
        except InputError as error:
            self.failure, self.ending = error, Ending.FAILED

    def _conclude(self, status: int) -> None:
        with self.failing_safely():
            raise_failure()
        if self.failure:
            self.ending = Ending.FAILED
        elif status == loop.FOUND:
            heed_limits(self.plan, self.plan.problem.unscaled(self.tally.best_cost))
            self.ending = Ending.SOLVED
        elif status == loop.EMPTY:
            self.ending = Ending.CUT_OFF if self.tally.cut or heed_limits(self.plan) else Ending.EXHAUSTED
        elif status == loop.AT_LIMIT:
            self.ending = Ending.NODE_LIMIT
        elif status == loop.NO_ROOM:
            self.ending = self._make_room()

    def _rooms(self) -> tuple[int, int, int]:
        """How many rows are allowed by the memory, the columns and the hash table."""
        hashed = self.space.policy.duplicates == DROP_KNOWN
        return (
            min(self.memory // self.bytes_per_row, MAX_ROWS),
            len(self.space.log.nodes),
            seen.room_in(self.space.seen) if hashed else NEVER,
        )

    def _make_room(self) -> Ending | None:
        affordable, capacity, _hashable = rooms = self._rooms()
        if affordable == min(rooms):
            return Ending.MEMORY_LIMIT
        try:
            if capacity == min(rooms):
                self._enlarge_columns(min(capacity * _GROWTH, affordable))
            else:
                self._enlarge_table()
        except MemoryError:
            return Ending.MEMORY_LIMIT
        return None

    def _enlarge_columns(self, capacity: int) -> None:
        space = self.space
        self.space = space._replace(
            log=enlarged_log(space.log, capacity, space.policy.takes_notes),
            frontier=enlarged_frontier(space.frontier, self.rows, capacity),
            trail=enlarged_trail(space.trail, capacity),
        )

    def _enlarge_table(self) -> None:
        slots = len(self.space.seen)
        growth = 16 if slots < 2**19 else 4 if slots < 2**23 else 2
        self.space = self.space._replace(seen=seen.new_table(slots * growth))
        self._refill()

    def _refill(self) -> None:
        log = self.space.log
        seen.refill(self.space.seen, log.states, self.rows, log.notes, self.space.policy.takes_notes)
