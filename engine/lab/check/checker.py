"""Checks heuristics on one problem, for the window and the command line alike."""

import math
import time
from typing import cast

from engine.lab.check.estimates import estimates
from engine.lab.check.findings import Findings, Judge, Witness
from engine.lab.check.flood import Prepare
from engine.lab.check.region import Region, Scope, scope_of, survey
from engine.problems.family import Family
from engine.problems.own.guest import Guest, note
from engine.problems.own.mirror import MirroredProblem
from engine.problems.problem import Problem
from engine.progress import Progress, listening, report
from engine.search.plan import Plan
from engine.search.spec import Spec
from engine.session import warmup
from engine.words import InputError, _

_TELLING_SECONDS = 0.03
_COLLECTING_SHARE = 0.3  # Of the time allowed. True costs and h take the rest.


def compile_now(code: str) -> None:
    warmup.compile_here(code, warmup.DEEPENING, lambda sentence: report(Progress(sentence)))


class Checker:
    """`limit` and `seconds` bound the states tried. True costs are found once, for all heuristics."""

    def __init__(
        self,
        problem: Problem,
        limit: int | None = None,
        prepare: Prepare = compile_now,
        seconds: float = math.inf,
    ) -> None:
        self._seconds = seconds
        self.problem, self._limit, self._prepare = problem, limit, prepare
        self._region: Region | None = None

    def serves(self, problem: Problem) -> bool:
        """Whether checking that problem would try the same states."""
        if type(problem) is type(self.problem) and scope_of(problem) is not Scope.FROM_START:
            problem = problem.starting_at(self.problem.start)
        return problem == self.problem

    def check(self, heuristic: str, against: str | None = None) -> Findings:
        problem = self.problem
        if problem.family is not Family.STATES:
            raise InputError(_("check is for state-space problems, not for games or problem reduction."))
        if question := _without_start(problem).unstated():
            raise InputError(question)
        plan = _plan(problem, heuristic)
        rival = None if against is None else _plan(problem, against)
        if isinstance(problem, MirroredProblem):
            return self._check_in_guest(problem, heuristic, against)
        region = self._region = self._region or survey(
            problem, self._limit, self._prepare, self._seconds * _COLLECTING_SHARE
        )
        judge, h = Judge(problem, region), estimates(plan, region)
        rivalry = judge.rivalry(_(rival.heuristic.label), h, estimates(rival, region)) if rival else None
        return judge.findings(_(plan.heuristic.label), h, rivalry)

    def starting_at(self, witness: Witness) -> Problem:
        """This may wait for a user's Python."""
        problem, state = self.problem, witness.state
        if isinstance(problem, MirroredProblem):
            state = _root(problem)
            for turn in witness.state:
                children = problem.successors(state).states
                if turn >= len(children):
                    raise InputError(_("The problem's moves have changed since the check."))
                state = problem.unpack(children[turn])
        return problem.starting_at(state)

    def _check_in_guest(self, problem: MirroredProblem, heuristic: str, against: str | None) -> Findings:
        """A process of its own can be killed without harm to the lanes."""
        guest = Guest(problem.guest.path)
        arguments = problem.starting_at(_root(problem)), self._limit, self._seconds, heuristic, against
        try:
            return cast(Findings, guest.call(_check_as_guest, *arguments, hear=report))
        finally:
            guest.stop()


def _root(problem: MirroredProblem) -> int:
    """Another process can know only a typed start, or else the file's own."""
    return problem.start if problem.start in problem.mirror.typed else 0


def _without_start(problem: Problem) -> Problem:
    """A graph or a grid is checked from its goal, so it need not say where to start."""
    if problem.kind in ("graph", "grid") and problem.unstated():
        return problem.with_texts(problem.text(problem.start), None)
    return problem


def _plan(problem: Problem, heuristic: str) -> Plan:
    return Plan(Spec("astar", {"h": heuristic.strip()}), problem)


def _check_as_guest(
    problem: Problem, limit: int | None, seconds: float, heuristic: str, against: str | None
) -> Findings:
    told = 0.0

    def tell(progress: Progress | None) -> None:
        nonlocal told
        if time.monotonic() - told > _TELLING_SECONDS:
            told = time.monotonic()
            note(progress)

    with listening(tell):
        return Checker(problem, limit, seconds=seconds).check(heuristic, against)
