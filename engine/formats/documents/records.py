"""Each kind of problem as a document's `[problem]` table.

A kind that has a file format of its own is written in that, with keys for what the format leaves out.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from engine.formats.documents.fields import Fields, damaged
from engine.formats.graphs.dot import dot_text, read_dot
from engine.formats.movingai import map_text, read_map
from engine.formats.reductions import read_reductions, reductions_text
from engine.formats.tsplib import read_tsplib, tsplib_text
from engine.problems.classics.hanoi import Hanoi
from engine.problems.examples import EXAMPLES
from engine.problems.games.tree import GameTree
from engine.problems.graphs.route import RouteProblem, node_in
from engine.problems.grids.walk import GridProblem
from engine.problems.problem import Problem
from engine.problems.productions.system import ProductionSystem
from engine.problems.reductions.and_or import AndOrGraph
from engine.problems.tours.salesman import Salesman

Record = dict[str, Any]
_P = TypeVar("_P", bound=Problem)
_ENDS = frozenset(("start", "goal"))


class _Form(NamedTuple):
    write: Callable[[Any], Record]
    read: Callable[[Fields], Problem]


def _start(problem: Problem) -> Record:
    return {"start": problem.text(problem.start)}


def _started(problem: Problem, fields: Fields) -> Problem:
    return problem.with_texts(fields.take("start", str), None)


def _by_ends(example: str, write: Callable[[Any], Record] | None = None) -> _Form:
    return _Form(
        write or (lambda problem: _start(problem) | {"goal": problem.goal_text}),
        lambda fields: (
            EXAMPLES[example].build().with_texts(fields.take("start", str), fields.take("goal", str))
        ),
    )


def _pegs(problem: Hanoi) -> Record:
    """Three numbers alone would be read as a subproblem."""
    return {
        "start": "pegs " + "".join(map(str, problem.start)),
        "goal": "pegs " + "".join(map(str, problem.goal)),
    }


def _by_form(example: str, *keys: str) -> _Form:
    """With the texts that its editor's form shows."""

    def write(problem: Problem) -> Record:
        return {one.key: one.text for one in problem.parameters() if one.key in keys}

    def read(fields: Fields) -> Problem:
        return EXAMPLES[example].build().with_parameters({key: fields.take(key, str) for key in keys})

    return _Form(write, read)


def _with_start(form: _Form) -> _Form:
    """For a kind whose form cannot give every state."""
    return _Form(
        lambda one: form.write(one) | _start(one), lambda fields: _started(form.read(fields), fields)
    )


def _unstated(fields: Fields) -> frozenset[str]:
    parts = frozenset(fields.texts("unstated") or ())
    if not parts <= _ENDS:
        raise damaged("unstated")
    return parts


def _productions(example: str) -> _Form:
    form = _by_form(example, "start", "goal", "rules")

    def write(system: ProductionSystem) -> Record:
        return {"unstated": sorted(system.missing) or None} | form.write(system)

    def read(fields: Fields) -> Problem:
        system = form.read(fields)
        assert isinstance(system, ProductionSystem)
        return replace(system, missing=_unstated(fields))

    return _Form(write, read)


def _drawn(fields: Fields, kind: type[_P]) -> _P:
    graphs = read_dot(fields.take("dot", str))
    if len(graphs) != 1 or not isinstance(graph := graphs[0], kind):
        raise damaged("dot")
    return graph


def _write_graph(problem: RouteProblem) -> Record:
    def names(nodes: Iterable[int]) -> list[str]:
        return list(map(problem.text, sorted(nodes)))

    return {
        "h_for": None if problem.h_goals == problem.goals else names(problem.h_goals),
        "unstated": sorted(problem.guessed) or None,
        "dot": dot_text(problem),
    }


def _read_graph(fields: Fields) -> Problem:
    problem, h_for = _drawn(fields, RouteProblem), fields.texts("h_for")
    h_goals = problem.goals if h_for is None else frozenset(node_in(problem.graph, name) for name in h_for)
    return replace(problem, h_goals=h_goals, guessed=_unstated(fields))


def _write_grid(problem: GridProblem) -> Record:
    return {"unstated": sorted(problem.guessed) or None, "map": map_text(problem)}


def _read_grid(fields: Fields) -> Problem:
    return replace(read_map(fields.take("map", str)), guessed=_unstated(fields))


def _write_tour(problem: Salesman) -> Record:
    return _start(problem) | {"tsplib": tsplib_text(problem.starting_at((0,)))}


def _read_tree(fields: Fields) -> Problem:
    tree, node = GameTree.read(fields.take("tree", str)), fields.optional("node", int) or 0
    if node >= len(tree.states):
        raise damaged("node")
    return tree.starting_at(node)


_FORMS = {
    "tiles": _by_ends("nilsson-8"),
    "blocks": _by_ends("three-blocks"),
    "hanoi": _by_ends("hanoi"),
    "hanoi-reduction": _by_ends("hanoi-reduction", _pegs),
    "jugs": _by_form("jugs", "sizes", "start", "goal"),
    "monkey": _with_start(_by_form("monkey", "places", "monkey", "box", "bananas")),
    "missionaries": _with_start(_by_form("missionaries", "people", "seats")),
    "tictactoe": _by_form("tictactoe", "start"),
    "grundy": _by_form("grundy", "start"),
    "rewrite": _productions("rewrite"),
    "algebra": _productions("algebra"),
    "graph": _Form(_write_graph, _read_graph),
    "andor": _Form(
        lambda problem: _start(problem) | {"dot": dot_text(problem.drawing)},
        lambda fields: _started(_drawn(fields, AndOrGraph), fields),
    ),
    "decomposition": _Form(
        lambda problem: {"rules": reductions_text(problem)},
        lambda fields: read_reductions(fields.take("rules", str)),
    ),
    "grid": _Form(_write_grid, _read_grid),
    "tour": _Form(_write_tour, lambda fields: _started(read_tsplib(fields.take("tsplib", str)), fields)),
    "gametree": _Form(lambda tree: {"node": tree.start or None, "tree": tree.nodes.text}, _read_tree),
}


def record_of(problem: Problem) -> Record:
    """Not for a user's Python, which a document only points to."""
    record = {"kind": problem.kind} | _FORMS[problem.kind].write(problem)
    return {key: value for key, value in record.items() if value is not None}


def problem_of(record: Record) -> Problem:
    fields = Fields(record)
    if (kind := fields.take("kind", str)) not in _FORMS:
        raise damaged("kind")
    problem = _FORMS[kind].read(fields)
    fields.finish()
    return problem
