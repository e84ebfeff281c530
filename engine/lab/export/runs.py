"""Runs the searches of an export as far as the step that is wanted."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.problems.problem import Problem
from engine.progress import Progress, report
from engine.recording.recording import Recording
from engine.search.log import NEVER
from engine.search.plan import Plan
from engine.search.report import Ending
from engine.search.search import memory_budget
from engine.search.spec import Spec
from engine.session import warmup
from engine.session.advice import suitable_depth
from engine.session.families import recording_of
from engine.session.frames import Frame, Request, make_frame
from engine.session.lane import FIRST_OPEN_ROWS
from engine.session.methods import Method
from engine.session.scouting import start_search
from engine.words import _

_SEARCH_SHARE = 0.5  # Of the memory. The rest is for layouts.


class Wish(NamedTuple):
    """One search, and how a person has arranged its lane."""

    spec: Spec
    limit: int | None = None
    folds: frozenset[int] = frozenset()
    ghosts: bool = False


class Run(NamedTuple):
    recording: Recording
    step: int
    wish: Wish

    @property
    def problem(self) -> Problem:
        return self.recording.problem

    @property
    def ending(self) -> Ending | None:
        return self.recording.ending if self.step == self.recording.steps else None

    def at(self, step: int) -> "Run":
        return self._replace(step=min(step, self.step))

    def frame(self, folds: frozenset[int] | None, hurried: bool = False) -> Frame:
        """Without `folds` it has no tree, which saves the layout."""
        request = Request(
            recording=self.recording,
            rival=None,
            rival_step=0,
            step=self.step,
            fine=None,
            selection=None,
            open_rows=FIRST_OPEN_ROWS,
            hurried=hurried,
            rushing=False,
            explains=False,
            ghosts=self.wish.ghosts and folds is not None,
            folds=folds or frozenset(),
            hides_tree=folds is None,
        )
        return make_frame(request, None)


def run_searches(
    problem: Problem, wishes: Sequence[Wish], step: int, load_code: Callable[[str], None]
) -> list[Run]:
    """`load_code` brings a kind's compiled code nearer. A short search does without it."""
    last, memory = min(step, NEVER - 1), int(memory_budget() * _SEARCH_SHARE) // len(wishes)

    def wait_for_code(rows: int) -> None:
        while not warmup.may_run(problem, rows):
            report(Progress(_("Getting the search engine ready…")))
            load_code(problem.code)

    def run_to_end(method: Method) -> None:
        while method.ending is None:
            wait_for_code(method.rows)
            report(Progress(_("Choosing a depth bound…")))
            method.run_batch()

    runs = []
    for wish in wishes:
        plan = Plan(wish.spec, problem)
        if plan.needs_depth:
            plan = plan.with_depth(suitable_depth(problem, run_to_end))
        search = start_search(plan, wish.limit, memory)
        while search.ending is None and search.steps <= last:  # One step more tells which tip comes next.
            wait_for_code(search.rows)
            report(Progress(_("{search}: {count:,} nodes…").format(search=plan.title, count=search.rows)))
            search.run_batch(last + 1)
        wait_for_code(search.rows)
        recording = recording_of(search)
        if recording.failure and recording.steps <= last:
            raise recording.failure
        runs.append(Run(recording, min(last, recording.steps), wish))
    return runs
