"""Chooses how to get an answer when nobody will watch the search, and runs it."""

import threading
import time
from collections.abc import Callable, Iterator
from typing import Protocol

from engine.problems.problem import Effort, Problem
from engine.recording.recording import Recording
from engine.recording.solution import report
from engine.search.deepening import Deepening, can_deepen
from engine.search.plan import Plan
from engine.search.report import Ending, Report, Route
from engine.search.spec import Spec
from engine.session import warmup
from engine.session.families import recording_of
from engine.session.scouting import start_search

_FEW_MOVES = 400
_TRY_NODES = 50_000, 10_000_000  # For each weaker heuristic: an easy board should not wait for larger tables.
_last = threading.local()  # Among many problems, each thread's last search.


class Method(Protocol):
    ending: Ending | None
    seconds: float

    @property
    def rows(self) -> int: ...

    def run_batch(self) -> None: ...


Runner = Callable[[Method], None]  # Runs a method until it has an ending, or raises.


def run_to_end(method: Method) -> None:
    while method.ending is None:
        method.run_batch()


def lend_cores(method: Method, cores: int) -> None:
    if isinstance(method, Deepening):
        method.cores = max(1, cores)


class _Planning:
    """A kind's own way to an answer, which visits no states."""

    def __init__(self, plans: Iterator[list[int] | Effort | None], limit: int | None) -> None:
        self.rows = self.least_cost = 0
        self._limit = limit
        self.ending: Ending | None = None
        self.seconds = 0.0
        self.actions: list[int] | None = None
        self._plans = plans

    def run_batch(self) -> None:
        began = time.perf_counter()
        news = next(self._plans)
        if isinstance(news, Effort):
            self.rows, ahead, self.least_cost = news
            if self._limit is not None and self.rows + ahead > self._limit:
                self.ending = Ending.NODE_LIMIT
        elif news is not None:
            self.actions, self.ending = news, Ending.SOLVED
        self.seconds += time.perf_counter() - began


def _planner(plan: Plan) -> Iterator[list[int] | Effort | None] | None:
    is_free_to_choose = plan.spec.name in ("best", "quick") and not plan.spec.settings
    return plan.problem.planner(shortest=plan.spec.name == "best") if is_free_to_choose else None


def _route(problem: Problem, actions: list[int]) -> Route:
    states = problem.replayed(actions)
    if problem.unit_costs:
        return Route(len(actions), actions, states)
    cost = sum(after[1] for after in map(problem.result, states, actions) if after)
    return Route(problem.unscaled(cost), actions, states)


def _deepenings(plan: Plan) -> list[Plan]:
    if plan.spec == Spec("best"):
        heuristics = plan.problem.heuristics_to_deepen
        return [
            Plan(Spec("idastar", {"h": name, "duplicates": "parent"}), plan.problem) for name in heuristics
        ]
    return [plan] * can_deepen(plan)


def needed_code(plan: Plan, recorded: bool, count: int = 1) -> str | None:
    """The part of the compiled engine that `solve` will use, for so many searches."""
    if plan.problem.obstacle():
        return None
    if not recorded and _planner(plan):  # Replaying its plan is slow uncompiled where moves are many.
        if plan.problem.is_slow_uncompiled:
            return warmup.OWN
        return warmup.DEEPENING if plan.problem.branching * max(1, count / 10) > _FEW_MOVES else None
    return warmup.DEEPENING if not recorded and _deepenings(plan) else warmup.SEARCHES


def record(plan: Plan, run: Runner, limit: int | None, memory: int | None = None) -> Recording:
    search = start_search(plan, limit, memory)
    run(search)
    return recording_of(search)


def solve(
    plan: Plan,
    run: Runner = run_to_end,
    limit: int | None = None,
    memory: int | None = None,
    one_of_many: bool = False,
) -> Report:
    """Among many problems, the strongest heuristic repays its loading, and is used at once."""
    problem: Problem = plan.problem
    if problem.obstacle() and plan.spec.name in ("best", "quick"):
        return Report(Ending.IMPOSSIBLE, None, False, 0, problem.estimate(problem.usual_heuristic.name))
    if plans := _planner(plan):
        run(planning := _Planning(plans, limit))
        assert planning.ending
        actions = planning.actions
        route = None if actions is None else _route(problem, actions)
        h0 = problem.estimate(problem.usual_heuristic.name)
        found = Report(planning.ending, route, plan.spec.name == "best", planning.seconds, h0)
        return found._replace(
            generated=planning.rows, least_cost=max(h0, problem.unscaled(planning.least_cost))
        )
    if not (tries := _deepenings(plan)):
        if one_of_many and plan.spec == Spec("best") and problem.heuristic_for_many:
            plan = Plan(plan.spec.with_setting("h", problem.heuristic_for_many), problem)
        search = start_search(plan, limit, memory, spare=vars(_last).pop("search", None))
        run(search)
        if one_of_many and not plan.relay:
            _last.search = search
        return report(recording_of(search))
    seconds = 0.0
    for attempt, nodes in zip(() if one_of_many else tries[:-1], _TRY_NODES, strict=False):
        deepening = Deepening(attempt, nodes if limit is None else min(nodes, limit))
        deepening.seconds = seconds
        run(deepening)
        if deepening.ending is not Ending.NODE_LIMIT:
            return deepening.report()
        seconds = deepening.seconds
    deepening = Deepening(tries[-1], limit)
    deepening.seconds = seconds
    run(deepening)
    return deepening.report()
