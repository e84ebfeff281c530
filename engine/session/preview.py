"""A path through a recorded tree, shown on the canvas in place of the person's own board."""

from engine.native.kernels import Array
from engine.problems.family import by_family
from engine.problems.problem import State
from engine.recording.recording import Recording
from engine.recording.solution import solution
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

    def trail(self, most: int) -> list[State]:
        """The last of the states that lead to the one on show."""
        rows = self.path[: self.cursor.step + 1][-most:]
        return self.recording.problem.unpack_all(self.recording.log.states[rows])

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


@by_family
def preview_of(recording: Recording, row: int) -> Preview:
    return Preview(recording, recording.path(row))


@by_family
def replay_of(recording: Recording) -> Preview | None:
    return Preview(recording, found.rows) if (found := solution(recording)) else None
