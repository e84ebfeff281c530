"""A graph as it was written or drawn, and the arrays that searches and maps read."""

import heapq
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import ROUND_FLOOR, Decimal
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.native.kernels import Array
from engine.problems.graphs.rules import Arcs
from engine.problems.keyboards import name_key, plain
from engine.words import InputError, _, name_order, quoted

MAX_AMOUNT = 10**12
MAX_NAME = 200
_MAX_DECIMALS = 12
_MAX_TOTAL = 2**50
_AMOUNT = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,3})?")


class Node(NamedTuple):
    h: Decimal = Decimal(0)
    place: tuple[float, float] | None = None  # y points upward.
    label: str = ""  # Another name that a file shows for it.


class Edge(NamedTuple):
    source: str
    target: str
    cost: Decimal = Decimal(1)
    two_way: bool = True
    connector: str = ""  # In an AND/OR graph, edges from one node that share this form one connector.

    def __str__(self) -> str:
        return f"{self.source} {'–' if self.two_way else '→'} {self.target}"


def as_number(text: str) -> Decimal | None:
    if not text.isascii():
        text = plain(text)
    return Decimal(text) if len(text := text.strip()) < 60 and _AMOUNT.fullmatch(text) else None


def with_decimal_point(text: str) -> str:
    """For a lone number. A comma before just three digits could mark thousands, and is refused."""
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", text):
        message = _(
            "The comma in {text} could mark decimals or thousands; write it without, or with a point."
        )
        raise InputError(message.format(text=quoted(text)))
    return text.replace(",", ".") if text.count(",") == 1 and "." not in text else text


def read_cost(text: str, edge: Edge) -> Decimal:
    cost = as_number(text)
    if cost is None:
        message = _("The edge {edge} costs {text}, which is not a number.")
    elif cost < 0:
        message = _("The edge {edge} has the negative cost {text}; costs must be 0 or more.")
    elif cost > MAX_AMOUNT:
        message = _("The edge {edge} costs {text}, which is more than {most:,}.")
    else:
        return cost
    raise InputError(message.format(edge=quoted(str(edge)), text=quoted(text), most=MAX_AMOUNT))


def read_h(text: str, name: str) -> Decimal:
    h = as_number(text)
    if h is not None and 0 <= h <= MAX_AMOUNT:
        return h
    if h is not None and h < 0:
        message = _("The node {name} has the negative h {text}; h must be 0 or more.")
    else:
        message = _("The node {name} has h {text}, which is not a number up to {most:,}.")
    raise InputError(message.format(name=quoted(name), text=quoted(text), most=MAX_AMOUNT))


def amount_text(amount: Decimal) -> str:
    return f"{amount.normalize():{'f' if amount.adjusted() > -25 else 'g'}}"


@dataclass(frozen=True, eq=False)
class Graph:
    nodes: Mapping[str, Node]
    edges: tuple[Edge, ...]
    is_and_or: bool = False

    @cached_property
    def connectors(self) -> list[list[int]]:
        """The numbers of each connector's edges. A plain edge is a connector with one end."""
        found: dict[object, list[int]] = {}
        for number, edge in enumerate(self.edges):
            found.setdefault((edge.source, edge.connector) if edge.connector else number, []).append(number)
        return list(found.values())

    @cached_property
    def names(self) -> list[str]:
        """A node's number is its place here."""
        return sorted(self.nodes, key=name_order)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.names)}

    @cached_property
    def ceiling(self) -> Decimal:
        """No loop-free path costs more than this, and no h is higher."""
        costs = [edge.cost for edge in self.edges]
        longest = min(sum(costs, Decimal(0)), len(self.nodes) * max(costs, default=Decimal(0)))
        return max(longest, *(node.h for node in self.nodes.values()))

    @cached_property
    def scale(self) -> int:
        """Enough decimals for every cost and h to be whole, as far as 64 bits allow."""
        amounts = {*(edge.cost for edge in self.edges), *(node.h for node in self.nodes.values())}
        decimals = min(max(0, *(-int(one.normalize().as_tuple().exponent) for one in amounts)), _MAX_DECIMALS)
        while decimals and self.ceiling * 10**decimals > _MAX_TOTAL:
            decimals -= 1
        return int(10**decimals)

    @cached_property
    def h(self) -> Array:
        scaled = ((self.nodes[name].h * self.scale).to_integral_value(ROUND_FLOOR) for name in self.names)
        return np.array([int(h) for h in scaled], np.int64)

    @cached_property
    def ends(self) -> Array:
        """The numbers of each edge's source and target."""
        pairs = [(self.numbers[edge.source], self.numbers[edge.target]) for edge in self.edges]
        return np.array(pairs, np.int64).reshape(-1, 2)

    @cached_property
    def moves(self) -> tuple[Array, Array, Array]:
        """Source, target and cost of every move, in the order of the edges. A two-way edge gives two."""
        costs = np.array([round(edge.cost * self.scale) for edge in self.edges], np.int64)
        returns = np.array([edge.two_way for edge in self.edges], bool) & (self.ends[:, 0] != self.ends[:, 1])
        exists = np.column_stack((np.ones_like(returns), returns)).ravel()
        return self.ends.ravel()[exists], self.ends[:, ::-1].ravel()[exists], costs.repeat(2)[exists]

    def arcs(self, order: str = "name", backward: bool = False) -> Arcs:
        """Of parallel edges, the cheapest comes first unless the order is as given."""
        if (order, backward) not in self._arcs:
            sources, targets, costs = self.moves
            if backward:
                sources, targets = targets, sources
            within = () if order == "given" else (costs, -targets if order == "reverse" else targets)
            ranked = np.lexsort((*within, sources))
            firsts = np.searchsorted(sources[ranked], np.arange(len(self.nodes) + 1)).astype(np.int64)
            self._arcs[order, backward] = Arcs(firsts, targets[ranked], costs[ranked])
        return self._arcs[order, backward]

    @cached_property
    def _arcs(self) -> dict[tuple[str, bool], Arcs]:
        return {}

    @cached_property
    def given_places(self) -> Array | None:
        """None unless every node has a place."""
        places = [self.nodes[name].place for name in self.names]
        return None if None in places else np.array(places, np.float64)

    def find(self, text: str) -> int | None:
        """The node with this name; else the only one with this name in another case, or this label."""
        if text in self.numbers or (text := text.strip()) in self.numbers:
            return self.numbers[text]
        alike = self._spellings.get(name_key(text), ())
        return self.numbers[alike[0]] if len(alike) == 1 else None

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name, node in self.nodes.items():
            for key in {name_key(name), name_key(node.label or name)}:
                found.setdefault(key, []).append(name)
        return found


def distances(arcs: Arcs, sources: Iterable[int]) -> Array:
    """The true cost from the nearest source to each node, for checking an h and for laying out a map."""
    firsts, ends, costs = (column.tolist() for column in arcs)
    found = [math.inf] * (len(firsts) - 1)
    waiting = [(0, source) for source in sorted(sources)]
    while waiting:
        cost, node = heapq.heappop(waiting)
        if found[node] == math.inf:
            found[node] = cost
            for arc in range(firsts[node], firsts[node + 1]):
                if found[ends[arc]] == math.inf:
                    heapq.heappush(waiting, (cost + costs[arc], ends[arc]))
    return np.array(found, np.float64)
