"""Named cities, where they lie and how far apart they are."""

import itertools
import random
import string
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.problems.graphs.graph import as_number
from engine.problems.graphs.placing import places_apart
from engine.problems.keyboards import plain
from engine.problems.tours.metrics import GLOBE, METRICS, PLANE, TABLE, Reals, degrees, degrees_and_minutes
from engine.words import InputError, _, quoted

FEWEST_CITIES, MOST_CITIES = 2, 250
MOST_AMOUNT = 10**9
LONGEST_NAME = 40
_MOST_DECIMALS = 6
_LEAST_SPAN = 50  # On a smaller map, rounding the distances would change the problem.
_LEAST_APART = 0.5  # On a derived map, where the mean distance is 10.
_FIELD = 100  # The side of the square that holds a few random cities.

Point = tuple[float, float]


@dataclass(frozen=True)
class Cities:
    """`points` are as a TSPLIB file has them. Beside a table they only draw the map, and may be missing."""

    names: tuple[str, ...]
    points: tuple[Point, ...]
    metric: str = PLANE
    table: bytes = b""  # The distances as doubles, row by row.

    @classmethod
    def from_table(cls, names: Iterable[str], distances: ArrayLike, points: Iterable[Point] = ()) -> Self:
        return cls(tuple(names), tuple(points), TABLE, np.asarray(distances, np.float64).tobytes())

    @classmethod
    def at_random(cls, count: int, chance: random.Random) -> Self:
        """Each is the loneliest of three tries, so that few names overlap."""
        side, points = _FIELD if count <= 30 else 10 * _FIELD, np.empty((0, 2))
        for _city in range(count):
            tries = np.array([[chance.randint(0, side), chance.randint(0, side)] for _try in range(3)])
            room = np.linalg.norm(tries[:, None] - points, axis=2).min(axis=1, initial=np.inf)
            points = np.vstack([points, tries[room.argmax()]])
        return cls(tuple(usual_names_for(count)), as_points(points))

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def distances(self) -> Reals:
        if self.metric == TABLE:
            return np.frombuffer(self.table).reshape(len(self), len(self))
        return METRICS[self.metric](np.array(self.points, np.float64)) * (1 - np.eye(len(self)))

    @cached_property
    def scale(self) -> int:
        """The least power of ten that makes every distance whole, as far as ten digits allow."""
        scale, most = 1, self.distances.max()
        while scale < 10**_MOST_DECIMALS and most * scale <= MOST_AMOUNT:
            if np.array_equal(np.rint(self.distances * scale) / scale, self.distances):
                break
            scale *= 10
        return scale

    @cached_property
    def costs(self) -> NDArray[np.int64]:
        return np.rint(self.distances * self.scale).astype(np.int64)

    @cached_property
    def places(self) -> Reals:
        """On the map, with y upward."""
        if not self.points:
            unit = max(float(self.distances.mean()), 1e-9) / 10
            apart = np.maximum(self.distances / unit, _LEAST_APART * (1 - np.eye(len(self))))
            return places_apart(apart) * unit
        points = np.array(self.points, np.float64)
        return degrees(points)[:, ::-1] if self.metric == GLOBE else points

    def point_at(self, place: Point) -> Point:
        """The coordinates of a place on the map, with no more digits than a hand can mean."""
        if self.metric == GLOBE:
            point = degrees_and_minutes(np.clip(place[::-1], (-90, -180), (90, 180))).round(2)
        else:
            span = float(np.ptp(self.places, axis=0).max())
            point = np.clip(place, -MOST_AMOUNT, MOST_AMOUNT).round(0 if span >= _LEAST_SPAN else 3)
        return as_points(point[None])[0]


def as_points(rows: Reals) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in rows.tolist())


def magnification(places: Reals) -> int:
    """The power of ten that makes a map large enough for whole distances."""
    span, reach, factor = float(np.ptp(places, axis=0).max()), float(np.abs(places).max()), 1
    while 0 < span * factor < _LEAST_SPAN and 10 * factor * max(reach, 1) <= MOST_AMOUNT:
        factor *= 10
    return factor


def usual_names(numbered: bool) -> Iterator[str]:
    if numbered:
        return map(str, itertools.count(1))
    return (f"{letter}{lap or ''}" for lap in itertools.count() for letter in string.ascii_uppercase)


def usual_names_for(count: int) -> list[str]:
    return list(itertools.islice(usual_names(numbered=count > len(string.ascii_uppercase)), count))


def check_count(count: int) -> None:
    if not FEWEST_CITIES <= count <= MOST_CITIES:
        message = _("A tour can have {fewest} to {most} cities, not {count:,}.")
        raise InputError(message.format(fewest=FEWEST_CITIES, most=MOST_CITIES, count=count))


def checked_name(text: str, others: Iterable[str]) -> str:
    name = " ".join(plain(text).split())  # As its file will be read.
    if not 0 < len(name) <= LONGEST_NAME or "," in name or not name.isprintable():
        message = _("A city's name has 1 to {most} printable characters and no comma, unlike {name}.")
        raise InputError(message.format(most=LONGEST_NAME, name=quoted(name)))
    if name.casefold() in map(str.casefold, others):
        raise InputError(_("There is a city called {name} already.").format(name=quoted(name)))
    return name


def read_amount(text: str, signed: bool = False) -> float:
    """A distance, or if `signed` a coordinate."""
    amount = as_number(text)
    if amount is None:
        message = _("{text} is not a number.")
    elif amount < 0 and not signed:
        message = _("The distance {text} is negative.")
    elif abs(amount) > MOST_AMOUNT:
        message = _("{text} is larger than {most:,}.")
    else:
        return float(amount)
    raise InputError(message.format(text=quoted(text), most=MOST_AMOUNT))
