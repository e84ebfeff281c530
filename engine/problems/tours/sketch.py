"""Cities being placed. Each change makes a new problem, so undo is a list of them."""

from dataclasses import replace

import numpy as np

from engine.problems.graphs.graph import with_decimal_point
from engine.problems.history import History
from engine.problems.tours.cities import (
    MOST_AMOUNT,
    Cities,
    Point,
    as_points,
    check_count,
    checked_name,
    magnification,
    read_amount,
    usual_names,
)
from engine.problems.tours.metrics import TABLE
from engine.problems.tours.salesman import Salesman


class TourSketch(History[Salesman]):
    """Bad text and too many or too few cities are refused, and nothing is then altered."""

    @property
    def cities(self) -> Cities:
        return self.problem.cities

    @property
    def home(self) -> int:
        return self.problem.start[0]

    @property
    def _points(self) -> list[Point]:
        return list(self.cities.points or as_points(self.cities.places.round(3)))

    def set_home(self, city: int) -> None:
        self._change(self.cities, city)

    def replace_all(self, cities: Cities) -> None:
        self._change(cities, 0)

    def add(self, place: Point) -> int:
        """In a table, its distances are read off the map, at the rate that fits the others."""
        cities = self.cities
        check_count(len(cities) + 1)
        taken = {name.upper() for name in cities.names}
        name = next(name for name in usual_names(all(map(str.isdecimal, taken))) if name not in taken)
        names, points = (*cities.names, name), (*self._points, cities.point_at(place))
        if cities.metric == TABLE:
            drawn = np.linalg.norm(np.array(points)[:, None] - points, axis=2)
            table = np.rint(drawn * cities.costs.sum() / (drawn[:-1, :-1].sum() or 1)) / cities.scale
            table[:-1, :-1] = cities.distances
            self._change(Cities.from_table(names, table.clip(0, MOST_AMOUNT), points))
        else:
            self._change(replace(cities, names=names, points=points))
        return len(cities)

    def remove(self, city: int) -> None:
        cities, points = self.cities, self._points
        check_count(len(cities) - 1)
        kept = [other for other in range(len(cities)) if other != city]
        names, table = tuple(cities.names[one] for one in kept), cities.distances[np.ix_(kept, kept)]
        fewer = replace(
            cities,
            names=names,
            points=tuple(points[one] for one in kept),
            table=cities.table and table.tobytes(),
        )
        self._change(fewer, 0 if city == self.home else kept.index(self.home))

    def move(self, city: int, place: Point) -> None:
        points = self._points
        points[city] = self.cities.point_at(place)
        self._change(replace(self.cities, points=tuple(points)))

    def rename(self, city: int, text: str) -> None:
        names = list(self.cities.names)
        names[city] = checked_name(text, names[:city] + names[city + 1 :])
        self._change(replace(self.cities, names=tuple(names)))

    def set_distance(self, one: int, other: int, text: str) -> None:
        """From now on the distances are a table, and the map is only a picture."""
        cities, table = self.cities, self.cities.distances.copy()
        table[one, other] = table[other, one] = read_amount(with_decimal_point(text))
        if table[one, other] != cities.distances[one, other]:
            self._change(Cities.from_table(cities.names, table, as_points(cities.places.round(6))))

    def measure(self) -> None:
        """From now on the distances follow the map."""
        places = self.cities.places
        self._change(Cities(self.cities.names, as_points((places * magnification(places)).round(3))))

    def _change(self, cities: Cities, home: int | None = None) -> None:
        home = self.home if home is None else home
        if (cities, home) != (self.cities, self.home):
            self.record(Salesman((home,), cities))
