"""TSPLIB's distances between coordinates, rounded exactly as it prescribes."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Reals = NDArray[np.float64]

PLANE, GLOBE, TABLE = "EUC_2D", "GEO", "EXPLICIT"
_PI, _EARTH_RADIUS = 3.141592, 6378.388  # As published; better values give other optima.


def degrees(coordinates: Reals) -> Reals:
    """From DDD.MM, degrees and minutes."""
    whole = np.trunc(coordinates)
    return whole + 5 * (coordinates - whole) / 3


def degrees_and_minutes(angles: Reals) -> Reals:
    whole = np.trunc(angles)
    return whole + 3 * (angles - whole) / 5


def _squares(points: Reals) -> Reals:
    squares: Reals = ((points[:, None] - points) ** 2).sum(axis=2)
    return squares


def _on_the_globe(points: Reals) -> Reals:
    latitude, longitude = (_PI * degrees(points) / 180).T
    across = np.cos(longitude[:, None] - longitude)
    apart, together = np.cos(latitude[:, None] - latitude), np.cos(latitude[:, None] + latitude)
    cosine = 0.5 * ((1 + across) * apart - (1 - across) * together)
    kilometres: Reals = np.floor(_EARTH_RADIUS * np.arccos(cosine.clip(-1, 1)) + 1)
    return kilometres


METRICS: dict[str, Callable[[Reals], Reals]] = {
    PLANE: lambda points: np.floor(np.sqrt(_squares(points)) + 0.5),
    "CEIL_2D": lambda points: np.ceil(np.sqrt(_squares(points))),
    GLOBE: _on_the_globe,
    "ATT": lambda points: np.ceil(np.sqrt(_squares(points) / 10)),
}
