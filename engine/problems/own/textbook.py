"""A problem written as for the AIMA textbook's code, in either edition's words."""

import math
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from engine.problems.plain import Move, PlainProblem
from engine.problems.problem import ZERO, Heuristic, State
from engine.words import N_, InputError, _, shortened

SCALE = 10**6
MOST_COST = 10**9
OWN_H = Heuristic("own", N_("the problem's own h"), admissible=False, consistent=False)


class Node:
    """What the book's `h(node)` is given."""

    __slots__ = ("state",)

    def __init__(self, state: State) -> None:
        self.state = state


def whole_h(value: Any, scale: int, most: int, shown: Callable[[], str]) -> int:
    """Rounded down, so that it stays admissible. Infinity, or whatever is too large, becomes `most`."""
    if type(value) is int and value >= 0:
        return min(value * scale, most)
    number = _as_number(value)
    if not number >= 0:
        message = _("The heuristic gave {value} for the state {state}; it must give a number, 0 or more.")
        raise InputError(message.format(value=shortened(repr(value), 40), state=shortened(shown(), 120)))
    return math.floor(round(min(number * scale, most), 3))


def _as_number(value: Any) -> float:
    try:
        return math.nan if isinstance(value, str | bytes) else float(value)
    except (TypeError, ValueError):
        return math.nan


@dataclass(frozen=True)
class TextbookProblem(PlainProblem):
    kind: ClassVar[str] = "python"

    source: "Source"
    name: str

    @property
    def title(self) -> str:
        return self.name

    @property
    def heuristics(self) -> tuple[Heuristic, ...]:
        return (ZERO, OWN_H) if hasattr(self.source.problem, "h") else (ZERO,)

    @property
    def scale(self) -> int:
        return SCALE

    @property
    def cost_ceiling(self) -> int:
        return MOST_COST * SCALE

    @property
    def unit_costs(self) -> bool:
        return self.source.cost is None

    @property
    def has_free_moves(self) -> bool:
        return not self.unit_costs

    @property
    def goal_text(self) -> str:
        goal = getattr(self.source.problem, "goal", None)
        return "" if goal is None else str(goal)

    def moves(self, state: State) -> Iterable[Move]:
        return self.source.moves(state)

    def reaches_goal(self, state: State) -> bool:
        return bool(self.source.is_goal(state))

    def h(self, state: State) -> int:
        value = self.source.problem.h(Node(state))
        if type(value) is int and 0 <= value < MOST_COST:
            return value * SCALE
        return whole_h(value, SCALE, self.cost_ceiling - 1, lambda: str(state))

    def text(self, state: State) -> str:
        return str(state)

    def action_text(self, action: int) -> str:
        return self.source.action_texts[action]


class Source:
    """The user's object. Its actions are numbered as they are met."""

    def __init__(self, problem: Any) -> None:
        self.problem = problem
        self.action_texts: list[str] = []
        self._actions: dict[Hashable, int] = {}
        for needed in (["initial"], ["actions"], ["result"], ["is_goal", "goal_test"]):
            if not any(hasattr(problem, name) for name in needed):
                raise InputError(_("The problem has no {name}.").format(name=_(" or ").join(needed)))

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
        if name is None or getattr(getattr(problem, name), "is_always_one", False):
            return None
        return problem.action_cost if name == "action_cost" else lambda *move: problem.path_cost(0, *move)

    @cached_property
    def moves(self) -> Callable[[State], list[Move]]:
        actions, result, cost, known = self.problem.actions, self.problem.result, self.cost, self._actions

        def moves(state: State) -> list[Move]:
            found = []
            for action in actions(state):
                child = result(state, action)
                try:
                    number = known[action]
                except (KeyError, TypeError):
                    number = self._number(action)
                found.append(
                    (number, child, _whole_cost(cost(state, action, child), state) if cost else SCALE)
                )
            return found

        return moves

    def _number(self, action: Any) -> int:
        text = str(action)
        try:
            hash(key := action)
        except TypeError:
            key = (type(action), text)
        if key not in self._actions:
            self._actions[key] = len(self.action_texts)
            self.action_texts.append(text)
        return self._actions[key]


def _whole_cost(value: Any, state: State) -> int:
    number = value if type(value) is int else _as_number(value)
    if not 0 <= number <= MOST_COST:
        message = _(
            "A move from the state {state} costs {value}; a cost must be a number from 0 to {most:,}."
        )
        raise InputError(
            message.format(state=shortened(str(state), 120), value=shortened(repr(value), 40), most=MOST_COST)
        )
    return round(number * SCALE)
