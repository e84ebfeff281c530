"""How a search of an AND/OR graph is started, and what the board gets from it."""

import itertools
from typing import cast

from engine.problems.family import Family
from engine.problems.problem import State
from engine.problems.reductions.reduction import Reduction, Walk
from engine.recording.reductions.recording import ReductionRecording
from engine.recording.reductions.solution import solution_graph
from engine.search.plan import Plan
from engine.search.reductions.search import ReductionSearch
from engine.search.report import Ending
from engine.search.spec import Spec
from engine.session.advice import Advice, advise, suitable_depth
from engine.session.families import new_search, recording_of
from engine.session.methods import Runner, record, run_to_end
from engine.session.preview import Preview, preview_of, replay_of

recording_of.register(Family.REDUCTION)(ReductionRecording.of_reduction)


@new_search.register(Family.REDUCTION)
def _new_search(
    plan: Plan, limit: int | None, memory: int | None = None, exhaustive: bool = False, spare: object = None
) -> ReductionSearch:
    return ReductionSearch(plan, limit, memory)


@advise.register(Family.REDUCTION)
def _advise(problem: Reduction, run: Runner = run_to_end, nodes: int = 0) -> Advice:
    if (best := problem.best_moves()) is None:
        return Advice(None)
    return Advice(problem.unscaled(best[0]), problem.unscaled(best[0]), tuple(best[1]))


@suitable_depth.register(Family.REDUCTION)
def _suitable_depth(problem: Reduction, run: Runner = run_to_end) -> int:
    recording = cast(ReductionRecording, record(Plan(Spec("best"), problem), run, None))
    return solution_graph(recording).height if recording.ending is Ending.SOLVED else problem.ample_depth


class WalkPreview(Preview):
    """Its states are not those of rows: a subproblem may stand for many moves."""

    recording: ReductionRecording

    def __init__(self, recording: ReductionRecording, walk: Walk) -> None:
        self._walk = walk
        super().__init__(recording, recording.path(0))

    @property
    def moves(self) -> int:
        return self._walk.moves

    @property
    def row(self) -> int:
        return self.recording.journal.rows[self._walk.stop(self.cursor.step)[1]]

    @property
    def state(self) -> State:
        return self._walk.stop(self.cursor.step)[0]

    def trail(self, most: int) -> list[State]:
        return [self._walk.stop(move)[0] for move in range(self.cursor.step + 1)[-most:]]


@preview_of.register(Family.REDUCTION)
def _preview_of(recording: ReductionRecording, row: int) -> Preview:
    journal, rows = recording.journal, recording.path(row).tolist()
    path = [
        recording.between_nodes(
            next(one for one in journal.below[parent] if end in journal.connectors[one].ends)
        )
        for parent, end in itertools.pairwise(rows)
    ]
    return WalkPreview(recording, recording.problem.walk_down(path, journal.nodes[row]))


@replay_of.register(Family.REDUCTION)
def _replay_of(recording: ReductionRecording) -> Preview | None:
    if recording.ending is not Ending.SOLVED:
        return None
    return WalkPreview(recording, recording.problem.walk_through(solution_graph(recording).choices))
