"""A graph as a reader collects it. All formats share the meaning of their attributes."""

import math
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext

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
from engine.problems.keyboards import name_key, plain
from engine.problems.lines import LineError, on_line
from engine.problems.reductions.and_or import AndOrGraph
from engine.words import InputError, _, quoted

MAX_EDGES = 2_000_000
KEYS = frozenset(  # The attributes that mean something.
    "h heuristic label pos x y start goal goals primitive and andor weight cost dir".split()  # noqa: SIM905
)
_YES, _NO = ("true", "yes", "1"), ("false", "no")

Attributes = Mapping[str, str]  # With keys in lower case.


class Draft:
    def __init__(self) -> None:
        self.nodes: dict[str, Node] = {}
        self.edges: list[Edge] = []
        self.start: str | None = None
        self._named_goals: list[tuple[str, int]] = []
        self._start_line = 1
        self.is_and_or = False
        self._goals: list[str] = []
        self._and_nodes: set[str] = set()  # All the edges from such a node are one connector.

    def name_end(self, end: str, text: str, line: int) -> None:
        """The start, or one or more goals."""
        if end == "goal":
            self._named_goals.append((text, line))
        elif self.start not in (None, text):
            raise LineError(str(_two_starts(self.start or "", text)), line)
        else:
            self.start, self._start_line = text, line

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
            node = node._replace(h=read_h(_pointed(h), name))
        label = attributes.get("label", node.label)
        self.nodes[name] = node._replace(
            place=_place(attributes) or node.place, label="" if "\\" in label else label
        )
        if says(attributes, "start"):
            if self.start not in (None, name):
                raise _two_starts(self.start or "", name)
            self.start = name
        if says(attributes, "goal") or says(attributes, "primitive"):
            self._goals.append(name)
        if says(attributes, "and"):
            self._and_nodes.add(name)
        self.is_and_or |= says(attributes, "primitive") or says(attributes, "and")

    def add_edge(self, source: str, target: str, two_way: bool, attributes: Attributes) -> None:
        """It costs its weight or cost, else its label if that is a number, else 1."""
        check_edge_count(len(self.edges) + 1)
        self.add_node(source, {})
        self.add_node(target, {})
        connector = attributes.get("and", "")
        edge = Edge(source, target, two_way=two_way, connector="" if connector.lower() in _NO else connector)
        cost = attributes.get("weight") or attributes.get("cost")
        if not cost and as_number(label := _pointed(attributes.get("label", ""))) is not None:
            cost = label
        self.edges.append(Edge(source, target, read_cost(_pointed(cost), edge), *edge[3:]) if cost else edge)

    def any_problem(self) -> RouteProblem | AndOrGraph:
        if not (self.is_and_or or any(edge.connector for edge in self.edges)):
            return self.problem()
        edges = (
            edge._replace(two_way=False, connector=edge.connector or "all" * (edge.source in self._and_nodes))
            for edge in self.edges
        )
        graph = Graph(self.nodes, tuple(edges), is_and_or=True)
        goals = self._all_goals(graph)
        with self._at_start():
            return AndOrGraph.of(graph, self.start, goals)

    def problem(self) -> RouteProblem:
        graph = Graph(self.nodes, tuple(self.edges))
        goals = self._all_goals(graph)
        with self._at_start():
            return RouteProblem.of(graph, self.start, goals)

    def _all_goals(self, graph: Graph) -> list[str]:
        goals = list(self._goals)
        for text, line in self._named_goals:
            with on_line(line):
                goals += [graph.names[node] for node in nodes_in(graph, text)]
        return goals

    def _at_start(self) -> AbstractContextManager[None]:
        return on_line(self._start_line) if self.nodes else nullcontext()


def check_edge_count(count: int) -> None:
    if count > MAX_EDGES:
        raise InputError(_("The graph has more than {most:,} edges.").format(most=MAX_EDGES))


def _two_starts(one: str, other: str) -> InputError:
    message = _("Both {one} and {other} are marked as the start.")
    return InputError(message.format(one=quoted(one), other=quoted(other)))


def _pointed(amount: str) -> str:
    return amount if amount.isdecimal() else with_decimal_point(plain(amount))


def says(attributes: Attributes, key: str) -> bool:
    return key in attributes and name_key(attributes[key]) in _YES


def _place(attributes: Attributes) -> tuple[float, float] | None:
    texts = (
        plain(attributes["pos"]).rstrip("!").split(",")[:2]
        if "pos" in attributes
        else [attributes.get(axis, "") for axis in "xy"]
    )
    numbers = [float(number) for number in map(as_number, texts) if number is not None]
    return (numbers[0], numbers[1]) if len(numbers) == 2 and math.hypot(*numbers) < 1e12 else None
