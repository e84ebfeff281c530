"""A graph read as an AND/OR graph, and what can be worked out from the whole of it."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from engine.problems.graphs.graph import Graph
from engine.problems.reductions.reduction import CEILING, Connector


@dataclass(frozen=True, eq=False)
class Network:
    graph: Graph
    primitives: frozenset[int]
    top: int  # The start that it was written for.

    @cached_property
    def connectors(self) -> list[Connector]:
        """Each costs as much as its edges together."""
        graph, ends = self.graph, self.graph.ends.tolist()
        costs = [round(edge.cost * graph.scale) for edge in graph.edges]
        return [
            Connector(ends[edges[0]][0], tuple(ends[at][1] for at in edges), sum(costs[at] for at in edges))
            for edges in graph.connectors
        ]

    @cached_property
    def numbers(self) -> dict[Connector, int]:
        return {connector: number for number, connector in enumerate(self.connectors)}

    @cached_property
    def below(self) -> list[list[Connector]]:
        """A primitive problem is never reduced."""
        found: list[list[Connector]] = [[] for _name in self.graph.nodes]
        for connector in self.connectors:
            if connector.source not in self.primitives:
                found[connector.source].append(connector)
        return found

    @cached_property
    def h(self) -> list[int]:
        return [0 if node in self.primitives else h for node, h in enumerate(self.graph.h.tolist())]

    @cached_property
    def cheapest(self) -> dict[int, tuple[int, Connector | None]]:
        """Each solvable node's true cost and best connector, after those that it needs.

        This is Knuth's form of Dijkstra's algorithm, so cycles do no harm.
        """
        connectors, found = self.connectors, dict[int, tuple[int, Connector | None]]()
        above: list[list[int]] = [[] for _name in self.graph.nodes]
        for number, connector in enumerate(connectors):
            for end in connector.ends:
                above[end].append(number)
        missing, totals = [len(one.ends) for one in connectors], [one.cost for one in connectors]
        waiting = [(0, -1, node) for node in sorted(self.primitives)]
        while waiting:
            cost, best, node = heapq.heappop(waiting)
            if node not in found:
                found[node] = cost, None if best < 0 else connectors[best]
                for number in above[node]:
                    totals[number] += cost
                    missing[number] -= 1
                    if not missing[number]:
                        entry = min(totals[number], CEILING), number, connectors[number].source
                        heapq.heappush(waiting, entry)
        return found

    @cached_property
    def is_admissible(self) -> bool:
        return all(self.h[node] <= cost for node, (cost, _best) in self.cheapest.items())

    @cached_property
    def is_consistent(self) -> bool:
        h = self.h
        return all(h[source] <= cost + sum(h[end] for end in ends) for source, ends, cost in self.connectors)

    @cached_property
    def heights(self) -> list[int]:
        """The strong components in order from the bottom, by Kosaraju's two passes."""
        above: list[list[int]] = [[] for _name in self.graph.nodes]
        for connectors in self.below:
            for source, ends, _cost in connectors:
                for end in ends:
                    above[end].append(source)
        heights = [-1] * len(above)
        for height, first in enumerate(reversed(list(finishing_order(range(len(above)), above.__getitem__)))):
            members = [first]
            for node in members:
                if heights[node] < 0:
                    heights[node] = height
                    members += (end for one in self.below[node] for end in one.ends if heights[end] < 0)
        return heights

    @cached_property
    def on_cycles(self) -> set[int]:
        heights = self.heights
        return {
            one.source for one in self.connectors for end in one.ends if heights[end] == heights[one.source]
        }


def finishing_order(roots: Iterable[int], onward: Callable[[int], Iterable[int]]) -> Iterator[int]:
    """Depth-first: each node comes after all that it leads to, except round a cycle."""
    seen, stack = set(), [(0, iter(roots))]
    while stack:
        for node in stack[-1][1]:
            if node not in seen:
                seen.add(node)
                stack.append((node, iter(onward(node))))
                break
        else:
            node = stack.pop()[0]
            if stack:
                yield node
