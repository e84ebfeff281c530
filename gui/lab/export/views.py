"""Whether a search is drawn as its tree, on its kind's own map, or on the graph of all states."""

import functools
from collections.abc import Callable, Sequence
from functools import partial

from engine.lab.export.orders import TREE
from engine.problems.family import Family
from engine.problems.problem import Problem
from engine.problems.state_graph import MAX_MOVES, MAX_STATES, explore
from engine.progress import Progress, report
from engine.session import warmup
from engine.session.frames import Frame
from engine.session.surveyor import Surveyor
from engine.words import N_, InputError, _
from gui.kinds import kind_of
from gui.lanes.picture import Picture
from gui.maps.lane_states import LaneStates


def pictures_for(
    problem: Problem, views: Sequence[str | None], load_code: Callable[[str], None]
) -> list[Picture | None]:
    """None stands for the tree. Without a view, it is what a lane opens on."""
    own = kind_of(problem).picture

    def picture(view: str | None) -> Picture | None:
        if own and (own.replaces_tree or (view != TREE if view else own.comes_first)):
            return own
        if view in (None, TREE):
            return None
        if problem.is_slow_uncompiled and not warmup.is_loaded(problem.code):
            load_code(problem.code)
        return _states(problem)

    return [*map(picture, views)]


@functools.lru_cache(maxsize=1)
def _states(problem: Problem) -> Picture:
    if problem.family is not Family.STATES:
        raise InputError(_("This kind of problem has no map; its searches are drawn as trees."))
    if not (graph := explore(problem, partial(report, Progress(_("Finding all the states…"))))):
        message = _(
            "This problem has more than {states:,} states or {moves:,} moves, too many to draw them all."
        )
        raise InputError(message.format(states=MAX_STATES, moves=MAX_MOVES))
    surveyor = Surveyor()
    surveyor.close()
    surveyor.graph = graph

    def view(frame: Frame) -> LaneStates:
        made = LaneStates(surveyor, frame)
        made.scene.are_stored = False
        return made

    return Picture(N_("States"), view)
