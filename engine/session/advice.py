"""What the solvers say about a position: for the coach, shuffles and depth bounds."""

import math
import os
import random
import time
from collections.abc import Callable
from typing import NamedTuple

from engine.problems.family import by_family
from engine.problems.problem import Problem, Puzzle
from engine.problems.tiles.puzzle import TilePuzzle
from engine.progress import Cancelled
from engine.search.plan import Plan
from engine.search.report import Ending, Report
from engine.search.search import Search
from engine.search.spec import Spec
from engine.session import warmup
from engine.session.methods import Method, Runner, lend_cores, run_to_end, solve
from engine.session.rings import Rings
from engine.words import InputError

_RECORDED_WORDS = 1_000_000  # The effort: about a fifth of a second, whatever the size of a state.
_PYTHON_NODES = 100_000
_COACH_NODES = 80_000_000
_DEPTH_NODES = 4_000_000
_MOST_PLANNING_SECONDS = 1.0


class Advice(NamedTuple):
    """The cheapest way costs from `least` to `cost`: that of `actions`, or None if no way is known."""

    least: float | None  # None where the goal is out of reach.
    cost: float | None = None
    actions: tuple[int, ...] = ()

    @property
    def exact(self) -> bool:
        return self.least is not None and self.least == self.cost


def patient_runner(problem: Problem, is_unwanted: Callable[[], bool]) -> Runner:
    """For threads behind the window: it gives up when asked, and waits for the compiler before long work."""

    def run(method: Method) -> None:
        lend_cores(method, os.cpu_count() or 1)
        while method.ending is None:
            if is_unwanted():
                raise Cancelled
            in_python = not method.rows or (isinstance(method, Search) and method.plan.problem.runs_python)
            if in_python and method.seconds > _MOST_PLANNING_SECONDS:
                method.ending = Ending.TIME_LIMIT
            elif warmup.may_run(problem, method.rows):
                method.run_batch()
            else:
                time.sleep(0.02)

    return run


def _try(search: str, problem: Problem, run: Runner, nodes: int) -> Report:
    """Rules that fail leave the way unknown; a lane that meets the failure tells of it."""
    limit = nodes if problem.heuristics_to_deepen else _RECORDED_WORDS // len(problem.pack(problem.start))
    try:
        return solve(Plan(Spec(search), problem), run, _PYTHON_NODES if problem.runs_python else limit)
    except InputError:
        return Report(Ending.FAILED, None, False, 0)


@by_family
def advise(problem: Problem, run: Runner = run_to_end, nodes: int = _COACH_NODES) -> Advice:
    best = _try("best", problem, run, nodes)
    if best.route:
        return Advice(problem.least_possible(best.route.cost), best.route.cost, tuple(best.route.actions))
    if best.ending.status == "unsolvable":
        return Advice(None)
    route = None if best.ending is Ending.FAILED else _try("quick", problem, run, nodes).route
    least = problem.least_possible(math.inf if best.ending is Ending.CUT_OFF else best.least_cost)
    return Advice(least, route.cost, tuple(route.actions)) if route else Advice(least)


@by_family
def suitable_depth(problem: Problem, run: Runner = run_to_end) -> int:
    """The length of a best solution where that is quickly found, else a bound that leaves room."""
    route = _try("best", problem, run, _DEPTH_NODES).route
    return len(route.actions) if route else problem.ample_depth


def shuffle_distances(problem: Problem) -> range:
    """The distances on offer. There are some only where all states can be searched at once."""
    if not (isinstance(problem, TilePuzzle) and len(problem.start) <= 9):
        return range(0)
    blank_in_centre = len(problem.start) == 9 and problem.goal[4] == 0
    return range(1, problem.ample_depth + 1 - blank_in_centre)


def shuffled_to(puzzle: Puzzle, distance: int, chance: random.Random, run: Runner = run_to_end) -> Puzzle:
    """A start drawn evenly from those exactly `distance` moves from the goal. Moves must be reversible."""
    return puzzle.starting_at(Rings(puzzle, run).draw(distance, 1, chance)[0])
