"""The columns into which a search writes its events.

A *row* is one entry put on OPEN. Rows and steps are only ever appended; a row's `left` is set once.
A better path to a known state is a new row, and a revision says which row it supersedes.
"""

from typing import NamedTuple

import numpy as np

from engine.native.kernels import Array, record_type

NONE = -1
NEVER = 2**31 - 1
MAX_ROWS = 2**30

# Step 0 is the start alone on OPEN. Each step holds the counters as it leaves them.
STEP = record_type(took=np.int32, rows=np.int32, open=np.int32, expanded=np.int32)
REVISION = record_type(row=np.int32, old=np.int32, taken=np.int32)  # When `old` was taken, or NEVER.
TALLY = record_type(
    steps=np.int64,
    rows=np.int64,
    open=np.int64,
    expanded=np.int64,
    revisions=np.int64,
    levels=np.int64,
    peak_open=np.int64,
    cut=np.int64,  # Nodes that a bound kept from being expanded.
    goal=np.int64,
)


class Log(NamedTuple):
    states: Array
    nodes: Array  # parent, depth, g, h, and `left`: the step that took it off OPEN, or NEVER.
    steps: Array
    revisions: Array
    first_at_depth: Array
    tally: Array  # One record: how far each column is filled, and the other counters.


def new_log(capacity: int, words: int, cost_type: type) -> Log:
    node = record_type(parent=np.int32, depth=np.int32, left=np.int32, g=cost_type, h=cost_type)
    log = Log(
        states=np.empty((capacity, words), np.int64),
        nodes=np.empty(capacity, node),
        steps=np.empty(capacity + 1, STEP),
        revisions=np.empty(capacity, REVISION),
        first_at_depth=np.empty(capacity, np.int32),
        tally=np.zeros(1, TALLY),
    )
    log.tally["goal"] = NONE
    return log


def enlarged(column: Array, filled: int, capacity: int) -> Array:
    """A longer copy. The system hands out its pages only as they are written."""
    copy = np.empty((capacity, *column.shape[1:]), column.dtype)
    copy[:filled].view(np.uint8)[...] = column[:filled].view(np.uint8)  # NumPy copies records field by field.
    return copy


def enlarged_log(log: Log, capacity: int) -> Log:
    """Readers keep the old columns, which stay true for every step that they hold."""
    tally = log.tally[0]
    return Log(
        states=enlarged(log.states, tally.rows, capacity),
        nodes=enlarged(log.nodes, tally.rows, capacity),
        steps=enlarged(log.steps, tally.steps + 1, capacity + 1),
        revisions=enlarged(log.revisions, tally.revisions, capacity),
        first_at_depth=enlarged(log.first_at_depth, tally.levels, capacity),
        tally=log.tally,
    )
