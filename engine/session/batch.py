"""Runs searches for the command line, on several cores, and gives their answers in order."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial

from engine.formats.answers import Answer, answer, recorded_answer
from engine.formats.problems import Named
from engine.progress import Progress, listening
from engine.search.plan import Plan
from engine.search.report import Ending
from engine.search.search import memory_budget
from engine.search.spec import Spec
from engine.session import warmup
from engine.session.advice import suitable_depth
from engine.session.methods import Method, lend_cores, needed_code, record, solve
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
        self._closed = False

    def answers(self, report: Callable[[str], None]) -> Iterator[Answer]:
        """`report` hears a line of progress now and then, and "" before each answer."""
        needs = {
            (plan.problem.code, needed_code(plan, self._trace is not None))
            for _name, _text, plan in self._tasks
        }
        if any(plan.needs_depth for _name, _text, plan in self._tasks):
            needs |= {(kind, part) for kind, _part in needs for part in (warmup.SEARCHES, warmup.DEEPENING)}
        for kind, part in needs:
            if part is None:
                continue
            if not warmup.is_cached(kind, part):
                report(_("Compiling the search engine. This happens once and takes a few seconds."))
            warmup.rehearse(kind, part)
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

    def _solve(self, place: int) -> Answer:
        name, text, plan = self._tasks[place]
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
        del self._running[place]

    def _progress(self, place: int) -> str:
        if progress := self._preparing.get(place):
            share = "" if progress.share is None else f" {progress.share:.0%}"
            return _("{work}{share} Ctrl-C stops.").format(work=progress.sentence, share=share)
        search = self._running.get(place)
        message = _("Search {place} of {count}, {search}: {nodes:,} nodes in {seconds:.0f} s. Ctrl-C stops.")
        return message.format(
            place=place + 1,
            count=len(self._tasks),
            search=self._tasks[place][1],
            nodes=search.rows if search else 0,
            seconds=search.seconds if search else 0,
        )
