"""One running search: it owns the memory, and drives the loop in short batches."""

import enum
import functools
import time

import psutil

from engine.problems.rules import estimate, is_goal
from engine.search import loop, seen
from engine.search.frontier import enlarged_frontier, new_frontier
from engine.search.log import MAX_ROWS, NEVER, NONE, enlarged_log, new_log
from engine.search.plan import Plan
from engine.search.policy import DROP_KNOWN, TEST_GENERATED, TEST_NEVER

_FIRST_ROWS = 1024
_GROWTH = 32  # Unwritten pages cost nothing, and large strides keep the copying negligible.
_FIRST_BATCH = 4
_BATCH_SECONDS = 0.008
_OVERHEAD_BYTES = 36  # For each row: its share of the steps, the frontier and the hash table.


class Ending(enum.Enum):
    SOLVED = enum.auto()
    IMPOSSIBLE = enum.auto()  # Proved before any step.
    EXHAUSTED = enum.auto()
    CUT_OFF = enum.auto()
    NODE_LIMIT = enum.auto()
    MEMORY_LIMIT = enum.auto()
    TIME_LIMIT = enum.auto()

    @property
    def status(self) -> str:
        if self in (Ending.IMPOSSIBLE, Ending.EXHAUSTED):
            return "unsolvable"
        return {Ending.SOLVED: "solved", Ending.CUT_OFF: "not-found"}.get(self, "limit")


@functools.cache
def memory_budget() -> int:
    """Bytes that all searches together may fill."""
    return int(psutil.virtual_memory().available * 0.6)


class Search:
    """`limit` bounds the nodes generated, and `memory` the bytes. Both may be raised to go on.

    An `exhaustive` search ignores the goal, and so visits all that it can reach.
    """

    def __init__(
        self, plan: Plan, limit: int | None = None, memory: int | None = None, exhaustive: bool = False
    ) -> None:
        problem = plan.problem
        self.plan = plan
        self.limit = limit
        self.memory = memory or memory_budget()
        self.rules = problem.rules(plan.heuristic.name, plan.values.get("order", ""))
        start = problem.pack(problem.start)
        h = estimate(self.rules, start)
        began = time.perf_counter()
        self.space = loop.Workspace(
            policy=plan.policy._replace(test=TEST_NEVER) if exhaustive else plan.policy,
            log=new_log(_FIRST_ROWS, len(start), problem.cost_type),
            frontier=new_frontier(_FIRST_ROWS),
            seen=seen.new_table(2 * _FIRST_ROWS),
            out=problem.room_for_successors(),
        )
        self.tally = self.space.log.tally[0]
        self.seconds = time.perf_counter() - began
        loop.add_row(self.space, NONE, start, NONE, 0, 0, h)
        loop.record_step(self.space.log, NONE)
        seen.refill(self.space.seen, self.space.log.states, 1)
        self._batch = _FIRST_BATCH
        self.ending: Ending | None = None
        if problem.obstacle() and not exhaustive:
            self.ending = Ending.IMPOSSIBLE
        elif self.space.policy.test == TEST_GENERATED and is_goal(self.rules, start):
            self.tally.goal = 0
            self.ending = Ending.SOLVED

    @property
    def steps(self) -> int:
        return int(self.tally.steps)

    @property
    def rows(self) -> int:
        return int(self.tally.rows)

    @property
    def bytes_per_row(self) -> int:
        log = self.space.log
        return int(log.states[0].nbytes) + log.nodes.itemsize + _OVERHEAD_BYTES

    @property
    def bytes(self) -> int:
        return self.rows * self.bytes_per_row

    def run(self, last_step: int = NEVER) -> None:
        while self.ending is None and self.steps < last_step:
            self.run_batch(last_step)

    def run_batch(self, last_step: int = NEVER) -> None:
        """Work for some milliseconds. A compiled loop cannot be interrupted, so it must come back."""
        began = time.perf_counter()
        batch_end = self.steps + self._batch
        status = loop.advance(self.rules, self.space, min(batch_end, last_step), min(self._rooms()))
        if self.steps == batch_end:
            spare = _BATCH_SECONDS / max(time.perf_counter() - began, 1e-6)
            self._batch = max(1, int(self._batch * min(spare, 8)))
        if status == loop.BROKEN:
            raise self.plan.problem.failure()
        if status == loop.FOUND:
            self.ending = Ending.SOLVED
        elif status == loop.EMPTY:
            self.ending = Ending.CUT_OFF if self.tally.cut else Ending.EXHAUSTED
        elif status == loop.NO_ROOM:
            self.ending = self._make_room()
        self.seconds += time.perf_counter() - began

    def _rooms(self) -> tuple[int, int, int, int]:
        """How many rows are allowed by the node limit, the memory, the columns and the hash table."""
        hashed = self.space.policy.duplicates == DROP_KNOWN
        return (
            NEVER if self.limit is None else self.limit + 1,
            min(self.memory // self.bytes_per_row, MAX_ROWS),
            len(self.space.log.nodes),
            seen.room_in(self.space.seen) if hashed else NEVER,
        )

    def _make_room(self) -> Ending | None:
        allowed, affordable, capacity, _hashable = rooms = self._rooms()
        if allowed == min(rooms):
            return Ending.NODE_LIMIT
        if affordable == min(rooms):
            return Ending.MEMORY_LIMIT
        try:
            if capacity == min(rooms):
                self._enlarge_columns(min(capacity * _GROWTH, allowed, affordable))
            else:
                self._enlarge_table()
        except MemoryError:
            return Ending.MEMORY_LIMIT
        return None

    def _enlarge_columns(self, capacity: int) -> None:
        log = enlarged_log(self.space.log, capacity)
        frontier = enlarged_frontier(self.space.frontier, self.rows, capacity)
        self.space = self.space._replace(log=log, frontier=frontier)

    def _enlarge_table(self) -> None:
        slots = len(self.space.seen)
        self.space = self.space._replace(
            seen=seen.new_table(slots * (16 if slots < 2**19 else 4 if slots < 2**23 else 2))
        )
        seen.refill(self.space.seen, self.space.log.states, self.rows)
