"""A path through a recorded tree, shown on the canvas in place of the person's own board."""

from engine.native.kernels import Array
from engine.problems.problem import State
from engine.recording.recording import Recording
from engine.session.cursor import Cursor

_PAUSE_BEFORE_REPLAY = 0.7  # Lets the canvas settle on the start first.


class Preview:
    def __init__(self, recording: Recording, path: Array) -> None:
        self.recording = recording
        self.path = path
        self.cursor = Cursor()
        self._delay = 0.0
        self.seek(self.moves)

    @property
    def moves(self) -> int:
        return len(self.path) - 1

    @property
    def row(self) -> int:
        return int(self.path[self.cursor.step])

    @property
    def state(self) -> State:
        return self.recording.state(self.row)

    def seek(self, move: int) -> None:
        self.cursor.seek(move)
        self.cursor.advance(0, self.moves, complete=True)

    def play(self) -> None:
        if self.cursor.step == self.moves:
            self.seek(0)
            self._delay = _PAUSE_BEFORE_REPLAY
        self.cursor.play()

    def tick(self, seconds: float) -> bool:
        """Whether there is something new to show."""
        self._delay -= seconds
        if self._delay > 0 or not self.cursor.playing:
            return False
        before = self.cursor.step
        self.cursor.advance(seconds, self.moves, complete=True)
        return self.cursor.step != before or not self.cursor.playing
