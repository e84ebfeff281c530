"""The thread that runs the lanes' searches, a batch at a time, the one furthest behind first."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.progress import Cancelled
from engine.recording.tail import Tail
from engine.search.deepening import Deepening
from engine.search.report import Ending
from engine.search.search import Search, memory_budget
from engine.session import warmup
from engine.session.advice import patient_runner, suitable_depth
from engine.session.families import recording_of
from engine.session.lane import Lane
from engine.session.scouting import start_search
from engine.session.worker import Background

_STEPS_AHEAD = 250_000  # Enough to know at once where any race on the 8-puzzle ends.
_UNCOMPILED_STEPS_AHEAD = 50
_SAVE_SECONDS = 0.005
_FULL = (Ending.NODE_LIMIT, Ending.MEMORY_LIMIT)
_VIEW_SHARE = 0.4  # Of the memory, for layouts and tables.


class EngineThread(Background):
    def __init__(self) -> None:
        self.error: Exception | None = None
        self.serving: Lane | None = None
        self._lanes: Sequence[Lane] = ()
        self._cursor = 0
        super().__init__("engine")

    @property
    def busy(self) -> bool:
        with self._wake:
            return self._working or self._next_lane() is not None

    def direct(self, lanes: Sequence[Lane], cursor: int) -> None:
        """Run these lanes, and no others, to some way past this step."""
        with self._wake:
            self._lanes, self._cursor = tuple(lanes), cursor
            if self.serving and self.serving not in lanes:
                self.cancel()
            self._wake.notify()

    def _next_turn(self) -> Callable[[], None] | None:
        lane = self._next_lane()
        return None if lane is None else partial(self._attempt, lane)

    def _attempt(self, lane: Lane) -> None:
        self.serving = lane
        try:
            self._serve(lane)
        except Cancelled:
            raise
        except Exception as error:
            self.error, self._lanes = error, ()
        finally:
            self.serving = None

    def _next_lane(self) -> Lane | None:
        needy = [lane for lane in self._lanes if self._needs_work(lane)]
        return min(needy, key=lambda lane: (lane.recording is not None, lane.steps), default=None)

    def _needs_work(self, lane: Lane) -> bool:
        if lane.search is None or lane.plan.needs_depth:
            return True
        if warmup.is_loaded(lane.plan.problem.code):
            again = lane.ran_uncompiled and lane.ending is not Ending.FAILED
            return again or (lane.ending is None and lane.steps < self._cursor + _STEPS_AHEAD)
        near = lane.steps < self._cursor + _UNCOMPILED_STEPS_AHEAD
        return lane.ending is None and near and warmup.may_run(lane.plan.problem, lane.search.rows)

    def _serve(self, lane: Lane) -> None:
        compiled = warmup.is_loaded(lane.plan.problem.code)
        if lane.search is None:
            lane.search = _new_search(lane)
        elif lane.plan.needs_depth:
            run = patient_runner(lane.plan.problem, lambda: self._closed or lane not in self._lanes)
            lane.plan = lane.plan.with_depth(suitable_depth(lane.plan.problem, run))
            lane.search = _new_search(lane)
        elif compiled and lane.ran_uncompiled:
            # The same steps again, so that the time on show is the compiled engine's.
            lane.search, lane.ran_uncompiled = _new_search(lane), False
            lane.search.run(lane.steps + 1)
        elif lane.deepening:
            _deepen(lane, lane.deepening)
            return
        else:
            lane.ran_uncompiled = not compiled
            others = sum(other.search.bytes for other in self._lanes if other.search and other is not lane)
            lane.search.memory = int(memory_budget() * (1 - _VIEW_SHARE)) - others
            lane.search.limit, lane.search.ending = lane.recording_limit, None
            lane.search.run_batch()
            if lane.search.ending in _FULL and lane.can_go_unrecorded and compiled:
                lane.search.ending, lane.deepening = None, Deepening(lane.plan)
                lane.tail = Tail.of(lane.deepening, None)
        lane.recording = recording_of(lane.search)


def _new_search(lane: Lane) -> Search:
    return start_search(lane.plan, lane.recording_limit, exhaustive=lane.exhaustive)


def _deepen(lane: Lane, search: Deepening) -> None:
    """It starts again from the root, and soon passes the end of the recording."""
    search.limit, search.ending, until = lane.limit, None, search.seconds + _SAVE_SECONDS
    while search.ending is None and search.seconds < until:
        search.run_batch()
    lane.tail = Tail.of(search, lane.tail)
