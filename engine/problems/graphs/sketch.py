"""A graph being drawn. Each change makes a new problem, so undo is a list of them."""

import itertools
import string
from collections.abc import Iterable, Mapping
from decimal import Decimal

from engine.problems.graphs.graph import MAX_NAME, Edge, Graph, Node, read_cost, read_h, with_decimal_point
from engine.problems.graphs.placing import automatic_places
from engine.problems.graphs.route import GIVEN, RouteProblem
from engine.problems.history import History
from engine.problems.reductions.layers import places_in_layers
from engine.words import InputError, _, quoted

MAX_EDITABLE_EDGES = 5000

Place = tuple[float, float]


class Sketch(History[RouteProblem]):
    """A change that would leave no start or no goal is refused, as is bad text; nothing is then altered."""

    def __init__(self, problem: RouteProblem) -> None:
        usual = problem.usual_heuristic.name
        super().__init__(problem)
        is_unplaced = problem.graph.is_and_or and problem.graph.given_places is None
        places = places_in_layers(problem.graph) if is_unplaced else problem.places
        nodes = {}
        for name, node in problem.graph.nodes.items():
            number = problem.graph.numbers[name]
            h = (
                node.h
                if usual == GIVEN or problem.graph.is_and_or
                else Decimal(int(problem.estimates(usual)[number])) / problem.scale
            )
            nodes[name] = node._replace(h=h, place=tuple(places[number].tolist()))
        self._history = [self._changed(nodes=nodes)]

    @property
    def nodes(self) -> Mapping[str, Node]:
        return self.problem.graph.nodes

    @property
    def edges(self) -> tuple[Edge, ...]:
        return self.problem.graph.edges

    @property
    def start(self) -> str:
        return self.problem.text(self.problem.start)

    @property
    def goals(self) -> set[str]:
        return set(map(self.problem.text, self.problem.goals))

    def add_node(self, place: Place) -> str:
        names = (f"{letter}{round or ''}" for round in itertools.count() for letter in string.ascii_uppercase)
        name = next(name for name in names if name not in self.nodes)
        self._record(self._changed(nodes={**self.nodes, name: Node(place=place)}))
        return name

    def move_node(self, name: str, place: Place) -> None:
        self._record(self._changed(nodes={**self.nodes, name: self.nodes[name]._replace(place=place)}))

    def set_h(self, name: str, text: str) -> None:
        self._record(
            self._changed(
                nodes={
                    **self.nodes,
                    name: self.nodes[name]._replace(h=read_h(with_decimal_point(text or "0"), name)),
                }
            )
        )

    def rename(self, old: str, new: str) -> None:
        if not 0 < len(new) <= MAX_NAME:
            raise InputError(_("A name has 1 to {most} characters.").format(most=MAX_NAME))
        if new != old and new in self.nodes:
            raise InputError(_("There is a node called {name} already.").format(name=quoted(new)))

        def renamed(name: str) -> str:
            return new if name == old else name

        nodes = {renamed(name): node for name, node in self.nodes.items()}
        edges = [
            edge._replace(source=renamed(edge.source), target=renamed(edge.target)) for edge in self.edges
        ]
        self._record(self._changed(nodes, edges, renamed(self.start), set(map(renamed, self.goals))))

    def delete_node(self, name: str) -> None:
        if name == self.start:
            raise InputError(_("Make another node the start first."))
        nodes = {other: node for other, node in self.nodes.items() if other != name}
        edges = [edge for edge in self.edges if name not in (edge.source, edge.target)]
        self._record(self._changed(nodes, edges, goals=self.goals - {name}))

    def set_start(self, name: str) -> None:
        self._record(self._changed(start=name))

    def set_goal(self, name: str, is_goal: bool) -> None:
        self._record(self._changed(goals=self.goals | {name} if is_goal else self.goals - {name}))

    def add_edge(self, source: str, target: str) -> int:
        """It goes both ways unless the last edge did not."""
        edge = Edge(source, target, two_way=self.edges[-1].two_way if self.edges else not self.is_and_or)
        self._record(self._changed(edges=[*self.edges, edge]))
        return len(self.edges) - 1

    def set_cost(self, number: int, text: str) -> None:
        self.replace_edge(
            number, self.edges[number]._replace(cost=read_cost(with_decimal_point(text), self.edges[number]))
        )

    def replace_edge(self, number: int, *new: Edge) -> None:
        self._record(self._changed(edges=[*self.edges[:number], *new, *self.edges[number + 1 :]]))

    @property
    def is_and_or(self) -> bool:
        return self.problem.graph.is_and_or

    def set_and_or(self, is_and_or: bool) -> None:
        """The edges of an AND/OR graph go one way, as they were drawn. Those of any other stand alone."""
        edges = [
            edge._replace(two_way=False) if is_and_or else edge._replace(connector="") for edge in self.edges
        ]
        self._record(self._changed(edges=edges, is_and_or=is_and_or))

    def partners(self, number: int) -> list[int]:
        """The edges of this one's connector."""
        return next(numbers for numbers in self.problem.graph.connectors if number in numbers)

    def join(self, one: int, other: int) -> None:
        """Make one connector of those of two edges that leave the same node."""
        used, joined = {edge.connector for edge in self.edges}, {*self.partners(one), *self.partners(other)}
        name = next(name for name in map(str, itertools.count(1)) if name not in used)
        edges = [
            edge._replace(two_way=False, connector=name if number in joined else edge.connector)
            for number, edge in enumerate(self.edges)
        ]
        self._record(self._changed(edges=edges, is_and_or=True))

    def part(self, number: int) -> None:
        self.replace_edge(number, self.edges[number]._replace(connector=""))

    def arrange(self) -> None:
        graph = self.problem.graph
        places = places_in_layers(graph) if self.is_and_or else automatic_places(graph, self.problem.start)
        self._record(
            self._changed(
                {
                    name: node._replace(place=tuple(places[graph.numbers[name]].tolist()))
                    for name, node in self.nodes.items()
                }
            )
        )

    def _changed(
        self,
        nodes: Mapping[str, Node] | None = None,
        edges: Iterable[Edge] | None = None,
        start: str | None = None,
        goals: set[str] | None = None,
        is_and_or: bool | None = None,
    ) -> RouteProblem:
        if goals is not None and not goals:
            raise InputError(
                _("Make another node primitive first.")
                if self.is_and_or
                else _("Make another node a goal first.")
            )
        is_and_or = self.is_and_or if is_and_or is None else is_and_or
        graph = Graph(nodes or self.nodes, self.edges if edges is None else tuple(edges), is_and_or)
        return RouteProblem.of(graph, start or self.start, goals or self.goals)

    def _record(self, problem: RouteProblem) -> None:
        def essence(one: RouteProblem) -> tuple[object, ...]:
            return one.graph.nodes, one.graph.edges, one.graph.is_and_or, one.start, one.goals

        if essence(problem) != essence(self.problem):
            self.record(problem)
