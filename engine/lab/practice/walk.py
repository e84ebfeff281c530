"""The real search, driven one step at a time by a person who may settle its ties."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from engine.recording.recording import Recording
from engine.search.frontier import push
from engine.search.log import NEVER, NONE
from engine.search.plan import Plan
from engine.search.policy import UNBOUNDED, rank
from engine.search.report import Ending
from engine.search.search import Search
from engine.search.workspace import leave_open, next_open, put_on_open
from engine.words import InputError, _

START = 0  # This row also stands for the root of an iteration that has yet to begin.


def refuse_unsuited(plan: Plan) -> None:
    if not plan.recipe.in_lanes:
        message = _("{search} has no set order of steps; name a search such as astar or alphabeta.")
        raise InputError(message.format(search=plan.recipe.name))


def accepts_any_tie(plan: Plan) -> bool:
    """A queue or a stack has no ties: the order of successors settles all."""
    return "ties" in plan.values and "ties" not in plan.spec.settings


class Walk:
    def __init__(self, plan: Plan, limit: int | None = None, picks: Sequence[int] = ()) -> None:
        self.plan, self.limit = plan, limit
        self._any_tie = accepts_any_tie(plan)
        self.replay(picks)

    def replay(self, picks: Sequence[int]) -> None:
        """Begin again, and take these rows."""
        self._search = Search(self.plan, self.limit)
        self.picks: list[int] = []
        self.texts: list[str] = []  # Of each row.
        self.rows_by_text: dict[str, list[int]] = defaultdict(list)
        self._read_news()
        for place, row in enumerate(picks):
            self._keep_in_beam(picks[place : place + self.plan.policy.width])
            self._step(row)

    @property
    def steps(self) -> int:
        return self.recording.steps

    @property
    def is_over(self) -> bool:
        return self.recording.ending is not None

    @property
    def is_stuck(self) -> bool:
        """Whether a limit, and not the algorithm, has ended it."""
        return self.recording.ending in (Ending.NODE_LIMIT, Ending.MEMORY_LIMIT)

    @property
    def begins_iteration(self) -> bool:
        return not (self.is_over or self._search.tally.open)

    @property
    def first(self) -> int:
        """The row that the search would take if left alone."""
        space = self._search.space
        return START if self.begins_iteration else next_open(space.log, space.frontier)

    def is_open(self, row: int) -> bool:
        return bool(self.recording.node(row).left == NEVER)

    def was_taken(self, row: int) -> bool:
        return not self.is_open(row) and self.recording.took(self.recording.node(row).left) == row

    def waiting(self) -> list[int]:
        """The rows that a person chooses from. A beam's last cut is among them, since its ties are open."""
        if self.is_over or self.begins_iteration:
            return [] if self.is_over else [START]
        nodes = self.recording.log.nodes[: len(self.texts)]
        offered = nodes["left"] == NEVER
        if self.plan.policy.width:
            offered |= nodes["depth"] == nodes["depth"][self.first]
        return [row for row in np.flatnonzero(offered).tolist() if not self.was_taken(row)]

    def ties_with_first(self, row: int) -> bool:
        return "ties" in self.plan.values and self._f(row) == self._f(self.first)

    def allows(self, row: int) -> bool:
        if self.is_over:
            return False
        if row == self.first:
            return True
        is_eligible = self.is_open(row) or (self.plan.policy.width > 0 and not self.was_taken(row))
        return self._any_tie and is_eligible and self.ties_with_first(row)

    def take(self, row: int) -> None:
        """The row must be one that it `allows`."""
        if self.begins_iteration or self.is_open(row) or self.recording.node(row).left == self.steps:
            self._keep_in_beam([row])
            self._step(row)
        else:  # The beam dropped it some steps ago, in a tie that the person has settled otherwise.
            self.replay([*self.picks, row])

    def _f(self, row: int) -> int:
        return int(rank(self.plan.policy, self.recording.log, row)[0])

    def _keep_in_beam(self, wanted: Sequence[int]) -> None:
        """Rows that the last step dropped in a tie change places with rivals that it kept."""
        space, tally = self._search.space, self._search.tally
        for row in wanted if self.plan.policy.width else ():
            if row < len(self.texts) and space.log.nodes[row].left == self.steps and not self.was_taken(row):
                kept = (one for one in self.waiting() if self.is_open(one) and one not in wanted)
                rival = max(one for one in kept if self._f(one) == self._f(row))
                leave_open(space.policy, space.log, rival)
                space.log.nodes[rival].left = tally.steps
                put_on_open(space, row)
                space.frontier.tails["row"] = NONE

    def _step(self, row: int) -> None:
        before = self.steps
        if row != self.first:
            self._bring_to_front(row)
        self._search.run(before + 1)
        self._read_news()
        self.picks += [row] * (self.steps - before)

    def _bring_to_front(self, row: int) -> None:
        """It leaves its run for one of its own. An entry that held it alone is skipped later, as stale."""
        frontier = self._search.space.frontier
        follower = frontier.behind[row]
        links, heads = frontier.behind[: len(self.texts)], frontier.heap["row"][: frontier.size[0]]
        links[links == row] = follower
        if follower != NONE:
            heads[heads == row] = follower
        frontier.tails["row"][frontier.tails["row"] == row] = NONE
        push(frontier, (self._f(row), -UNBOUNDED, 0), row, False)

    def _read_news(self) -> None:
        self.recording = recording = Recording.of(self._search)
        if recording.failure:
            raise recording.failure
        for row in range(len(self.texts), recording.rows_at(recording.steps)):
            self.texts.append(recording.text(row))
            self.rows_by_text[self.texts[row]].append(row)
