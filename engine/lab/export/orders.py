"""What the window asks of the process that makes its exports."""

import enum
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from engine.lab.export.runs import Wish
from engine.problems.own.guest import Guest
from engine.problems.own.mirror import MirroredProblem
from engine.problems.problem import Problem
from engine.progress import Progress, report
from engine.session.lane import Lane
from engine.session.session import Session
from engine.words import InputError, _

WORKSHEET = "worksheet"
TREE, MAP = "tree", "map"


class Purpose(enum.Enum):
    PREVIEW = enum.auto()
    SAVE = enum.auto()
    COPY = enum.auto()


class Order(NamedTuple):
    wishes: tuple[Wish, ...]
    views: tuple[str, ...]  # For each of them.
    step: int
    is_compiling: bool  # The window is making the code, so nobody else need.
    purpose: Purpose = Purpose.COPY
    form: str = ".png"  # A suffix, or WORKSHEET.


def as_on_show(session: Session, lanes: Sequence[Lane]) -> Order:
    race = session.race
    folds = {lane: frame.layout.folds.asked for lane, frame in race.frames.items()}
    wishes = (
        Wish(one.plan.spec, one.recording_limit, folds.get(one, frozenset()), race.ghosts) for one in lanes
    )
    views = (MAP if lane.hides_tree else TREE for lane in lanes)
    return Order(tuple(wishes), tuple(views), race.cursor.step, session.preparation.compiling)


def portable(problem: Problem) -> Callable[[], Problem]:
    """Called in another process, it gives the problem there. A user's file is run again, in a new guest."""
    if isinstance(problem, MirroredProblem):
        return partial(_run_again, problem.guest.path, problem.text(problem.start))
    return partial(_prepared, problem)


def _prepared(problem: Problem) -> Problem:
    problem.prepare_views()
    return problem


def _run_again(path: Path, start: str) -> Problem:
    """A start that was reached by playing may be an object that cannot be typed. Then it is looked for."""
    problem = MirroredProblem.read(Guest(path))
    with suppress(InputError):
        return problem.with_texts(start, None)
    for state, text in enumerate(problem.mirror.texts):  # The list grows as states are expanded.
        if text == start:
            return problem.starting_at(state)
        report(Progress(_("Finding the start…")))
        with suppress(InputError):
            problem.mirror.expand(state)
    raise InputError(_("{file} no longer has the state that the race starts from.").format(file=path.name))
