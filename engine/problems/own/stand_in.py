"""What `from search import Problem` finds when the textbook's own code is not beside a user's file."""

from typing import Any

from engine.problems.own.textbook import Node

__all__ = ["Node", "Problem"]


class Problem:
    """It serves subclasses in the words of either edition."""

    def __init__(self, initial: Any = None, goal: Any = None, **others: Any) -> None:
        vars(self).update(others, initial=initial, goal=goal)

    goal: Any

    def goal_test(self, state: Any) -> bool:
        return bool(state in self.goal if isinstance(self.goal, list) else state == self.goal)

    is_goal = goal_test
