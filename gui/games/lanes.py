"""Importing this registers how a lane shows a game search."""

from collections.abc import Sequence

import numpy as np

from engine.problems.family import Family
from engine.problems.games.table import Column
from engine.problems.problem import Problem
from engine.recording.games.recording import GameRecording
from engine.recording.games.story import next_cut, next_root_move
from engine.recording.landmarks import next_solution
from engine.recording.recording import Recording
from engine.recording.series import MEASURES, Measure, measures
from engine.recording.solution import solution
from engine.search.games.search import prunes
from engine.search.plan import Plan
from engine.search.report import Ending
from engine.session.frames import CLOSED, CURRENT, PRUNED
from engine.session.games.frames import GameFrame
from engine.words import N_, _, ngettext
from gui.games.cards import GameCards
from gui.games.scene import GameScene
from gui.games.tables import CutModel, DoneModel, PathModel
from gui.lanes.comparison import Figure, figures, result_cells, result_headings
from gui.lanes.counters import counted
from gui.lanes.jump import jumps
from gui.lanes.verdict import outcome, verdict
from gui.tables.pane import TableHeading, TablePane, tables_for
from gui.tables.view import NodeTable
from gui.tree.cards import cards_for
from gui.tree.director import lead
from gui.tree.scene import scene_class
from gui.widgets import Label

GAME = Family.GAME


def _leaves(recording: Recording, steps: Column) -> Column:
    return np.asarray(steps - recording.log.steps["expanded"][steps])


cards_for.register(GAME)(GameCards)
scene_class.register(GAME)(lambda _frame: GameScene)


@lead.register(GAME)
def _lead(frame: GameFrame) -> int:
    """At the end, the root's choice is what matters."""
    if frame.ending is not Ending.SOLVED:
        return max(frame.current, 0)
    return next((int(path[1]) for path in frame.best_paths if len(path) > 1), 0)


@measures.register(GAME)
def _measures(_problem: Problem) -> dict[str, Measure]:
    return {"open": Measure(N_("Leaves read"), _leaves), "depth": MEASURES["depth"]}


@jumps.register(GAME)
def _jumps(plan: Plan) -> Sequence[tuple[str, object]]:
    return (
        (_("To the next cut-off") * prunes(plan), next_cut),
        (_("To the value of the root's next move"), next_root_move),
        (_("To the end"), next_solution),
    )


@tables_for.register(GAME)
def _tables(plan: Plan) -> TablePane:
    path = TableHeading(NodeTable(PathModel(prunes(plan)), _("Path"), shows_newest=True), CURRENT)
    path.setToolTip(_("From the root to the present node; at the end, the principal variation."))
    if prunes(plan):
        done = TableHeading(NodeTable(CutModel(), _("Cut-offs"), shows_newest=True), PRUNED)
        done.setToolTip(_("# is the step. The bound that a node's value reached comes from an ancestor."))
    else:
        done = TableHeading(NodeTable(DoneModel(), _("Backed up"), shows_newest=True), CLOSED)
        done.setToolTip(_("# is the step that backed the value up."))
    return TablePane(path, done)


@counted.register(GAME)
def _counted(frame: GameFrame) -> list[tuple[int, str]]:
    leaves, cuts = frame.recording.leaves(frame.step), frame.moment.cuts
    counts = [
        (leaves, ngettext("leaf read", "leaves read", leaves)),
        (frame.counters.generated, _("generated")),
    ]
    return counts + [(cuts, ngettext("cut-off", "cut-offs", cuts))] * frame.recording.bench.prunes


def _value(recording: GameRecording) -> str:
    return recording.value_text(float(recording.scores[0].value))


@outcome.register(GAME)
def _outcome(frame: GameFrame) -> str:
    if frame.ending is not Ending.SOLVED:
        return outcome.for_states(frame)
    return _("value {value}").format(value=_value(frame.recording))


@verdict.register(GAME)
def _verdict(frame: GameFrame, _place: int | None) -> tuple[list[str], str]:
    if frame.ending is None:
        return ["△ MAX  ▽ MIN"], "quiet"
    return [_outcome(frame)], "won" if frame.ending is Ending.SOLVED else "stopped"


@result_headings.register(GAME)
def _result_headings(_frame: GameFrame) -> list[str]:
    return [_("Value"), _("Best move"), _("Cut-offs")]


@result_cells.register(GAME)
def _result_cells(frame: GameFrame, solved: list[GameFrame]) -> list[Label]:
    recording, found = frame.recording, solution(frame.recording)
    return [
        Label(_value(recording) if frame in solved else _outcome(frame)),
        Label(recording.game.action_text(found.actions[0]) if found and found.actions else "–"),
        Label(f"{frame.moment.cuts:,}"),
    ]


@figures.register(GAME)
def _figures(frame: GameFrame) -> Sequence[Figure]:
    leaves = Figure(
        N_("Leaves read"),
        lambda one: one.step - one.counters.expanded,
        "{:,}".format,
        N_("Positions whose result or evaluation was read."),
    )
    _expanded, generated, *_others, time = figures.for_states(frame)
    return leaves, generated._replace(tip=N_("Nodes taken, without the root.")), time
