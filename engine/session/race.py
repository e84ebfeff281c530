"""One to four lanes on one problem, and the cursor that they share."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

import numpy as np

from engine.native.kernels import Array
from engine.problems.problem import Problem
from engine.progress import Progress
from engine.recording.difference import among, first_difference
from engine.recording.recording import Recording
from engine.search.plan import fitted
from engine.search.report import Ending
from engine.search.spec import Spec
from engine.session.cursor import END, Cursor
from engine.session.engine_thread import EngineThread
from engine.session.events import Event
from engine.session.framer import Framer
from engine.session.frames import Request, Selection
from engine.session.lane import FIRST_OPEN_ROWS, Lane
from engine.session.lineup import Lineup
from engine.session.surveyor import Surveyor
from engine.session.worker import Worker


class Race(Lineup):
    """It belongs to the window's thread, which must call `tick` while it is `busy`."""

    def __init__(self, problem: Problem, specs: Sequence[Spec], limit: int | None = None) -> None:
        super().__init__(problem, specs, limit)
        self.lanes_changed: Event[[]] = Event()
        self.frames_changed: Event[[]] = Event()
        self.cursor_moved: Event[[]] = Event()
        self.difference_found: Event[[dict[Lane, Recording], int | None]] = Event()
        self.failed: Event[[str]] = Event()
        self.stirred: Event[[]] = Event()  # There is new work to tick for.
        self.cursor = Cursor()
        self.selection: Selection | None = None
        self.explains = False  # Whether steps are taken apart for the pseudocode.
        self.ghosts = False
        self.fine: int | None = None  # The phase of the step on show, or None for all of it.
        self.rivals: tuple[Lane, Lane] | None = None
        self._announced: tuple[object, ...] = ()
        self._engine = EngineThread()
        self._framer = Framer(self.frames_changed.emit)
        self._framer.keep_only(self.lanes)
        self.frames = self._framer.frames
        self._painter = Worker("pictures")
        self.surveyor = Surveyor()
        self.surveyor.found.connect(self.frames_changed.emit)
        self._workers: tuple[Worker | Surveyor, ...] = (self._painter, self.surveyor, *self._framer.workers)

    @property
    def finished(self) -> bool:
        """Whether every lane shows its last step."""
        return all(lane in self.frames and self.frames[lane].ending for lane in self.lanes)

    @property
    def is_studied(self) -> bool:
        return self.cursor.step > 0 or self.cursor.moving

    @property
    def busy(self) -> bool:
        untold = any(lane.ending is Ending.FAILED and not lane.has_complained for lane in self.lanes)
        working = untold or self._engine.busy or any(worker.busy for worker in self._workers)
        return self.cursor.moving or working or self._framer.has_work(self._requests(), at_rest=True)

    @property
    def awaited(self) -> bool:
        """Whether the frames of a single step are on their way."""
        return self._framer.worker.busy and not (self.cursor.moving or self.cursor.hurried)

    @property
    def progress(self) -> Progress | None:
        return self._engine.progress

    @property
    def preparing(self) -> Lane | None:
        """The lane whose heuristic is being made ready."""
        return self._engine.serving if self.progress else None

    def restart(self, problem: Problem, specs: Sequence[Spec] | None = None) -> None:
        lanes = self._lanes_for(problem, specs)
        self.problem, self.selection, self.fine, self.is_exhaustive = problem, None, None, False
        self.cursor.seek(0)
        self._set_lanes(lanes)

    def run_again(self, problem: Problem, only_programs: bool = False) -> None:
        """After a user's Python has changed. The new searches catch up with the cursor."""
        if self.cursor.step and self.finished:
            self.cursor.seek(END)
        self.problem, self.selection = problem, None
        self._set_lanes(
            [
                Lane(fitted(lane.spec, problem), problem, lane.limit, self.is_exhaustive)
                if lane.plan.h_file or not only_programs
                else lane
                for lane in self.lanes
            ]
        )

    def search_anyway(self) -> None:
        """Let the lanes find out for themselves that the goal is out of reach."""
        self.is_exhaustive = True
        self._set_lanes([Lane(spec, self.problem, self.limit, exhaustive=True) for spec in self.specs])
        self.play()

    def go_on(self, lane: Lane) -> None:
        """At the pace at which the cursor came here."""
        lane.go_on()
        self.seek(END) if self.cursor.hurried else self.play()

    def explain(self, explains: bool) -> None:
        self.explains, self.fine = explains, None
        self.stirred.emit()

    def show_ghosts(self, ghosts: bool) -> None:
        self.ghosts = ghosts
        self.stirred.emit()

    def compare(self, rivals: tuple[Lane, Lane] | None) -> None:
        """Mark the nodes that only one of two lanes has expanded."""
        self.rivals = rivals
        self.lanes_changed.emit()
        self.stirred.emit()

    def find_difference(self, one: Lane, other: Lane) -> None:
        """Go to the first step at which two lanes differ."""
        first, second = one.recording, other.recording
        if first and second:

            def arrive(step: int | None) -> None:
                if one in self.lanes and other in self.lanes:
                    self.seek(self.cursor.step if step is None else step)
                    self.difference_found.emit({one: first, other: second}, step)

            self._painter.submit("difference", partial(first_difference, first, second), arrive)
            self.stirred.emit()

    def step_finely(self, forward: bool) -> None:
        step, fine = self.cursor.step, self.fine
        counts = [len(frame.phases) for frame in self.frames.values() if frame.step == step]
        last = max(counts, default=0) - 1 if any(counts) else END
        reach, complete = self.extent()
        if forward and (fine is None or fine >= last):
            if not (complete and step >= reach):
                self.seek(step + 1, fine=0)
        elif forward:
            self.seek(step, fine=(fine or 0) + 1)
        elif (earlier := min(last, END if fine is None else fine) - 1) >= 0 and last != END:
            self.seek(step, fine=earlier)
        else:
            self.seek(step - 1)

    def _set_lanes(self, lanes: list[Lane]) -> None:
        if self.rivals and len(lanes) == len(self.lanes):  # The lanes at those places take over.
            one, other = (lanes[self.lanes.index(lane)] for lane in self.rivals)
            self.rivals = one, other
        if not set(self.rivals or ()) <= set(lanes):
            self.rivals = None
        super()._set_lanes(lanes)
        self._framer.keep_only(lanes)
        self.lanes_changed.emit()
        self.stirred.emit()

    def play(self) -> None:
        reach, complete = self.extent()
        if complete and self.cursor.step >= reach:
            self.cursor.seek(0)
        self.fine = None
        self.cursor.play()
        self._cursor_set()

    def pause(self) -> None:
        """A rush stops at the step on show, which may be well behind the cursor."""
        if self.cursor.moving and self.cursor.hurried and self.frames:
            shown = max(frame.counters.steps for frame in self.frames.values())
            self.cursor.step = min(self.cursor.step, shown)
            self._framer.abandon()
        self.cursor.pause()
        self._cursor_set()

    def seek(self, step: int, fine: int | None = None) -> None:
        self.fine = fine
        self.cursor.seek(step)
        self.cursor.advance(0, *self.extent())
        self._cursor_set()

    def _cursor_set(self) -> None:
        """Views hear at once, because the next key may come before the next tick."""
        self._announced = ()
        self.cursor_moved.emit()
        self.stirred.emit()

    def select(self, selection: Selection | None) -> None:
        """The node's own lane unfolds down to it."""
        self.selection = selection
        if selection and any(lane.folds for lane in self.lanes):
            self.unfold(selection.recording, selection.recording.path(selection.row)[:-1])
        self.stirred.emit()

    def fold(self, recording: Recording, row: int) -> None:
        self._refold(recording, lambda folds: folds | {row})

    def unfold(self, recording: Recording, rows: Array | None = None) -> None:
        """These `rows`, which must rise, or else all."""

        def rest(folds: frozenset[int]) -> frozenset[int]:
            folded = np.array(list(folds), np.int64)
            return frozenset(() if rows is None else folded[~among(folded, rows)].tolist())

        self._refold(recording, rest)

    def _refold(self, recording: Recording, change: Callable[[frozenset[int]], frozenset[int]]) -> None:
        for lane in self.lanes:
            if lane.plan is recording.plan:
                lane.folds = change(lane.folds)
        self.stirred.emit()

    def hide_tree(self, recording: Recording, hidden: bool) -> None:
        for lane in self.lanes:
            if lane.plan is recording.plan and lane.hides_tree != hidden:
                lane.hides_tree = hidden
                self.stirred.emit()

    def want_open_rows(self, lane: Lane, count: int) -> None:
        """A table shows OPEN down to here."""
        lane.open_rows = max(FIRST_OPEN_ROWS, 1 << count.bit_length())
        self.stirred.emit()

    def paint_later(self, key: Hashable, job: Callable[[], Array], done: Callable[[Array], None]) -> None:
        """Make a view's picture off the window's thread. Only the newest job of a key is sure to run."""
        self._painter.submit(key, job, done)
        self.stirred.emit()

    def tick(self, seconds: float) -> None:
        if error := self._engine.error:
            self._engine.error = None
            raise error
        extent = self.extent()
        self.cursor.advance(seconds, *extent)
        self._engine.direct(self.lanes, self.cursor.wanted)
        for worker in self._workers:
            worker.deliver()
        self._tell_of_failures()
        self._framer.pursue(self._requests(), at_rest=not (self.cursor.moving or self._engine.busy))
        now = (self.cursor.step, self.fine, self.cursor.moving, extent, *(lane.ending for lane in self.lanes))
        if now != self._announced:
            self._announced = now
            self.cursor_moved.emit()

    def _tell_of_failures(self) -> None:
        """At once, though the cursor may be far from the step."""
        for lane in self.lanes:
            if lane.recording and lane.recording.failure and not lane.has_complained:
                lane.has_complained = True
                self.failed.emit(str(lane.recording.failure))

    def _requests(self) -> dict[Lane, Request]:
        return {lane: self._request(lane, lane.recording) for lane in self.lanes if lane.recording}

    def _request(self, lane: Lane, recording: Recording) -> Request:
        cursor = self.cursor
        tail = lane.tail
        tail = tail if tail and tail.shows(cursor.step, recording) else None
        last = tail or recording
        step = min(cursor.step, last.steps)
        rival = self.rivals[self.rivals[0] is lane].recording if self.rivals and lane in self.rivals else None
        is_over = step == last.steps and last.ending is not None
        return Request(
            recording=recording,
            rival=rival,
            rival_step=cursor.step if rival else 0,
            step=step,
            fine=self.fine if step == cursor.step else None,
            selection=self.selection,
            open_rows=lane.open_rows,
            hurried=cursor.hurried or (step < cursor.step and not is_over),
            rushing=cursor.hurried and cursor.moving and (rival is not None or not is_over),
            explains=self.explains,
            ghosts=self.ghosts,
            folds=lane.folds,
            hides_tree=lane.hides_tree and not tail,
            tail=tail,
        )

    def close(self) -> None:
        for thread in (self._engine, *self._workers):
            thread.close()

    def join(self) -> None:
        for thread in (self._engine, *self._workers):
            thread.join()
