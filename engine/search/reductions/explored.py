"""The part of an AND/OR graph that a search has met. A *row* is a node; it has one, however it is reached."""

import heapq
import math
from array import array
from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.problems.reductions.reduction import CEILING, MAX_DIGITS, Connector, Reduction
from engine.search.log import NONE
from engine.words import InputError, _

# A node's label. A tip is on OPEN; one that is dropped no longer matters; one that is too deep must wait.
TIP, DROPPED, TOO_DEEP, EXPANDED, SOLVED, UNSOLVABLE = range(6)
_MOST_SCANNED = 32


class Change(NamedTuple):
    """All that is known of a node, from here on."""

    row: int
    label: int
    cost: int
    mark: int  # The number of its best connector, or NONE.


class Journal:
    """Everything here is only ever appended to, so any thread may read up to a length that it was told."""

    def __init__(self) -> None:
        self.nodes: list[int] = []
        self.rows: dict[int, int] = {}
        self.connectors: list[Connector] = []  # Between rows.
        self.below: dict[int, range] = {}  # The connectors of each expanded row.
        self.changes: list[Change] = []
        self.changes_of: list[list[int]] = []
        self.changed_rows, self.changed_labels = array("i"), array("b")
        self.moments = array("q")  # How many changes each step leaves.
        self.connectors_made = array("q")


class Explored:
    """Each connector's total is kept up to date, so a change costs as much as the node has parents."""

    def __init__(self, problem: Reduction, h: Callable[[int], int]) -> None:
        self.problem, self._h = problem, h
        self.journal = Journal()
        self.now: list[Change] = []
        self.above: list[list[int]] = []  # For each row, a connector for each time that it is an end.
        self.totals: list[int] = []
        self.unsolved: list[int] = []  # How many of each connector's ends.
        self.ranks: list[float] = []  # Lower is better: by the total, then a solved connector first.
        self._heaps: dict[int, list[tuple[float, int]]] = {}  # Of ranks, for rows with many connectors.
        self.tips = 0
        self.row_of(problem.root)

    def row_of(self, node: int) -> int:
        journal = self.journal
        if (row := journal.rows.get(node)) is None:
            row, cost = len(journal.nodes), self.problem.primitive_cost(node)
            born = Change(row, TIP, self._h(node), NONE) if cost is None else Change(row, SOLVED, cost, NONE)
            journal.nodes.append(node)
            journal.changes_of.append([])
            journal.rows[node] = row
            self.above.append([])
            self.now.append(born)
            self._note(born)
        return row

    def expand(self, row: int, connectors: Sequence[Connector]) -> range:
        journal, now, first = self.journal, self.now, len(self.totals)
        for number, (_source, nodes, total) in enumerate(connectors, first):
            ends = tuple(map(self.row_of, nodes))
            journal.connectors.append(Connector(row, ends, total))
            unsolved, is_dead = 0, False
            for end in ends:
                self.above[end].append(number)
                _row, label, cost, _mark = now[end]
                total += cost
                unsolved += label != SOLVED
                is_dead |= label == UNSOLVABLE
            self.totals.append(total)
            self.unsolved.append(unsolved)
            self.ranks.append(math.inf if is_dead else 2 * total + (unsolved > 0))
        journal.below[row] = made = range(first, len(self.totals))
        return made

    def change(self, row: int, label: int, cost: int, mark: int) -> None:
        old, new = self.now[row], Change(row, label, cost, mark)
        if new == old:
            return
        if cost >= CEILING:
            raise InputError(_("A cost has grown to more than {most} digits.").format(most=MAX_DIGITS))
        self.tips -= old.label == TIP
        self.now[row] = new
        self._note(new)
        if cost != old.cost or label >= SOLVED:
            totals, unsolved, ranks = self.totals, self.unsolved, self.ranks
            for number in self.above[row]:
                totals[number] += cost - old.cost
                unsolved[number] -= label == SOLVED
                is_dead = label == UNSOLVABLE or ranks[number] == math.inf
                ranks[number] = math.inf if is_dead else 2 * totals[number] + (unsolved[number] > 0)
                if self._heaps and (heap := self._heaps.get(self.journal.connectors[number].source)):
                    heapq.heappush(heap, (ranks[number], number))

    def cheapest(self, row: int) -> tuple[float, int]:
        """The least rank of a row's connectors, and the first that has it."""
        numbers, ranks = self.journal.below[row], self.ranks
        if len(numbers) <= _MOST_SCANNED:
            return min(
                zip(ranks[numbers.start : numbers.stop], numbers, strict=True), default=(math.inf, NONE)
            )
        if row not in self._heaps:
            self._heaps[row] = sorted((ranks[number], number) for number in numbers)
        heap = self._heaps[row]
        while heap[0][0] != ranks[heap[0][1]]:
            heapq.heappop(heap)
        return heap[0]

    def give_up(self, row: int) -> None:
        self.change(row, UNSOLVABLE, self.now[row].cost, NONE)

    def _note(self, change: Change) -> None:
        journal = self.journal
        self.tips += change.label == TIP
        journal.changes.append(change)
        journal.changes_of[change.row].append(len(journal.changes) - 1)
        journal.changed_rows.append(change.row)
        journal.changed_labels.append(change.label)
