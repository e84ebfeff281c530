"""Lays an AND/OR graph out in layers, each node below all that need it."""

from collections.abc import Mapping, Sequence

import numpy as np

from engine.problems.graphs.graph import Graph
from engine.problems.reductions.network import finishing_order

_SPACING = 90
_SWEEPS = 3
_MOST_SWEPT = 5000


def layered(below: Mapping[int, Sequence[int]]) -> dict[int, tuple[float, float]]:
    """`below` has every node. Neighbours are at least 1 apart, layers are just 1, and y points upward."""
    order = list(finishing_order(below, below.__getitem__))
    finished = {node: place for place, node in enumerate(order)}
    depth, above = dict.fromkeys(below, 0), {node: list[int]() for node in below}
    for node in reversed(order):
        for end in below[node]:
            if finished[end] < finished[node]:  # Else the edge closes a cycle.
                depth[end] = max(depth[end], depth[node] + 1)
                above[end].append(node)
    layers: list[list[int]] = [[] for _layer in range(max(depth.values()) + 1)]
    for node in order:
        layers[depth[node]].append(node)
    x = {node: place - len(layer) / 2 for layer in layers for place, node in enumerate(layer)}
    for _sweep in range(_SWEEPS if len(order) <= _MOST_SWEPT else 1):
        for neighbours, sequence in ((above, layers), (below, layers[::-1])):
            for layer in sequence:
                wanted = {
                    node: sum(x[one] for one in near) / len(near) if (near := neighbours[node]) else x[node]
                    for node in layer
                }
                if neighbours is above:
                    layer.sort(key=wanted.__getitem__)
                x.update(zip(layer, _spaced([wanted[node] for node in layer]), strict=True))
    return {node: (x[node], -depth[node]) for node in below}


def places_in_layers(graph: Graph) -> np.ndarray:
    """For the graph editor, by the nodes' numbers."""
    below = {graph.numbers[name]: list[int]() for name in graph.nodes}
    for source, end in graph.ends.tolist():
        below[source].append(end)
    return np.array([(x * _SPACING, y * _SPACING) for _node, (x, y) in sorted(layered(below).items())])


def _spaced(wanted: Sequence[float]) -> list[float]:
    """The nearest places in this order that are 1 apart: crowded neighbours are pooled around their mean."""
    pools: list[tuple[float, int]] = []
    for place, x in enumerate(wanted):
        total, count = x - place, 1
        while pools and pools[-1][0] * count > total * pools[-1][1]:
            more, others = pools.pop()
            total, count = total + more, count + others
        pools.append((total, count))
    starts = (total / count for total, count in pools for _member in range(count))
    return [start + place for place, start in enumerate(starts)]
