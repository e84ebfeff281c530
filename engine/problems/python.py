"""Carries a problem in plain Python into the compiled loops, by numbering its states and actions.

The problem is an object as in the AIMA textbook's code: `initial`, `actions`, `result`, `is_goal` and,
if it likes, `h`. Each action costs 1.
"""

import ctypes
import threading
from collections.abc import Hashable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from engine.native.instructions import Callback, call_back
from engine.native.kernels import Array
from engine.problems.problem import ZERO, Heuristic, Problem, State
from engine.problems.rules import FAILED, Successors, describe_move, estimate, is_goal, successors
from engine.words import N_, InputError, _

MAX_BRANCHING = 1000
_FIELDS = 3  # Of each successor in an answer: state, action, h.


class PythonRules(NamedTuple):
    """Addresses of callbacks that take a state's number."""

    expand: int
    test: int
    estimate: int
    answer: Array


@successors.register(PythonRules)
def ask_for_successors(rules: PythonRules, state: Array, h: int, backward: int, out: Successors) -> int:
    count = call_back(rules.expand, state[0])
    for index in range(count):
        at = index * _FIELDS
        out.states[index, 0] = rules.answer[at]
        describe_move(out, index, rules.answer[at + 1], 1, rules.answer[at + 2])
    return count


@is_goal.register(PythonRules)
def ask_if_goal(rules: PythonRules, state: Array) -> bool:
    return call_back(rules.test, state[0]) == 1


@estimate.register(PythonRules)
def ask_for_estimate(rules: PythonRules, state: Array) -> int:
    return call_back(rules.estimate, state[0])


class _Numbering:
    """Gives each new value the next number. Lanes and the coach share one, from their own threads."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self._numbers: dict[Hashable, int] = {}
        self._lock = threading.Lock()

    def number(self, value: Hashable) -> int:
        known = self._numbers.get(value)
        if known is not None:
            return known
        with self._lock:
            if value not in self._numbers:
                self.values.append(value)
                self._numbers[value] = len(self.values) - 1
            return self._numbers[value]


class _Adapter:
    """Answers the loops' calls. An exception cannot cross machine code, so it waits in `error`."""

    def __init__(self, source: Any) -> None:
        self.source = source
        self.states = _Numbering()
        self.actions = _Numbering()
        self.error: Exception | None = None
        self._callbacks: list[Any] = []  # They must outlive every rules that holds their address.

    def rules(self, informed: bool) -> PythonRules:
        answer = np.zeros(MAX_BRANCHING * _FIELDS, np.int64)
        return PythonRules(
            expand=self._address(lambda state: self._expand(state, informed, answer)),
            test=self._address(lambda state: int(bool(self.source.is_goal(state)))),
            estimate=self._address(lambda state: self._estimate(state, informed)),
            answer=answer,
        )

    def _address(self, function: Any) -> int:
        def guarded(number: int) -> int:
            try:
                return FAILED if self.error else int(function(self.states.values[number]))
            except Exception as error:
                self.error = error
                return FAILED

        self._callbacks.append(Callback(guarded))
        return ctypes.cast(self._callbacks[-1], ctypes.c_void_p).value or 0

    def _estimate(self, state: State, informed: bool) -> int:
        return int(self.source.h(SimpleNamespace(state=state))) if informed else 0

    def _expand(self, state: State, informed: bool, answer: Array) -> int:
        numbers: list[int] = []
        for action in self.source.actions(state):
            if len(numbers) == len(answer):
                raise InputError(_("A state has more than {most} actions.").format(most=MAX_BRANCHING))
            child = self.source.result(state, action)
            numbers += self.states.number(child), self.actions.number(action), self._estimate(child, informed)
        answer[: len(numbers)] = numbers
        return len(numbers) // _FIELDS


@dataclass(frozen=True)
class PythonProblem(Problem):
    kind: ClassVar[str] = "python"
    runs_python: ClassVar[bool] = True

    adapter: _Adapter
    name: str
    trusts_h: bool

    @classmethod
    def of(cls, source: Any, name: str, trusts_h: bool = False) -> Self:
        """`trusts_h` says that the problem's h is known to be consistent."""
        return cls(source.initial, _Adapter(source), name, trusts_h)

    @property
    def title(self) -> str:
        return self.name

    @property
    def heuristics(self) -> tuple[Heuristic, ...]:
        own = Heuristic("own", N_("the problem's own h"), self.trusts_h, self.trusts_h)
        return (ZERO, own) if hasattr(self.adapter.source, "h") else (ZERO,)

    @property
    def branching(self) -> int:
        return MAX_BRANCHING

    @property
    def ample_depth(self) -> int:
        return 30

    @property
    def goal_text(self) -> str:
        return self.text(getattr(self.adapter.source, "goal", ""))

    def rules(self, heuristic: str = ZERO.name, order: str = "") -> PythonRules:
        return self.adapter.rules(informed=heuristic != ZERO.name)

    def pack(self, state: State) -> Array:
        return np.array([self.adapter.states.number(state)], np.int64)

    def unpack(self, words: Array) -> State:
        return self.adapter.states.values[words[0]]

    def text(self, state: State) -> str:
        return str(state)

    def action_text(self, action: int) -> str:
        return str(self.adapter.actions.values[action])

    def failure(self) -> Exception:
        assert self.adapter.error
        return self.adapter.error
