"""Keeps a search on a user's Python fast, though that code runs in another process.

One question at a time would be slow. So the guest runs the same search a little ahead, and sends all that it
learns. That only saves questions: whatever it has not sent is still asked for, and fails where it should.
"""

import time
from collections.abc import Hashable

from engine.problems.callbacks import Hook
from engine.problems.own.guest import Kept, seconds_in_queue
from engine.search.log import NEVER
from engine.search.plan import Plan
from engine.search.search import Search
from engine.session import warmup
from engine.session.families import new_search

_FEW_ROWS = 1000  # Below this, asking is quicker than loading the compiled code over there.
_LEG_SECONDS = 0.02


class ScoutedSearch(Search):
    _scout: Kept | None = None
    _reach = 0

    def run_batch(self, last_step: int = NEVER) -> None:
        relay = self.plan.relay
        assert relay
        if self.rows < _FEW_ROWS or not warmup.is_loaded(self.plan.problem.code):
            self._run_at_home(last_step)
            return
        if self.steps >= self._reach:
            self._scout = self._scout or Kept(relay.guest, _Scout, relay.twin, self.exhaustive, relay.by_word)
            with self.failing_safely():
                self._reach, seconds, relay.known = relay.call(_Scout.pass_step, self._scout, self.steps)
                self.seconds += seconds
        if self.ending is None:
            self._run_at_home(min(last_step, self._reach))

    def _run_at_home(self, last_step: int) -> None:
        queued = seconds_in_queue()
        super().run_batch(last_step)
        self.seconds -= seconds_in_queue() - queued


def start_search(
    plan: Plan,
    limit: int | None,
    memory: int | None = None,
    exhaustive: bool = False,
    spare: Search | None = None,
) -> Search:
    return (ScoutedSearch if plan.relay else new_search)(plan, limit, memory, exhaustive, spare)


class _Scout:
    """It runs in the guest."""

    def __init__(self, twin: Plan, exhaustive: bool, by_word: bool) -> None:
        plan = Plan(twin.spec, twin.problem)
        self._heard: dict[Hashable, int] = {}
        heard, h, state_at = self._heard, plan.estimator, plan.problem.state_reader()

        def remembered(argument: int) -> int:
            assert h
            state = state_at(argument)
            heard[argument if by_word else state] = value = h(state)
            return value

        plan.hook = Hook(remembered) if h else None
        warmup.rehearse(plan.problem.code, warmup.SEARCHES)
        self._search = Search(plan, exhaustive=exhaustive)

    def pass_step(self, step: int) -> tuple[int, float, dict[Hashable, int]]:
        """How far the answers now reach, the time that they took, and the new values of h."""
        search, began = self._search, time.perf_counter()
        self._heard.clear()
        try:
            while search.ending is None and (
                search.steps <= step or time.perf_counter() < began + _LEG_SECONDS
            ):
                search.run_batch()
        except BaseException:  # The search at home meets this for itself.
            return NEVER, time.perf_counter() - began, self._heard
        return NEVER if search.ending else search.steps, time.perf_counter() - began, self._heard
