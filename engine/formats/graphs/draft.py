"""A graph as a reader collects it. All formats share the meaning of their attributes."""

import math
from collections.abc import Mapping

from engine.problems.graphs.graph import (
    MAX_NAME,
    Edge,
    Graph,
    Node,
    as_number,
    read_cost,
    read_h,
    with_decimal_point,
)
from engine.problems.graphs.route import RouteProblem, nodes_in
from engine.problems.reductions.and_or import AndOrGraph
from engine.words import InputError, _, quoted

MAX_EDGES = 2_000_000
_YES, _NO = ("true", "yes", "1"), ("false", "no")

Attributes = Mapping[str, str]  # With keys in lower case.


class Draft:
    def __init__(self) -> None:
        self.nodes: dict[str, Node] = {}
        self.edges: list[Edge] = []
        self.start: str | None = None
        self.goal_text: str | None = None
        self.is_and_or = False
        self._goals: list[str] = []
        self._and_nodes: set[str] = set()  # All the edges from such a node are one connector.

    def add_node(self, name: str, attributes: Attributes) -> None:
        if name not in self.nodes:
            if not 0 < len(name) <= MAX_NAME:
                message = _("A node's name has 1 to {most} characters, but one is {name}.")
                raise InputError(message.format(most=MAX_NAME, name=quoted(name)))
            self.nodes[name] = Node()
        if not attributes:
            return
        node = self.nodes[name]
        if h := attributes.get("h") or attributes.get("heuristic"):
            node = node._replace(h=read_h(h, name))
        label = attributes.get("label", node.label)
        self.nodes[name] = node._replace(
            place=_place(attributes) or node.place, label="" if "\\" in label else label
        )
        if says(attributes, "start"):
            if self.start not in (None, name):
                message = _("Both {one} and {other} are marked as the start.")
                raise InputError(message.format(one=quoted(self.start or ""), other=quoted(name)))
            self.start = name
        if says(attributes, "goal") or says(attributes, "primitive"):
            self._goals.append(name)
        if says(attributes, "and"):
            self._and_nodes.add(name)
        self.is_and_or |= says(attributes, "primitive") or says(attributes, "and")

    def add_edge(self, source: str, target: str, two_way: bool, attributes: Attributes) -> None:
        """It costs its weight or cost, else its label if that is a number, else 1."""
        if len(self.edges) == MAX_EDGES:
            raise InputError(_("The graph has more than {most:,} edges.").format(most=MAX_EDGES))
        self.add_node(source, {})
        self.add_node(target, {})
        connector = attributes.get("and", "")
        edge = Edge(source, target, two_way=two_way, connector="" if connector.lower() in _NO else connector)
        cost = attributes.get("weight") or attributes.get("cost")
        if not cost and as_number(label := with_decimal_point(attributes.get("label", ""))) is not None:
            cost = label
        self.edges.append(Edge(source, target, read_cost(cost, edge), *edge[3:]) if cost else edge)

    def any_problem(self) -> RouteProblem | AndOrGraph:
        if not (self.is_and_or or any(edge.connector for edge in self.edges)):
            return self.problem()
        edges = (
            edge._replace(two_way=False, connector=edge.connector or "all" * (edge.source in self._and_nodes))
            for edge in self.edges
        )
        graph = Graph(self.nodes, tuple(edges), is_and_or=True)
        named = () if self.goal_text is None else nodes_in(graph, self.goal_text)
        return AndOrGraph.of(graph, self.start, [*self._goals, *(graph.names[node] for node in named)])

    def problem(self) -> RouteProblem:
        graph = Graph(self.nodes, tuple(self.edges))
        problem = RouteProblem.of(graph, self.start, self._goals)
        if self.goal_text is None:
            return problem
        goals = problem.with_texts(None, self.goal_text).goals
        return RouteProblem.of(graph, self.start, [*self._goals, *map(problem.text, goals)])


def says(attributes: Attributes, key: str) -> bool:
    return attributes.get(key, "").lower() in _YES


def _place(attributes: Attributes) -> tuple[float, float] | None:
    texts = (
        attributes["pos"].rstrip("!").split(",")[:2]
        if "pos" in attributes
        else [attributes.get(axis, "") for axis in "xy"]
    )
    numbers = [float(number) for number in map(as_number, texts) if number is not None]
    return (numbers[0], numbers[1]) if len(numbers) == 2 and math.hypot(*numbers) < 1e12 else None
