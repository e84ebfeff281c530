"""A person's game: the moves made, undo and redo, and the clock."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.problems.problem import Problem, State
from engine.words import InputError, _


class _Stop(NamedTuple):
    """A state, with what it took to get there."""

    state: State
    moves: int
    cost: int
    actions: tuple[int, ...] = ()  # Of the last gesture.
    passed: tuple[State, ...] = ()  # The states on its way.


class Play:
    def __init__(self, problem: Problem, clock: Callable[[], float] = time.monotonic) -> None:
        self.problem = problem
        self.awaits_reply: Callable[[State], bool] = lambda _state: False  # Where an opponent is to move.
        self._clock = clock
        self._trail: list[_Stop] = [_Stop(problem.start, 0, 0)]
        self._place = 0
        self._seconds = 0.0
        self._ticking_since: float | None = None

    @property
    def state(self) -> State:
        return self._trail[self._place].state

    @property
    def moves(self) -> int:
        return self._trail[self._place].moves

    @property
    def cost(self) -> float:
        return self.problem.unscaled(self._trail[self._place].cost)

    @property
    def visited(self) -> list[State]:
        return [state for stop in self._trail[: self._place + 1] for state in (*stop.passed, stop.state)]

    @property
    def actions(self) -> list[int]:
        return [action for stop in self._trail[: self._place + 1] for action in stop.actions]

    @property
    def gestures(self) -> tuple[tuple[int, ...], ...]:
        """Those that have been undone too."""
        return tuple(stop.actions for stop in self._trail[1:])

    @property
    def undone(self) -> int:
        return len(self._trail) - 1 - self._place

    @property
    def position(self) -> Problem:
        """The problem from the board as it stands."""
        return self.problem.starting_at(self.state)

    @property
    def solved(self) -> bool:
        return self.problem.is_goal(self.state)

    @property
    def seconds(self) -> float:
        return self._seconds + (0 if self._ticking_since is None else self._clock() - self._ticking_since)

    @property
    def ticking(self) -> bool:
        return self._ticking_since is not None

    @property
    def can_undo(self) -> bool:
        return self._turn_before() != self._place

    @property
    def can_redo(self) -> bool:
        return self._place < len(self._trail) - 1

    def make(self, actions: Sequence[int], is_reply: bool = False) -> None:
        """One gesture: all its moves are made or none, and one undo takes them back."""
        state, moves, cost, *_last = self._trail[self._place]
        if self.awaits_reply(state) and not is_reply:
            raise InputError(_("It is the engine's turn."))
        reached = []
        for action in actions:
            after = self.problem.result(state, action)
            if after is None:
                raise InputError(self.problem.refusal(state, action))
            state, cost = after[0], cost + after[1]
            reached.append(state)
        self._trail[self._place + 1 :] = [
            _Stop(state, moves + len(actions), cost, tuple(actions), tuple(reached[:-1]))
        ]
        self._go_to(self._place + 1)

    def undo(self) -> None:
        self._go_to(self._turn_before())

    def redo(self) -> None:
        last = len(self._trail) - 1
        self._go_to(next(filter(self._is_own_turn, range(self._place + 1, last)), last))

    def _turn_before(self) -> int:
        """An opponent's reply is taken back with the move that it answered."""
        return next(filter(self._is_own_turn, reversed(range(self._place))), self._place)

    def _is_own_turn(self, place: int) -> bool:
        return not self.awaits_reply(self._trail[place].state)

    def restart(self) -> None:
        """Back to the start with the clock at zero. Redo still walks the old moves."""
        self.rewind(0, 0)

    def rewind(self, gestures: int, seconds: float) -> None:
        """To the board after so many gestures, with the clock stopped."""
        self._place, self._seconds, self._ticking_since = min(gestures, len(self._trail) - 1), seconds, None

    def _go_to(self, place: int) -> None:
        if place != self._place:
            self._place, self._seconds = place, self.seconds
            self._ticking_since = None if self.solved else self._clock()
