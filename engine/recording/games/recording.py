"""A game search as far as it has come, and what it knew of each node at any moment."""

import bisect
import math
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from engine.problems.family import Family
from engine.problems.games.game import Game, reported
from engine.problems.games.table import WIN, Column
from engine.problems.games.tree import GameTree, node_name
from engine.recording.recording import Recording
from engine.recording.solution import Solution, report, solution
from engine.recording.tables import open_rows
from engine.search.games.loop import Bench, is_max, narrowed
from engine.search.games.search import GameSearch
from engine.search.log import NEVER, NONE
from engine.search.report import Report, Route

EXACT, AT_LEAST, AT_MOST, TENTATIVE = "=", "≥", "≤", "?"


class Moment(NamedTuple):
    """A point within a step: how many nodes have been backed up, and how many cut-offs made."""

    step: int
    turns: int
    cuts: int


class Knowledge(NamedTuple):
    """What a search knows of a node that it has taken."""

    value: float | None
    relation: str  # Of the true value to `value`. TENTATIVE where the best child so far proves nothing.
    alpha: float
    beta: float


class Cut(NamedTuple):
    row: int
    pruned: range
    value: float
    bound: float  # The α or β that the value reached.
    source: int  # The ancestor that has a choice worth `bound`.
    step: int


@dataclass(frozen=True, eq=False)
class GameRecording(Recording):
    bench: Bench
    cuts: Column

    @classmethod
    def of_game(cls, search: GameSearch) -> Self:
        sheet = search.bench.sheet
        return cls(
            **vars(Recording.of(search)), bench=search.bench, cuts=sheet.cuts[: sheet.progress[0].cuts]
        )

    @property
    def game(self) -> Game:
        assert isinstance(self.problem, Game)
        return self.problem

    @property
    def scores(self) -> Column:
        return self.bench.sheet.scores

    def name(self, row: int) -> str:
        return node_name(self.state(row)) if isinstance(self.problem, GameTree) else f"S{row}"

    def is_max(self, row: int) -> bool:
        return is_max(self.bench, row)

    def parent(self, row: int) -> int:
        return int(self.node(row).parent)

    def is_over(self, row: int) -> bool:
        return not self.game.table.counts[self.log.states[row, 0]]

    def is_leaf(self, row: int) -> bool:
        return self.is_over(row) or bool(self.node(row).depth >= self.bench.depth_bound)

    def leaf_value(self, row: int) -> float:
        return float(self.rules.values[self.log.states[row, 0]])

    def leaves(self, step: int) -> int:
        return step - int(self.log.steps["expanded"][step])

    def moment(self, step: int) -> Moment:
        """The end of a step."""
        turns = int(self.bench.sheet.turns[step])
        return Moment(step, turns, bisect.bisect_left(self.cuts, turns, key=self.scores["turn"].__getitem__))

    def finished_at(self, row: int) -> int:
        """The step that backed it up; past the last if none has."""
        return bisect.bisect_right(self.bench.sheet.turns[: self.steps + 1], int(self.scores[row].turn))

    def knowledge(self, row: int, moment: Moment) -> Knowledge | None:
        """None for a node that has not been taken."""
        score = self.scores[row]
        if self.node(row).left > moment.step or score.cut != NEVER:
            return None
        alpha, beta = float(score.alpha), float(score.beta)
        if score.turn <= moment.turns:
            best = row
            relation = EXACT if score.low == score.high else AT_LEAST if score.value == score.low else AT_MOST
        else:
            done = bisect.bisect_left(self.scores["turn"][score.first : score.end], moment.turns)
            if not done:
                return Knowledge(None, TENTATIVE, alpha, beta)
            child = self.scores[best := int(self.scores[score.first + done - 1].lead)]
            proved, relation = (child.low, AT_LEAST) if self.is_max(row) else (child.high, AT_MOST)
            relation = relation if proved == child.value else TENTATIVE
        value = float(self.scores[best].value)
        if not self.is_leaf(row):
            alpha, beta = map(float, narrowed(score, value, self.is_max(row)))
        return Knowledge(value, relation, alpha, beta)

    def cut(self, number: int) -> Cut:
        last = int(self.cuts[number])
        row = source = self.parent(last)
        score, side = self.scores[row], "beta" if self.is_max(row) else "alpha"
        while self.scores[source][side] == score[side]:
            source = self.parent(source)
        pruned = range(last + 1, int(score.end))
        return Cut(row, pruned, float(score.value), float(score[side]), source, int(self.node(last + 1).left))

    def value_text(self, value: float) -> str:
        return self.game.value_text(value, self.plan.depth_bound is not None)

    def known_text(self, known: Knowledge | None) -> str:
        """As in 3 or ≥3, or (3) for a value that proves nothing yet."""
        if known is None or known.value is None:
            return ""
        form = {EXACT: "{}", TENTATIVE: "({})"}.get(known.relation, known.relation + "{}")
        return form.format(self.value_text(known.value))


@open_rows.register(Family.GAME)
def _open_rows(recording: GameRecording, step: int, most: int = NEVER) -> Column:
    """The children that wait for their turn, the next first."""
    if step == 0:
        return np.zeros(1, np.int32)
    row, waiting = recording.took(step), list[int]()
    while row != NONE and len(waiting) < most:
        score = recording.scores[row]
        first = score.first + bisect.bisect_right(recording.log.nodes["left"][score.first : score.end], step)
        waiting += range(first, min(int(score.end), int(first) + most))
        row = recording.parent(row)
    return np.array(waiting[:most], np.int32)


@solution.register(Family.GAME)
def variation(recording: GameRecording) -> Solution | None:
    """The principal variation, found again by the game's rules."""
    if recording.goal == NONE:
        return None
    rows = recording.path(recording.goal)
    actions = recording.game.actions_along(recording.game.unpack_all(recording.log.states[rows]))
    return Solution(len(actions), rows, actions)


@report.register(Family.GAME)
def _report(recording: GameRecording) -> Report:
    assert recording.ending
    found, counters, game = variation(recording), recording.counters(recording.steps), recording.game
    value = float(recording.scores[0].value) if found else math.nan
    is_true = recording.plan.depth_bound is None or abs(value) == WIN
    outcomes = {WIN: "win", 0: "draw", -WIN: "loss"} if game.is_won_or_lost and is_true else {}
    return Report(
        ending=recording.ending,
        route=found and Route(found.cost, found.actions, game.unpack_all(recording.log.states[found.rows])),
        optimal=is_true,
        seconds=recording.seconds,
        h0=reported(recording.leaf_value(0)),
        steps=counters.steps,
        expanded=counters.expanded,
        generated=counters.generated,
        peak_open=recording.peak_open,
        extras={
            "value": reported(value) if found else None,
            "outcome": outcomes.get(value),
            "leaves": recording.leaves(recording.steps),
            "cutoffs": len(recording.cuts),
        },
    )
