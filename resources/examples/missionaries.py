"""Three missionaries and three cannibals must cross a river in a boat for two.

Cannibals may never outnumber the missionaries on a bank. A state counts the missionaries, the
cannibals and the boats on the near bank.
"""

from typing import Any

Bank = tuple[int, int, int]

CREWS = {"M": (1, 0), "MM": (2, 0), "C": (0, 1), "CC": (0, 2), "MC": (1, 1)}


class Missionaries:
    initial = (3, 3, 1)
    goal = (0, 0, 0)

    def actions(self, state: Bank) -> list[str]:
        return [crew for crew in CREWS if self.is_safe(self.result(state, crew))]

    def result(self, state: Bank, crew: str) -> Bank:
        missionaries, cannibals, boat = state
        way = -1 if boat else 1
        return missionaries + way * CREWS[crew][0], cannibals + way * CREWS[crew][1], 1 - boat

    def is_safe(self, state: Bank) -> bool:
        missionaries, cannibals, _boat = state
        possible = 0 <= missionaries <= 3 and 0 <= cannibals <= 3
        return possible and missionaries in (0, 3, cannibals)

    def is_goal(self, state: Bank) -> bool:
        return state == self.goal

    def h(self, node: Any) -> int:
        """A crossing carries at most two people."""
        missionaries, cannibals, _boat = node.state
        return int(missionaries + cannibals + 1) // 2


problem = Missionaries()
