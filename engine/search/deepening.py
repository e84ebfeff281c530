"""Runs `ids` and `idastar` without a recording, on as many cores as it is given.

An iteration is a list of branches, in the order in which one core would search them. Each thread takes the
earliest that is free, and they are added up strictly in order. So neither the counters nor the solution
depend on the number of cores, or on which of them is faster.
"""

import copy
import threading
import time
from typing import NamedTuple, Self

from engine.problems.callbacks import raise_failure
from engine.problems.rules import is_goal
from engine.search.branch import Branch
from engine.search.descent import Scratch
from engine.search.loop import AT_LIMIT, EMPTY, FOUND, GOING, NO_ROOM
from engine.search.plan import Plan
from engine.search.policy import RAISE_VALUE, TEST_GENERATED, UNBOUNDED
from engine.search.promises import heed_limits, is_optimal
from engine.search.report import Ending, Report, Route
from engine.search.search import memory_budget
from engine.search.trail import new_trail

_FIRST_TURN, _LONGEST_TURN = 8, 100_000  # In steps.
_TURN_SECONDS = 0.001
_SHARED_SECONDS = 0.03
_ENDINGS = {FOUND: Ending.SOLVED, AT_LIMIT: Ending.NODE_LIMIT, NO_ROOM: Ending.MEMORY_LIMIT}


class Totals(NamedTuple):
    steps: int = 0
    expanded: int = 0
    generated: int = 0
    peak_open: int = 1
    next_bound: int = UNBOUNDED

    def plus(self, branch: Branch) -> "Totals":
        *_where, next_bound, steps, expanded, generated, peak_open = branch.tally.item()
        return Totals(
            self.steps + steps,
            self.expanded + expanded,
            self.generated + generated,
            max(self.peak_open, peak_open),
            min(self.next_bound, next_bound),
        )


def can_deepen(plan: Plan) -> bool:
    return bool(plan.recipe.raises) and plan.setting("duplicates") != "graph"


class Deepening:
    def __init__(self, plan: Plan, limit: int | None = None) -> None:
        problem, policy = plan.problem, plan.policy
        self.plan = plan
        self.limit = limit
        self.cores = 1
        self.ending = Ending.IMPOSSIBLE if problem.obstacle() else None
        self.seconds = 0.0
        self.rules = plan.rules()
        self.bounds: list[int] = []
        self.first_steps: tuple[int, ...] = ()  # Of each iteration.
        self._start = problem.pack(problem.start)
        self._h0 = plan.estimate(self.rules, self._start)
        self._settled = Totals()
        self._turn = _FIRST_TURN
        self._scratches: dict[int, Scratch] = {}
        self._lock = threading.Lock()
        self._begin_iteration(
            policy.h_weight * self._h0 if policy.raises == RAISE_VALUE else policy.depth_bound
        )
        self.latest = self.front  # On one core, the branch that took the last step.
        if policy.test == TEST_GENERATED and is_goal(self.rules, self._start):
            self.front.descent.path.entries[0] = 0, 0, self._h0, 0
            self.ending = Ending.SOLVED

    @property
    def front(self) -> Branch:
        """The branch that one core would be on."""
        return self._branches[0]

    @property
    def totals(self) -> Totals:
        return self._settled.plus(self.front)

    @property
    def h0(self) -> float:
        return self.plan.unscaled_h(self._h0)

    @property
    def rows(self) -> int:
        return self.totals.generated

    def copy(self) -> Self:
        """A search that goes on from here by itself. This one must have run on one core."""
        twin = copy.copy(self)
        twin._branches, twin._scratches, twin._lock = [self.front.copy()], {}, threading.Lock()
        twin.bounds, twin.latest = [*self.bounds], twin.front
        return twin

    def _begin_iteration(self, bound: int) -> None:
        self._branches = [Branch.at_start(self._start, self._h0, bound)]
        self._newborn: dict[Branch, Branch] = {}  # Each later branch as it began.
        self._settled = self._settled._replace(next_bound=UNBOUNDED)
        self.bounds.append(bound)
        self.first_steps += (self._settled.steps + 1,)

    def run_batch(self, last_step: int = UNBOUNDED) -> None:
        """Work for some milliseconds. Only one core can stop at a given step."""
        began = time.perf_counter()
        runs_python = self.plan.problem.runs_python or self.plan.hook
        if self.cores > 1 and self.seconds > _TURN_SECONDS and not runs_python:
            arguments = [(core, began + _SHARED_SECONDS) for core in range(self.cores)]
            helpers = [threading.Thread(target=self._share, args=each) for each in arguments[1:]]
            for helper in helpers:
                helper.start()
            self._share(*arguments[0])
            for helper in helpers:
                helper.join()
        else:
            self.latest = self.front
            self._run(self.front, 0, min(self._turn, last_step - self.totals.steps), self._allowance)
            self._settle()
        raise_failure()
        if self.ending is None and self.plan.problem.bytes_kept > memory_budget():
            self.ending = Ending.MEMORY_LIMIT
        self.seconds += time.perf_counter() - began

    @property
    def _allowance(self) -> int:
        """How many nodes the front branch may generate."""
        return UNBOUNDED if self.limit is None else self.limit - self._settled.generated

    def _run(self, branch: Branch, core: int, steps: int, limit: int) -> None:
        began = time.perf_counter()
        scratch = self._scratches.get(core) or Scratch(self.plan.problem.room_for_successors(), new_trail(0))
        self._scratches[core] = branch.run(self.rules, self.plan.policy, scratch, steps, limit)
        if branch.status == GOING and time.perf_counter() - began < _TURN_SECONDS / 2:
            self._turn = min(4 * steps, _LONGEST_TURN, self.plan.problem.steps_at_once)

    def _share(self, core: int, deadline: float) -> None:
        while self.ending is None and time.perf_counter() < deadline:
            with self._lock:
                branch, limit = self._take_branch()
            if branch is None:
                time.sleep(_TURN_SECONDS / 10)
                continue
            self._run(branch, core, self._turn, limit)
            with self._lock:
                branch.is_taken = False
                self._settle()

    def _take_branch(self) -> tuple[Branch | None, int]:
        """The earliest that is free. It gives away its last entry first, to leave work near the front."""
        for place, branch in enumerate(self._branches):
            if branch.is_taken or branch.status == EMPTY:
                continue
            if branch.status != GOING:  # Nothing behind it will count.
                break
            if rest := branch.give_away_last():
                self._branches.insert(place + 1, rest)
                if self.limit is not None:
                    self._newborn[rest] = rest.copy()
            branch.is_taken = True
            return branch, UNBOUNDED if place else self._allowance
        return None, 0

    def _settle(self) -> None:
        """Add up the finished branches at the front."""
        while self.ending is None and not (front := self.front).is_taken:
            newborn = self._newborn.pop(front, None)
            if newborn and front.tally.generated > self._allowance:  # It must stop at the very step.
                self._branches[0] = newborn
            elif front.status != EMPTY:
                self.ending = _ENDINGS.get(front.status)
                return
            elif len(self._branches) > 1:
                self._settled = self._settled.plus(self._branches.pop(0))
            elif (totals := self.totals).next_bound == UNBOUNDED:
                self.ending = Ending.CUT_OFF if heed_limits(self.plan) else Ending.EXHAUSTED
            else:
                self._settled = totals
                self._begin_iteration(totals.next_bound)

    def report(self) -> Report:
        assert self.ending
        plan, problem, totals, route = self.plan, self.plan.problem, self.totals, None
        if self.ending is Ending.SOLVED:
            path = self.front.descent.path.entries[: self.front.tally.depth + 1]
            actions = path["action"][1:].tolist()
            route = Route(problem.unscaled(path["g"][-1]), actions, problem.replayed(actions))
            heed_limits(plan, route.cost)
        bounds = [plan.stated_bound(bound) for bound in self.bounds]
        return Report(
            self.ending, route, is_optimal(plan), self.seconds, self.h0, *totals[:4], bounds, bounds[-1]
        )
