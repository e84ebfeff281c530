"""A heuristic's value for each state of a region."""

import math
from collections.abc import Callable
from pathlib import Path

import numpy as np

from engine.lab.check.flood import Array, Flood
from engine.lab.check.region import Region
from engine.problems.graphs.route import RouteProblem
from engine.problems.own.guest import Guest, Kept, is_guest
from engine.problems.own.loading import heuristic_in
from engine.problems.own.textbook import MOST_COST, SCALE
from engine.problems.problem import ZERO, Problem, State
from engine.problems.rules import estimate, expand
from engine.progress import Progress, report
from engine.search.plan import Plan
from engine.words import _

_BATCH = 4096
_SLOW_BATCH = 64
Estimator = Callable[[State], float]


def fineness_of(problem: Problem) -> int:
    """Into how many parts a unit of cost is cut, so that h is read to a millionth or better."""
    return math.ceil(SCALE / problem.scale)


def estimates(plan: Plan, region: Region) -> Array:
    """In parts of a unit of cost. They are whole numbers, so comparing them is exact, or infinity."""
    problem, name = plan.problem, plan.heuristic.name
    sentence = _("Working out {heuristic}…").format(heuristic=_(plan.heuristic.label))
    if plan.h_file:
        return _from_file(plan.h_file, problem, region.words, sentence)
    if name == ZERO.name:
        values = np.zeros(len(region.words))
    elif isinstance(problem, RouteProblem):
        values = problem.estimates(name)[region.words[:, 0]]
    elif h := problem.estimator(name):
        values = _in_batches(problem, region.words, sentence, _SLOW_BATCH, lambda states: _each(h, states))
        values[values >= problem.cost_ceiling - 1] = math.inf
    else:
        assert region.flood
        values = _from_rules(problem, name, region.flood, sentence)
    return values.astype(np.float64) * fineness_of(problem)


def _from_rules(problem: Problem, name: str, flood: Flood, sentence: str) -> Array:
    """Compiled rules give h for a state's successors, as they do in a search."""
    rules, out = problem.rules(name), problem.room_for_successors()
    roots = flood.words[: len(flood.words) - len(flood.parents)]
    values, given, expanded = [int(estimate(rules, words)) for words in roots], out.moves["h"], -1
    for parent, turn in zip(flood.parents.tolist(), flood.turns.tolist(), strict=True):
        if parent != expanded:
            expand(rules, flood.words[expanded := parent], values[parent], int(flood.backward), out)
        if not len(values) % _SLOW_BATCH:
            report(Progress(sentence, len(values) / len(flood.words)))
        values.append(given.item(turn))
    return np.array(values)


def _from_file(path: Path, problem: Problem, words: Array, sentence: str) -> Array:
    """A process of its own reads the file as it now is, and can be killed without harm to a lane."""
    if is_guest():
        h = _file_estimator(path, problem)
        return _in_batches(problem, words, sentence, _BATCH, lambda states: _each(h, states))
    guest = Guest(path)
    kept = Kept(guest, _file_estimator, path, problem)
    try:
        return _in_batches(problem, words, sentence, _BATCH, lambda states: guest.call(_each, kept, states))
    finally:
        guest.stop()


def _file_estimator(path: Path, problem: Problem) -> Estimator:
    scale = problem.scale * fineness_of(problem)
    most = max(MOST_COST * scale, problem.cost_ceiling * fineness_of(problem))
    h = heuristic_in(path, problem, scale, most)
    return lambda state: value if (value := h(state)) < most else math.inf


def _each(h: Estimator, states: list[State]) -> Array:
    return np.array([h(state) for state in states], np.float64)


def _in_batches(
    problem: Problem, words: Array, sentence: str, size: int, work_out: Callable[[list[State]], Array]
) -> Array:
    parts, read = [], problem.state_reader()
    for first in range(0, len(words), size):
        report(Progress(sentence, first / len(words)))
        batch = words[first : first + size]
        is_short = batch.shape[1] == 1
        parts.append(work_out([*map(read, batch[:, 0].tolist())] if is_short else problem.unpack_all(batch)))
    return np.concatenate(parts)
