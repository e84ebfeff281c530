"""What every kind of problem offers to searches, to play and to views."""

import ctypes
import dataclasses
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from engine.native.kernels import Array
from engine.problems import packing
from engine.problems.callbacks import raise_failure
from engine.problems.family import Family
from engine.problems.rules import MOVE, Rules, Successors, estimate, expand, is_goal
from engine.words import N_, InputError, _

State = Any
CHANCE = random.Random()
NO_CODE = "none"  # The code of a kind whose searches are plain Python.


class Heuristic(NamedTuple):
    """`admissible` and `consistent` are true only where that is known."""

    name: str
    label: str
    admissible: bool = True
    consistent: bool = True
    on_request: bool = False  # It is too costly to be chosen for a person.


class Repair(NamedTuple):
    """A small change that makes an unsolvable problem solvable."""

    label: str
    problem: "Problem"


class Effort(NamedTuple):
    """How far a planner has come. What it tries counts as generated."""

    tried: int
    ahead: int  # The most that it will try before it yields again.
    least_cost: int  # What it has proved so far.


class Dimension(NamedTuple):
    """A size of a puzzle that a person may change."""

    label: str
    value: int
    least: int
    most: int


class Parameter(NamedTuple):
    key: str
    label: str
    text: str
    note: str = ""
    numbers: range | None = None  # Where it is one of these.
    has_lines: bool = False


ZERO = Heuristic("zero", N_("no heuristic"))


@dataclass(frozen=True)
class Problem(ABC):
    """An immutable problem. An action is a number that only its kind can read."""

    kind: ClassVar[str]
    family: ClassVar[Family] = Family.STATES
    counts_moves: ClassVar[bool] = True  # Whether every move of every problem of this kind costs 1.
    names_states: ClassVar[bool] = False  # Whether a state's text is short enough to be its node's name.

    steps_at_once: ClassVar[int] = 2**62  # Few, where a step may take far longer than those before it.
    can_shuffle: ClassVar[bool] = False
    runs_python: ClassVar[bool] = False  # Whether its rules call back into Python, one thread at a time.
    bytes_per_state: ClassVar[int] = 0  # What it keeps for itself, beside a recording.

    start: Hashable

    def __getstate__(self) -> dict[str, Any]:
        """Another process works out the cached properties for itself."""
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def heuristics(self) -> tuple[Heuristic, ...]:
        """From the weakest to the strongest."""

    @property
    def code(self) -> str:
        """Kinds with the same class of rules share their compiled code, under this name."""
        return self.kind

    @property
    def usual_heuristic(self) -> Heuristic:
        return self.heuristics[-1]

    @property
    def orders(self) -> dict[str, str]:
        """The orders of successors on offer, with their labels; the usual one first."""
        return {}

    @property
    def sorts_by_name(self) -> bool:
        return False

    @property
    def scale(self) -> int:
        """Costs are whole numbers of 1/scale."""
        return 1

    @property
    def cost_ceiling(self) -> int:
        """Above every h, and the g of every loop-free path."""
        return 2**31

    @property
    def unit_costs(self) -> bool:
        return True

    @property
    def equal_costs(self) -> bool:
        return self.unit_costs

    @property
    def has_free_moves(self) -> bool:
        return False

    @property
    def goal_states(self) -> Sequence[State]:
        """Where a backward search starts; empty if this problem has no predecessors."""
        return ()

    @property
    @abstractmethod
    def branching(self) -> int:
        """No state has more successors than this."""

    @property
    @abstractmethod
    def ample_depth(self) -> int:
        """A depth bound to use where the distance to the goal is unknown."""

    @property
    @abstractmethod
    def goal_text(self) -> str: ...

    @abstractmethod
    def rules(self, heuristic: str = ZERO.name, order: str = "") -> Rules: ...

    @abstractmethod
    def pack(self, state: State) -> Array: ...

    @abstractmethod
    def unpack(self, words: Array) -> State: ...

    def unpack_all(self, states: Array) -> list[State]:
        return [self.unpack(words) for words in states]

    @abstractmethod
    def text(self, state: State) -> str: ...

    def brief(self, state: State) -> str:
        """The state as a table shows it."""
        return self.text(state)

    @property
    def brief_goal(self) -> str:
        """The goal as the window shows it."""
        return self.goal_text

    @abstractmethod
    def action_text(self, action: int) -> str: ...

    def hint(self, state: State, action: int) -> str:
        """A sentence that tells a player to make this move."""
        return _("Try {move}.").format(move=self.action_text(action))

    def route(self, actions: Sequence[int]) -> str:
        """A sentence that spells out a short solution."""
        return _("The moves are {moves}.").format(moves=_(", ").join(map(self.action_text, actions)))

    def refusal(self, state: State, action: int) -> str:
        """Why an illegal move is illegal."""
        return _("That move is not possible here.")

    def obstacle(self) -> str | None:
        """A sentence that proves the goal out of reach without a search, if there is one."""
        return None

    def least_possible(self, cost: float) -> float:
        """What a search proves by finding nothing under `cost`: less, if the kind's limits hid a move."""
        return cost

    def unstated(self) -> str | None:
        """A sentence that asks for the start or the goal, if the problem's source gave none."""
        return None

    def prepare_views(self) -> None:
        """Do the slow work that showing the problem needs. It is called off the window's thread."""
        return

    @property
    def is_vast(self) -> bool:
        """Whether it is known, without looking, to have too many states to draw them all."""
        return False

    def state_places(self, states: Sequence[State]) -> Sequence[tuple[float, float]] | None:
        """Where the state graph draws these states, if the kind knows best. y points upward."""
        return None

    def repairs(self) -> list[Repair]:
        return []

    def starting_at(self, state: State) -> Self:
        return dataclasses.replace(self, start=state)

    def has_pieces_of(self, other: "Problem") -> bool:
        """Whether the two differ at most in their start and goal."""
        return self.starting_at(other.start) == other

    def with_texts(self, start: str | None, goal: str | None) -> Self:
        """The problem with a typed start, a typed goal, or both."""
        raise InputError(_("The start and goal of this problem cannot be typed."))

    def shuffled(self, chance: random.Random = CHANCE) -> Self:
        """Another problem like this one, drawn evenly from those that can be solved."""
        raise NotImplementedError

    def parameters(self) -> list[Parameter]:
        """What a form lets a person change."""
        return []

    def with_parameters(self, texts: Mapping[str, str]) -> Self:
        """From a text for each parameter's key. Bad ones raise an `InputError` that names the field."""
        raise NotImplementedError

    def room_for_successors(self) -> Successors:
        words = len(self.pack(self.start))
        return Successors(np.zeros((self.branching, words), np.int64), np.zeros(self.branching, MOVE))

    def successors(self, state: State) -> Successors:
        """By the same code that the searches run."""
        out = self.room_for_successors()
        count = self._expand(self.pack(state), out)
        return Successors(out.states[:count], out.moves[:count])

    def _expand(self, words: Array, out: Successors) -> int:
        count = expand(self._plain_rules, words, 0, 0, out)
        raise_failure()
        return count

    def _follow(self, words: Array, action: int, out: Successors) -> tuple[Array, int] | None:
        """Parallel edges share an action, and the cheapest is taken."""
        moves = enumerate(out.moves[: self._expand(words, out)].tolist())
        cost, index = min(((cost, at) for at, (made, cost, _h) in moves if made == action), default=(0, None))
        return None if index is None else (out.states[index].copy(), cost)

    def result(self, state: State, action: int) -> tuple[State, int] | None:
        """The state after a move and its cost, or None if the move is illegal."""
        after = self._follow(self.pack(state), action, self.room_for_successors())
        return after and (self.unpack(after[0]), after[1])

    def replayed(self, actions: Sequence[int]) -> list[State]:
        """The states of a solution, which is checked move by move."""
        states, words, out = [self.start], self.pack(self.start), self.room_for_successors()
        for action in actions:
            if (after := self._follow(words, action, out)) is None:
                raise RuntimeError("A solver made an illegal move.")
            states.append(self.unpack(words := after[0]))
        if not self.is_goal(states[-1]):
            raise RuntimeError("A solver missed the goal.")
        return states

    def estimate(self, heuristic: str) -> float:
        if h := self.estimator(heuristic):
            return self.unscaled(h(self.start))
        return self.unscaled(estimate(self.rules(heuristic), self.pack(self.start)))

    def estimator(self, heuristic: str) -> Callable[[State], int] | None:
        """A heuristic that is written in plain Python, where the rules give 0."""
        return None

    def state_reader(self) -> Callable[[int], State]:
        """Gives a hook the state that it is asked about: by its one word, or else by its words' address."""
        if (words := len(self.pack(self.start))) == 1:
            return lambda word: self.unpack(np.array([word], np.int64))
        return lambda address: self.unpack(np.frombuffer(ctypes.string_at(address, 8 * words), np.int64))

    def exposed(self, state: State) -> object:
        """A state as a user's heuristic gets it."""
        return state

    @property
    def exposed_goal(self) -> object:
        return getattr(self, "goal", None)

    def is_at_hand(self, state: State) -> bool:
        """Whether its successors can be had without waiting for a user's Python."""
        return True

    @property
    def bytes_kept(self) -> int:
        """For all the states met so far."""
        return 0

    def planner(self, shortest: bool) -> Iterator[list[int] | Effort | None] | None:
        """The kind's own way to a solution, if any. It yields None or its effort, and at last the actions."""
        return None

    @property
    def is_slow_uncompiled(self) -> bool:
        """Whether even its first steps, and its planner, should wait for the compiled code."""
        return False

    def rehearse(self) -> None:
        """Call each of the kind's own kernels, so that they are compiled."""
        return

    @property
    def heuristics_to_deepen(self) -> tuple[str, ...]:
        """Where IDA* is the fastest way to a shortest solution: the heuristics to try, the cheaper first."""
        return ()

    @property
    def heuristic_for_many(self) -> str | None:
        """One whose tables repay their making only over many problems with the same pieces."""
        return None

    def unscaled(self, cost: int) -> float:
        whole, part = divmod(int(cost), self.scale)
        return int(cost) / self.scale if part else whole

    def is_goal(self, state: State) -> bool:
        found = bool(is_goal(self._plain_rules, self.pack(state)))
        raise_failure()
        return found

    @cached_property
    def _plain_rules(self) -> Rules:
        return self.rules()


@dataclass(frozen=True)
class Puzzle(Problem):
    """A problem whose start and one goal are tuples of small numbers that a person can rearrange."""

    can_shuffle: ClassVar[bool] = True

    start: tuple[int, ...]
    goal: tuple[int, ...]

    @property
    def packing(self) -> packing.Packing:
        """For a puzzle with compiled rules."""
        raise NotImplementedError

    @property
    def goal_text(self) -> str:
        return self.text(self.goal)

    @property
    def goal_states(self) -> Sequence[State]:
        return (self.goal,)

    def pack(self, state: State) -> Array:
        return packing.pack(self.packing, state)

    def unpack(self, words: Array) -> tuple[int, ...]:
        return packing.unpack(self.packing, words)

    def state_reader(self) -> Callable[[int], State]:
        return packing.word_reader(self.packing) or super().state_reader()

    @abstractmethod
    def named_goals(self) -> dict[str, State]:
        """The usual goals, by their labels."""

    @abstractmethod
    def dimensions(self) -> list[Dimension]: ...

    @abstractmethod
    def resized(self, sizes: Sequence[int]) -> Self:
        """A solved puzzle with these values for its dimensions."""

    def begun(self) -> Self:
        """With the start that a person expects of a new puzzle."""
        return self.shuffled()

    def has_pieces_of(self, other: Problem) -> bool:
        return isinstance(other, Puzzle) and self.aiming_at(other.goal).starting_at(other.start) == other

    def aiming_at(self, state: State) -> Self:
        return dataclasses.replace(self, goal=state)
