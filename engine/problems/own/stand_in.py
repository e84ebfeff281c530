"""What `from search import Problem` finds when the textbook's own code is not beside a user's file."""

from typing import Any, NoReturn

from engine.problems.own.textbook import Node
from engine.words import InputError, _

__all__ = ["Node", "Problem"]


class Problem:
    """It serves subclasses in the words of either edition."""

    def __init__(self, initial: Any = None, goal: Any = None, **others: Any) -> None:
        vars(self).update(others, initial=initial, goal=goal)

    goal: Any

    def goal_test(self, state: Any) -> bool:
        return bool(state in self.goal if isinstance(self.goal, list) else state == self.goal)

    is_goal = goal_test

    def action_cost(self, state: Any, action: Any, result: Any) -> Any:
        return 1

    def path_cost(self, c: Any, state: Any, action: Any, result: Any) -> Any:
        return c + 1


def __getattr__(name: str) -> type:
    """The book's other names can be imported, since they are mostly for a demonstration that is not run."""
    if name.startswith("_"):
        raise AttributeError(name)

    def refuse(*_arguments: object, **_options: object) -> NoReturn:
        raise InputError(_("To use {name}, put the textbook's search.py beside this file.").format(name=name))

    return type(name, (), {"__new__": refuse})
