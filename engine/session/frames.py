"""All that a lane's views need at one step, worked out off the window's thread."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.native.kernels import Array
from engine.problems.family import by_family
from engine.problems.problem import Problem
from engine.recording import ghosts
from engine.recording.difference import among, expanded_only_by
from engine.recording.layout import Layout
from engine.recording.outcomes import Fate, Outcome, outcomes
from engine.recording.phases import Phase, phases
from engine.recording.recording import Counters, Recording
from engine.recording.story import story
from engine.recording.tables import Closed, open_midway, open_rows
from engine.recording.tail import Glimpse, Tail
from engine.search.log import NEVER, NONE, REDIRECTED
from engine.search.pseudocode import Part
from engine.search.report import Ending
from engine.session.lane import FIRST_OPEN_ROWS
from engine.session.layouts import Need
from engine.session.spread import Spread, spread_of

OPEN, CLOSED, SUPERSEDED, CURRENT, SOLUTION, PRUNED, GHOST = range(7)  # How a node is marked.


class Selection(NamedTuple):
    """A node that a person picked. Other lanes select their node of the same state."""

    recording: Recording
    row: int


class Request(NamedTuple):
    recording: Recording
    rival: Recording | None  # Mark what this lane has expanded and that one has not.
    rival_step: int
    step: int
    fine: int | None  # Which phase of the step, or None for all of it.
    selection: Selection | None
    open_rows: int
    hurried: bool
    rushing: bool  # It will be gone before anyone can read it, so details are left out.
    explains: bool
    ghosts: bool
    folds: frozenset[int] = frozenset()  # Rows whose subtrees are hidden.
    hides_tree: bool = False
    tail: Tail | None = None  # If the step lies past the recording.

    @property
    def problem(self) -> Problem:
        return self.recording.problem

    @property
    def need(self) -> Need:
        return Need(self.recording, self.step, self.folds, self.hurried)

    def phase_among(self, count: int) -> int | None:
        """The phase to show of a step that has so many, or None for all of the step."""
        return min(self.fine, count - 1) if self.fine is not None and count else None

    def same_picture(self, other: "Request") -> bool:
        def essence(request: Request) -> tuple[object, ...]:
            recording, rival, last = request.recording, request.rival, request.tail or request.recording
            at_end = request.step == last.steps and last.ending
            return (
                recording.plan,
                at_end and (last.ending, last.seconds),
                rival and rival.plan,
                *request[2:-1],
            )

        return essence(self) == essence(other)


@dataclass(frozen=True, eq=False)
class Frame:
    recording: Recording
    step: int
    rows: int
    hurried: bool
    whole: bool  # False in the middle of a step.
    counters: Counters
    open_rows: Array  # The front of OPEN: as much as was asked for.
    closed: Closed
    superseded: Array
    redirected: Array
    layout: Layout
    hidden: Array  # For each of the layout's folds, how many nodes it hides at this step.
    ghosts: list[ghosts.Ghost]
    story: str
    phases: list[Phase]
    fine: int | None
    outcomes: dict[int, list[Outcome]]  # By step.
    best_paths: list[Array]
    current_path: Array
    selected_path: Array
    exclusive: tuple[Array, int] | None  # Rows that the rival has not expanded, and how many states they are.
    has_tree: bool = True  # Else its layout holds only the start.
    spread: Spread | None = None  # On a grid.

    @property
    def problem(self) -> Problem:
        return self.recording.problem

    @property
    def ending(self) -> Ending | None:
        return self.recording.ending if self.whole and self.step == self.recording.steps else None

    @property
    def is_recorded(self) -> bool:
        """Else its recording is a glimpse, whose steps are not the search's."""
        return not isinstance(self.recording, Glimpse)

    @property
    def charted(self) -> tuple[Recording, int]:
        """The recording to plot, and how far."""
        if isinstance(self.recording, Glimpse):
            return self.recording.recorded, self.recording.recorded.steps
        return self.recording, self.step

    @property
    def current(self) -> int:
        return self.recording.took(self.step)

    @property
    def selected(self) -> int:
        return int(self.selected_path[-1]) if len(self.selected_path) else NONE

    @property
    def revisions(self) -> Array:
        """The better paths that this step has found so far."""
        recording = self.recording
        return recording.revisions[
            slice(*map(recording.revisions_before, (recording.made_by(self.step).start, self.rows)))
        ]

    @cached_property
    def folded(self) -> Array:
        """The folded nodes on show."""
        heads = self.layout.folds.heads
        shown: Array = heads[(heads < self.rows) & (self.layout.folds.shown(heads) == heads)]
        return shown

    @cached_property
    def successors_done(self) -> list[Outcome]:
        found = self.outcomes.get(self.step, [])
        return found if self.fine is None else found[: self.phases[self.fine].successors]

    def was_taken(self, rows: Array) -> Array:
        left = self.recording.log.nodes["left"][rows]
        taken: Array = (left <= self.step) & (
            self.recording.log.steps["took"][np.minimum(left, self.step)] == rows
        )
        return taken

    def marks(self, rows: Array) -> Array:
        waiting = self.recording.log.nodes["left"][rows] > self.step
        if not self.whole:
            waiting |= np.isin(rows, self.open_rows)
        marks = np.where(
            waiting, OPEN, np.where(self.was_taken(rows) | among(rows, self.redirected), CLOSED, PRUNED)
        )
        marks[among(rows, self.superseded)] = SUPERSEDED
        for path in self.best_paths:
            marks[among(rows, path)] = SOLUTION
        if self.ending is not Ending.SOLVED:
            marks[rows == self.current] = CURRENT
        return marks


@by_family
def make_frame(request: Request, earlier: Frame | None, layouts: Sequence[Layout] = ()) -> Frame:
    """`earlier` is any frame of the same lane; some of its work may still serve, as may its `layouts`."""
    if request.tail:
        return _unrecorded_frame(request, request.tail, earlier)
    recording, step = request.recording, request.step
    if earlier and earlier.recording.plan is not recording.plan:
        earlier = None
    haunted = request.ghosts and recording.rows_at(step) <= ghosts.MOST_ROWS and step <= ghosts.MOST_ROWS
    explained = request.explains and not request.rushing
    known = earlier.outcomes if earlier else {}
    found = {
        at: known.get(at) or outcomes(recording, at)
        for at in (range(step + 1) if haunted else [step] * explained)
    }
    parts = phases(recording, step, found[step]) if explained else []
    fine = request.phase_among(len(parts))
    whole = fine is None or fine == len(parts) - 1
    rows = recording.rows_at(step) if fine is None or whole else parts[fine].rows
    selected = _selected_row(request, rows)
    if fine is None or whole:
        wants_all = selected != NONE and recording.node(selected).left > step and not request.rushing
        waiting, counters = (
            open_rows(recording, step, NEVER if wants_all else request.open_rows),
            recording.counters(step),
        )
    else:
        waiting = open_midway(recording, step, rows, FIRST_OPEN_ROWS)
        counters = _counters_midway(recording, step, parts[: fine + 1], found[step], len(waiting))
    if request.hides_tree:
        layout, spirits = Layout.of(recording, 0), list[ghosts.Ghost]()
    elif haunted:
        layout, spirits = ghosts.haunted_layout(recording, step, found, request.folds)
    else:
        at_hand = [earlier.layout, *layouts] if earlier else layouts
        layout, spirits = request.need.layout(at_hand, may_borrow=not request.rushing), []
    done = NEVER if fine is None else parts[fine].successors
    revisions = recording.revisions[: recording.revisions_before(rows)]
    frame = Frame(
        recording=recording,
        step=step,
        rows=rows,
        hurried=request.hurried,
        whole=whole,
        counters=counters,
        open_rows=waiting,
        closed=Closed(recording, step, rows),
        superseded=np.sort(revisions["old"]),
        redirected=revisions["row"][revisions["kind"] == REDIRECTED],
        layout=layout,
        hidden=_hidden(layout, rows, earlier),
        ghosts=[ghost for ghost in spirits if ghost.step < step or ghost.successor <= done],
        story=story(recording, step, request.rushing) if fine is None else parts[fine].sentence,
        phases=parts,
        fine=fine,
        outcomes=found,
        best_paths=recording.best_paths(step if whole else step - 1),
        current_path=recording.path(recording.took(step)),
        selected_path=recording.path(selected),
        exclusive=expanded_only_by(recording, request.rival, request.rival_step)
        if request.rival and not request.rushing
        else None,
    )
    return replace(frame, has_tree=not request.hides_tree, spread=spread_of(frame, earlier))


def _unrecorded_frame(request: Request, tail: Tail, earlier: Frame | None) -> Frame:
    glimpse = earlier.recording if earlier else None
    ending = tail.ending if request.step == tail.steps else None
    if not (
        isinstance(glimpse, Glimpse) and (glimpse.totals.steps, glimpse.ending) == (request.step, ending)
    ):
        glimpse = tail.glimpse(request.step, request.recording)
    bare = Request(
        glimpse, None, 0, glimpse.steps, None, request.selection, NEVER, request.hurried, True, False, False
    )
    return replace(make_frame(bare, earlier), counters=glimpse.totals)


def _counters_midway(
    recording: Recording, step: int, parts: list[Phase], found: list[Outcome], waiting: int
) -> Counters:
    before = recording.counters(step - 1)
    kept = [
        one for one in found[: parts[-1].successors] if one.row != NONE and one.fate is not Fate.REDIRECTS
    ]
    return Counters(
        steps=step,
        expanded=before.expanded + any(phase.part is Part.EXPAND for phase in parts),
        generated=before.generated + len(kept),
        open=waiting + max(0, before.open - FIRST_OPEN_ROWS),
        deepest=recording.counters(step).deepest if kept else before.deepest,
    )


def _selected_row(request: Request, rows: int) -> int:
    if request.selection is None:
        return NONE
    source, row = request.selection
    if source.plan is request.recording.plan:
        return row if row < rows else NONE
    return int(np.append(NONE, request.recording.rows_of(source.log.states[row], rows))[-1])


def _hidden(layout: Layout, rows: int, earlier: Frame | None) -> Array:
    if earlier and earlier.layout is layout:
        counts: Array = earlier.hidden + layout.folds.hidden_between(earlier.rows, rows)
        return counts
    return layout.folds.hidden_between(0, rows)
