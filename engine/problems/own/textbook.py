"""A problem written as for the AIMA textbook's code, in either edition's words."""

import ast
import dis
import math
from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

from engine.problems.plain import PlainProblem
from engine.problems.problem import ZERO, Heuristic, State
from engine.problems.space import Move, Numbering
from engine.words import N_, InputError, _, quoted, shortened

SCALE = 10**6
MOST_COST = 10**9
_SPENT = 100_003
OWN_H = Heuristic("own", N_("the problem's own h"), admissible=False, consistent=False)


class Node:
    """What the book's `h(node)` is given."""

    __slots__ = ("state",)

    def __init__(self, state: State) -> None:
        self.state = state

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(_("h may read node.state, but not node.{name}.").format(name=name))


def whole_h(value: Any, scale: int, most: int, shown: Callable[[], str]) -> int:
    """Rounded down, so that it stays admissible. A billion or more stands for infinity: `most`."""
    number = value if type(value) is int else _as_number(value)
    if not number >= 0 or (number * scale > most and number < MOST_COST):
        message = _(
            "The heuristic gave {value} for the state {state}; "
            "it must give a number from 0 to {most:,}, or infinity."
        )
        raise InputError(
            message.format(
                value=shortened(repr(value), 40), state=shortened(shown(), 120), most=most // scale
            )
        )
    return most if number * scale >= most else math.floor(round(number * scale, 3))


def _as_number(value: Any) -> float:
    try:
        return math.nan if isinstance(value, str | bytes) else float(value)
    except (TypeError, ValueError, OverflowError):
        return math.nan


class Outline(NamedTuple):
    has_h: bool
    has_costs: bool
    goal_text: str


@dataclass(frozen=True)
class OutlinedProblem(PlainProblem):
    """All that follows from a problem's outline, whichever process holds the problem itself."""

    kind: ClassVar[str] = "python"

    @property
    @abstractmethod
    def outline(self) -> Outline: ...

    def moves(self, state: State) -> Iterable[Move]:
        options = self.successors(state)
        actions, costs = (options.moves[field].tolist() for field in ("action", "cost"))
        return zip(actions, map(self.unpack, options.states), costs, strict=True)

    @property
    def heuristics(self) -> tuple[Heuristic, ...]:
        return (ZERO, OWN_H) if self.outline.has_h else (ZERO,)

    @property
    def scale(self) -> int:
        return SCALE

    @property
    def cost_ceiling(self) -> int:
        return MOST_COST * SCALE

    @property
    def unit_costs(self) -> bool:
        return not self.outline.has_costs

    @property
    def has_free_moves(self) -> bool:
        return self.outline.has_costs

    @property
    def goal_text(self) -> str:
        return self.outline.goal_text


@dataclass(frozen=True)
class TextbookProblem(OutlinedProblem):
    source: "Source"
    name: str

    @property
    def title(self) -> str:
        return self.name

    @cached_property
    def outline(self) -> Outline:
        goal = self.exposed_goal
        return Outline(
            callable(getattr(self.source.problem, "h", None)),
            self.source.cost is not None,
            _("a state that passes the goal test") if goal is None else str(goal),
        )

    @property
    def exposed_goal(self) -> object:
        return getattr(self.source.problem, "goal", None)

    def with_texts(self, start: str | None, goal: str | None) -> Self:
        """A start is written as in Python, and must be of the same type as the problem's own."""
        if goal is not None:
            raise InputError(_("The goal of a problem in Python is set in its file."))
        if start is None:
            return self
        like = self.source.problem.initial
        try:
            hash(state := start if isinstance(like, str) else ast.literal_eval(start.strip()))
        except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            state = None
        if type(state) is not type(like):
            message = _("{text} is not a state of this problem, such as {like}.")
            raise InputError(message.format(text=quoted(start), like=quoted(str(like))))
        return self.starting_at(state)

    def reaches_goal(self, state: State) -> bool:
        return bool(self.goal_test(state))

    @property
    def goal_test(self) -> Callable[[State], object]:
        return self.source.is_goal

    def expander(self, states: list[State], number_of: Numbering) -> Callable[[State], list[int]]:
        """It calls the book's methods itself, since going through `moves` takes a third longer."""
        source = self.source
        actions, result, cost, codes = (
            source.problem.actions,
            source.problem.result,
            source.cost,
            source.codes,
        )

        def fields_of(state: State) -> list[int]:
            fields: list[int] = []
            known = len(states)
            for action in actions(state):
                if (place := number_of(child := result(state, action), known)) == known:
                    states.append(child)
                    known += 1
                try:
                    code = codes[action]
                except (KeyError, TypeError):
                    code = source.code_of(action)
                fields += place, code, _whole_cost(cost(state, action, child), state) if cost else SCALE
            return fields

        return fields_of

    def estimator(self, heuristic: str) -> Callable[[State], int] | None:
        if heuristic == ZERO.name:
            return None
        own_h, most = self.source.problem.h, self.cost_ceiling - 1

        def h(state: State) -> int:
            value = own_h(Node(state))
            if type(value) is int and 0 <= value < MOST_COST:
                return value * SCALE
            return whole_h(value, SCALE, most, lambda: str(state))

        return h

    def text(self, state: State) -> str:
        return str(state)

    def action_text(self, action: int) -> str:
        return self.source.action_texts[action]


class Source:
    """The user's object. Its actions are numbered as they are met."""

    def __init__(self, problem: Any) -> None:
        self.problem = problem
        self.action_texts: list[str] = []
        self.codes: dict[Hashable, int] = {}
        for needed in (["initial"], ["actions"], ["result"], ["is_goal", "goal_test"]):
            if not any(hasattr(problem, name) for name in needed):
                raise InputError(_("The problem has no {name}.").format(name=_(" or ").join(needed)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Source, (self.problem,)

    def _most_particular(self, *names: str) -> str | None:
        """A class may inherit one edition's method and define the other's."""
        holders = [vars(self.problem)] if hasattr(self.problem, "__dict__") else []
        holders += [vars(kind) for kind in type(self.problem).__mro__]
        found = (name for holder in holders for name in names if name in holder)
        return next(found, None) or next((name for name in names if hasattr(self.problem, name)), None)

    @cached_property
    def is_goal(self) -> Callable[[State], object]:
        return getattr(self.problem, self._most_particular("is_goal", "goal_test") or "")  # type: ignore[no-any-return]

    @cached_property
    def cost(self) -> Callable[[State, Any, State], Any] | None:
        problem, name = self.problem, self._most_particular("action_cost", "path_cost")
        if name is None or _instructions(getattr(problem, name)) in _ONE_A_MOVE:
            return None
        return problem.action_cost if name == "action_cost" else self._added_cost

    def _added_cost(self, state: State, action: Any, result: State) -> Any:
        """Searches keep one path to a state, which is right only if a move's cost is the same on all."""
        first, later = (self.problem.path_cost(spent, state, action, result) for spent in (0, _SPENT))
        if abs(_as_number(later) - _SPENT - _as_number(first)) > 1e-6:
            message = _(
                "path_cost must add an amount to c that does not depend on c; from {state} it does not."
            )
            raise InputError(message.format(state=shortened(str(state), 120)))
        return first

    def code_of(self, action: Any) -> int:
        text = str(action)
        try:
            hash(key := action)
        except TypeError:
            key = (type(action), text)
        if key not in self.codes:
            self.codes[key] = len(self.action_texts)
            self.action_texts.append(text)
        return self.codes[key]


def _instructions(function: Any) -> list[tuple[str, Any]]:
    code = getattr(function, "__code__", None)
    return [(one.opname, one.argval) for one in dis.get_instructions(code)] if code else []


# The book's own cost methods, which most classes inherit. Knowing them proves breadth-first optimal.
_ONE_A_MOVE = [_instructions(lambda *_move: 1), _instructions(lambda c, *_move: c + 1)]


def _whole_cost(value: Any, state: State) -> int:
    number = value if type(value) is int else _as_number(value)
    if not 0 <= number <= MOST_COST:
        message = _(
            "A move from the state {state} costs {value}; a cost must be a number from 0 to {most:,}."
        )
        raise InputError(
            message.format(state=shortened(str(state), 120), value=shortened(repr(value), 40), most=MOST_COST)
        )
    whole = round(number * SCALE)
    if abs(whole - number * SCALE) > max(number * SCALE / 100, 1e-6):
        message = _(
            "A move from the state {state} costs {value}, but costs have six decimals; scale them up."
        )
        raise InputError(message.format(state=shortened(str(state), 120), value=number))
    return whole
