"""OPEN: a heap of runs, where a run is a queue of rows that have the same rank.

Puzzles have few distinct ranks, so nearly every push appends to a run and nearly every pop walks
along one, as in a bucket queue. Where ranks all differ, it is a plain binary heap.

A small table remembers the last row of recent runs. It may forget one: the next row of that rank then
starts a new run, which sorts behind the old one because all its rows are younger.
"""

from typing import NamedTuple

import numpy as np

from engine.native.kernels import Array, Record, inlined, record_type
from engine.search.log import NONE, enlarged

RUN = record_type(f=np.int64, tie=np.int64, row=np.int64)
_REMEMBERED = 1024


class Frontier(NamedTuple):
    heap: Array  # The first row of each run.
    size: Array  # One number: how many runs there are.
    tails: Array  # The last row of recent runs.
    behind: Array  # For each row, the next in its run.


def new_frontier(capacity: int) -> Frontier:
    tails = np.zeros(_REMEMBERED, RUN)
    tails["row"] = NONE
    return Frontier(np.empty(capacity, RUN), np.zeros(1, np.int64), tails, np.empty(capacity, np.int32))


def enlarged_frontier(frontier: Frontier, rows: int, capacity: int) -> Frontier:
    return frontier._replace(
        heap=enlarged(frontier.heap, frontier.size[0], capacity),
        behind=enlarged(frontier.behind, rows, capacity),
    )


@inlined
def first(frontier: Frontier) -> int:
    return int(frontier.heap[0].row) if frontier.size[0] else NONE


@inlined
def push(frontier: Frontier, f: int, tie: int, row: int) -> None:
    """Rows must come in rising order."""
    frontier.behind[row] = NONE
    tail = _tail(frontier, f, tie)
    if tail.row != NONE and tail.f == f and tail.tie == tie:
        frontier.behind[tail.row] = row
    else:
        _settle(frontier.heap, frontier.size[0], f, tie, row)
        frontier.size[0] += 1
    _write(tail, f, tie, row)


@inlined
def pop(frontier: Frontier) -> None:
    heap = frontier.heap
    top = heap[0]
    if frontier.behind[top.row] != NONE:
        top.row = frontier.behind[top.row]
        return
    tail = _tail(frontier, top.f, top.tie)
    if tail.row == top.row:
        tail.row = NONE
    frontier.size[0] -= 1
    size = frontier.size[0]
    hole = 0
    while 2 * hole + 1 < size:
        child = 2 * hole + 1
        left = heap[child]
        if child + 1 < size and not _precedes(left.f, left.tie, left.row, heap[child + 1]):
            child += 1
        _write(heap[hole], heap[child].f, heap[child].tie, heap[child].row)
        hole = child
    _settle(heap, hole, heap[size].f, heap[size].tie, heap[size].row)


@inlined
def _settle(heap: Array, hole: int, f: int, tie: int, row: int) -> None:
    """Put a run in the hole, or as far above it as it belongs."""
    while hole > 0:
        above = heap[(hole - 1) >> 1]
        if not _precedes(f, tie, row, above):
            break
        _write(heap[hole], above.f, above.tie, above.row)
        hole = (hole - 1) >> 1
    _write(heap[hole], f, tie, row)


@inlined
def _precedes(f: int, tie: int, row: int, run: Record) -> bool:
    if f != run.f:
        return bool(f < run.f)
    return bool(tie < run.tie if tie != run.tie else row < run.row)


@inlined
def _tail(frontier: Frontier, f: int, tie: int) -> Record:
    return frontier.tails[(f * 67 + tie) & (_REMEMBERED - 1)]


@inlined
def _write(run: Record, f: int, tie: int, row: int) -> None:
    run.f = f
    run.tie = tie
    run.row = row
