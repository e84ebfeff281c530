"""Keeps the lanes' frames up with what is asked of them, off the window's thread."""

from collections.abc import Callable, Collection
from functools import partial

from engine.session.frames import Frame, Request, make_frame
from engine.session.lane import Lane
from engine.session.layouts import Layouts, Need
from engine.session.worker import Worker

Requests = dict[Lane, Request]


class Framer:
    def __init__(self, changed: Callable[[], object]) -> None:
        self.frames: dict[Lane, Frame] = {}
        self.worker = Worker("frames")
        self._changed = changed
        self._asked: Requests = {}
        self._layouts = Layouts(lambda lane: self._asked.pop(lane, None))
        self._lanes: Collection[Lane] = ()
        self._serial = 0
        self.workers = (self._layouts.worker, self.worker)

    def keep_only(self, lanes: Collection[Lane]) -> None:
        self._lanes = lanes
        for table in (self.frames, self._asked):
            for gone in table.keys() - lanes:
                del table[gone]

    def abandon(self) -> None:
        """Frames that are on their way will not be shown."""
        self._serial += 1
        self._asked.clear()

    def has_work(self, wanted: Requests, at_rest: bool) -> bool:
        return bool(self._due(wanted) or self._due_layout(wanted, at_rest))

    def pursue(self, wanted: Requests, at_rest: bool) -> None:
        self._layouts.keep_only({lane: request.folds for lane, request in wanted.items()})
        if self.worker.busy:
            return
        if not self._layouts.worker.busy and (layout := self._due_layout(wanted, at_rest)):
            self._layouts.make(*layout)
        if due := self._due(wanted):
            self._ask(due)

    def _due(self, wanted: Requests) -> Requests:
        asked = self._asked
        return {
            lane: new for lane, new in wanted.items() if not (lane in asked and new.same_picture(asked[lane]))
        }

    def _due_layout(self, wanted: Requests, at_rest: bool) -> tuple[Lane, Need] | None:
        """For what is on show. A rush and a new fold make their own layouts."""
        needs = {
            lane: request.need
            for lane, request in self._asked.items()
            if not (request.rushing or request.tail or request.hides_tree)
            and lane in wanted
            and request.folds == wanted[lane].folds
        }
        return self._layouts.due(needs, at_rest)

    def _ask(self, requests: Requests) -> None:
        self._asked.update(requests)
        serial = self._serial
        jobs = {
            lane: partial(make_frame, request, self.frames.get(lane), self._layouts.of(lane))
            for lane, request in requests.items()
        }

        def make() -> dict[Lane, Frame]:
            return {lane: job() for lane, job in jobs.items() if serial == self._serial}

        def show(frames: dict[Lane, Frame]) -> None:
            if serial == self._serial:
                for lane in frames.keys() & self._lanes:
                    self.frames[lane] = frames[lane]
                    self._layouts.keep(lane, frames[lane].layout)
                self._changed()

        self.worker.submit("frames", make, show)
