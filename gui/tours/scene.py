"""Draws cities and the trips between them, and finds the city under the mouse."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QPen

from engine.problems.tours.cities import Cities
from engine.problems.tours.salesman import Salesman, Tour
from engine.session.frames import CLOSED, CURRENT, SOLUTION
from engine.words import number, shortened
from gui import drawing, theme
from gui.maps.camera import Camera
from gui.marks import mark_colours, mark_outline

MOST_FULLY_LINKED = 6
_MOST_ALWAYS_NAMED = 20
_LONGEST_NAME = 14
_REACH = 16  # Pixels from a city within which the mouse means it.
_CELL = 3  # The grain at which labels keep apart.
_SIDES = ((0, -1), (1, 0), (-1, 0), (0, 1), (1, -0.7), (-1, -0.7), (1, 0.7), (-1, 0.7))
_SHARES = (0.5, 0.4, 0.6, 0.3, 0.7)


class Trip(NamedTuple):
    stops: Sequence[int]
    colour: str
    weight: float = 1.0
    dashed: bool = False
    opacity: float = 1.0
    priced: bool = True


@dataclass
class Sights:
    """Later trips lie over earlier ones."""

    home: int
    trips: list[Trip] = field(default_factory=list)
    marks: dict[int, int] = field(default_factory=dict)  # As on a tree's cards.
    rings: dict[int, str] = field(default_factory=dict)
    here: int | None = None


def underway(problem: Salesman, state: Tour) -> Sights:
    """A tour as far as it has come."""
    colours, is_complete = theme.current(), len(state) > len(problem.cities)
    if is_complete:
        return Sights(state[0], [Trip(state, colours.solution)], dict.fromkeys(state, SOLUTION))
    marks = {**dict.fromkeys(state, CLOSED), state[-1]: CURRENT}
    return Sights(state[0], [Trip(state, colours.current)], marks, here=state[-1])


class _Room:
    """The parts of the view that are taken."""

    def __init__(self, size: QSize) -> None:
        self._view = QRectF(0, 0, size.width(), size.height())
        self._taken = np.zeros((size.width() // _CELL + 1, size.height() // _CELL + 1), np.bool_)
        self._crossed = self._taken.copy()

    def _cells(self, rect: QRectF) -> tuple[slice, slice]:
        edges = rect.left(), rect.top(), rect.right(), rect.bottom()
        left, top, right, bottom = (max(0, round(edge / _CELL)) for edge in edges)
        return slice(left, right), slice(top, bottom)

    def take(self, rect: QRectF) -> None:
        self._taken[self._cells(rect)] = True

    def take_lines(self, ends: NDArray[np.float64]) -> None:
        shares = np.linspace(0, 1, max(self._taken.shape) // 2)[:, None, None]
        cells = ((ends[:, :2] * shares + ends[:, 2:] * (1 - shares)) // _CELL).reshape(-1, 2).astype(np.int64)
        x, y = cells[((cells >= 0) & (cells < self._taken.shape)).all(axis=1)].T
        self._crossed[x, y] = True

    def take_first_free(self, rects: Sequence[QRectF], over_lines: bool = False) -> QRectF | None:
        for rect in rects:
            cells = self._cells(rect)
            is_blocked = self._taken[cells].any() or (not over_lines and self._crossed[cells].any())
            if self._view.contains(rect) and not is_blocked:
                self.take(rect)
                return rect
        return None


class TourScene(Camera):
    def __init__(self, cities: Cities) -> None:
        super().__init__()
        self.show(cities)

    def show(self, cities: Cities) -> None:
        """The view stays where it is."""
        self.cities, self.places = cities, cities.places.copy()
        self._names = [shortened(name, _LONGEST_NAME) for name in cities.names]

    def fit(self, size: QSize, margin: float = 0) -> None:
        self._size, self._zoom = size, 1.0
        inset = 2 * margin + 2 * self._text_size + 20
        self._frame(size, (inset + 20 * (max(map(len, self._names)) > 3), inset), stretch=1)

    @property
    def _text_size(self) -> int:
        room = math.sqrt(self._size.width() * self._size.height() / len(self.places)) * self._zoom
        return round(min(max(room / 7.5, theme.large(10)), theme.large(16)))

    def city_at(self, pixel: QPointF, preferred: Sequence[int] = ()) -> int | None:
        """Of cities that hide each other, a `preferred` one."""
        gaps = np.hypot(*(self.pixels() - (pixel.x(), pixel.y())).T)
        gaps[list(preferred)] -= 2
        return int(gaps.argmin()) if gaps.min() <= _REACH else None

    def paint(self, painter: QPainter, sights: Sights, ground: str) -> None:
        """Where there is room a city is a disc with its name in it; else a dot with its name beside."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        points, size, room = self.pixels(), self._text_size, _Room(self._size)
        spots, count = [QPointF(x, y) for x, y in points.tolist()], len(points)
        gaps = np.hypot(*(points[:, None] - points).T) + np.diag(np.full(count, np.inf))
        is_roomy = max(map(len, self._names)) <= 2 and gaps.min() >= 1.9 * size
        trips = sights.trips
        if count <= MOST_FULLY_LINKED:
            pairs = itertools.combinations(range(count), 2)
            trips = [*(Trip(pair, theme.current().edge, 0) for pair in pairs), *trips]
        legs = [np.hstack((points[list(trip.stops[:-1])], points[list(trip.stops[1:])])) for trip in trips]
        for trip, ends in zip(trips, legs, strict=True):
            drawing.lines(painter, ends, self._pen(trip))
        noted = [city for city in (sights.home, sights.here, *sights.rings) if city is not None]
        side = size * (1.8 if is_roomy else 0.7 if count <= 60 else 0.5)
        rects = {}
        for city in dict.fromkeys([*noted, *range(count)]):
            reach = side * 1.3 if city == sights.here and not is_roomy else side
            rects[city] = self._paint_city(
                painter, city, _around(spots[city], reach, reach), sights, is_roomy
            )
            room.take(rects[city])
        self._paint_costs(painter, trips, spots, room, ground)
        if not is_roomy:
            for ends in legs:
                room.take_lines(ends)
            is_crowded = np.median(gaps.min(axis=1)) < 1.2 * size
            for city in dict.fromkeys(noted) if is_crowded else rects:
                self._paint_name(painter, city, rects[city], room, city in sights.marks and city not in noted)

    def _pen(self, trip: Trip) -> QPen:
        return drawing.pen(
            trip.colour, max(1, trip.weight * self._text_size / 4.5), trip.dashed, trip.opacity
        )

    def _paint_city(
        self, painter: QPainter, city: int, rect: QRectF, sights: Sights, is_disc: bool
    ) -> QRectF:
        """Home has a double rim, as a graph's goal has. Gives the room that it takes."""
        colours, mark = theme.current(), sights.marks.get(city)
        if mark is None:
            drawing.box(painter, rect, rect.height() / 2, colours.card, drawing.pen(colours.quiet, 1.2))
        else:
            outline, fill = mark_colours(mark)
            drawing.box(painter, rect, rect.height() / 2, fill if is_disc else outline, mark_outline(mark))
        if is_disc:
            drawing.fitted_text(painter, rect, self._names[city], colours.text, self._text_size, bold=True)
        rims = [drawing.pen(colours.solution, 1.3)] if city == sights.home else []
        for rim in rims + ([drawing.pen(sights.rings[city], 2.2)] if city in sights.rings else []):
            rect = rect.adjusted(-3, -3, 3, 3)
            drawing.box(painter, rect, rect.height() / 2, None, rim)
        return rect

    def _paint_name(self, painter: QPainter, city: int, dot: QRectF, room: _Room, is_quiet: bool) -> None:
        """Clear of the lines if it can be. Among many cities it is left out otherwise."""
        name, size, colours = self._names[city], self._text_size, theme.current()
        label = _around(dot.center(), drawing.text_width(name, size, True) + 2, size)
        across, down = (label.width() + dot.width()) / 2 + 1, (size + dot.height()) / 2 + 1
        sides = [label.translated(right * across, below * down) for right, below in _SIDES]
        rect = room.take_first_free(sides)
        if (
            not rect
            and len(self.places) <= _MOST_ALWAYS_NAMED
            and (rect := room.take_first_free(sides, over_lines=True))
        ):
            drawing.box(painter, rect, 3, colours.card)
        if rect:
            ink = colours.quiet if is_quiet else colours.text
            drawing.fitted_text(painter, rect.adjusted(-2, 0, 2, 0), name, ink, size, bold=not is_quiet)

    def _paint_costs(
        self, painter: QPainter, trips: list[Trip], spots: list[QPointF], room: _Room, ground: str
    ) -> None:
        size, priced = self._text_size - 1, set()
        for trip in (trip for trip in reversed(trips) if trip.priced):
            for one, other in itertools.pairwise(trip.stops):
                leg, pair = QLineF(spots[one], spots[other]), frozenset((one, other))
                if pair in priced or leg.length() < 4 * size:
                    continue
                priced.add(pair)
                cost = number(float(self.cities.distances[one, other]))
                width = drawing.text_width(cost, size, bool(trip.weight)) + 6
                if rect := room.take_first_free(
                    [_around(leg.pointAt(at), width, size + 3) for at in _SHARES]
                ):
                    drawing.box(painter, rect, 4, ground)
                    ink = trip.colour if trip.weight else theme.current().quiet
                    drawing.fitted_text(painter, rect, cost, ink, size, bold=bool(trip.weight))


def _around(centre: QPointF, width: float, height: float) -> QRectF:
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)
