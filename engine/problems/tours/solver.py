"""Finds a cheapest tour: a good one by local search, then a proof by branching under 1-tree bounds."""

import functools
import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.problems.problem import Effort
from engine.problems.tours.shortening import Workshop, shorten
from engine.problems.tours.trees import FAR, Tree, ascend, price_links
from engine.progress import report

Numbers = NDArray[np.int64]
Link = tuple[int, int]

REQUIRED, FREE, BANNED = -1, 0, 1  # Times `_HUGE`, each is added to a link's cost.
_DEAREST, _HUGE = 2**40, 2**52
_NEAR, _LONGEST_KICK = 8, 30
_BURST = 40  # Trees or kicks between two chances to stop.


class Climb(NamedTuple):
    """How to raise a bound: long and bold for all tours, briefly for each branch."""

    first_pace: float
    last_pace: float
    momentum: float
    rounds_a_city: float


_FIRST_CLIMB, _LATER_CLIMB = Climb(1.5, 0.003, 0.94, 25), Climb(1.5, 0.1, 0.7, 0.5)


class Branch(NamedTuple):
    """The tours that keep to some rulings on links."""

    bound: int
    rulings: NDArray[np.int8]
    penalties: Numbers
    changes: tuple[tuple[Link, int], ...]  # Still to be made to the rulings, which its siblings share.


def fineness_for(costs: Numbers) -> int:
    return _DEAREST // max(1, int(costs.max()))


class Solver:
    """For three cities or more. If `tied`, the tour must link cities 0 and 1."""

    def __init__(self, costs: Numbers, tied: bool = False) -> None:
        self.count = count = len(costs)
        self._unit = max(1, int(np.gcd.reduce(costs, axis=None)))  # Two tours differ by at least this.
        self._fineness = fineness_for(costs // self._unit)
        self._costs = costs // self._unit * self._fineness
        self._rulings = np.eye(count, dtype=np.int8) * np.int8(BANNED)
        self._rulings[0, 1] = self._rulings[1, 0] = REQUIRED if tied else FREE
        self._tree = Tree(np.arange(1, count), *(np.zeros(count, np.int64) for _field in Tree._fields[1:]))
        self._tried = self._bound = self._floor = 0
        self.tour = _nearest_first(self._ruled(self._rulings))

    @property
    def _cost(self) -> int:
        return int(self._costs[self.tour, np.roll(self.tour, 1)].sum())

    def _ruled(self, rulings: NDArray[np.int8]) -> Numbers:
        return self._costs + rulings * np.int64(_HUGE)

    def effort(self, ahead: int) -> Effort:
        return Effort(self._tried, ahead, -(-self._floor // self._fineness) * self._unit)

    def improve(self) -> Iterator[Effort]:
        count, costs = self.count, self._ruled(self._rulings)
        near = np.argsort(costs, kind="stable")[:, : min(_NEAR, count - 1)].copy()
        shop = Workshop(costs, near, self.tour.copy(), self.tour.copy(), np.ones(count, np.bool_), self.tour)
        longest = max(2, min(_LONGEST_KICK, count // 2))
        kicks = np.random.default_rng(0).integers(
            (0, 1, 1), (count, longest, longest), (1 + min(count**3 // 150, 40 * count), 3)
        )
        kicks[0] = 0
        least = FAR
        for burst in np.split(kicks, range(_BURST, len(kicks), _BURST)):
            yield self.effort(len(burst))
            least = shorten(shop, burst, least)
            self._tried += len(burst)

    def penalties(self, fineness: int) -> Numbers:
        """Those that give the best bound on all tours, for costs multiplied by `fineness`."""
        for _effort in itertools.chain(self.improve(), self._ascend(self._costs, 0, is_first=True)):
            report(None)  # A chance to be cancelled.
        return (self._tree.best_penalties * (fineness * self._unit / self._fineness)).astype(np.int64)

    def rehearse(self) -> None:
        self.penalties(1)
        price_links(self._tree, self._costs, self._costs.copy())

    def prove(self) -> Iterator[Effort]:
        """Depth-first, so that it needs little memory however long it runs."""
        waiting, prices = [Branch(0, self._rulings, self._tree.penalties.copy(), ())], self._costs.copy()
        while waiting:
            self._floor = max(self._floor, min(self._cost, *(branch.bound for branch in waiting)))
            branch, tree = waiting.pop(), self._tree
            if branch.bound > self._cost - self._fineness or (rulings := _concluded(branch)) is None:
                continue
            costs, discount = self._ruled(rulings), _HUGE * (np.count_nonzero(rulings == REQUIRED) // 2)
            tree.penalties[:] = branch.penalties
            yield from self._ascend(costs, int(discount), is_first=not branch.changes)
            room = self._cost - self._fineness - self._bound
            if room < 0:
                continue
            links = [(0, end) for end in tree.ends[:2].tolist()]
            links += zip(tree.members[1:].tolist(), tree.parents[1:-1].tolist(), strict=True)
            if not tree.excess.any():
                self.tour = _walked(links)
                continue
            price_links(tree, costs, prices)
            rulings[(prices > room) & (rulings == FREE)] = BANNED
            bound, penalties = max(self._bound, branch.bound), tree.penalties.copy()
            waiting += [Branch(bound, rulings, penalties, one) for one in self._split(links, rulings)]

    def _ascend(self, costs: Numbers, discount: int, is_first: bool) -> Iterator[Effort]:
        """Leaves the best tree that it found, and its bound. Required links lower a tree by `discount`."""
        tree, aim, best = self._tree, self._cost - discount, -FAR
        enough, climb = aim - self._fineness, _FIRST_CLIMB if is_first else _LATER_CLIMB
        tree.drift[:] = 0
        for paces in _paces(climb, self.count):
            yield self.effort(_BURST + 1)
            best, used = ascend(tree, costs, best, enough, aim, paces, climb.momentum)
            self._tried += used
            if is_first:
                self._floor = max(self._floor, best + discount)
            if best > enough or not tree.excess.any():
                break
        else:
            tree.penalties[:] = tree.best_penalties
            best = ascend(tree, costs, -FAR, -FAR, aim, paces, 0.0)[0]
            self._tried += 1
        self._bound = best + discount

    def _split(self, links: list[Link], rulings: NDArray[np.int8]) -> list[tuple[tuple[Link, int], ...]]:
        """At a city with too many links, so that no part allows this tree (Volgenant and Jonker)."""
        excess = self._tree.excess.tolist()
        both_ways = [*links, *((other, one) for one, other in links)]
        ends = [link for link in both_ways if excess[link[0]] > 0 and rulings[link] == FREE]
        ends.sort(key=self._costs.item)
        first = ends.pop()
        if (rulings[first[0]] == REQUIRED).any():
            return [((first, BANNED),), ((first, REQUIRED),)]
        second = next(link for link in reversed(ends) if link[0] == first[0])
        return [((first, BANNED),), *(((first, REQUIRED), (second, ruling)) for ruling in (BANNED, REQUIRED))]


@functools.lru_cache(maxsize=8)
def _paces(climb: Climb, cities: int) -> NDArray[np.float64]:
    """A row for each burst."""
    bursts = 1 + int(climb.rounds_a_city * cities / _BURST)
    return np.geomspace(climb.first_pace, climb.last_pace, bursts * _BURST).reshape(bursts, _BURST)


def _concluded(branch: Branch) -> NDArray[np.int8] | None:
    """Its rulings with all that follows from two links a city, or None if that cannot be."""
    rulings = branch.rulings.copy()
    for link, ruling in branch.changes:
        rulings[link] = rulings[link[::-1]] = ruling
    while True:
        required, allowed = (rulings == REQUIRED).sum(axis=1), (rulings != BANNED).sum(axis=1)
        if required.max() > 2 or allowed.min() < 2:
            return None
        decided = np.flatnonzero((required != allowed) & ((required == 2) | (allowed == 2)))
        if not len(decided):
            return rulings
        for city in decided.tolist():
            free = rulings[city] == FREE
            rulings[city, free] = rulings[free, city] = BANNED if required[city] == 2 else REQUIRED


def _nearest_first(costs: Numbers) -> Numbers:
    tour, left = np.zeros(len(costs), np.int64), costs.copy()
    for place in range(1, len(tour)):
        left[:, tour[place - 1]] = FAR
        tour[place] = left[tour[place - 1]].argmin()
    return tour


def _walked(links: list[Link]) -> Numbers:
    neighbours = [0] * len(links)  # The sum of each city's two.
    for one, other in links:
        neighbours[one] += other
        neighbours[other] += one
    tour = list(links[0])
    while len(tour) < len(links):
        tour.append(neighbours[tour[-1]] - tour[-2])
    return np.array(tour)
