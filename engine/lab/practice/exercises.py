"""Small seeded graphs that each show one point. Every one is verified by running the searches."""

import itertools
import random
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from engine.lab.practice.walk import Walk
from engine.problems.graphs.graph import Edge, Graph, Node, distances
from engine.problems.graphs.route import RouteProblem
from engine.progress import Progress, report
from engine.search.log import REOPENED
from engine.search.plan import Plan
from engine.search.spec import Spec
from engine.words import N_, _, number

_COLUMNS = ((2, 2, 2), (2, 3, 1), (3, 2), (2, 3), (3, 3), (1, 3, 2))  # Between the start and the goal.
_LEAST_STEPS = 5
_MOST_COST = 9


class Point(NamedTuple):
    label: str
    search: str
    shares: tuple[float, ...]  # Of the true cost, from which each node's h is drawn.
    lesson: Callable[[RouteProblem, Walk], str | None]  # None where the problem does not show the point.


class Exercise(NamedTuple):
    title: str
    problem: RouteProblem
    spec: Spec
    lesson: str  # To be told once it is done.


def _without_ties(problem: RouteProblem, search: str) -> Walk | None:
    """The finished search, unless it meets a tie."""
    walk = Walk(Plan(Spec(search), problem))
    while not walk.is_over:
        if sum(map(walk.allows, walk.waiting())) > 1:
            return None
        walk.take(walk.first)
    return walk


def _loss(problem: RouteProblem, walk: Walk) -> dict[str, str] | None:
    cost, best = walk.recording.solution_cost, _true_costs(problem.graph)[problem.start]
    return {"cost": number(cost), "best": number(best)} if cost and cost > best else None


def _greedy_goes_wrong(problem: RouteProblem, walk: Walk) -> str | None:
    loss = _loss(problem, walk)
    message = _("Greedy ignores the cost so far: its path costs {cost}, but the best costs {best}.")
    return message.format(**loss) if loss else None


def _must_reopen(problem: RouteProblem, walk: Walk) -> str | None:
    revisions = walk.recording.revisions
    reopened = [walk.recording.text(row) for row in revisions["row"][revisions["kind"] == REOPENED].tolist()]
    if not reopened:
        return None
    stubborn = Walk(Plan(Spec("astar", {"reopen": "no"}), problem))
    while not stubborn.is_over:
        stubborn.take(stubborn.first)
    loss = _loss(problem, stubborn)
    message = _("This h is not consistent, so {name} was reopened. Without that A* pays {cost}, not {best}.")
    return message.format(name=reopened[0], **loss) if loss else None


def _overestimates(problem: RouteProblem, walk: Walk) -> str | None:
    true, h = _true_costs(problem.graph), problem.graph.h
    blamed = [node for node in range(len(true)) if h[node] > true[node]]
    if len(blamed) != 1 or not (loss := _loss(problem, walk)):
        return None
    message = _("{name} has h = {h} but is only {true} from the goal, so A* pays {cost}, not {best}.")
    node = blamed[0]
    return message.format(name=problem.text(node), h=number(h[node]), true=number(true[node]), **loss)


def _has_no_ties(problem: RouteProblem, _walk: Walk) -> str | None:
    if not (
        problem.usual_heuristic.consistent and all(_without_ties(problem, one) for one in ("ucs", "greedy"))
    ):
        return None
    return _("A*, uniform cost and greedy meet no tie on this graph, so each has just one right order.")


POINTS = {
    "greedy": Point(N_("Greedy goes wrong"), "greedy", (0.5, 0.7, 0.9, 1), _greedy_goes_wrong),
    "reopen": Point(N_("A* must reopen"), "astar", (0.1, 0.3, 1), _must_reopen),
    "overestimate": Point(
        N_("An overestimate loses the optimum"), "astar", (0.6, 0.7, 0.8, 0.9, 1.7), _overestimates
    ),
    "no-ties": Point(N_("No ties"), "astar", (0.6, 0.7, 0.8), _has_no_ties),
}


def exercise(point_name: str, seed: int) -> Exercise:
    point, chance = POINTS[point_name], random.Random(f"{point_name} {seed}")
    while True:
        report(Progress(_("Making an exercise…")))
        problem = _draw(chance, point.shares)
        walk = _without_ties(problem, point.search)
        if walk and walk.steps >= _LEAST_STEPS and (lesson := point.lesson(problem, walk)):
            title = _("{point}, exercise {seed}").format(point=_(point.label), seed=seed)
            return Exercise(title, problem, Spec(point.search), lesson)


def _true_costs(graph: Graph) -> list[float]:
    return list(distances(graph.arcs(backward=True), [graph.numbers["G"]]))


def _draw(chance: random.Random, shares: tuple[float, ...]) -> RouteProblem:
    """Columns of nodes, joined so that no edges cross."""
    names = iter("ABCDEF")
    columns = [["S"], *([next(names) for _node in range(size)] for size in chance.choice(_COLUMNS)), ["G"]]
    places = {
        name: (120.0 * across, 110.0 * ((len(column) - 1) / 2 - down))
        for across, column in enumerate(columns)
        for down, name in enumerate(column)
    }
    pairs = [pair for column in columns for pair in itertools.pairwise(column) if chance.random() < 0.6]
    for left, right in itertools.pairwise(columns):
        strides = [0] * (len(left) - 1) + [1] * (len(right) - 1)  # Which side the next edge moves down.
        chance.shuffle(strides)
        pairs += [
            (left[done - sum(strides[:done])], right[sum(strides[:done])]) for done in range(len(strides) + 1)
        ]
    edges = tuple(Edge(*pair, Decimal(chance.randint(1, _MOST_COST))) for pair in pairs)
    bare = Graph(dict.fromkeys(places, Node()), edges)
    h = {
        name: round(cost * chance.choice(shares))
        for name, cost in zip(bare.names, _true_costs(bare), strict=True)
    }
    nodes = {name: Node(Decimal(h[name] or int(name != "G")), place) for name, place in places.items()}
    return RouteProblem.of(Graph(nodes, edges), "S", ["G"])
