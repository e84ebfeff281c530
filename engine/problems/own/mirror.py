"""A user's problem as the rest of the program knows it: by what its guest process has told of it.

A state is its number in the guest. Each answer brings all that the guest has found out since the last.
"""

import dataclasses
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from engine.native.kernels import Array
from engine.problems.callbacks import Hook
from engine.problems.own.guest import Guest
from engine.problems.own.loading import ProgramError, located, problem_in
from engine.problems.own.textbook import OWN_H, Outline, OutlinedProblem, TextbookProblem
from engine.problems.problem import ZERO, State
from engine.problems.space import FIELDS, PlainRules, each_answer
from engine.words import InputError, _, shortened

MOST_LETTERS = 2000


class News(NamedTuple):
    texts: list[str]  # Of the new states.
    goals: list[int]
    faults: dict[int, str]  # States that could not be printed or tested.
    actions: list[str]
    answers: bytearray


class Mirror:
    def __init__(self, guest: Guest) -> None:
        self.guest = guest
        self.texts: list[str] = []
        self.actions: list[str] = []
        self.goals: set[int] = set()
        self.typed: dict[int, str] = {}
        self.addresses: dict[int, int] = {}  # Of the answers, for the compiled loops.
        self._faults: dict[int, str] = {}
        self._refused: dict[int, str] = {}
        self._answers: list[bytearray] = []
        myself, known, goals = weakref.proxy(self), self.addresses.get, self.goals
        self._hooks = (
            Hook(lambda state: known(state) or myself.expand(state)),
            Hook(lambda state: 1 if state in goals else 0),
        )
        self.rules = PlainRules(*(hook.address for hook in self._hooks))
        self.outline: Outline = self.call(_outline, guest.path)
        self.check(0)

    def call(self, function: Callable[..., Any], *arguments: object) -> Any:
        return self.guest.call(_with_news, self.guest.path, function, arguments, receive=self._take_in)

    def expand(self, state: int) -> int:
        if state not in self._refused:
            self.call(_expand, self.guest.path, state)
        if state in self._refused:
            raise ProgramError(self._refused[state])
        return self.addresses[state]

    def check(self, state: int) -> None:
        if state in self._faults:
            raise ProgramError(self._faults[state])

    def _take_in(self, reply: tuple[Any, News]) -> Any:
        answer, news = reply
        self.texts += news.texts
        self.actions += news.actions
        self.goals.update(news.goals)
        self._faults.update(news.faults)
        self._answers.append(news.answers)
        for state, address, fields in each_answer(news.answers):
            if self._faults and (fault := next(filter(None, map(self._faults.get, fields[::FIELDS])), None)):
                self._refused[state] = fault
            else:
                self.addresses[state] = address
        return answer


@dataclass(frozen=True)
class MirroredProblem(OutlinedProblem):
    bytes_per_state: ClassVar[int] = 900  # Here and in the guest.

    start: int
    mirror: Mirror

    @classmethod
    def read(cls, guest: Guest) -> Self:
        """This runs the guest's file."""
        return cls(0, Mirror(guest))

    def __reduce__(self) -> tuple[Any, ...]:
        """In a guest, it is the problem itself."""
        return _original, (self.guest.path, self.mirror.typed.get(self.start, self.start))

    @property
    def guest(self) -> Guest:
        return self.mirror.guest

    @property
    def title(self) -> str:
        return self.guest.path.name

    @property
    def outline(self) -> Outline:
        return self.mirror.outline

    def is_at_hand(self, state: int) -> bool:
        return state in self.mirror.addresses

    def reaches_goal(self, state: int) -> bool:
        return state in self.mirror.goals

    def h(self, state: int) -> int:
        return int(self.mirror.call(_own_h, self.guest.path, state))

    def rules(self, heuristic: str = ZERO.name, order: str = "") -> PlainRules:
        return self.mirror.rules

    def pack(self, state: int) -> Array:
        return np.array([state], np.int64)

    def unpack(self, words: Array) -> int:
        return int(words[0])

    def state_reader(self) -> Callable[[int], State]:
        return int

    def text(self, state: int) -> str:
        return self.mirror.texts[state]

    def action_text(self, action: int) -> str:
        return self.mirror.actions[action]

    def with_texts(self, start: str | None, goal: str | None) -> Self:
        if goal is not None:
            raise InputError(_("The goal of a problem in Python is set in its file."))
        if start is None:
            return self
        if start in self.mirror.texts:
            state = self.mirror.texts.index(start)
        else:
            self.mirror.check(state := self.mirror.call(_number_of, self.guest.path, start))
            self.mirror.typed[state] = start
        return dataclasses.replace(self, start=state)


# The rest runs in the guest.
_told = {"states": 0, "actions": 0, "answers": 0}


def _outline(path: Path) -> Outline:
    problem = problem_in(path)
    problem.space.number(problem.start)
    return problem.outline


def _original(path: Path, start: int | str) -> TextbookProblem:
    problem = problem_in(path)
    problem.space.number(problem.start)
    return problem.starting_at(
        problem.space.states[_number_of(path, start) if isinstance(start, str) else start]
    )


def _number_of(path: Path, text: str) -> int:
    problem = problem_in(path)
    return problem.space.number(problem.with_texts(text, None).start)


def _expand(path: Path, state: int) -> None:
    problem = problem_in(path)
    problem.successors(problem.space.states[state])


def _own_h(path: Path, state: int) -> int:
    problem = problem_in(path)
    h = problem.estimator(OWN_H.name)
    return h(problem.space.states[state]) if h else 0


def _with_news(path: Path, function: Callable[..., Any], arguments: tuple[object, ...]) -> tuple[Any, News]:
    answer, problem = function(*arguments), problem_in(path)
    space, actions, is_goal = problem.space, problem.source.action_texts, problem.source.is_goal
    news = News([], [], {}, actions[_told["actions"] :], space.answers_after(_told["answers"]))
    for number, state in enumerate(space.states[_told["states"] :], _told["states"]):
        text = "?"
        try:
            text = shortened(str(state), MOST_LETTERS)
            if is_goal(state):
                news.goals.append(number)
        except BaseException as error:
            news.faults[number] = str(located(error, path))
        news.texts.append(text)
    _told.update(states=len(space.states), actions=len(actions), answers=_told["answers"] + len(news.answers))
    return answer, news
