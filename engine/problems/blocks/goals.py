"""Goals that may leave blocks free: as facts, and as towers whose ends are left open."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

Supports = tuple[int, ...]
NOTHING = -1


class Fact(NamedTuple):
    """`upper` stands on `lower`, a block or the table. NOTHING stands on a clear block."""

    upper: int
    lower: int


class Leeway(NamedTuple):
    """How a goal state may differ from the goal's towers."""

    loose: frozenset[int] = frozenset()  # Bottom blocks that need not be on the table.
    coverable: frozenset[int] = frozenset()  # Top blocks that need not be clear.
    clashing: tuple[Fact, ...] = ()  # Facts that the towers contradict, so that no state is a goal.


EXACT = Leeway()


def towers_of(state: Supports) -> list[list[int]]:
    """Each from the bottom up, in order of their bottom blocks."""
    on_top_of = {support: block for block, support in enumerate(state)}
    towers = [[block] for block, support in enumerate(state) if support == len(state)]
    for tower in towers:
        while tower[-1] in on_top_of:
            tower.append(on_top_of[tower[-1]])
    return towers


class Stacking:
    """Facts that hold together, added one at a time."""

    def __init__(self, table: int) -> None:
        self.table = table
        self.under: dict[int, int] = {}
        self.over: dict[int, int] = {}

    def against(self, fact: Fact) -> list[Fact] | None:
        """The facts that rule this one out, or None if it can join them."""
        upper, lower = fact
        if self.under.get(upper, lower) != lower:
            return [Fact(upper, self.under[upper])]
        if self.over.get(lower, upper) != upper:
            return [Fact(self.over[lower], lower)]
        circle = []
        while lower != upper and lower in self.under:
            circle.append(Fact(lower, lower := self.under[lower]))
        return circle if lower == upper else None

    def add(self, fact: Fact) -> None:
        if fact.upper != NOTHING:
            self.under[fact.upper] = fact.lower
        if fact.lower != self.table:
            self.over[fact.lower] = fact.upper

    @property
    def supports(self) -> Supports:
        return tuple(self.under.get(block, self.table) for block in range(self.table))


class Goal:
    """`supports` is one goal state, in which each loose block stands on the table."""

    def __init__(self, supports: Supports, leeway: Leeway = EXACT) -> None:
        self.supports, self.leeway, self.table = supports, leeway, len(supports)

    @classmethod
    def of(cls, table: int, facts: Iterable[Fact]) -> "Goal":
        stacking, clashing = Stacking(table), []
        for fact in dict.fromkeys(facts):
            stacking.add(fact) if stacking.against(fact) is None else clashing.append(fact)
        loose = [block for block in range(table) if block not in stacking.under]
        coverable = [block for block in range(table) if block not in stacking.over]
        if not clashing:  # Freedom that no state can use is dropped, so that equal goals read alike.
            top_of = {tower[0]: tower[-1] for tower in towers_of(stacking.supports)}
            pairs = [(bottom, top) for bottom in loose for top in coverable if top != top_of[bottom]]
            loose, coverable = [bottom for bottom, _top in pairs], [top for _bottom, top in pairs]
        return cls(stacking.supports, Leeway(frozenset(loose), frozenset(coverable), tuple(clashing)))

    def loosened(self, loose: Iterable[int], coverable: Iterable[int]) -> "Goal":
        """The same towers, with these of their ends left open."""
        open_ends = {Fact(block, self.table) for block in loose} | {
            Fact(NOTHING, block) for block in coverable
        }
        return self.of(self.table, (fact for fact in Goal(self.supports).facts if fact not in open_ends))

    @property
    def facts(self) -> list[Fact]:
        """Those that the towers show: all but the clashing ones."""
        facts = []
        for tower in towers_of(self.supports):
            floor = [self.table] * (tower[0] not in self.leeway.loose)
            sky = [NOTHING] * (tower[-1] not in self.leeway.coverable)
            facts += [Fact(upper, lower) for lower, upper in itertools.pairwise([*floor, *tower, *sky])]
        return facts

    def contradiction(self) -> list[Fact]:
        """Facts of the goal that cannot all hold, if there are any."""
        if not self.leeway.clashing:
            return []
        stacking, clash = Stacking(self.table), self.leeway.clashing[0]
        for fact in self.facts:
            stacking.add(fact)
        return [*(stacking.against(clash) or ()), clash]

    @cached_property
    def places(self) -> list[frozenset[int]]:
        """For each block, what it may stand on."""
        anywhere = self.leeway.coverable | {self.table}
        return [
            anywhere if block in self.leeway.loose else frozenset([support])
            for block, support in enumerate(self.supports)
        ]

    def settled(self, state: Supports) -> set[int]:
        """The blocks that need never move."""
        runs = (
            itertools.takewhile(lambda b: state[b] in self.places[b], tower) for tower in towers_of(state)
        )
        return set(itertools.chain(*runs))

    def nearest(self, state: Supports) -> Supports:
        """A goal state that no other is nearer than: loose blocks stay if they can, else go to the table.

        Any plan can be bent to end there at no more cost, for a block on the table is in nobody's way.
        """
        staying = self.leeway.loose and self.leeway.loose & self.settled(state)
        return tuple(state[b] if b in staying else support for b, support in enumerate(self.supports))

    def states(self) -> Iterator[Supports]:
        """Every goal state. No branch is a dead end, since the table always has room."""
        top_of = {tower[0]: tower[-1] for tower in towers_of(self.supports)}

        def placed(state: Supports, bottoms: Sequence[int], tops: dict[int, int]) -> Iterator[Supports]:
            if not bottoms:
                yield state
                return
            block, rest = bottoms[0], bottoms[1:]
            yield from placed(state, rest, tops)
            others = {bottom: top for bottom, top in tops.items() if bottom != block}
            for bottom, top in others.items():
                if top in self.leeway.coverable:
                    stacked = (*state[:block], top, *state[block + 1 :])
                    yield from placed(stacked, rest, {**others, bottom: tops[block]})

        if not self.leeway.clashing:
            yield from placed(self.supports, sorted(self.leeway.loose), top_of)
