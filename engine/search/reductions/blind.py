"""Breadth-first and depth-first search of an AND/OR graph, with solved and unsolvable labels."""

import heapq
import math
from collections import Counter, deque

from engine.search.log import NONE
from engine.search.reductions.explored import DROPPED, EXPANDED, SOLVED, TIP, TOO_DEEP, Explored


class Blind:
    """A tip matters while a connector that can still succeed leads to it from a node that matters."""

    def __init__(self, graph: Explored, is_stack: bool, bound: int | None) -> None:
        self._graph, self._is_stack, self._bound = graph, is_stack, bound
        self._connectors = graph.journal.connectors
        self._open: list[tuple[int, int]] = []  # A heap of the changes that made tips, some of them stale.
        self._lined_up = 0
        self._needs = Counter({0: 1})
        self._alive: set[int] = set()  # Connectors that count toward the needs of their ends.
        self._active: set[int] = set()  # Expanded nodes that matter.
        self._dead_ends = Counter[int]()  # How many of each node's connectors have failed.
        self._failed: set[int] = set()
        self._depths = {0: 0}  # By the shortest way known.
        self._review(deque([0]))

    def next_tip(self) -> int:
        journal = self._graph.journal
        turn = -len(journal.moments) if self._is_stack else 0
        for place in range(self._lined_up, len(journal.changes)):
            if journal.changed_labels[place] == TIP:
                heapq.heappush(self._open, (turn, place))
        self._lined_up = len(journal.changes)
        while self._open:
            place = self._open[0][1]
            if journal.changes_of[row := journal.changed_rows[place]][-1] == place:
                return row
            heapq.heappop(self._open)
        return NONE

    def settle(self, tip: int) -> None:
        graph = self._graph
        numbers = graph.journal.below[tip]
        graph.change(tip, EXPANDED, 0, NONE)
        if not numbers:
            graph.give_up(tip)
        doubtful = deque([tip, *(end for number in numbers for end in self._connectors[number].ends)])
        waiting = deque(sorted(numbers, key=graph.ranks.__getitem__) or graph.above[tip])
        while waiting:
            row, ends, _cost = self._connectors[number := waiting.popleft()]
            if graph.now[row].label >= SOLVED or number in self._failed:
                continue
            if graph.ranks[number] == math.inf:
                self._failed.add(number)
                self._dead_ends[row] += 1
                doubtful += ends if self._hold(number, False) else ()
                if self._dead_ends[row] == len(graph.journal.below[row]):
                    graph.give_up(row)
            elif not graph.unsolved[number]:
                graph.change(row, SOLVED, graph.totals[number], number)
            if graph.now[row].label >= SOLVED:
                waiting += graph.above[row]
                doubtful.append(row)
        if self._bound is not None:
            doubtful += self._shorten_below(tip)
        if graph.now[0].label < SOLVED:
            self._review(doubtful)

    def _shorten_below(self, tip: int) -> list[int]:
        rows, depths = [tip], self._depths
        for row in rows:
            for number in self._graph.journal.below.get(row, ()):
                for end in self._connectors[number].ends:
                    if depths.get(end, math.inf) > depths[row] + 1:
                        depths[end] = depths[row] + 1
                        rows.append(end)
        return rows

    def _hold(self, number: int, is_alive: bool) -> bool:
        """Whether that is news."""
        if (number in self._alive) == is_alive:
            return False
        self._alive ^= {number}
        for end in self._connectors[number].ends:
            self._needs[end] += 1 if is_alive else -1
        return True

    def _review(self, rows: deque[int]) -> None:
        """Tips are judged last, when all needs are known."""
        graph, tips = self._graph, dict[int, None]()
        while rows:
            label = graph.now[row := rows.popleft()].label
            matters = label == EXPANDED and self._needs[row] > 0
            if label < EXPANDED:
                tips[row] = None
            elif matters != (row in self._active):
                self._active ^= {row}
                for number in graph.journal.below[row]:
                    if self._hold(number, matters and number not in self._failed):
                        rows += self._connectors[number].ends
        for row in tips:
            is_too_deep = self._bound is not None and self._depths[row] >= self._bound
            graph.change(row, DROPPED if not self._needs[row] else TOO_DEEP if is_too_deep else TIP, 0, NONE)
