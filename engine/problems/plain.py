"""Carries a problem in plain Python into the compiled loops, by numbering its states."""

import dataclasses
import threading
import weakref
from abc import abstractmethod
from array import array
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np

from engine.native.instructions import call_back, read_word
from engine.native.kernels import Array
from engine.problems.callbacks import Hook
from engine.problems.problem import ZERO, Problem, State
from engine.problems.rules import FAILED, Successors, describe_move, estimate, is_goal, successors
from engine.words import InputError, _

MAX_BRANCHING = 10_000
FIELDS = 3  # Of each successor in an answer: its number, the action and the cost.
Move = tuple[int, State, int]  # An action, where it leads, and its cost.


class PlainRules(NamedTuple):
    """Addresses of hooks that take a state's number."""

    expand: int  # Gives the address of an answer: how many successors there are, then the fields of each.
    test: int


@successors.register(PlainRules)
def ask_for_successors(rules: PlainRules, state: Array, h: int, backward: int, out: Successors) -> int:
    answer = call_back(rules.expand, state[0])
    count = FAILED if answer == FAILED else read_word(answer, 0)
    for index in range(count):
        at = 1 + index * FIELDS
        out.states[index, 0] = read_word(answer, at)
        describe_move(out, index, read_word(answer, at + 1), read_word(answer, at + 2), 0)
    return count


@is_goal.register(PlainRules)
def ask_if_goal(rules: PlainRules, state: Array) -> bool:
    return call_back(rules.test, state[0]) == 1


@estimate.register(PlainRules)
def leave_to_python(rules: PlainRules, state: Array) -> int:
    return 0


class Space:
    """The states met so far and their successors. Lanes and the coach share it, from their own threads."""

    def __init__(self, problem: "PlainProblem") -> None:
        self.states: list[State] = []
        self.answers: dict[int, array[int]] = {}
        self._numbers: dict[Hashable, int] = {}
        self._lock = threading.Lock()
        self._hooks = _hooks(problem, self.states, self._numbers, self.answers, self._lock)
        self.rules = PlainRules(*(hook.address for hook in self._hooks))

    def number(self, state: State) -> int:
        with self._lock:
            number = self._numbers.setdefault(state, len(self.states))
            if number == len(self.states):
                self.states.append(state)
        return number


def _hooks(
    problem: "PlainProblem",
    states: list[State],
    numbers: dict[Hashable, int],
    answers: dict[int, "array[int]"],
    lock: threading.Lock,
) -> tuple[Hook, Hook]:
    """These run for every node, so they use local names alone."""
    moves, reaches_goal, most, number_of = (
        problem.moves,
        problem.reaches_goal,
        problem.branching,
        numbers.setdefault,
    )

    def expand(number: int) -> int:
        if (answer := answers.get(number)) is None:
            options, fields = [*moves(states[number])], [0]
            if len(options) > most:
                raise InputError(_("A state has more than {most:,} moves.").format(most=most))
            with lock:
                fields[0], known = len(options), len(states)
                for action, child, cost in options:
                    if (place := number_of(child, known)) == known:
                        states.append(child)
                        known += 1
                    fields += place, action, cost
                answer = answers.setdefault(number, array("q", fields))
        return answer.buffer_info()[0]

    return Hook(expand), Hook(lambda number: 1 if reaches_goal(states[number]) else 0)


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
            return _spaces.get(key) or _spaces.setdefault(key, Space(key))

    def rules(self, heuristic: str = ZERO.name, order: str = "") -> PlainRules:
        return self.space.rules

    def pack(self, state: State) -> Array:
        return np.array([self.space.number(state)], np.int64)

    def unpack(self, words: Array) -> State:
        return self.space.states[words[0]]

    def state_reader(self) -> Callable[[int], State]:
        return self.space.states.__getitem__
