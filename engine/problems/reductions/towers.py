"""The Tower of Hanoi by reduction: (n, from, to) is to move the n smallest discs between two pegs."""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

from engine.problems.classics.hanoi import Hanoi, move_action
from engine.problems.classics.hanoi_text import check_same_discs, read_discs, read_pegs
from engine.problems.classics.hanoi_ways import PEGS, Discs
from engine.problems.classics.tuples import items_of, tidied, tuple_text, whole_number
from engine.problems.problem import ZERO, Dimension, Heuristic
from engine.problems.reductions.reduction import EXACT, WHOLE, Choices, Connector, Reduction, Walk
from engine.words import N_, InputError, _, listed, quoted

MAX_DISCS = 64
MOST_LISTED = 65_535
_LONGEST_WALK = 2**30
_ALL = sum(PEGS)
_DISCS = Heuristic("discs", N_("the number of discs"))


def _node(count: int, source: int, target: int) -> int:
    return 16 * count + move_action(source, target)


def _parts(node: int) -> tuple[int, int, int]:
    return node // 16, node // 4 % 4, node % 4


def _moves_in(node: int) -> int:
    return (1 << node // 16) - 1


def _thirds(node: int) -> tuple[int, ...]:
    count, source, target = _parts(node)
    spare = _ALL - source - target
    return _node(count - 1, source, spare), _node(1, source, target), _node(count - 1, spare, target)


def _gathering(discs: Discs, target: int) -> list[int]:
    """The subproblems that bring scattered discs onto one peg."""
    later: list[int] = []
    for disc, peg in enumerate(discs):
        if peg != target:
            spare = _ALL - peg - target
            later += _node(len(discs) - disc - 1, spare, target), _node(1, peg, target)
            target = spare
    return later[::-1]


def _scattering(discs: Discs, source: int) -> list[int]:
    return [_node(count, to, since) for count, since, to in map(_parts, _gathering(discs, source)[::-1])]


def _after(state: Discs, nodes: Sequence[int], moves: int) -> Discs:
    """The board after so many of the moves of these subproblems, without making each."""
    pegs, waiting = list(state), list(nodes[::-1])
    while moves and waiting:
        if _moves_in(node := waiting.pop()) > moves:
            waiting += _thirds(node)[::-1]
            continue
        count, source, target = _parts(node)
        for disc in [disc for disc, peg in enumerate(pegs) if peg == source][-count:]:
            pegs[disc] = target
        moves -= _moves_in(node)
    return tuple(pegs)


def _actions(nodes: Sequence[int]) -> Iterator[int]:
    waiting = list(nodes[::-1])
    while waiting:
        if (node := waiting.pop()) // 16 == 1:
            yield node % 16
        else:
            waiting += _thirds(node)[::-1]


@dataclass(frozen=True)
class HanoiReduction(Reduction, Hanoi):
    """A move costs 1 and a reduction nothing, so a solution costs as much as it has moves."""

    kind: ClassVar[str] = "hanoi-reduction"

    start: Discs

    @property
    def heuristics(self) -> tuple[Heuristic, ...]:
        return ZERO, _DISCS, EXACT

    @property
    def usual_heuristic(self) -> Heuristic:
        return _DISCS

    @property
    def root(self) -> int:
        return self._node_for(self.start)

    def _node_for(self, state: Discs) -> int:
        are_towers = len(set(state)) == len(set(self.goal)) == 1 and state != self.goal
        return _node(self.discs, state[0], self.goal[0]) if are_towers else WHOLE

    @cached_property
    def _ways(self) -> list[Connector]:
        """From any board: the largest misplaced disc moves once, or else twice, which can be shorter."""
        largest = next(disc for disc, peg in enumerate(self.start) if peg != self.goal[disc])
        source, target = self.start[largest], self.goal[largest]
        above, wanted, spare = self.start[largest + 1 :], self.goal[largest + 1 :], _ALL - source - target
        ways = [[*_gathering(above, spare), _node(1, source, target), *_scattering(wanted, spare)]]
        if len(set(self.goal)) > 1:
            detour = _node(1, source, spare), _node(len(above), target, source), _node(1, spare, target)
            ways.append([*_gathering(above, target), *detour, *_scattering(wanted, source)])
        return [Connector(WHOLE, tuple(filter(_moves_in, way)), 0) for way in ways]

    @property
    def _shortest(self) -> Sequence[int]:
        if self.root != WHOLE or self.start == self.goal:
            return [self.root] * (self.root != WHOLE)
        return min((way.ends for way in self._ways), key=lambda ends: sum(map(_moves_in, ends)))

    def connectors(self, node: int) -> Sequence[Connector]:
        if self.primitive_cost(node) is not None:
            return ()
        return self._ways if node == WHOLE else [Connector(node, _thirds(node), 0)]

    def primitive_cost(self, node: int) -> int | None:
        return 1 if node // 16 == 1 else 0 if node == WHOLE and self.start == self.goal else None

    def node_name(self, node: int) -> str:
        return self.text(self.start) if node == WHOLE else tuple_text(_parts(node))

    def node_named(self, text: str) -> int | None:
        return self.with_texts(text, None).root

    def height(self, node: int) -> int:
        return self.discs + 1 if node == WHOLE else node // 16

    def node_estimator(self, heuristic: str) -> Callable[[int], int]:
        if heuristic == EXACT.name:
            return lambda node: sum(map(_moves_in, self._shortest if node == WHOLE else [node]))
        misplaced = sum(here != there for here, there in zip(self.start, self.goal, strict=True))
        return lambda node: 0 if heuristic == ZERO.name else misplaced if node == WHOLE else node // 16

    planner = Reduction.planner  # type: ignore[assignment]

    def ends_text(self, connector: Connector) -> str:
        """Its names have brackets of their own."""
        return listed([self.node_name(end) for end in connector.ends])

    def best_moves(self) -> tuple[int, Sequence[int]]:
        way = self._shortest
        return sum(map(_moves_in, way)), list(itertools.islice(_actions(way), MOST_LISTED))

    def _way_in(self, solution: Choices) -> Sequence[int]:
        return solution[self.root].ends if solution else self._shortest

    def solution_texts(self, solution: Choices) -> list[str]:
        return list(map(self.action_text, itertools.islice(_actions(self._way_in(solution)), MOST_LISTED)))

    def walk_down(self, path: Sequence[Connector], node: int) -> Walk:
        """The subproblem's own moves, from the board on which it comes up."""
        state = self.start
        for connector, end in zip(path, [*(one.source for one in path[1:]), node], strict=False):
            earlier = connector.ends[: connector.ends.index(end)]
            state = _after(state, earlier, sum(map(_moves_in, earlier)))
        nodes = self._shortest if node == WHOLE else [node]
        moves = min(sum(map(_moves_in, nodes)), _LONGEST_WALK)
        return Walk(moves, lambda move: (_after(state, nodes, move), node))

    def walk_through(self, solution: Choices) -> Walk:
        way = self._way_in(solution)

        def stop(move: int) -> tuple[Discs, int]:
            before, after = (_after(self.start, way, made) for made in (max(move - 1, 0), move))
            made = [_node(1, *pegs) for pegs in zip(before, after, strict=True) if pegs[0] != pegs[1]]
            return after, made[0] if made else self.root

        return Walk(min(sum(map(_moves_in, way)), _LONGEST_WALK), stop)

    def text(self, state: Discs) -> str:
        node = self._node_for(state)
        return "pegs " + "".join(map(str, state)) if node == WHOLE else tuple_text(_parts(node))

    brief = text

    @property
    def goal_text(self) -> str:
        return f"peg {self.goal[0]}" if len(set(self.goal)) == 1 else self.text(self.goal)

    def dimensions(self) -> list[Dimension]:
        return [Dimension(_("Discs"), self.discs, 1, MAX_DISCS)]

    def with_texts(self, start: str | None, goal: str | None) -> Self:
        first, last = self.start, self.goal
        if start is not None and len(items := items_of(start)) == 3 and all(map(_is_item, items)):
            count = whole_number(items[0], range(1, MAX_DISCS + 1))
            first, last = (_peg(item) * count for item in items[1:])
        elif start is not None:
            first = _read(start, self.discs, 1)
            last = last if len(last) == len(first) else last[:1] * len(first)
        if goal is not None:
            last = _peg(goal) * len(first) if len(tidied(goal)) == 1 else _read(goal, len(first), 3)
        check_same_discs(first, last)
        return replace(self, start=first, goal=last)


def _is_item(item: str) -> bool:
    return item.isdecimal() or len(item) == 1


def _peg(text: str) -> Discs:
    try:
        return read_pegs(text, 1)
    except InputError:
        message = _("{text} is not understood; write (discs, from, to), as in (4, 1, 3), with pegs 1 to 3.")
        raise InputError(message.format(text=quoted(text))) from None


def _read(text: str, usual_discs: int, usual_peg: int) -> Discs:
    """Here a lone number counts discs."""
    return read_discs(
        re.sub(r"^(?=\d\d?( ?(on )?peg|$))", "n=", tidied(text).casefold()), usual_discs, usual_peg, MAX_DISCS
    )
