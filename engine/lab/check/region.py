"""The states on which a heuristic is tried, with their true costs."""

import enum
import math
from typing import NamedTuple

import numpy as np

from engine.lab.check.flood import Array, Effort, Flood, Prepare, flood
from engine.problems.blocks.world import BlocksWorld
from engine.problems.callbacks import raise_failure
from engine.problems.graphs.graph import distances
from engine.problems.graphs.route import RouteProblem
from engine.problems.graphs.rules import Arcs
from engine.problems.grids.walk import GridProblem
from engine.problems.own.textbook import OutlinedProblem
from engine.problems.problem import Problem, Puzzle
from engine.problems.productions.system import ProductionSystem
from engine.problems.rules import is_goal
from engine.problems.tiles.puzzle import TilePuzzle
from engine.problems.tours.salesman import Salesman
from engine.progress import Progress, report
from engine.words import _

MOST_STATES = 400_000
MOST_IN_PYTHON = 200_000
SAMPLE = 50_000
SLOW_SAMPLE = 5_000


class Scope(enum.Enum):
    NODES = "nodes"
    TO_GOAL = "to-goal"
    FROM_START = "from-start"


class Region(NamedTuple):
    """Costs are in the problem's whole units, and infinite where no way to a goal is known."""

    scope: Scope
    is_whole: bool
    words: Array
    goals: Array  # Their numbers.
    sources: Array
    targets: Array
    move_costs: Array
    costs: Array  # Of the cheapest way within the region.
    is_exact: Array  # Whether no way outside it can be cheaper.
    slack: int = 0  # How far each move's cost may have been rounded down.
    flood: Flood | None = None

    @property
    def generous_costs(self) -> Array:
        """An h above these is certainly too high."""
        if not self.slack:
            return self.costs
        return _costs_to(
            self.goals, len(self.words), self.sources, self.targets, self.move_costs + self.slack
        )


def usual_limit(problem: Problem) -> int:
    """Where a proof is known to be out of reach, a smaller sample answers sooner."""
    if isinstance(problem, ProductionSystem):
        return SLOW_SAMPLE
    if isinstance(problem, TilePuzzle) and len(problem.start) > 9:
        return SAMPLE
    if isinstance(problem, BlocksWorld) and problem.table > 8:
        return SAMPLE
    if isinstance(problem, Salesman) and problem.ample_depth > 9:
        return SAMPLE
    return MOST_IN_PYTHON if problem.runs_python else MOST_STATES


def scope_of(problem: Problem) -> Scope:
    """Where moves can be taken back, no move leads out of the states that can reach the goal."""
    if isinstance(problem, Puzzle | GridProblem) and problem.goal_states:
        return Scope.TO_GOAL
    return Scope.NODES if isinstance(problem, RouteProblem) else Scope.FROM_START


def survey(problem: Problem, limit: int | None, prepare: Prepare, seconds: float = math.inf) -> Region:
    if isinstance(problem, RouteProblem):
        return _nodes(problem, limit)
    effort = Effort(limit or usual_limit(problem), seconds)
    if scope_of(problem) is Scope.TO_GOAL:
        return _around_the_goal(problem, effort, prepare)
    return _from_the_start(problem, effort, prepare)


def _nodes(problem: RouteProblem, limit: int | None) -> Region:
    graph = problem.graph
    costs = distances(graph.arcs(backward=True), problem.goals)
    kept = np.sort(costs.argsort(kind="stable")[:limit])
    places = np.full(len(costs), -1)
    places[kept] = np.arange(len(kept))
    sources, targets, goals = (places[nodes] for nodes in (*graph.moves[:2], list(problem.goal_states)))
    inside = (sources >= 0) & (targets >= 0)
    return Region(
        Scope.NODES,
        len(kept) == len(costs),
        kept[:, None],
        goals[goals >= 0],
        sources[inside],
        targets[inside],
        graph.moves[2][inside],
        costs[kept],
        np.ones(len(kept), bool),
        slack=int(any(cost * graph.scale % 1 for cost in {edge.cost for edge in graph.edges})),
    )


def _around_the_goal(problem: Problem, effort: Effort, prepare: Prepare) -> Region:
    found = flood(problem, problem.goal_states, True, effort, prepare)
    goals, moves = np.arange(len(found.words) - len(found.parents)), (found.fars, found.nears, found.costs)
    costs = _costs_to(goals, len(found.words), *moves)
    # A way that we have not seen ends with a move into a state that was not expanded.
    radius = costs[~found.is_expanded].min(initial=math.inf) + problem.scale * problem.unit_costs
    is_whole = bool(found.is_expanded.all()) and len(goals) == len(problem.goal_states)
    return Region(Scope.TO_GOAL, is_whole, found.words, goals, *moves, costs, costs <= radius, flood=found)


def _from_the_start(problem: Problem, effort: Effort, prepare: Prepare) -> Region:
    found = flood(problem, [problem.start], False, effort, prepare)
    rules, count, moves = problem.rules(), len(found.words), (found.nears, found.fars, found.costs)
    passes = []
    for number, words in enumerate(found.words):
        if not number % 1024:
            report(Progress(_("Looking for goals…"), number / count))
        passes.append(is_goal(rules, words))
        raise_failure()
    goals, is_whole = np.flatnonzero(passes), bool(found.is_expanded.all())
    costs = least = _costs_to(goals, count, *moves)
    if not is_whole:
        beyond = _costs_to(np.flatnonzero(~found.is_expanded), count, *moves)
        least = beyond + problem.scale * problem.unit_costs
    if problem.least_possible(math.inf) < math.inf:  # The kind's own limits hid some moves.
        is_whole, least = False, np.full(count, problem.scale * problem.unit_costs)
    slack = int(isinstance(problem, OutlinedProblem) and bool((found.costs % problem.scale).any()))
    return Region(Scope.FROM_START, is_whole, found.words, goals, *moves, costs, costs <= least, slack, found)


def _costs_to(ends: Array, count: int, sources: Array, targets: Array, costs: Array) -> Array:
    report(Progress(_("Adding up the costs of {count:,} states…").format(count=count)))
    order = targets.argsort(kind="stable")
    firsts = np.concatenate(([0], np.bincount(targets, minlength=count).cumsum()))
    arcs = Arcs(firsts, sources[order], costs[order])
    if len(costs) and costs.min() == costs.max():
        return _level_by_level(arcs, ends, int(costs[0]))
    return distances(arcs, ends.tolist())


def _level_by_level(arcs: Arcs, level: Array, step: int) -> Array:
    """`distances` where all moves cost the same, without a Python object for each move."""
    found, cost = np.full(len(arcs.firsts) - 1, math.inf), 0
    while len(level):
        found[level] = cost
        counts = arcs.firsts[level + 1] - arcs.firsts[level]
        ends = arcs.ends[(arcs.firsts[level + 1] - counts.cumsum()).repeat(counts) + np.arange(counts.sum())]
        level, cost = np.unique(ends[found[ends] == math.inf]), cost + step
    return found
