"""The columns into which a search writes its events.

A *row* is one path to a state: nearly always an entry put on OPEN. Everything is only ever appended,
and a row's `left` is set once. A better path to a known state is a new row, and a revision says which
row it supersedes. A row that left OPEN without being taken or superseded was pruned.
"""

from typing import NamedTuple

import numpy as np

from engine.native.kernels import Array, record_type

NONE = -1
NEVER = 2**31 - 1
MAX_ROWS = 2**30

# What a revision did to the old row: replaced it on OPEN, brought it back from CLOSED, gave it a new
# parent on CLOSED, or passed such a change on to it while it was on OPEN.
REPLACED, REOPENED, REDIRECTED, CORRECTED = range(4)
ITERATION, BEST = range(2)

_NODE = record_type(parent=np.int32, depth=np.int32, left=np.int32, g=np.int64, h=np.int64)
# Where every move costs 1, g is the depth, and they share their bytes.
_SHORT_NODE = np.dtype(
    (np.record, {"names": _NODE.names, "formats": [np.int32] * 5, "offsets": [0, 4, 8, 4, 12]})
)
# Step 0 is the start on OPEN. Each step holds the counters as it leaves them.
STEP = record_type(took=np.int32, rows=np.int32, open=np.int32, expanded=np.int32, generated=np.int32)
REVISION = record_type(row=np.int32, old=np.int32, kind=np.int32, old_left=np.int32)
# An ITERATION has its root and bound. A BEST solution so far has its last row, the row that meets it
# from the goal's side, and its cost.
MILESTONE = record_type(step=np.int32, kind=np.int32, row=np.int32, other=np.int32, value=np.int64)
NOTE = record_type(f=np.int64, tie=np.int64, age=np.int32, backward=np.int32)
TALLY = record_type(
    steps=np.int64,
    rows=np.int64,
    open=np.int64,
    open_backward=np.int64,
    expanded=np.int64,
    generated=np.int64,
    revisions=np.int64,
    milestones=np.int64,
    levels=np.int64,
    peak_open=np.int64,
    cut=np.int64,  # Nodes that a bound kept out of this iteration.
    root=np.int64,  # The first row of this iteration.
    bound=np.int64,
    next_bound=np.int64,
    best=np.int64,
    best_cost=np.int64,
    failed=np.int64,  # An h in Python raised, so this step cannot be finished.
    correcting=np.int64,  # In the middle of a step, the next revision to pass on to descendants.
)


class Log(NamedTuple):
    states: Array
    nodes: Array  # parent, depth, g, h, and `left`: the step at which it left OPEN, or NEVER.
    notes: Array  # More about each row, written only for the searches that need it.
    steps: Array
    revisions: Array
    milestones: Array
    first_at_depth: Array
    tally: Array  # One record: how far each column is filled, and the other counters.


def new_log(capacity: int, words: int, counts_moves: bool) -> Log:
    log = Log(
        states=np.empty((capacity, words), np.int64),
        nodes=np.empty(capacity, _SHORT_NODE if counts_moves else _NODE),
        notes=np.empty(capacity, NOTE),
        steps=np.empty(capacity + 1, STEP),
        revisions=np.empty(capacity, REVISION),
        milestones=np.empty(capacity + 1, MILESTONE),
        first_at_depth=np.empty(capacity, np.int32),
        tally=np.zeros(1, TALLY),
    )
    log.tally["best"] = log.tally["correcting"] = NONE
    return log


def enlarged(column: Array, filled: int, capacity: int) -> Array:
    """A longer copy. The system hands out its pages only as they are written."""
    copy = np.empty((capacity, *column.shape[1:]), column.dtype)
    copy[:filled].view(np.uint8)[...] = column[:filled].view(np.uint8)  # NumPy copies records field by field.
    return copy


def enlarged_log(log: Log, capacity: int, has_notes: bool) -> Log:
    """Readers keep the old columns, which stay true for every step that they hold."""
    tally = log.tally[0]
    return Log(
        states=enlarged(log.states, tally.rows, capacity),
        nodes=enlarged(log.nodes, tally.rows, capacity),
        notes=enlarged(log.notes, tally.rows, capacity) if has_notes else log.notes,
        steps=enlarged(log.steps, min(tally.steps + 2, len(log.steps)), capacity + 1),
        revisions=enlarged(log.revisions, tally.revisions, capacity),
        milestones=enlarged(log.milestones, tally.milestones, capacity + 1),
        first_at_depth=enlarged(log.first_at_depth, tally.levels, capacity),
        tally=log.tally,
    )
