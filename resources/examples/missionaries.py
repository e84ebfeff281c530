"""Three missionaries and three cannibals must cross a river in a boat for two.

Cannibals may never outnumber the missionaries on a bank. A state counts the missionaries, the
cannibals and the boats on the near bank.
"""

from typing import Any

Bank = tuple[int, int, int]


class Missionaries:
    def __init__(self, people: int = 3, seats: int = 2) -> None:
        self.people, self.seats = people, seats
        self.initial, self.goal = (people, people, 1), (0, 0, 0)
        sizes = range(1, seats + 1)
        self.crews = [letter * size for letter in "MC" for size in sizes]
        self.crews += ["M" * m + "C" * c for m in sizes for c in sizes if c <= m and m + c <= seats]

    def actions(self, state: Bank) -> list[str]:
        return [crew for crew in self.crews if self.is_safe(self.result(state, crew))]

    def result(self, state: Bank, crew: str) -> Bank:
        missionaries, cannibals, boat = state
        way = -1 if boat else 1
        return missionaries + way * crew.count("M"), cannibals + way * crew.count("C"), 1 - boat

    def is_safe(self, state: Bank) -> bool:
        missionaries, cannibals, _boat = state
        possible = 0 <= missionaries <= self.people and 0 <= cannibals <= self.people
        return possible and missionaries in (0, self.people, cannibals)

    def is_goal(self, state: Bank) -> bool:
        return state == self.goal

    def h(self, node: Any) -> int:
        """A crossing carries at most a boatful."""
        missionaries, cannibals, _boat = node.state
        return int(missionaries + cannibals + self.seats - 1) // self.seats


problem = Missionaries()
