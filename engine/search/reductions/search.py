"""A running search of an AND/OR graph. Its log holds the tree of first meetings; its journal, the rest."""

import time
from typing import NamedTuple

from engine.problems.reductions.reduction import Reduction
from engine.search import recipes
from engine.search.log import BEST, ITERATION, NEVER, NONE, Log, enlarged_log, new_log
from engine.search.plan import Plan
from engine.search.reductions.aostar import AOStar
from engine.search.reductions.blind import Blind
from engine.search.reductions.explored import SOLVED, TOO_DEEP, UNSOLVABLE, Explored
from engine.search.report import Ending
from engine.search.search import Search, memory_budget
from engine.search.workspace import add_milestone

_BATCH_SECONDS = 0.004
_FIRST_ROWS = 256
_ROW_BYTES, _CHANGE_BYTES = 900, 200
_LARGEST = 2**60  # In the log's columns. The journal's costs are exact.


class _Space(NamedTuple):
    log: Log


class ReductionSearch(Search):
    """A row's g is set when it is taken: what the rest of the best partial solution then cost."""

    space: _Space  # type: ignore[assignment]
    chosen_tip = NONE  # A person's choice for the next step.

    def __init__(self, plan: Plan, limit: int | None = None, memory: int | None = None) -> None:
        began, problem = time.perf_counter(), plan.problem
        assert isinstance(problem, Reduction)
        self.plan, self.limit, self.memory = plan, limit, memory or memory_budget()
        self.ending = self.failure = None
        self.rules = problem.rules()
        self.space = _Space(new_log(_FIRST_ROWS, 1, counts_moves=False))
        self.tally = self.space.log.tally[0]
        self.graph = graph = Explored(problem, problem.node_estimator(plan.heuristic.name))
        is_stack = plan.recipe.takes == recipes.NEWEST
        self._method = AOStar(graph) if plan.informed else Blind(graph, is_stack, plan.depth_bound)
        self._depths: list[int] = []
        self._levels = self._peak = 0
        self.tally.steps = -1
        add_milestone(self.space.log, ITERATION, 0, NONE, 0)
        self._record(NONE)
        self._count()
        self.seconds = time.perf_counter() - began

    @property
    def bytes(self) -> int:
        return len(self.graph.now) * _ROW_BYTES + len(self.graph.journal.changes) * _CHANGE_BYTES

    def run_batch(self, last_step: int = NEVER) -> None:
        began, moments = time.perf_counter(), self.graph.journal.moments
        with self.failing_safely():
            while self.ending is None and len(moments) <= last_step:
                self._step()
                if time.perf_counter() - began > _BATCH_SECONDS:
                    break
        self._count()
        self.seconds += time.perf_counter() - began

    def next_tip(self) -> int:
        return self._method.next_tip() if self.chosen_tip == NONE else self.chosen_tip

    def _step(self) -> None:
        graph, journal, tip = self.graph, self.graph.journal, self.next_tip()
        self.chosen_tip = NONE
        connectors = graph.problem.connectors(journal.nodes[tip])
        if self.bytes > self.memory:
            self.ending = Ending.MEMORY_LIMIT
            return
        if self.limit is not None:
            new = {end for connector in connectors for end in connector.ends if end not in journal.rows}
            if len(journal.nodes) - 1 + len(new) > self.limit:
                self.ending = Ending.NODE_LIMIT
                return
        g = min(graph.now[0].cost - graph.now[tip].cost, _LARGEST)
        graph.expand(tip, connectors)
        self._method.settle(tip)
        nodes = self.space.log.nodes
        nodes["g"][tip], nodes["left"][tip] = g, len(journal.moments)
        self._record(tip)

    def _record(self, tip: int) -> None:
        graph, journal, depths = self.graph, self.graph.journal, self._depths
        rows, step = len(journal.nodes), len(journal.moments)
        if rows > len(self.space.log.nodes):
            self._count()
            self.space = _Space(enlarged_log(self.space.log, 4 * rows, has_notes=False))
        log, depth = self.space.log, 0 if tip == NONE else depths[tip] + 1
        if depth == self._levels and rows > len(depths):
            log.first_at_depth[depth] = len(depths)
            self._levels += 1
        for row in range(len(depths), rows):
            h = journal.changes[journal.changes_of[row][0]].cost
            log.states[row, 0], log.nodes[row] = journal.nodes[row], (tip, depth, NEVER, 0, min(h, _LARGEST))
            depths.append(depth)
        if graph.now[0].label < SOLVED and not graph.tips:
            if any(one.label == TOO_DEEP for one in graph.now):
                self.ending = Ending.CUT_OFF
            else:
                graph.give_up(0)  # All that is left goes round in circles.
        log.steps[step] = tip, rows, graph.tips, step, rows - 1
        journal.moments.append(len(journal.changes))
        journal.connectors_made.append(len(journal.connectors))
        self._peak = max(self._peak, graph.tips)
        if graph.now[0].label == UNSOLVABLE:
            self.ending = Ending.EXHAUSTED
        elif graph.now[0].label == SOLVED:
            self.ending, self.tally.steps = Ending.SOLVED, step - 1
            add_milestone(log, BEST, 0, NONE, min(graph.now[0].cost, _LARGEST))

    def _count(self) -> None:
        tally, rows = self.tally, len(self._depths)
        tally.steps = tally.expanded = len(self.graph.journal.moments) - 1
        tally.rows, tally.generated, tally.levels, tally.peak_open = rows, rows - 1, self._levels, self._peak
