"""Runs an experiment on all cores: one problem at a time on each."""

import os
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial

from engine.lab.experiment.design import Design
from engine.lab.experiment.difficulty import DISTANCE, Source
from engine.lab.experiment.results import Cell, Results, Run, effective_branching
from engine.problems.own.guest import stop_guests
from engine.problems.problem import Problem
from engine.progress import Cancelled, Progress, listening, report
from engine.search.plan import Plan
from engine.search.report import Ending, Report
from engine.search.search import memory_budget
from engine.search.spec import Spec
from engine.session.advice import suitable_depth
from engine.session.methods import Method, solve
from engine.words import InputError, _

_REPORT_SECONDS = 0.05
_OPTIMUM_NODES = 50_000_000
_GRACE_SECONDS = 5  # For a user's Python to load and answer.
# A thread's own time leaves out its waits for the others. Windows counts that only in ticks of 16 ms.
_clock = time.perf_counter if sys.platform == "win32" else time.thread_time


def conduct(design: Design, jobs: int | None = None) -> Iterator[Results]:
    """The results so far: before the first level, and after each. The kind's code must be loaded."""
    source = Source(design.problem, design.scale, _list_states)
    levels = source.levels(design.levels)
    if design.one_level and not design.levels:
        levels = [levels[-1]]
    for plan in design.plans():
        plan.rules()  # Tables are built once, here, where their progress is heard.
    bench = _Bench(design, jobs or os.cpu_count() or 1)
    yield (results := Results(design, levels))
    with ThreadPoolExecutor(bench.jobs, "experiment") as pool:
        try:
            for place, level in enumerate(levels):
                message = _("Running difficulty {level}, {place} of {count}…")
                sentence = message.format(level=level, place=place + 1, count=len(levels))
                problems = source.draw(
                    level, design.count, design.seed, Progress(sentence, place / len(levels))
                )
                futures = [pool.submit(bench.runs_on, problem, level) for problem in problems]
                for done, future in enumerate(futures):
                    progress = Progress(sentence, (place + done / len(futures)) / len(levels))
                    report(progress)
                    while not wait([future], _REPORT_SECONDS).done:
                        report(progress)
                    future.result()
                by_search = zip(*(future.result() for future in futures), strict=True)
                cells = [Cell(level, search, runs) for search, runs in enumerate(by_search)]
                yield (results := Results(design, levels, [*results.rows, cells]))
        finally:
            bench.is_unwanted = True
            pool.shutdown(cancel_futures=True)
    report(None)


def _list_states(method: Method) -> None:
    while method.ending is None:
        report(Progress(_("Finding every state's distance from the goal…")))
        method.run_batch()


class _Bench:
    def __init__(self, design: Design, jobs: int) -> None:
        self._design, self.jobs = design, min(jobs, design.count)
        self.is_unwanted = False

    def runs_on(self, problem: Problem, level: int) -> list[Run]:
        design = self._design
        found = [self._solve(Plan(spec, problem), design.nodes) for spec in design.specs]
        optimum = self._optimum(problem, level, found)
        return [
            Run(
                problem,
                one.ending,
                one.expanded,
                one.generated,
                one.peak_open,
                one.seconds,
                one.route.cost if one.route else None,
                effective_branching(one.generated, len(one.route.actions)) if one.route else None,
                optimum,
            )
            for one in found
        ]

    def _optimum(self, problem: Problem, level: int, found: list[Report]) -> float | None:
        if self._design.scale is DISTANCE and problem.unit_costs:
            return level
        routes = [(one.route, one.optimal) for one in found if one.route]
        if proved := [route.cost for route, is_optimal in routes if is_optimal]:
            return proved[0]
        nodes = max(_OPTIMUM_NODES, self._design.nodes)
        best = self._solve(Plan(Spec("best"), problem), nodes).route if routes else None
        return best.cost if best else None

    def _solve(self, plan: Plan, nodes: int) -> Report:
        spent: list[float] = []
        with listening(partial(self._watch, plan, time.monotonic())):
            if plan.needs_depth:
                plan = plan.with_depth(suitable_depth(plan.problem, partial(self._run, [])))
            run, memory = partial(self._run, spent), memory_budget() // self.jobs
            found = solve(plan, run, nodes, memory, one_of_many=True)
        return found if plan.relay else found._replace(seconds=sum(spent))

    def _run(self, spent: list[float], method: Method) -> None:
        began = _clock()
        while method.ending is None:
            if self.is_unwanted:
                raise Cancelled
            if method.seconds >= self._design.seconds:
                method.ending = Ending.TIME_LIMIT
            else:
                method.run_batch()
        spent.append(_clock() - began)

    def _watch(self, plan: Plan, began: float, _progress: Progress | None) -> None:
        """A user's Python may never answer, and then the run does not come back to be stopped."""
        if self.is_unwanted:
            if plan.relay:
                stop_guests(only_stuck=True)
            raise Cancelled
        if plan.relay and time.monotonic() - began > self._design.seconds * self.jobs + _GRACE_SECONDS:
            plan.relay.guest.stop()
            message = _("{file} has not answered in the time allowed.")
            raise InputError(message.format(file=plan.relay.guest.path.name))
