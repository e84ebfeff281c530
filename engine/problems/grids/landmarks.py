"""True distances from a few far-flung cells. No way is shorter than the difference of two of them."""

import functools
import threading

import numpy as np

from engine.native.instructions import trailing_zeros
from engine.native.kernels import Array, inlined, kernel, widened
from engine.problems.grids.rules import LANDMARKS, STRAIGHT, GridRules
from engine.problems.grids.terrain import Terrain
from engine.progress import Progress, report
from engine.words import _

MOST_CELLS = 2048**2
_BUCKETS = 16  # More than the dearest step costs.
_UNREACHED = 2**62
_lock = threading.Lock()


@inlined
def _relax(rules: GridRules, cell: int, found: Array, buckets: Array, sizes: Array) -> None:
    """A step counts as the cheaper of its two directions, so that one distance serves both."""
    exits = widened(rules.exits[cell])
    while exits:
        way = rules.ways[trailing_zeros(exits)]
        there = cell + way.dy * rules.width + way.dx
        cost = found[cell] + way.length * widened(min(rules.costs[cell], rules.costs[there]))
        if cost // STRAIGHT < found[there] // STRAIGHT:
            bucket = cost // STRAIGHT % _BUCKETS
            buckets[bucket, sizes[bucket]] = there
            sizes[bucket] += 1
        found[there] = min(found[there], cost)
        exits &= exits - 1


@kernel
def _measure(rules: GridRules, source: int, found: Array, buckets: Array, sizes: Array) -> None:
    """Dijkstra's, with a bucket for each whole cost: no step is so short that the order in one matters."""
    found[source], buckets[0, 0], sizes[0] = 0, source, 1
    level = last_filled = 0
    while level < last_filled + _BUCKETS:
        bucket = level % _BUCKETS
        for place in range(sizes[bucket]):
            last_filled, cell = level, widened(buckets[bucket, place])
            if found[cell] // STRAIGHT == level:
                _relax(rules, cell, found, buckets, sizes)
        sizes[bucket] = 0
        level += 1


@functools.lru_cache(maxsize=2)
def _shelf(_terrain: Terrain) -> list[Array]:
    return []


def landmark_distances(terrain: Terrain, rules: GridRules) -> Array:
    """[cell, landmark]; 0 off the largest region. Each landmark lies as far as can be from those before."""
    with _lock:
        if not (shelf := _shelf(terrain)):
            shelf.append(_distances(terrain, rules))
        return shelf[0]


def _distances(terrain: Terrain, rules: GridRules) -> Array:
    cells = len(terrain.letters)
    table, nearest = np.empty((cells, LANDMARKS), np.int64), np.full(cells, _UNREACHED)
    buckets, source = np.empty((_BUCKETS, cells), np.int32), int(terrain.mainland[0])
    for landmark in range(LANDMARKS):
        report(Progress(_("Measuring the map from its landmarks…"), landmark / LANDMARKS))
        found = np.full(cells, _UNREACHED)
        _measure(rules, source, found, buckets, np.zeros(_BUCKETS, np.int64))
        found[found == _UNREACHED] = 0
        table[:, landmark] = found
        source = int(np.minimum(nearest, found, out=nearest).argmax())
    report(None)
    return table
