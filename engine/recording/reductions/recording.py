"""A recorded search of an AND/OR graph. A *moment* is a count of the journal's changes."""

import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self, cast

import numpy as np

from engine.problems.family import Family
from engine.problems.reductions.reduction import Connector, Reduction
from engine.recording.landmarks import find_node
from engine.recording.recording import Recording
from engine.recording.tables import open_rows
from engine.search import recipes
from engine.search.log import NEVER, NONE
from engine.search.reductions.explored import SOLVED, TIP, Change, Journal
from engine.search.reductions.search import ReductionSearch
from engine.search.report import Ending

Rows = np.ndarray


@dataclass(frozen=True, eq=False)
class ReductionRecording(Recording):
    journal: Journal

    @classmethod
    def of_reduction(cls, search: ReductionSearch) -> Self:
        return cls(**vars(Recording.of(search)), journal=search.graph.journal)

    @property
    def problem(self) -> Reduction:
        return cast(Reduction, self.plan.problem)

    def name(self, row: int) -> str:
        return self.problem.node_name(self.journal.nodes[row])

    text = name

    def h(self, row: int) -> float:
        return self.cost(self.journal.changes[self.journal.changes_of[row][0]].cost)

    def moment(self, step: int) -> int:
        """As a step ends."""
        return self.journal.moments[step] if step >= 0 else 0

    def step_of(self, change: int) -> int:
        return bisect.bisect_right(self.journal.moments, change)

    def at(self, row: int, moment: int) -> Change:
        """How a node stands, or else how it will be born."""
        places = self.journal.changes_of[row]
        return self.journal.changes[places[max(bisect.bisect_left(places, moment) - 1, 0)]]

    def is_primitive(self, row: int) -> bool:
        return self.at(row, 0).label == SOLVED

    def between_nodes(self, number: int) -> Connector:
        source, ends, cost = self.journal.connectors[number]
        nodes = self.journal.nodes
        return Connector(nodes[source], tuple(nodes[end] for end in ends), cost)

    def labels(self, moment: int) -> tuple[Rows, Rows]:
        """Each row's label, and the change that gave it."""
        rows = np.frombuffer(self.journal.changed_rows[:moment], np.int32)
        latest = np.zeros(rows.max() + 1, np.int64)
        np.maximum.at(latest, rows, np.arange(moment))
        return np.frombuffer(self.journal.changed_labels[:moment], np.int8)[latest], latest

    def tips(self, labels: Rows, latest: Rows, upcoming: int) -> Rows:
        """OPEN in order. AO* keeps none, so its tips are by age, after the one that it takes next."""
        rows = np.flatnonzero(labels == TIP)
        rows = rows[latest[rows].argsort()]
        if self.plan.recipe.takes == recipes.NEWEST:
            steps = np.array(self.journal.moments[: self.steps + 1]).searchsorted(latest[rows], side="right")
            rows = rows[(-steps).argsort(kind="stable")]
        first = self.took(upcoming) if 0 < upcoming <= self.steps else NONE
        ordered: Rows = rows[(rows != first).argsort(kind="stable")]
        return ordered

    def marked(self, moment: int) -> Iterator[int]:
        """The connectors of the best partial solution, from the top."""
        rows, seen = [0], {0}
        for row in rows:
            if (mark := self.at(row, moment).mark) != NONE:
                yield mark
                new = [end for end in dict.fromkeys(self.journal.connectors[mark].ends) if end not in seen]
                seen.update(new)
                rows += new

    @property
    def solution_cost(self) -> float | None:
        return self.cost(self.at(0, self.moment(self.steps)).cost) if self.ending is Ending.SOLVED else None


@open_rows.register(Family.REDUCTION)
def _open_rows(recording: ReductionRecording, step: int, most: int = NEVER) -> Rows:
    return recording.tips(*recording.labels(recording.moment(step)), step + 1)[:most]


@find_node.register(Family.REDUCTION)
def _find_node(recording: ReductionRecording, text: str) -> int | None:
    node = recording.problem.node_named(text)
    row = None if node is None else recording.journal.rows.get(node)
    return row if row is not None and row < recording.rows_at(recording.steps) else None
