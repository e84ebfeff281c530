"""All that a lane's views need at one step, worked out off the window's thread."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.native.kernels import Array
from engine.recording.layout import Layout
from engine.recording.recording import Counters, Recording
from engine.recording.story import story
from engine.recording.tables import Closed, open_rows
from engine.search.log import NEVER, NONE
from engine.search.search import Ending

FIRST_OPEN_ROWS = 256
_EXACT_LAYOUT_ROWS = 30_000

OPEN, CLOSED, SUPERSEDED, CURRENT, SOLUTION = range(5)  # How a node is marked.


class Selection(NamedTuple):
    """A node that a person picked. Other lanes select their node of the same state."""

    recording: Recording
    row: int


class Request(NamedTuple):
    recording: Recording
    step: int
    selection: Selection | None
    open_rows: int
    hurried: bool

    def same_picture(self, other: "Request") -> bool:
        def essence(request: Request) -> tuple[object, ...]:
            recording = request.recording
            ending = (
                (recording.ending, recording.seconds)
                if request.step == recording.steps and recording.ending
                else None
            )
            return recording.plan, ending, *request[1:]

        return essence(self) == essence(other)


@dataclass(frozen=True, eq=False)
class Frame:
    recording: Recording
    step: int
    hurried: bool
    counters: Counters
    open_rows: Array  # The front of OPEN: as much as was asked for.
    closed: Closed
    superseded: Array
    layout: Layout
    story: str
    solution_path: Array
    current_path: Array
    selected_path: Array

    @property
    def rows(self) -> int:
        return self.counters.generated + 1

    @property
    def ending(self) -> Ending | None:
        return self.recording.ending if self.step == self.recording.steps else None

    @property
    def current(self) -> int:
        return self.recording.took(self.step)

    @property
    def selected(self) -> int:
        return int(self.selected_path[-1]) if len(self.selected_path) else NONE

    def marks(self, rows: Array) -> Array:
        nodes = self.recording.log.nodes[rows]
        marks = np.where(nodes["left"] > self.step, OPEN, CLOSED)
        marks[_among(rows, self.superseded)] = SUPERSEDED
        marks[rows == self.current] = CURRENT
        marks[_among(rows, self.solution_path)] = SOLUTION
        return marks

    def on_selected_path(self, rows: Array) -> Array:
        return _among(rows, self.selected_path)


def _among(rows: Array, rising: Array) -> Array:
    if not len(rising):
        return np.zeros(len(rows), bool)
    found: Array = rising[np.minimum(rising.searchsorted(rows.astype(rising.dtype)), len(rising) - 1)] == rows
    return found


def make_frame(request: Request, earlier: Frame | None) -> Frame:
    """`earlier` is any frame of the same lane; its layout may still serve."""
    recording, step = request.recording, request.step
    selected = _selected_row(request)
    waiting = selected != NONE and recording.node(selected).left > step and not request.hurried
    return Frame(
        recording=recording,
        step=step,
        hurried=request.hurried,
        counters=recording.counters(step),
        open_rows=open_rows(recording, step, NEVER if waiting else request.open_rows),
        closed=Closed(recording, step),
        superseded=np.sort(recording.revisions_at(step)["old"]),
        layout=_layout(request, earlier),
        story=story(recording, step),
        solution_path=recording.path(recording.goal if step == recording.steps else NONE),
        current_path=recording.path(recording.took(step)),
        selected_path=recording.path(selected),
    )


def _selected_row(request: Request) -> int:
    if request.selection is None:
        return NONE
    source, row = request.selection
    if source.plan is request.recording.plan:
        return row if row < request.recording.rows_at(request.step) else NONE
    return request.recording.find(source.log.states[row], request.step)


def _layout(request: Request, earlier: Frame | None) -> Layout:
    """A large tree is laid out a little ahead, so that one layout serves many steps."""
    recording, step = request.recording, request.step
    rows = recording.rows_at(step)
    spare = 0 if rows <= _EXACT_LAYOUT_ROWS else 0.3 if request.hurried else 0.002
    if earlier and rows <= earlier.layout.rows <= rows * (1 + 2 * spare):
        return earlier.layout
    return Layout.of(recording, min(recording.steps, int(step * (1 + spare))))
