"""Shortens a tour by 2-opt and Or-opt moves, and kicks it whenever they are stuck."""

from typing import NamedTuple

from engine.native.kernels import Array, inlined, kernel

_LONGEST_RUN = 3


class Workshop(NamedTuple):
    costs: Array
    near: Array  # Each city's nearest others, in order.
    tour: Array
    places: Array  # Of each city in the tour.
    unsettled: Array  # Whether a city's links have changed since moves were last tried there.
    best: Array


@kernel
def shorten(shop: Workshop, kicks: Array, least: int) -> int:
    """Leave the shortest tour found in `best`, and give its cost. `least` is the cost of the one there now.

    A kick is a place in the tour and the lengths of the two runs after it, which change places.
    """
    for kick in kicks:
        for place in range(len(shop.tour)):
            shop.tour[place], shop.places[shop.best[place]] = shop.best[place], place
        city = shop.tour[kick[0]]
        if kick[1]:
            first, last = _beside(shop, city, kick[1] + 1), _beside(shop, city, kick[1] + kick[2])
            _move_run(shop, city, first, last, 1, 1)
        _descend(shop)
        cost = 0
        for place in range(len(shop.tour)):
            cost += shop.costs[shop.tour[place - 1], shop.tour[place]]
        if cost <= least:
            least = cost
            for place in range(len(shop.tour)):
                shop.best[place] = shop.tour[place]
    return least


@inlined
def _descend(shop: Workshop) -> None:
    city, quiet = 0, 0
    while quiet < len(shop.tour):
        if shop.unsettled[city]:
            shop.unsettled[city], quiet = False, 0
            for way in (1, -1):
                _improve_link(shop, city, way)
        city, quiet = city + 1 if city + 1 < len(shop.tour) else 0, quiet + 1


@inlined
def _improve_link(shop: Workshop, city: int, way: int) -> None:
    """Make the first move that pays for linking the city to a nearer one than its neighbour this way."""
    costs, neighbour = shop.costs, _beside(shop, city, way)
    for first in shop.near[city]:
        gain = costs[city, neighbour] - costs[city, first]
        if gain <= 0:
            return
        beyond = _beside(shop, first, way)
        if gain + costs[first, beyond] - costs[neighbour, beyond] > 0:
            _exchange(shop, city, neighbour, first, beyond)
            return
        for run_way in (1, -1):
            before, last = _beside(shop, first, -run_way), first
            for _length in range(_LONGEST_RUN):
                if last == city or last == neighbour:  # noqa: SIM109  Compiled, `in` is a call.
                    break
                after = _beside(shop, last, run_way)
                closed_up = costs[before, first] + costs[last, after] - costs[before, after]
                if gain + closed_up - costs[last, neighbour] > 0:
                    _move_run(shop, city, first, last, way, run_way)
                    return
                last = after


@inlined
def _beside(shop: Workshop, city: int, steps: int) -> int:
    place = shop.places[city] + steps
    return int(shop.tour[place - len(shop.tour) if place >= len(shop.tour) else place])


@inlined
def _move_run(shop: Workshop, city: int, first: int, last: int, way: int, run_way: int) -> None:
    """Put the run from `first` to `last` between a city and its neighbour."""
    neighbour = _beside(shop, city, way)
    before, after = _beside(shop, first, -run_way), _beside(shop, last, run_way)
    if way == run_way:
        _exchange(shop, city, neighbour, last, after)
        _exchange(shop, city, last, first, before)
        _exchange(shop, last, before, neighbour, after)
    else:
        _exchange(shop, city, neighbour, first, before)
        _exchange(shop, last, after, neighbour, before)


@inlined
def _exchange(shop: Workshop, one: int, its_next: int, other: int, others_next: int) -> None:
    """Link the two cities to each other, and their next ones too, by turning round what lies between."""
    tour, places = shop.tour, shop.places
    for city in (one, its_next, other, others_next):
        shop.unsettled[city] = True
    low, high = places[its_next], places[other]
    if _beside(shop, one, 1) != its_next:
        low, high = high, low
    if high < low:
        low -= len(tour)  # A negative place counts from the end.
    while low < high:
        places[tour[low]], places[tour[high]] = places[tour[high]], places[tour[low]]
        tour[low], tour[high] = tour[high], tour[low]
        low, high = low + 1, high - 1
