"""Which part of a large tree a figure keeps: the way to the newest node, and then the oldest nodes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.lab.export.runs import Run
from engine.search.log import NONE
from engine.search.report import Ending


class Room(NamedTuple):
    whole: int  # A tree of so many nodes is not cut.
    cut: int  # A larger one is cut to so many.
    levels: int


class Cut(NamedTuple):
    rows: NDArray[np.intp]  # Those on show, rising.
    folds: frozenset[int]  # Those of them whose children are left out.


def cut_to(run: Run, room: Room) -> Cut:
    recording, rows = run.recording, run.recording.rows_at(run.step)
    parents = recording.log.nodes["parent"][:rows]
    children = np.bincount(parents + 1, minlength=rows + 1)
    left = (room.whole if rows <= room.whole else room.cut) - int(children[0])
    children = children[1:]
    lead = recording.goal if run.ending is Ending.SOLVED else recording.took(run.step)
    opened = {NONE}
    for row in recording.path(lead)[: room.levels].tolist() + np.flatnonzero(children)[: room.whole].tolist():
        may_open = row not in opened and row not in run.wish.folds and parents[row] in opened
        fits = children[row] <= left or (len(opened) == 1 and children[row] <= room.whole)
        if may_open and fits and recording.node(row).depth + 1 < room.levels:
            opened.add(row)
            left -= int(children[row])
    shown = np.flatnonzero(np.isin(parents, list(opened)))
    return Cut(shown, frozenset(shown[children[shown] > 0].tolist()) - opened)
