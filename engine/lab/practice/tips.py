"""A search of an AND/OR graph, driven by a person who chooses its tips, with the reason for each verdict.

Only `answer` names the tip that should have been taken.
"""

from collections.abc import Iterator, Sequence

from engine.problems.reductions.reduction import Reduction
from engine.search import recipes
from engine.search.log import NONE
from engine.search.plan import Plan
from engine.search.reductions.explored import DROPPED, EXPANDED, SOLVED, TIP, TOO_DEEP, UNSOLVABLE
from engine.search.reductions.search import ReductionSearch
from engine.search.report import Ending
from engine.words import N_, _, listed, number, shortened

_LONGEST_NAME = 60
_MOST_NAMED = 4
_NO_TIP = {
    DROPPED: N_("{name} no longer matters: all that needed it is solved or has failed."),
    TOO_DEEP: N_("{name} lies at the depth bound, so it is not expanded."),
}


class TipWalk:
    """AO* may take any tip of any cheapest partial solution. A queue or a stack leaves no choice."""

    def __init__(self, plan: Plan, limit: int | None = None, picks: Sequence[int] = ()) -> None:
        assert isinstance(plan.problem, Reduction)
        self.plan, self.problem = plan, plan.problem
        self._search = ReductionSearch(plan, limit)
        self.graph, self.journal = self._search.graph, self._search.graph.journal
        self.picks: list[int] = []
        for row in picks:
            self.take(row)

    @property
    def steps(self) -> int:
        return len(self.picks)

    @property
    def is_over(self) -> bool:
        return self._search.ending is not None

    @property
    def is_stuck(self) -> bool:
        return self._search.ending in (Ending.NODE_LIMIT, Ending.MEMORY_LIMIT)

    @property
    def first(self) -> int:
        """The row that the search would take if left alone."""
        return self._search.next_tip()

    def name(self, node: int) -> str:
        return shortened(self.problem.node_name(node), _LONGEST_NAME)

    def _row_name(self, row: int) -> str:
        return self.name(self.journal.nodes[row])

    def cost_text(self, cost: int) -> str:
        return number(self.problem.unscaled(cost))

    def waiting(self) -> list[int]:
        """Also tips that no longer matter, since telling those apart is part of the exercise."""
        return [] if self.is_over else [one.row for one in self.graph.now if one.label < EXPANDED]

    def _cheapest_part(self) -> Iterator[int]:
        """The unsolved rows of all the partial solutions that tie for the least cost."""
        graph, rows, seen = self.graph, [0], {0}
        for row in rows:
            yield row
            for connector in self.journal.below.get(row, ()):
                if graph.ranks[connector] <= 2 * graph.now[row].cost + 1:
                    for end in self.journal.connectors[connector].ends:
                        if end not in seen and graph.now[end].label < SOLVED:
                            seen.add(end)
                            rows.append(end)

    def legal(self) -> list[int]:
        if self.is_over or not self.plan.informed:
            return [] if self.is_over else [self.first]
        return [row for row in self._cheapest_part() if self.graph.now[row].label == TIP]

    def allows(self, row: int) -> bool:
        return not self.is_over and (row == self.first or row in self.legal())

    def row_of(self, node: int) -> int:
        return self.journal.rows.get(node, NONE)

    def take(self, row: int) -> None:
        """The row must be one that it `allows`."""
        self._search.chosen_tip = row
        self._search.run(self.steps + 1)
        if self._search.failure:
            raise self._search.failure
        self.picks += [row] * (not self.is_stuck)

    def why_right(self, row: int) -> str:
        if not row:
            message = _("{name} is the start, and the only tip.")
        elif self.plan.informed:
            message = _("{name} is a tip of a best partial solution, which costs {cost}.")
        elif self.plan.recipe.takes == recipes.OLDEST:
            message = _("{name} is the oldest tip that still matters.")
        else:
            message = _("{name} is on top of the stack.")
        return message.format(name=self._row_name(row), cost=self.cost_text(self.graph.now[0].cost))

    def answer(self) -> str:
        names = [self._row_name(row) for row in self.legal()]
        if len(names) == 1:
            return _("The search takes {name}.").format(name=names[0])
        shown = [*names[:_MOST_NAMED], *["…"] * (len(names) > _MOST_NAMED)]
        return _("The search may take any of {names}.").format(names=listed(shown))

    def why_wrong(self, node: int) -> str:
        if self.is_over:
            return _("The search is already over. {ending}").format(ending=self.ending())
        row, step = self.row_of(node), 0
        if self.problem.primitive_cost(node) is not None:
            message = _("{name} is primitive, so it is solved without being expanded.")
        elif row == NONE:
            message = _("{name} is not a tip: it has not been generated.")
        elif row in self.picks:
            message, step = (
                _("{name} is not a tip: it was expanded at step {step}."),
                self.picks.index(row) + 1,
            )
        elif self.plan.informed:
            return self._why_not_best(row)
        elif (label := self.graph.now[row].label) != TIP:
            message = _(_NO_TIP[label])
        elif self._search.space.log.nodes[row].parent == self._search.space.log.nodes[self.first].parent:
            message = _("{name} must wait for a sibling that comes earlier in the order of connectors.")
        elif self.plan.recipe.takes == recipes.OLDEST:
            message = _("{name} must wait: an older tip still matters.")
        else:
            message = _("{name} must wait: a newer tip lies above it on the stack.")
        return message.format(name=self.name(node), step=step)

    def _why_not_best(self, tip: int) -> str:
        """Climbs to where its way leaves the best partial solutions."""
        graph, best, rows, seen = self.graph, set(self._cheapest_part()), [tip], {tip}
        for row in rows:
            for place in graph.above[row]:
                source, ends, cost = connector = self.journal.connectors[place]
                if graph.now[source].label >= SOLVED or any(
                    graph.now[end].label == UNSOLVABLE for end in ends
                ):
                    continue
                if source in best:
                    message = _(
                        "{name} is in no best partial solution: at {source}, the connector to {ends} "
                        "costs {sum} = {total}, and another costs less."
                    )
                    costs = (cost, *(graph.now[end].cost for end in connector.ends))
                    return message.format(
                        name=self._row_name(tip),
                        source=self._row_name(source),
                        ends=shortened(listed([self._row_name(end) for end in ends]), 2 * _LONGEST_NAME),
                        sum=shortened(" + ".join(map(self.cost_text, costs)), _LONGEST_NAME),
                        total=self.cost_text(graph.totals[place]),
                    )
                if source not in seen:
                    seen.add(source)
                    rows.append(source)
        return _(_NO_TIP[DROPPED]).format(name=self._row_name(tip))

    def ending(self) -> str:
        if self._search.ending is Ending.SOLVED:
            message = _("The start is solved, at cost {cost}.")
        elif self._search.ending is Ending.EXHAUSTED:
            message = _("The start is unsolvable.")
        elif self.is_stuck:
            message = _("The search has reached a limit.")
        else:
            message = _("Every tip that is left lies at the depth bound.")
        return message.format(cost=self.cost_text(self.graph.now[0].cost))
