"""One running game search."""

import time
from typing import NamedTuple

import numpy as np

from engine.problems.games.game import Game, Moves
from engine.problems.games.table import Column
from engine.search.games import loop
from engine.search.games.loop import PROGRESS, SCORE, Bench, Sheet
from engine.search.log import BEST, ITERATION, MAX_ROWS, NEVER, NONE, enlarged, enlarged_log, new_log
from engine.search.plan import Plan
from engine.search.report import Ending
from engine.search.search import Search, memory_budget
from engine.search.workspace import add_milestone, record_step

MOST_PLANTED = 5000  # A tree up to this size is on show from the start, with all that will be pruned.
_FIRST_ROWS = 1 << 15
_GROWTH = 32
_BATCH, _UNCOMPILED_BATCH = 100_000, 16
_BYTES_PER_ROW = SCORE.itemsize + 56


class _Seedling(NamedTuple):
    positions: Column
    counts: Column  # Of children.
    level_sizes: list[int]


def prunes(plan: Plan) -> bool:
    return plan.recipe.name != "minimax"


def moves_of(plan: Plan) -> Moves:
    assert isinstance(plan.problem, Game)
    return plan.problem.rules(plan.heuristic.name, plan.values["order"], plan.depth_bound is not None)


def _unfolded(moves: Moves, root: int, depth_bound: int) -> _Seedling | None:
    """The whole tree, level by level, unless it is large."""
    levels, counts, size = [np.array([root])], list[Column](), 1
    while len(level := levels[-1]):
        counts.append(sizes := (moves.first[level + 1] - moves.first[level]) * (len(counts) < depth_bound))
        if (size := size + sizes.sum()) > MOST_PLANTED:
            return None
        starts = np.repeat(moves.first[level] - sizes.cumsum() + sizes, sizes)
        levels.append(moves.targets[starts + np.arange(len(starts))])
    return _Seedling(np.concatenate(levels), np.concatenate(counts), [len(one) for one in levels[:-1]])


class GameSearch(Search):
    def __init__(self, plan: Plan, limit: int | None = None, memory: int | None = None) -> None:
        game = plan.problem
        assert isinstance(game, Game)
        self.plan, self.limit, self.memory = plan, limit, memory or memory_budget()
        self.ending = self.failure = None
        root, bound = game.number(game.start), NEVER if plan.depth_bound is None else plan.depth_bound
        began = time.perf_counter()
        self.rules = moves_of(plan)
        whole = _unfolded(self.rules, root, bound)
        capacity = len(whole.positions) if whole else _FIRST_ROWS
        rows = (np.empty(capacity + 1, np.int32) for _column in range(3))
        sheet = Sheet(np.empty(capacity, SCORE), next(rows), next(rows), next(rows), np.zeros(1, PROGRESS))
        log = new_log(capacity, 1, counts_moves=True)
        self.bench = Bench(log, sheet, prunes(plan), bound, game.max_moves(game.start), whole is not None)
        self.tally = log.tally[0]
        self._sow(whole or _Seedling(np.array([root]), np.array([0]), [1]))
        self.seconds = time.perf_counter() - began

    @property
    def space(self) -> Bench:  # type: ignore[override]
        return self.bench

    def _sow(self, tree: _Seedling) -> None:
        log, sheet, rows = self.bench.log, self.bench.sheet, len(tree.positions)
        nodes, scores, levels = log.nodes[:rows], sheet.scores[:rows], len(tree.level_sizes)
        log.states[:rows, 0] = tree.positions
        nodes["parent"] = np.append(NONE, np.repeat(np.arange(rows), tree.counts))
        nodes["depth"], nodes["left"], nodes["h"] = np.repeat(np.arange(levels), tree.level_sizes), NEVER, 0
        scores["end"] = 1 + tree.counts.cumsum()
        scores["first"], scores["turn"], scores["cut"] = scores["end"] - tree.counts, NEVER, NEVER
        log.first_at_depth[:levels] = np.cumsum([0, *tree.level_sizes[:-1]])
        self.tally.steps, self.tally.rows, self.tally.levels, self.tally.open = -1, rows, levels, 1
        log.steps[0].took, sheet.turns[0] = NONE, 0
        add_milestone(log, ITERATION, 0, NONE, 0)
        record_step(log)

    @property
    def bytes_per_row(self) -> int:
        return _BYTES_PER_ROW

    def run_batch(self, last_step: int = NEVER) -> None:
        began, capacity = time.perf_counter(), len(self.bench.log.nodes)
        last_step = min(last_step, self.steps + (_BATCH if loop.advance.native else _UNCOMPILED_BATCH))
        limit, affordable = (
            NEVER if self.limit is None else self.limit,
            min(self.memory // _BYTES_PER_ROW, MAX_ROWS),
        )
        status = loop.advance(self.rules, self.bench, last_step, limit, min(capacity, affordable))
        if status == loop.DONE:
            self._note_variation()
        elif status == loop.AT_LIMIT:
            self.ending = Ending.NODE_LIMIT
        elif status == loop.NO_ROOM:
            self.ending = self._grow(min(capacity * _GROWTH, affordable))
        self.seconds += time.perf_counter() - began

    def _note_variation(self) -> None:
        log, row = self.bench.log, 0
        while (best := int(self.bench.sheet.scores[row].best)) != NONE:
            row = best
        add_milestone(log, BEST, row, NONE, log.nodes[row].depth)
        log.milestones[self.tally.milestones - 1].step = self.steps
        self.ending = Ending.SOLVED

    def _grow(self, capacity: int) -> Ending | None:
        log, (scores, *others, progress) = self.bench.log, self.bench.sheet
        if capacity <= len(log.nodes):
            return Ending.MEMORY_LIMIT
        try:
            finished, cuts, turns = (enlarged(column, self.rows + 1, capacity + 1) for column in others)
            sheet = Sheet(enlarged(scores, self.rows, capacity), finished, cuts, turns, progress)
            self.bench = self.bench._replace(log=enlarged_log(log, capacity, has_notes=False), sheet=sheet)
        except MemoryError:
            return Ending.MEMORY_LIMIT
        return None
