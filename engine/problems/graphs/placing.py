"""Places for the nodes of a graph that has none: distances on the page follow the number of edges between."""

import functools

import numpy as np

from engine.native.kernels import Array
from engine.problems.graphs.graph import Graph, distances
from engine.problems.graphs.rules import Arcs

_SPACING = 90.0
_MOST_REFINED = 250
_MOST_SPREAD = 130
_LEAST_GAP = 0.9  # In lengths of an edge.
_MOST_SLENDER = 12
_WIDEST_ROW = 2.4  # Times the side of a square of all the nodes.
_ARCH = 5.0  # Radians.
_PIVOTS = 8
_ROUNDS = 150


@functools.lru_cache(maxsize=4)
def places(graph: Graph, start: int) -> Array:
    return automatic_places(graph, start) if graph.given_places is None else graph.given_places


def automatic_places(graph: Graph, start: int) -> Array:
    return _scaled_places(len(graph.names), graph.ends, start) * _SPACING


def spaced_places(depths: Array, ends: Array) -> Array:
    """For nodes that need room, listed in breadth-first order with their depths."""
    if depths[-1] > _MOST_SLENDER * np.bincount(depths).max():
        return _wound(len(depths))
    if len(depths) > _MOST_SPREAD:
        return _levelled(depths, ends)
    points = _curled(_scaled_places(len(depths), ends, 0))
    for _round in range(_ROUNDS):  # Nodes that are too near push each other away.
        offsets = points[:, None] - points[None, :]
        gaps = np.maximum(np.hypot(offsets[..., 0], offsets[..., 1]), 1e-9)
        points = points + 0.3 * ((np.maximum(_LEAST_GAP - gaps, 0) / gaps)[..., None] * offsets).sum(axis=1)
    return points


def _curled(points: Array) -> Array:
    """A long, thin picture becomes an arch, which fills a view better."""
    length, breadth = np.ptp(points, axis=0)
    if length < 3 * max(breadth, 2):
        return points
    radius = length / _ARCH
    angles, radii = (points[:, 0] - points[:, 0].min()) / radius - _ARCH / 2, radius + points[:, 1]
    return np.column_stack((radii * np.sin(angles), radii * np.cos(angles)))


def _links(count: int, ends: Array) -> Arcs:
    """Every edge both ways, at a cost of 1."""
    sources, targets = ends.ravel(), ends[:, ::-1].ravel()
    order = sources.argsort(kind="stable")
    return Arcs(sources[order].searchsorted(np.arange(count + 1)), targets[order], np.ones_like(targets))


def _levelled(depths: Array, ends: Array) -> Array:
    """A band for each depth, of several rows if it is wide. A node stands near its neighbours above."""
    count, widths = len(depths), np.bincount(depths)
    tiers = np.ceil(widths / (_WIDEST_ROW * np.sqrt(count))).astype(np.int64)
    widest = (widths / tiers).max()
    gap = max(1, (0.8 * widest - tiers.sum()) / len(widths) + 1) + (tiers.max() > 1)
    sources, targets, x, y, top = ends.ravel(), ends[:, ::-1].ravel(), np.zeros(count), np.zeros(count), 0.0
    for depth, (width, tier) in enumerate(zip(widths.tolist(), tiers.tolist(), strict=True)):
        band, down = (
            np.flatnonzero(depths == depth),
            (depths[targets] == depth) & (depths[sources] == depth - 1),
        )
        pulls, parents = (
            np.bincount(targets[down], weights, count)[band] for weights in (x[sources[down]], None)
        )
        band, ranks = band[(pulls / np.maximum(parents, 1)).argsort(kind="stable")], np.arange(width)
        x[band] = (ranks - (width - 1) / 2) / tier * np.sqrt(widest * tier / width)
        y[band] = top - ranks % tier
        top -= tier - 1 + gap
    return np.column_stack((x, y))


def _wound(count: int) -> Array:
    """A long chain runs to and fro, as a plough does."""
    across = int(np.ceil(np.sqrt(count)))
    rows, columns = np.divmod(np.arange(count), across)
    return np.column_stack((np.where(rows % 2, across - 1 - columns, columns), -rows)).astype(np.float64)


def _scaled_places(count: int, ends: Array, start: int) -> Array:
    """Classical scaling from a few far-apart nodes. A small graph uses all, and is then relaxed."""
    if count < 3:
        return np.array([[0.0, 0.0], [1.0, 0.0]])[:count]
    links = _links(count, ends)
    small = count <= _MOST_REFINED
    hops = [distances(links, [0])]
    for pivot in range(1, count if small else _PIVOTS):
        hops.append(distances(links, [pivot if small else int(np.min(hops, axis=0).argmax())]))
    apart = np.array(hops).T
    apart[np.isinf(apart)] = apart[np.isfinite(apart)].max() + 1
    points = places_apart(apart)
    return -points if points[start, 0] > 0 else points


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
