"""Gets compiled code and heuristics' tables ready, in the background."""

import time
from functools import partial
from typing import TYPE_CHECKING

from engine.problems.own.guest import stop_guests
from engine.progress import Progress, report
from engine.search.recipes import DEFAULT
from engine.session import warmup
from engine.session.worker import Worker
from engine.words import _

if TYPE_CHECKING:
    from engine.session.session import Session


class Preparation:
    def __init__(self, session: "Session") -> None:
        self._session = session
        self._warmup = warmup.Warmup()
        self._warming: set[str] = set()
        self._loader, self._builder = self.workers = Worker("loader"), Worker("builder")

    @property
    def compiling(self) -> bool:
        return self._warmup.compiling

    def warm_up(self, kind: str) -> None:
        """Have a kind's compiled code loaded, in the background."""
        if kind not in self._warming and not warmup.is_loaded(kind):
            self._warming.add(kind)
            self._loader.submit(kind, partial(self._warmup.prepare, kind), lambda _nothing: None)

    def prepare_heuristic(self, name: str) -> None:
        self._builder.submit(name, partial(self._session.problem.rules, name), lambda _rules: None)
        self._session.stirred.emit()

    def cancel(self) -> None:
        """Lanes that wait for tables go back to their usual heuristic. A user's Python is killed."""
        if stop_guests(only_stuck=True):
            return
        self._builder.cancel()
        self._session.coach.worker.cancel()
        if lane := self._session.race.preparing:
            waiting = [
                one for one in self._session.race.lanes if one.plan.heuristic.name == lane.plan.heuristic.name
            ]
            for one in waiting:
                self._session.race.change_lane(one, one.spec.with_setting("h", DEFAULT))

    def close(self) -> None:
        self._warmup.close()


def wait_for_compiler(code: str) -> None:
    """For a thread behind the window, whose session does the compiling."""
    while not warmup.is_loaded(code):
        report(Progress(_("Getting the search engine ready…")))
        time.sleep(0.02)
