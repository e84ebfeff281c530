"""Knows the way from the board as it stands, and never tells of an earlier one."""

import math
from functools import partial

from engine.problems.problem import Problem
from engine.session.advice import Advice, advise, patient_runner
from engine.session.cursor import Cursor
from engine.session.events import Event
from engine.session.worker import Worker

_MOST_MOVES_A_TICK = 20


class Coach:
    def __init__(self) -> None:
        self.changed: Event[[]] = Event()
        self.advice: Advice | None = None
        self.worker = Worker("coach")
        self._position: Problem | None = None
        self._par: float | None = None  # What the way on would cost if the last move was a best one.
        self._pace: Cursor | None = None

    def look_at(self, position: Problem, made: tuple[int, ...] = (), spent: float = 0) -> None:
        """`made` are the actions that led here from the last position, and `spent` is their cost."""
        least, cost, actions = self.advice if self.advice and made else Advice(None)
        self._position = position
        self._par = cost - spent if cost is not None and cost == least else None
        if least is not None and cost is not None and actions[: len(made)] == made:
            # The rest of the plan holds. Asking again might give another, and hints could go in circles.
            least, cost = (position.unscaled(round((was - spent) * position.scale)) for was in (least, cost))
            self._hear(position, Advice(max(least, 0), cost, actions[len(made) :]))
            return
        self._pace = None
        self._hear(position, None)
        run = patient_runner(position, lambda: self._position is not position)
        self.worker.submit("advice", partial(advise, position, run), partial(self._hear, position))

    def stop(self) -> None:
        self._position = None

    def _hear(self, position: Problem, advice: Advice | None) -> None:
        if position is self._position:
            self.advice = advice
            self.changed.emit()

    @property
    def last_move_helped(self) -> bool | None:
        """None where that is not known."""
        if self._par is None or not (self.advice and self.advice.exact and self.advice.cost is not None):
            return None
        return math.isclose(self.advice.cost, self._par, abs_tol=1e-8)

    @property
    def finishing(self) -> bool:
        return self._pace is not None

    def toggle_finishing(self) -> None:
        """It plays on to the goal, until any other move is made."""
        self._pace = None if self._pace else Cursor()
        if self._pace:
            self._pace.play()

    def moves_due(self, seconds: float) -> tuple[int, ...]:
        """While it is finishing, the moves to make now."""
        if not (self._pace and self.advice and self.advice.actions):
            self._pace = None
            return ()
        made = self._pace.step
        self._pace.advance(seconds, made + min(len(self.advice.actions), _MOST_MOVES_A_TICK), complete=False)
        return self.advice.actions[: self._pace.step - made]
