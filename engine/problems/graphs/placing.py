"""Places for the nodes of a graph that has none: distances on the page follow the number of edges between."""

import functools

import numpy as np

from engine.native.kernels import Array
from engine.problems.graphs.graph import Graph, distances

_SPACING = 90.0
_MOST_REFINED = 250
_PIVOTS = 8
_ROUNDS = 150


@functools.lru_cache(maxsize=4)
def places(graph: Graph, start: int) -> Array:
    return automatic_places(graph, start) if graph.given_places is None else graph.given_places


def automatic_places(graph: Graph, start: int) -> Array:
    """Classical scaling from a few far-apart nodes. A small graph uses all, and is then relaxed."""
    count = len(graph.names)
    if count < 3:
        return np.array([[0.0, 0.0], [_SPACING, 0.0]])[:count]
    links = Graph(graph.nodes, tuple(edge._replace(two_way=True) for edge in graph.edges)).arcs()
    links = links._replace(costs=np.ones_like(links.costs))
    small = count <= _MOST_REFINED
    hops = [distances(links, [0])]
    for pivot in range(1, count if small else _PIVOTS):
        hops.append(distances(links, [pivot if small else int(np.min(hops, axis=0).argmax())]))
    apart = np.array(hops).T
    apart[np.isinf(apart)] = apart[np.isfinite(apart)].max() + 1
    points = places_apart(apart)
    placed: Array = points * (_SPACING, _SPACING) * (-1 if points[start, 0] > 0 else 1)
    return placed


def places_apart(apart: Array) -> Array:
    """From each place's distances to all the others, or to a few. Neighbours should be about 1 apart."""
    count, small = len(apart), len(apart) == apart.shape[1]
    squares = apart**2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    directions, lengths, _rest = np.linalg.svd(centred, full_matrices=False)
    points = directions[:, :2] * np.sqrt(lengths[:2] / 2) * (1 if small else (count / _PIVOTS) ** 0.25)
    points += np.random.default_rng(0).normal(
        0, 0.1 if small else 0.3, points.shape
    )  # Parts nodes that coincide.
    if small:
        points = _relaxed(points, apart)
    placed: Array = points - points.mean(axis=0)
    return placed


def _relaxed(points: Array, apart: Array) -> Array:
    """Stress majorisation: each node moves toward where the others, the near ones most, would have it."""
    weights = np.divide(1, apart**2, out=np.zeros_like(apart), where=apart > 0)
    for _round in range(_ROUNDS):
        offsets = points[:, None] - points[None, :]
        pull = weights * apart / np.maximum(np.hypot(offsets[..., 0], offsets[..., 1]), 1e-9)
        wanted = (weights @ points + (pull[..., None] * offsets).sum(axis=1)) / weights.sum(axis=1)[:, None]
        points = 0.3 * points + 0.7 * wanted
    return points
