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

RUN = record_type(f=np.int64, tie=np.int64, age=np.int32, row=np.int32)
_REMEMBERED = 1024

Rank = tuple[int, int, int]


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
def push(frontier: Frontier, rank: Rank, row: int, in_order: bool) -> None:
    """Runs form only if all rows of a rank come `in_order` of age, and their age is their number."""
    f, tie, _age = rank
    frontier.behind[row] = NONE
    tail = _tail(frontier, f, tie)
    if in_order and tail.row != NONE and tail.f == f and tail.tie == tie:
        frontier.behind[tail.row] = row
    else:
        _settle(frontier.heap, frontier.size[0], rank, row)
        frontier.size[0] += 1
    _write(tail, rank, row)


@inlined
def pop(frontier: Frontier) -> None:
    heap = frontier.heap
    top = heap[0]
    if frontier.behind[top.row] != NONE:
        top.row = top.age = frontier.behind[top.row]
        return
    tail = _tail(frontier, top.f, top.tie)
    if tail.row == top.row:
        tail.row = NONE
    frontier.size[0] -= 1
    size = frontier.size[0]
    hole = 0
    while 2 * hole + 1 < size:
        child = 2 * hole + 1
        if child + 1 < size and _precedes(_rank(heap[child + 1]), heap[child]):
            child += 1
        _write(heap[hole], _rank(heap[child]), heap[child].row)
        hole = child
    _settle(heap, hole, _rank(heap[size]), heap[size].row)


@inlined
def _settle(heap: Array, hole: int, rank: Rank, row: int) -> None:
    """Put a run in the hole, or as far above it as it belongs."""
    while hole > 0:
        above = heap[(hole - 1) >> 1]
        if not _precedes(rank, above):
            break
        _write(heap[hole], _rank(above), above.row)
        hole = (hole - 1) >> 1
    _write(heap[hole], rank, row)


@inlined
def _precedes(rank: Rank, run: Record) -> bool:
    f, tie, age = rank
    if f != run.f:
        return bool(f < run.f)
    return bool(tie < run.tie if tie != run.tie else age < run.age)


@inlined
def _tail(frontier: Frontier, f: int, tie: int) -> Record:
    return frontier.tails[(f + (f >> 10) + (tie & 1023) * 67) & (_REMEMBERED - 1)]


@inlined
def _rank(run: Record) -> Rank:
    return run.f, run.tie, run.age


@inlined
def _write(run: Record, rank: Rank, row: int) -> None:
    run.f, run.tie, run.age = rank
    run.row = row
