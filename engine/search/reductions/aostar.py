"""Nilsson's AO*, made right on cycles and for an inconsistent h.

After each step every unlabelled node has the cost of its cheapest loop-free partial solution, with h at the
tips, and its marks lead to that solution.
"""

import heapq
import math
from collections import Counter

from engine.search.log import NONE
from engine.search.reductions.explored import EXPANDED, SOLVED, TIP, Explored


class AOStar:
    def __init__(self, graph: Explored) -> None:
        self._graph, self._connectors = graph, graph.journal.connectors
        self._path = {0: None}  # Down the marks from the root. What is still true is not walked again.
        self._solved_ends: dict[int, int] = {}  # How many of a connector's first ends are known to be solved.
        self._heights: dict[int, int] = {}
        self._due: list[tuple[int, int]] = []  # A heap of the nodes to revise, the lowest first.

    def next_tip(self) -> int:
        """The leftmost tip of the best partial solution."""
        now, row = self._graph.now, next(reversed(self._path))
        while now[row].label != TIP:
            mark = now[row].mark
            ends, place = self._connectors[mark].ends, self._solved_ends.get(mark, 0)
            while now[ends[place]].label == SOLVED:
                place += 1
            self._solved_ends[mark], row = place, ends[place]
            self._path[row] = None
        return row

    def settle(self, tip: int) -> None:
        """Revise costs upward from a tip that was just expanded."""
        graph, due = self._graph, self._due
        self._heights[tip] = graph.problem.height(graph.journal.nodes[tip])
        due.append((self._heights[tip], tip))
        while due:
            height, doubtful = due[0][0], dict[int, None]()
            while due and due[0][0] == height:
                row = heapq.heappop(due)[1]
                if graph.now[row].label < SOLVED and row not in doubtful and not self._revise_alone(row):
                    doubtful[row] = None
            if doubtful:
                self._revise_together(list(doubtful), height)

    def _best(self, row: int) -> int:
        """Of equal connectors a solved one, else the marked one, else the first."""
        graph, mark = self._graph, self._graph.now[row].mark
        least, first = graph.cheapest(row)
        return NONE if least == math.inf else mark if mark != NONE and graph.ranks[mark] == least else first

    def _revise_alone(self, row: int) -> bool:
        """On a cycle only if its cost stands, and its best connector leads to solved or cheaper nodes."""
        graph, best = self._graph, self._best(row)
        if graph.problem.is_on_cycle(graph.journal.nodes[row]):
            keeps_its_cost = best != NONE and graph.totals[best] == graph.now[row].cost
            if not keeps_its_cost or (graph.unsolved[best] and not self._connectors[best].cost):
                return False
        self._mark(row, best, self._heights[row])
        return True

    def _revise_together(self, rows: list[int], height: int) -> None:
        """Knuth's form of Dijkstra's algorithm, over these nodes and those on their cycles that use them."""
        graph, connectors, ranks = self._graph, self._connectors, self._graph.ranks
        rows = [row for row in rows if graph.now[row].label < SOLVED]
        pending, blocked = set(rows), Counter[int]()
        for row in rows:
            for number in graph.above[row]:
                if self._heights[parent := connectors[number].source] == height:
                    blocked[number] += 1
                    _row, label, _cost, mark = graph.now[parent]
                    if mark == number and label < SOLVED and parent not in pending:
                        pending.add(parent)
                        rows.append(parent)

        def offer(number: int) -> tuple[float, bool, int]:
            return ranks[number], graph.now[connectors[number].source].mark != number, number

        offers = sorted(offer(one) for row in rows for one in graph.journal.below[row] if not blocked[one])
        while offers and offers[0][0] < math.inf:
            rank, _is_new, best = heapq.heappop(offers)
            row = connectors[best].source
            _row, label, cost, _mark = graph.now[row]
            if rank != ranks[best] or not (row in pending or (label < SOLVED and rank <= 2 * cost)):
                continue
            self._mark(row, best, height + 1)
            for number in graph.above[row]:
                if self._heights[connectors[number].source] == height:
                    blocked[number] -= row in pending
                    if not blocked[number]:
                        heapq.heappush(offers, offer(number))
            pending.discard(row)
        for row in rows:
            if row in pending:
                self._mark(row, NONE, height + 1)

    def _mark(self, row: int, best: int, lowest: int) -> None:
        """Then parents that this may change are due, from the `lowest` height up."""
        graph, old = self._graph, self._graph.now[row]
        if best == NONE:
            graph.give_up(row)
        else:
            graph.change(row, EXPANDED if graph.unsolved[best] else SOLVED, graph.totals[best], best)
        new = graph.now[row]
        if row in self._path and (new.mark != old.mark or new.label >= SOLVED):
            while self._path.popitem()[0] != row:
                pass
            if new.label < SOLVED or not row:
                self._path[row] = None
        if new.cost != old.cost or new.label >= SOLVED:
            for number in graph.above[row]:
                parent = graph.now[self._connectors[number].source]
                matters = parent.mark == number or graph.ranks[number] <= 2 * parent.cost
                if matters and parent.label < SOLVED and self._heights[parent.row] >= lowest:
                    heapq.heappush(self._due, (self._heights[parent.row], parent.row))
