"""What a short optimal search says about a position: for hints, shuffles and depth bounds."""

import random
import time
from collections.abc import Callable
from typing import NamedTuple

from engine.problems.problem import Problem, Puzzle
from engine.problems.tiles.puzzle import TilePuzzle
from engine.recording.recording import Recording
from engine.recording.solution import solution
from engine.recording.tables import open_rows
from engine.search.plan import Plan
from engine.search.search import Ending, Search
from engine.search.spec import Spec
from engine.session import warmup
from engine.session.worker import Cancelled
from engine.words import InputError, _

Runner = Callable[[Search], None]  # Runs a search to its end, or raises.

_STATE_WORDS = 1_000_000  # The effort: about a fifth of a second, whatever the size of a state.


class Advice(NamedTuple):
    """`moves` is None where the goal is out of reach, and a lower bound where it is not `exact`."""

    moves: int | None
    exact: bool
    actions: tuple[int, ...] = ()
    cost: float = 0


def patient_runner(is_unwanted: Callable[[], bool]) -> Runner:
    """For threads behind the window: it gives up when asked, and waits for the compiler before long work."""

    def run(search: Search) -> None:
        while search.ending is None:
            if is_unwanted():
                raise Cancelled
            if warmup.may_run(search):
                search.run_batch()
            else:
                time.sleep(0.02)

    return run


def advise(problem: Problem, run: Runner = Search.run) -> Advice:
    search = Search(Plan(Spec("best"), problem), limit=_STATE_WORDS // len(problem.pack(problem.start)))
    run(search)
    recording = Recording.of(search)
    if found := solution(recording):
        return Advice(len(found.actions), True, tuple(found.actions), found.cost)
    if search.ending in (Ending.IMPOSSIBLE, Ending.EXHAUSTED):
        return Advice(None, True)
    least = recording.f(open_rows(recording, recording.steps, 1)[0])
    return Advice(int(least), False, cost=least)


def suitable_depth(problem: Problem, run: Runner = Search.run) -> int:
    """The distance to the goal where that is quickly found, else a bound that leaves room."""
    advice = advise(problem, run)
    return advice.moves if advice.exact and advice.moves is not None else problem.ample_depth


def shuffle_distances(problem: Problem) -> range:
    """The distances on offer. There are some only where all states can be searched at once."""
    if not (isinstance(problem, TilePuzzle) and len(problem.start) <= 9):
        return range(0)
    blank_in_centre = len(problem.start) == 9 and problem.goal[4] == 0
    return range(1, problem.ample_depth + 1 - blank_in_centre)


def shuffled_to(puzzle: Puzzle, distance: int, chance: random.Random, run: Runner = Search.run) -> Puzzle:
    """A start drawn evenly from those exactly `distance` moves from the goal. Moves must be reversible."""
    search = Search(Plan(Spec("bfs"), puzzle.starting_at(puzzle.goal)), exhaustive=True)
    run(search)
    recording = Recording.of(search)
    levels = [*recording.first_at_depth.tolist(), search.rows]
    if distance > len(levels) - 2:
        message = _("No board is more than {most} moves from this goal.")
        raise InputError(message.format(most=len(levels) - 2))
    return puzzle.starting_at(recording.state(chance.randrange(levels[distance], levels[distance + 1])))
