"""Which layout a frame uses. A large tree borrows one of a later step at once, and a tighter one follows."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import NamedTuple

from engine.recording.layout import Layout
from engine.recording.recording import Recording
from engine.session.lane import Lane
from engine.session.worker import Worker

_EXACT_ROWS = 30_000
_QUICK_ROWS = 150_000  # Up to here, nobody notices the wait for a new layout.
_AHEAD = 0.3


class Need(NamedTuple):
    """The tree that a layout must hold."""

    recording: Recording
    step: int
    folds: frozenset[int]
    hurried: bool

    @property
    def rows(self) -> int:
        return self.recording.rows_at(self.step)

    @property
    def _spare(self) -> float:
        if self.rows <= _EXACT_ROWS:
            return 0
        return _AHEAD if self.hurried or self.rows > _QUICK_ROWS else 0.002

    def tightest(self, layouts: Iterable[Layout]) -> Layout | None:
        fitting = (
            one
            for one in layouts
            if one.rows >= self.rows and one.folds.asked == self.folds and not one.has_gaps
        )
        return min(fitting, key=lambda one: one.rows, default=None)

    def is_met_by(self, layout: Layout | None) -> bool:
        return layout is not None and layout.rows <= self.rows * (1 + 2 * self._spare)

    def lay_out(self) -> Layout:
        """A little ahead, so that one layout serves many steps."""
        recording = self.recording
        ahead = recording.made_at(int(self.rows * (1 + self._spare))) - 1
        return Layout.of(recording, max(self.step, ahead), self.folds)

    def layout(self, known: Iterable[Layout], may_borrow: bool) -> Layout:
        best = self.tightest(known)
        if best and (self.is_met_by(best) or (may_borrow and self.rows > _QUICK_ROWS)):
            return best
        return self.lay_out()


class Layouts:
    """Keeps each lane's widest layout and its latest tight one, and makes them on a thread of their own."""

    def __init__(self, tightened: Callable[[Lane], object]) -> None:
        self.worker = Worker("layouts")
        self._tightened = tightened
        self._widest: dict[Lane, Layout] = {}
        self._tight: dict[Lane, Layout] = {}

    def of(self, lane: Lane) -> list[Layout]:
        return [kept[lane] for kept in (self._widest, self._tight) if lane in kept]

    def keep_only(self, folds: Mapping[Lane, frozenset[int]]) -> None:
        """Those of these lanes, folded in this way."""
        for kept in (self._widest, self._tight):
            for gone in [lane for lane, layout in kept.items() if layout.folds.asked != folds.get(lane)]:
                del kept[gone]

    def keep(self, lane: Lane, layout: Layout) -> None:
        widest = self._widest.get(lane)
        if layout.rows <= _QUICK_ROWS or layout is widest:
            return
        if widest is None or widest.folds.asked != layout.folds.asked or layout.rows >= widest.rows:
            self._widest[lane] = layout
            self._tight.pop(lane, None)
        else:
            self._tight[lane] = layout

    def due(self, needs: Mapping[Lane, Need], at_rest: bool) -> tuple[Lane, Need] | None:
        """First what is on show; then, at rest, all that is recorded, for a jump forward."""
        for lane, need in needs.items():
            if need.rows > _QUICK_ROWS and not need.is_met_by(need.tightest(self.of(lane))):
                return lane, need
        for lane, need in needs.items() if at_rest else ():
            whole = need._replace(step=need.recording.steps)
            if whole.rows > _QUICK_ROWS and not whole.tightest(self.of(lane)):
                return lane, whole
        return None

    def make(self, lane: Lane, need: Need) -> None:
        self.worker.submit("layout", need.lay_out, partial(self._take, lane))

    def _take(self, lane: Lane, layout: Layout) -> None:
        self.keep(lane, layout)
        self._tightened(lane)  # Its next frame takes the better layout, and keeps its own if that is tighter.
