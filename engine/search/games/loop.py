"""Minimax and alpha-beta. The recorded path is their stack, so they can stop after any step."""

import math
from typing import NamedTuple

import numpy as np

from engine.native.kernels import Array, Record, inlined, kernel, record_type, widened
from engine.problems.games.game import Moves
from engine.search.log import NEVER, NONE, Log
from engine.search.workspace import record_step

RUNNING, DONE, AT_LIMIT, NO_ROOM = range(4)

SCORE = record_type(
    alpha=np.float64,  # The window with which the node was taken.
    beta=np.float64,
    value=np.float64,  # Fail-soft: outside the window it may be only a bound.
    low=np.float64,  # All that the leaves read prove of its true value.
    high=np.float64,
    first=np.int32,  # Its children are the rows from `first` up to `end`.
    end=np.int32,
    best=np.int32,
    lead=np.int32,  # The best of its siblings, once it has been backed up.
    turn=np.int32,  # How many nodes were backed up before it; NEVER until it is.
    cut=np.int32,  # Which cut-off pruned it; else NEVER.
)
PROGRESS = record_type(upcoming=np.int64, turns=np.int64, cuts=np.int64)


class Sheet(NamedTuple):
    """What a game search writes beside the log."""

    scores: Array  # For each row.
    finished: Array  # The rows, in the order in which they were backed up.
    cuts: Array  # For each cut-off, the last child that was searched.
    turns: Array  # For each step, how many nodes have been backed up by its end.
    progress: Array  # One record.


class Bench(NamedTuple):
    log: Log
    sheet: Sheet
    prunes: bool
    depth_bound: int
    max_at_root: bool
    is_planted: bool  # The whole tree has its rows already, level by level.


@kernel
def advance(moves: Moves, bench: Bench, last_step: int, limit: int, room: int) -> int:
    log, sheet = bench.log, bench.sheet
    tally, progress = log.tally[0], sheet.progress[0]
    while tally.steps < last_step:
        row = widened(progress.upcoming)
        node, position = log.nodes[row], log.states[row, 0]
        count = 0 if node.depth >= bench.depth_bound else moves.first[position + 1] - moves.first[position]
        if tally.steps > limit:
            return AT_LIMIT
        if not bench.is_planted and tally.rows + count > room:
            return NO_ROOM
        _take(bench, row)
        if count:
            _expand(moves, bench, row, count)
        else:
            score = sheet.scores[row]
            score.value = score.low = score.high = moves.values[position]
            _back_up(bench, row)
        record_step(log)
        sheet.turns[tally.steps] = progress.turns
        if progress.upcoming == NONE:
            return DONE
    return RUNNING


@inlined
def is_max(bench: Bench, row: int) -> bool:
    return bool((bench.log.nodes[row].depth % 2 == 0) == bench.max_at_root)


@inlined
def narrowed(score: Record, value: float, for_max: bool) -> tuple[float, float]:
    """A node's window, once its best child so far has this value."""
    return (max(score.alpha, value), score.beta) if for_max else (score.alpha, min(score.beta, value))


@inlined
def _take(bench: Bench, row: int) -> None:
    log, scores = bench.log, bench.sheet.scores
    tally, node, score = log.tally[0], log.nodes[row], scores[row]
    node.left = tally.steps + 1
    log.steps[tally.steps + 1].took = row
    tally.generated = tally.steps
    tally.open -= 1
    score.alpha, score.beta, score.best = -math.inf, math.inf, NONE
    if node.parent != NONE:
        parent = scores[node.parent]
        score.alpha, score.beta = narrowed(parent, parent.value, not is_max(bench, row))


@inlined
def _expand(moves: Moves, bench: Bench, row: int, count: int) -> None:
    log, scores = bench.log, bench.sheet.scores
    tally, score, depth = log.tally[0], scores[row], log.nodes[row].depth + 1
    if not bench.is_planted:
        score.first, score.end = tally.rows, tally.rows + count
        for place in range(count):
            child = tally.rows + place
            log.states[child, 0] = moves.targets[moves.first[log.states[row, 0]] + place]
            node, blank = log.nodes[child], scores[child]
            node.parent, node.depth, node.left, node.h = row, depth, NEVER, 0
            blank.first = blank.end = 0
            blank.turn = blank.cut = NEVER
        if depth == tally.levels:
            log.first_at_depth[depth] = tally.rows
            tally.levels += 1
        tally.rows += count
    score.value = score.low = score.high = -math.inf if is_max(bench, row) else math.inf
    tally.open += count
    tally.expanded += 1
    bench.sheet.progress[0].upcoming = score.first


@inlined
def _back_up(bench: Bench, row: int) -> None:
    """From a leaf up to the first node that has another child to try."""
    sheet = bench.sheet
    progress = sheet.progress[0]
    while True:
        score, above = sheet.scores[row], widened(bench.log.nodes[row].parent)
        score.turn = progress.turns
        sheet.finished[progress.turns] = row
        progress.turns += 1
        if above == NONE:
            progress.upcoming = NONE
            return
        parent, for_max = sheet.scores[above], is_max(bench, above)
        if score.value > parent.value if for_max else score.value < parent.value:
            parent.value, parent.best = score.value, row
        _bound(parent, score.low, score.high, for_max)
        score.lead = parent.best
        if row + 1 < parent.end:
            alpha, beta = narrowed(parent, parent.value, for_max)
            if not (bench.prunes and alpha >= beta):
                progress.upcoming = row + 1
                return
            _bound(parent, -math.inf, math.inf, for_max)  # The children left might be worth anything.
            _cut_off(bench, row, widened(parent.end))
        row = above


@inlined
def _bound(parent: Record, low: float, high: float, for_max: bool) -> None:
    if for_max:
        parent.low, parent.high = max(parent.low, low), max(parent.high, high)
    else:
        parent.low, parent.high = min(parent.low, low), min(parent.high, high)


@inlined
def _cut_off(bench: Bench, last: int, end: int) -> None:
    """In a planted tree, the descendants of neighbours are neighbours on every level."""
    log, sheet = bench.log, bench.sheet
    progress, first = sheet.progress[0], last + 1
    log.tally[0].open -= end - first
    while first < end:
        for row in range(first, end):
            log.nodes[row].left = log.tally[0].steps + 1
            sheet.scores[row].cut = progress.cuts
        first, end = widened(sheet.scores[first].first), widened(sheet.scores[end - 1].end)
    sheet.cuts[progress.cuts] = last
    progress.cuts += 1
