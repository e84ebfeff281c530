"""Shortest plans for blocks, and their lengths, without a search through states.

Every misplaced block moves once to its place. Block a *holds up* block b if a stands over something that
will be beneath b. In a cycle of such blocks, a deadlock, one must first go to the table. So the shortest
plan has a move for each misplaced block and one for each of a smallest set that breaks every cycle
(Slaney and Thiébaux). Sets of blocks are the bits of an int.
"""

from collections.abc import Iterator
from functools import cached_property

from engine.problems.blocks.cycles import Arcs, breakers, ever_smaller_breakers, leading_to, looping, without
from engine.problems.blocks.goals import Goal, Supports

Move = tuple[int, int]


def shortest_plan(start: Supports, goal: Goal, proved: bool) -> Iterator[list[Move] | None]:
    """Yields None while it works, and then the plan. Unless it must be `proved`, the first serves."""
    arcs, best = Deadlocks(start, goal).arcs, 0
    for broken in ever_smaller_breakers(arcs, len(arcs)):
        if broken is None:
            yield None
        else:
            best = broken
            if not proved:
                break
    yield _moves(start, goal.nearest(start), set(arcs), best)


class Deadlocks:
    """Who holds up whom in one state, and so how far it and its successors are from the goal."""

    def __init__(self, state: Supports, goal: Goal) -> None:
        self._goal, self._table = goal, len(state)
        now, then = _beneath(state), _beneath(goal.nearest(state))
        misplaced = [block for block in range(len(state)) if now[block] != then[block]]
        will_be_over = [0] * len(state)
        for block in misplaced:
            for other in then[block]:
                will_be_over[other] |= 1 << block
        self._held_from = {self._table: 0}  # Those that a block on this support holds up.
        for block in sorted(range(len(state)), key=lambda one: len(now[one])):
            self._held_from[block] = self._held_from[state[block]] | will_be_over[block]
        self.arcs = {block: self._held_from[state[block]] for block in misplaced}

    @cached_property
    def _broken(self) -> int:
        return min(breakers(self.arcs, len(self.arcs)), key=int.bit_count)

    @property
    def distance(self) -> int:
        return len(self.arcs) + self._broken.bit_count()

    def distances_after(self, block: int, targets: list[int]) -> list[int]:
        """For each move of one clear block. No arcs change but its own, so most need no new solving."""
        places = self._goal.places[block]
        if block in self._goal.leeway.loose:  # It can always go to the table, so it is in no deadlock.
            others = self.distance - (block in self.arcs)
            return [others + (target not in places or target in self.arcs) for target in targets]
        if block not in self.arcs:
            return [self.distance + 1] * len(targets)
        bit = 1 << block
        certain = looping(self.arcs) & ~bit
        arcs, broken = without(self.arcs, certain), self._broken & ~certain
        spare = (
            broken ^ bit
            if broken & bit
            else next(breakers(without(arcs, bit), broken.bit_count() - 1), broken)
        )
        others = len(self.arcs) - 1 + (certain | spare).bit_count()
        waits = _Waits(arcs, block, spare)
        return [
            others
            if target in places and target not in self.arcs
            else others + 1 + waits.must_wait(self._held_from[target] & ~certain)
            for target in targets
        ]


class _Waits:
    """Whether a block costs one more visit to the table, given a smallest set for all the others."""

    def __init__(self, arcs: Arcs, block: int, broken: int) -> None:
        self._arcs, self._block, self._most = arcs, block, broken.bit_count()
        self._leading = leading_to(arcs, block, 0)  # No other can lie on a cycle with it.
        self._risks = [leading_to(arcs, block, broken)]  # For each such set, whom it may not hold up.
        self._too_many = [1 << block]  # To hold up all of one of these costs a visit.

    def must_wait(self, held: int) -> bool:
        held &= self._leading
        if any(held & some == some for some in self._too_many):
            return True
        if not all(held & risk for risk in self._risks):
            return False
        broken = next(breakers({**self._arcs, self._block: held}, self._most), None)
        if broken is None:
            self._too_many.append(held)
        else:
            self._risks.append(leading_to(self._arcs, self._block, broken))
        return broken is None


def _beneath(state: Supports) -> list[list[int]]:
    columns = []
    for support in state:
        columns.append(column := list[int]())
        while support != len(state):
            column.append(support)
            support = state[support]
    return columns


def _moves(start: Supports, goal: Supports, misplaced: set[int], may_wait: int) -> list[Move]:
    """Put a block in its place whenever one can go; else put one of the chosen on the table."""
    table, state, moves = len(start), list(start), []
    while misplaced:
        covered = set(state) - {table}
        clear = sorted(misplaced - covered)
        block = next((one for one in clear if goal[one] not in misplaced and goal[one] not in covered), None)
        if block is None:
            block = next(one for one in clear if may_wait >> one & 1 and state[one] != table)
            state[block] = table
        else:
            state[block] = goal[block]
            misplaced.remove(block)
        moves.append((block, state[block]))
    return moves
