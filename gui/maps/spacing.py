"""Moves the nodes of a cramped map a little apart, so that its names and costs can all be read."""

import numpy as np

from engine.native.kernels import Array

_ROUNDS = 60


def spaced(points: Array, wanted: Array, low: Array, high: Array) -> Array:
    """`wanted[a, b]` is how far two points should be apart, across or else down. Each stays in its bounds."""
    for _round in range(_ROUNDS):
        ways = points[:, None] - points
        share = np.maximum((np.abs(ways) / wanted).max(axis=2, keepdims=True), 1e-9)
        push = (ways * np.maximum(1 / share - 1, 0)).sum(axis=1) / 3
        if np.abs(push).max() < 0.05:
            break
        points = np.clip(points + push, low, high)
    return points
