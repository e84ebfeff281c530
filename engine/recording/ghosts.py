"""A layout with room for the duplicates that were dropped, which have no rows of their own."""

from typing import NamedTuple

import numpy as np

from engine.native.kernels import Array
from engine.recording.folds import Folds
from engine.recording.layout import Layout
from engine.recording.outcomes import Outcome
from engine.recording.recording import Recording
from engine.search.log import NONE

MOST_ROWS = 3000  # In a larger tree, cards are rarely seen and ghosts are not worth finding.


class Ghost(NamedTuple):
    parent: int
    known: int  # The row that it repeats.
    x: int
    level: int
    step: int
    successor: int  # Which of its step's successors it was, from 1.


def haunted_layout(
    recording: Recording, step: int, outcomes: dict[int, list[Outcome]], folded: frozenset[int]
) -> tuple[Layout, list[Ghost]]:
    """Lays out the rows with the ghosts slipped in among their siblings, and then parts the two again."""
    rows, nodes = recording.rows_at(step), recording.log.nodes
    folds = Folds.of(nodes, rows, folded)
    is_open = folds.shown(np.arange(rows)) == np.arange(rows)
    is_open[folds.heads] = False
    dropped = [
        (
            outcome.rows,
            Ghost(
                recording.took(at), outcome.known, 0, int(nodes[recording.took(at)].depth) + 1, at, successor
            ),
        )
        for at, found in sorted(outcomes.items())
        for successor, outcome in enumerate(found, 1)
        if outcome.row == NONE and is_open[recording.took(at)]
    ]
    before = np.array([position for position, _ghost in dropped], np.int64)
    places = np.arange(rows) + before.searchsorted(np.arange(rows), side="right")
    ghost_places = before + np.arange(len(before))
    mixed = np.zeros(rows + len(before), nodes.dtype)
    parents = nodes["parent"][:rows]
    mixed["parent"][places] = np.where(parents == NONE, NONE, places[parents])
    mixed["parent"][ghost_places] = places[[ghost.parent for _position, ghost in dropped]]
    levels = 1 + max([recording.counters(step).deepest, *(ghost.level for _position, ghost in dropped)])
    whole = Layout.of_nodes(mixed, len(mixed), levels, frozenset(places[folds.heads].tolist()))
    row_of: Array = np.full(len(mixed), NONE, np.int32)
    row_of[places] = np.arange(rows)
    order = row_of[whole.order]
    real_before = np.append(0, np.cumsum(order != NONE)).astype(np.int32)
    layout = Layout(
        whole.x[places],
        order[order != NONE],
        real_before[whole.level_starts],
        whole.width,
        folds,
        has_gaps=True,
    )
    return layout, [
        ghost._replace(x=int(x)) for (_position, ghost), x in zip(dropped, whole.x[ghost_places], strict=True)
    ]
