"""A heuristic: a guess at the cost of the way from a state to the goal.

Save this file, and the searches that use it start again.
"""

from typing import Any


def h(state: Any, goal: Any) -> float:
    """Any number, 0 or more. A* finds a cheapest way if it is never too high."""
    return 0 if state == goal else 1
