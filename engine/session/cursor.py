"""The one step that all views show, and how it moves."""

import math

END = 2**62
FLAT_OUT = math.inf
GATHERING = 0.0  # As a speed: start slowly, then ever faster.

_FIRST_PACE = 2.0
_SLOW_SECONDS = 4.0
_DOUBLING_SECONDS = 1.8
_FOLLOWABLE = 14.0  # Steps a second that an eye can follow from card to card.


class Cursor:
    def __init__(self) -> None:
        self.step = 0
        self.speed = GATHERING
        self.playing = False
        self.hurried = False  # Whether it came here too fast to follow node by node.
        self._wanted = 0
        self._fraction = 0.0
        self._played_for = 0.0

    @property
    def pace(self) -> float:
        if self.speed != GATHERING:
            return self.speed
        doublings = min(max(0.0, self._played_for - _SLOW_SECONDS) / _DOUBLING_SECONDS, 30)
        return float(_FIRST_PACE * 2**doublings)

    @property
    def moving(self) -> bool:
        return self.playing or self._wanted > self.step

    @property
    def wanted(self) -> int:
        """The step that it would show if the searches had come that far."""
        return self._wanted

    def play(self, start: int = 0) -> None:
        self.playing = True
        self._wanted, self._played_for = max(self.step, start), 0.0
        self._fraction = 1.0  # The first step answers the key at once.

    def pause(self) -> None:
        self.playing = False
        self._wanted = self.step

    def seek(self, step: int) -> None:
        self.playing = False
        self._wanted = max(0, step)
        self.hurried = abs(self._wanted - self.step) > 3
        self.step = min(self.step, self._wanted)

    def advance(self, seconds: float, reach: int, complete: bool) -> None:
        """Let time pass. Every lane is recorded as far as `reach`; `complete` says that no more will come."""
        if self.playing:
            self._played_for += seconds
            self.hurried = self.pace > _FOLLOWABLE
            due = END if self.pace == FLAT_OUT else min(END, self._fraction + self.pace * seconds)
            self._wanted = max(self._wanted, self.step + int(due))
            self._fraction = due % 1
        self.step = max(self.step, min(self._wanted, reach))
        if complete and self.step >= reach:
            self.step = reach
            self.pause()

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        if self.playing:
            self._wanted, self._played_for = self.step, 0.0
