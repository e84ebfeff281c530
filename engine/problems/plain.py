"""A problem whose rules are plain Python."""

import dataclasses
import threading
import weakref
from abc import abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from engine.native.kernels import Array
from engine.problems.problem import ZERO, Problem, State
from engine.problems.space import Move, Numbering, PlainRules, Space

__all__ = ["MAX_BRANCHING", "Move", "PlainProblem"]

MAX_BRANCHING = 10_000

_spaces: weakref.WeakValueDictionary[Any, Space] = weakref.WeakValueDictionary()
_spaces_lock = threading.Lock()


@dataclass(frozen=True)
class PlainProblem(Problem):
    """A kind needs only `moves`, `reaches_goal` and its texts. States are hashable values.

    All problems that differ only in their start share one `Space`, so these methods may not read `start`.
    """

    counts_moves: ClassVar[bool] = False
    runs_python: ClassVar[bool] = True
    bytes_per_state: ClassVar[int] = 400

    @abstractmethod
    def moves(self, state: State) -> Iterable[Move]:
        """In the order in which they are tried."""

    def moves_into(self, state: State) -> Iterable[Move]:
        """For a search from the `goal_states`: each move that leads here, with the state that it leaves."""
        return self.moves(state)

    @abstractmethod
    def reaches_goal(self, state: State) -> bool: ...

    def estimator(self, heuristic: str) -> Callable[[State], int] | None:
        return None if heuristic == ZERO.name else self.h

    def h(self, state: State) -> int:
        """For a kind that has one heuristic besides zero."""
        raise NotImplementedError

    @property
    def code(self) -> str:
        return "plain"

    @property
    def branching(self) -> int:
        return MAX_BRANCHING

    @property
    def ample_depth(self) -> int:
        return 30

    @cached_property
    def space(self) -> Space:
        key = dataclasses.replace(self, start=None)
        with _spaces_lock:
            return _spaces.get(key) or _spaces.setdefault(
                key, Space(key.expander, key.goal_test, key.moves_into, self.branching)
            )

    @property
    def goal_test(self) -> Callable[[State], object]:
        return self.reaches_goal

    def expander(self, states: list[State], number_of: Numbering) -> Callable[[State], list[int]]:
        moves = self.moves

        def fields_of(state: State) -> list[int]:
            fields: list[int] = []
            known = len(states)
            for action, child, cost in moves(state):
                if (place := number_of(child, known)) == known:
                    states.append(child)
                    known += 1
                fields += place, action, cost
            return fields

        return fields_of

    @property
    def bytes_kept(self) -> int:
        return len(self.space.states) * self.bytes_per_state

    def rules(self, heuristic: str = ZERO.name, order: str = "") -> PlainRules:
        return self.space.rules

    def pack(self, state: State) -> Array:
        return np.array([self.space.number(state)], np.int64)

    def unpack(self, words: Array) -> State:
        return self.space.states[words[0]]

    def state_reader(self) -> Callable[[int], State]:
        return self.space.states.__getitem__
