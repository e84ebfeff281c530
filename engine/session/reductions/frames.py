"""All that a lane's views need of an AND/OR graph at one moment."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np

from engine.problems.family import Family
from engine.problems.reductions.layers import layered
from engine.problems.reductions.reduction import Reduction
from engine.recording.difference import expanded_only_by
from engine.recording.layout import Layout
from engine.recording.phases import phases
from engine.recording.recording import Counters
from engine.recording.reductions.recording import ReductionRecording, Rows
from engine.recording.story import story
from engine.recording.tables import Closed
from engine.search.log import NONE
from engine.search.reductions.explored import Change
from engine.search.report import Ending
from engine.session.frames import Frame, Request, make_frame

_MOST_FORESEEN = 60
_MOST_LIT = 5000


class Places(NamedTuple):
    """They serve every step that has no more rows, and no more connectors, than they do."""

    points: Rows  # For each row. y points upward.
    bounds: Rows  # Points that the view should make room for; none if it is just those on show.
    links: Rows  # The connector, source and end of each edge, in the order of the connectors.
    connectors: int
    is_layered: bool


@dataclass(frozen=True, eq=False, kw_only=True)
class ReductionFrame(Frame):
    recording: ReductionRecording
    moment: int
    labels: Rows
    connectors: int  # How many have been made.
    best: list[int]  # The connectors of the best partial solution.
    revised: int  # In the middle of a step, the row that was just changed; else NONE.
    places: Places

    @property
    def is_all_lit(self) -> bool:
        return len(self.best) < _MOST_LIT

    def standing(self, row: int) -> Change:
        return self.recording.at(row, self.moment)

    def old_cost(self, row: int) -> int:
        """As this step found it."""
        return self.recording.at(row, self.recording.moment(self.step - 1)).cost


@make_frame.register(Family.REDUCTION)
def _make_frame(request: Request, earlier: Frame | None, layouts: Sequence[Layout] = ()) -> Frame:
    recording, step = cast(ReductionRecording, request.recording), request.step
    known = (
        earlier if isinstance(earlier, ReductionFrame) and earlier.recording.plan is recording.plan else None
    )
    parts = phases(recording, step) if request.explains and not request.rushing else []
    fine = request.phase_among(len(parts))
    whole = fine is None or fine == len(parts) - 1
    moment = recording.moment(step) if fine is None or whole else parts[fine].successors
    expanded = step - (fine == 0 and step > 0)
    labels, latest = recording.labels(moment)
    tips = recording.tips(labels, latest, step + 1 if whole else NONE)
    tips = tips[tips != recording.took(step)]
    is_solved = whole and step == recording.steps and recording.ending is Ending.SOLVED
    connectors, rows, places = (
        recording.journal.connectors_made[expanded],
        len(labels),
        known and known.places,
    )
    if not places or len(places.points) < rows or places.connectors < connectors:
        places = _places(recording, step)
    counted, nothing = recording.counters(expanded), np.empty(0, np.int32)
    selected = _selected_row(request, recording, rows)
    return ReductionFrame(
        recording=recording,
        step=step,
        rows=rows,
        hurried=request.hurried,
        whole=whole,
        counters=Counters(step, expanded, counted.generated, len(tips), counted.deepest),
        open_rows=tips,
        closed=Closed(recording, step),
        superseded=nothing,
        redirected=nothing,
        layout=known.layout if known else Layout.of(recording, 0),
        hidden=nothing,
        ghosts=[],
        story=story(recording, step) if fine is None else parts[fine].sentence,
        phases=parts,
        fine=fine,
        outcomes={},
        best_paths=[],
        current_path=nothing,
        selected_path=nothing if selected == NONE else np.array([selected]),
        exclusive=expanded_only_by(recording, request.rival, request.rival_step)
        if request.rival and not request.rushing
        else None,
        has_tree=False,
        moment=moment,
        labels=labels,
        connectors=connectors,
        best=list(itertools.islice(recording.marked(moment), _MOST_LIT))
        if recording.plan.informed or is_solved
        else [],
        revised=recording.journal.changes[moment - 1].row if fine is not None and fine > 1 else NONE,
        places=places,
    )


def _selected_row(request: Request, recording: ReductionRecording, rows: int) -> int:
    if request.selection is None:
        return NONE
    source, row = request.selection
    found = recording.journal.rows.get(int(source.log.states[row, 0]), rows)
    return found if found < rows else NONE


def _places(recording: ReductionRecording, step: int) -> Places:
    """A small problem is laid out whole, so lanes agree and nothing moves; a large one, some way ahead."""
    journal, problem = recording.journal, recording.problem
    whole = whole_graph(problem)
    ahead = recording.steps if whole else min(recording.steps, max(2 * step, 16))
    rows, count = recording.rows_at(ahead), journal.connectors_made[ahead]
    links = [
        (number, one.source, end) for number, one in enumerate(journal.connectors[:count]) for end in one.ends
    ]
    drawn = None
    if whole:
        drawn = problem.node_places(list(whole))
        found = dict(zip(whole, drawn, strict=True)) if drawn else layered(whole)
        points, bounds = [found[node] for node in journal.nodes[:rows]], list(found.values())
    else:
        below = {row: list[int]() for row in range(rows)}
        for row, parent in enumerate(recording.log.nodes["parent"][1:rows].tolist(), 1):
            below[parent].append(row)  # Each stays near the node that first needed it.
        points, bounds = list(layered(below).values()), []
    return Places(
        np.array(points, float),
        np.array(bounds, float),
        np.array(links, int).reshape(-1, 3),
        count,
        not drawn,
    )


def whole_graph(problem: Reduction) -> dict[int, list[int]] | None:
    below, nodes = dict[int, list[int]](), [problem.root]
    for node in nodes:
        if node not in below:
            if len(below) == _MOST_FORESEEN:
                return None
            below[node] = [end for connector in problem.connectors(node) for end in connector.ends]
            nodes += below[node]
    return below
