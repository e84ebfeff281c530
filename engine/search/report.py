"""What a finished method has to say, whether or not it was recorded."""

import enum
from collections.abc import Mapping, Sequence
from typing import NamedTuple

GAVE_UP = ("limit", "not-found")  # The statuses for which a command exits with 1.


class Ending(enum.Enum):
    SOLVED = enum.auto()
    IMPOSSIBLE = enum.auto()  # Proved before any step.
    EXHAUSTED = enum.auto()
    CUT_OFF = enum.auto()
    NODE_LIMIT = enum.auto()
    MEMORY_LIMIT = enum.auto()
    TIME_LIMIT = enum.auto()
    FAILED = enum.auto()  # The rules or the heuristic, written in Python, gave no answer.

    @property
    def status(self) -> str:
        if self in (Ending.IMPOSSIBLE, Ending.EXHAUSTED):
            return "unsolvable"
        return {Ending.SOLVED: "solved", Ending.CUT_OFF: "not-found"}.get(self, "limit")


class Route(NamedTuple):
    """A solution that has been replayed by the problem's rules."""

    cost: float
    actions: Sequence[int]
    states: Sequence[object]


class Report(NamedTuple):
    ending: Ending
    route: Route | None
    optimal: bool
    seconds: float
    h0: float = 0
    steps: int = 0
    expanded: int = 0
    generated: int = 0
    peak_open: int = 0
    bounds: Sequence[float] = ()
    least_cost: float = 0  # What an optimal search has proved so far.
    extras: Mapping[str, object] = {}  # More fields for the answer, such as a game's value.
