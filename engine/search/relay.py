"""Carries a search's questions about h to the guest process that runs the user's Python."""

import weakref
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any

from engine.problems.own.guest import Guest, Kept
from engine.problems.own.mirror import MirroredProblem
from engine.problems.problem import Problem

_heuristic_guests: weakref.WeakValueDictionary[Path, Guest] = weakref.WeakValueDictionary()


def guest_for(path: Path) -> Guest:
    """All searches with one heuristic file share a process, until the file is read again."""
    return _heuristic_guests.get(path) or _heuristic_guests.setdefault(path, Guest(path))


def forget_heuristic(path: Path) -> None:
    if guest := _heuristic_guests.pop(path, None):
        guest.stop()


def forget_heuristics() -> None:
    for path in list(_heuristic_guests):
        forget_heuristic(path)


class Relay:
    """`twin` is the same plan in the guest. `known` holds the values of h that were sent ahead."""

    def __init__(
        self, problem: Problem, h_file: Path | None, make_twin: Callable[..., Any], spec: object
    ) -> None:
        if isinstance(problem, MirroredProblem):  # Its heuristics must run where its states are.
            guest, self.call = problem.guest, problem.mirror.call
        else:
            assert h_file
            self.call = (guest := guest_for(h_file)).call
        self.guest = guest
        self.twin = Kept(guest, make_twin, spec, problem)
        self.known: dict[Hashable, int] = {}
        is_one_word = not problem.runs_python and len(problem.pack(problem.start)) == 1
        self.by_word = is_one_word or isinstance(problem, MirroredProblem)  # Else words differ over there.
        self._key = int if self.by_word else problem.state_reader()

    def h(self, argument: int) -> int:
        key = self._key(argument)
        value = self.known.get(key)
        return self.call(_estimate, self.twin, key, self.by_word) if value is None else value


def _estimate(plan: Any, key: Any, by_word: bool) -> int:
    return int(plan.estimator(plan.problem.state_reader()(key) if by_word else key))
