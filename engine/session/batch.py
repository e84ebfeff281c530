"""Runs searches for the command line, on several cores, and gives their answers in order."""

import os
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import cast

from engine.formats.answers import Answer, answer, recorded_answer
from engine.formats.problems import Named
from engine.problems.own.guest import Guest, note
from engine.progress import Progress, listening
from engine.search.deepening import Deepening
from engine.search.plan import Plan
from engine.search.report import Ending, Report
from engine.search.search import Search, memory_budget
from engine.search.spec import Spec
from engine.session import warmup
from engine.session.advice import suitable_depth
from engine.session.hosting import Standing, Supervisor
from engine.session.methods import Method, lend_cores, needed_code, record, solve
from engine.terminal import progress_line
from engine.words import InputError, _

_REPORT_SECONDS = 0.25
_MANY = 10


@dataclass(frozen=True)
class Limits:
    nodes: int | None = None
    seconds: float | None = None
    jobs: int | None = None


class Batch:
    """Building one checks every search against every problem, so bad input is refused before any work."""

    def __init__(
        self, problems: Sequence[Named], searches: Sequence[str], limits: Limits, trace: int | None
    ) -> None:
        specs = [(text, Spec.read(text)) for text in searches]
        self._tasks = [
            (name, text, Plan(spec, problem)) for name, problem in problems for text, spec in specs
        ]
        for name, problem in problems:
            if question := problem.unstated():
                raise InputError(f"{name}: {question}" if len(name) < 200 else question)
        self._limits = limits
        self._trace = trace
        self._cores = limits.jobs or os.cpu_count() or 1
        self._jobs = min(self._cores, len(self._tasks))
        self._alike = Counter(problem.title for _name, problem in problems)
        self._preparing: dict[int, Progress | None] = {}
        self._running: dict[int, Method] = {}
        self._endings: dict[int, Ending] = {}
        self._supervisors: dict[int, Supervisor] = {}
        self._guests: dict[tuple[int, object], Guest] = {}  # By thread and file.
        self._closed = False

    def answers(self, report: Callable[[str], None]) -> Iterator[Answer]:
        """`report` hears a line of progress now and then, and "" before each answer."""
        self.compile(report)
        pool = ThreadPoolExecutor(self._jobs)
        try:
            for place, future in enumerate(
                [pool.submit(self._solve, place) for place in range(len(self._tasks))]
            ):
                while not wait([future], _REPORT_SECONDS).done:
                    report(self._progress(place))
                report("")
                yield future.result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            self._closed = True

    def compile(self, report: Callable[[str], None]) -> None:
        plans = [plan for _name, _text, plan in self._tasks if not plan.relay]
        needs = {
            (plan.problem.code, needed_code(plan, self._trace is not None, len(plans))) for plan in plans
        }
        if any(plan.needs_depth for plan in plans):
            needs |= {(kind, part) for kind, _part in needs for part in (warmup.SEARCHES, warmup.DEEPENING)}
        for kind, part in needs:
            if part is not None:
                warmup.compile_here(kind, part, report)

    def _solve_in_guest(self, place: int, path: Path) -> Answer:
        name, text, plan = self._tasks[place]
        key = threading.get_ident(), path
        if key not in self._guests or self._guests[key].failure:
            self._guests[key] = Guest(path)
        self._supervisors[place] = supervisor = Supervisor(self._guests[key], self._limits.seconds)
        found = supervisor.run(_answer_as_guest, Named(name, plan.problem), text, self._limits, self._trace)
        return answer(name, text, plan.problem, found) if isinstance(found, Report) else cast(Answer, found)

    def _solve(self, place: int) -> Answer:
        name, text, plan = self._tasks[place]
        if plan.relay:
            return self._solve_in_guest(place, plan.relay.guest.path)
        if plan.needs_depth:
            plan = plan.with_depth(suitable_depth(plan.problem))
        run, limit, memory = partial(self._run, place), self._limits.nodes, memory_budget() // self._jobs
        with listening(partial(self._preparing.__setitem__, place)):
            if self._trace is not None:
                return recorded_answer(name, text, record(plan, run, limit, memory), self._trace)
            one_of_many = self._alike[plan.problem.title] >= _MANY
            return answer(name, text, plan.problem, solve(plan, run, limit, memory, one_of_many))

    def _run(self, place: int, method: Method) -> None:
        self._running[place] = method
        while method.ending is None:
            if self._closed or (self._limits.seconds is not None and method.seconds >= self._limits.seconds):
                method.ending = Ending.TIME_LIMIT
            else:
                lend_cores(method, self._cores // len(self._running))
                method.run_batch()
        self._endings[place] = method.ending
        del self._running[place]

    def _progress(self, place: int) -> str:
        if progress := self._preparing.get(place):
            return progress_line(progress)
        supervisor = self._supervisors.get(place)
        standing = supervisor.latest if supervisor else self.standing(place)
        if supervisor and not standing:
            return supervisor.line
        message = _("Search {place} of {count}, {search}: {nodes:,} nodes in {seconds:.0f} s. Ctrl-C stops.")
        return message.format(
            place=place + 1,
            count=len(self._tasks),
            search=self._tasks[place][1],
            nodes=standing.generated if standing else 0,
            seconds=standing.seconds if standing else 0,
        )

    def standing(self, place: int) -> Report:
        """The counters so far, as they would be reported if the search were stopped now."""
        method, ending = self._running.get(place), Ending.TIME_LIMIT
        if isinstance(method, Deepening):
            return Report(ending, None, False, method.seconds, method.h0, *method.totals[:4])
        if isinstance(method, Search):
            steps, expanded, generated, peak = method.tally[
                ["steps", "expanded", "generated", "peak_open"]
            ].item()
            h0 = method.plan.unscaled_h(method.space.log.nodes[0].h)
            return Report(ending, None, False, method.seconds, h0, steps, expanded, generated, peak)
        return Report(self._endings.get(place, ending), None, False, method.seconds if method else 0)


def _answer_as_guest(named: Named, search: str, limits: Limits, trace: int | None) -> Answer:
    """This thread goes on telling how things stand, even while the user's code is stuck in another."""
    batch = Batch([named], [search], limits, trace)
    batch.compile(lambda line: note(Standing(line, None)))
    note(Standing("", batch.standing(0)))
    return next(batch.answers(lambda _line: note(Standing("", batch.standing(0)))))
