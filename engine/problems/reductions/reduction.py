"""What a problem offers to the searches of AND/OR graphs. A node is a number that only its kind can read."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from engine.problems.family import Family
from engine.problems.problem import NO_CODE, Heuristic, Problem, State
from engine.words import N_

WHOLE = -1  # The node for a start that is made of several subproblems.
MAX_DIGITS = 30
CEILING = 10**MAX_DIGITS  # Sharing can double a cost on every level.
EXACT = Heuristic("exact", N_("the true cost"))


class Connector(NamedTuple):
    """Solving all its `ends` solves its `source`. An end may be there more than once."""

    source: int
    ends: tuple[int, ...]
    cost: int


Choices = Mapping[int, Connector]  # A solution graph: each node comes before those that it needs.


class Walk(NamedTuple):
    """Moves on the board. `stop` gives the state after so many, and the node that led to it."""

    moves: int
    stop: Callable[[int], tuple[State, int]]


@dataclass(frozen=True)
class Reduction(Problem):
    """Its states are what a person plays on; its searches begin at the `root` that the start stands for."""

    family: ClassVar[Family] = Family.REDUCTION
    counts_moves: ClassVar[bool] = False
    names_states: ClassVar[bool] = True
    runs_python: ClassVar[bool] = True

    @property
    def code(self) -> str:
        return NO_CODE

    @property
    @abstractmethod
    def root(self) -> int: ...

    @abstractmethod
    def connectors(self, node: int) -> Sequence[Connector]:
        """In the order in which they are tried."""

    @abstractmethod
    def primitive_cost(self, node: int) -> int | None:
        """None unless the node is primitive."""

    @abstractmethod
    def node_name(self, node: int) -> str: ...

    @abstractmethod
    def node_named(self, text: str) -> int | None: ...

    @abstractmethod
    def height(self, node: int) -> int:
        """Higher than at any node below it, but the same all round a cycle."""

    def is_on_cycle(self, node: int) -> bool:
        return False

    @abstractmethod
    def node_estimator(self, heuristic: str) -> Callable[[int], int]: ...

    @abstractmethod
    def best_moves(self) -> tuple[int, Sequence[int]] | None:
        """The least cost from the start and the first moves of that way, if there is one."""

    @abstractmethod
    def walk_down(self, path: Sequence[Connector], node: int) -> Walk:
        """What the board shows of a node that these connectors lead to."""

    @abstractmethod
    def walk_through(self, solution: Choices) -> Walk: ...

    def solution_texts(self, solution: Choices) -> list[str]:
        """The actions that are reported."""
        return [self.connector_text(one) for one in solution.values()]

    def node_places(self, nodes: Sequence[int]) -> Sequence[tuple[float, float]] | None:
        """Where they were drawn, if they were. y points upward."""
        return None

    def estimate(self, heuristic: str) -> float:
        cost = self.primitive_cost(self.root)
        return self.unscaled(self.node_estimator(heuristic)(self.root) if cost is None else cost)

    def ends_text(self, connector: Connector) -> str:
        names = ", ".join(map(self.node_name, connector.ends))
        return names if len(connector.ends) == 1 else f"({names})"

    def connector_text(self, connector: Connector) -> str:
        return f"{self.node_name(connector.source)}→{self.ends_text(connector)}"
