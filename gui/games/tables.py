"""A game search's tables: the path that it is on, and its cut-offs or the nodes that it has done with."""

from engine.recording.games.story import cut_test
from engine.search.log import NONE
from engine.session.frames import Frame
from engine.session.games.frames import GameFrame
from engine.words import N_
from gui import theme
from gui.tables.models import NODE, NUMBER, STATE, Column, NodeModel

SIDE, VALUE = Column(N_("to move")), Column(N_("value"), True)
ALPHA, BETA = Column("α", True), Column("β", True)
REASON, SOURCE = Column(N_("because")), Column(N_("from"))


class _GameModel(NodeModel):
    frame: GameFrame

    def _text(self, column: Column, row: int, place: int) -> str:
        recording, known = self.frame.recording, self.frame.knowledge(row)
        if column is SIDE:
            return "" if recording.is_leaf(row) else "MAX" if recording.is_max(row) else "MIN"
        if column is VALUE:
            return recording.known_text(known)
        if column in (ALPHA, BETA):
            is_shown = known and not recording.is_leaf(row)
            return (
                recording.value_text(known.alpha if column is ALPHA else known.beta)
                if known and is_shown
                else ""
            )
        if column is NUMBER:
            return str(recording.finished_at(row))
        return super()._text(column, row, place)

    def fill(self, row: int) -> str | None:
        is_new = self.frame.recording.finished_at(row) == self.frame.step
        return theme.current().current_fill if is_new and not self.frame.ending else None


class PathModel(_GameModel):
    """At the end it holds the principal variation."""

    def __init__(self, prunes: bool) -> None:
        super().__init__(
            (NODE, STATE, VALUE, ALPHA, BETA) if prunes else (NODE, STATE, SIDE, VALUE), named=False
        )
        self._path: list[int] = []

    def size_in(self, frame: Frame) -> int:
        self._path = (frame.best_paths[0] if frame.best_paths else frame.current_path).tolist()
        return len(self._path)

    def row_at(self, place: int) -> int:
        return self._path[place] if place < len(self._path) else NONE

    def place_of(self, row: int) -> int | None:
        return self._path.index(row) if row in self._path else None

    def fill(self, row: int) -> str | None:
        if self.frame.best_paths:
            return theme.current().solution_fill
        return theme.current().current_fill if row == self.frame.current else None


class DoneModel(_GameModel):
    def __init__(self) -> None:
        super().__init__((NUMBER, NODE, STATE, VALUE), named=False)

    def size_in(self, frame: Frame) -> int:
        assert isinstance(frame, GameFrame)
        return frame.moment.turns

    def row_at(self, place: int) -> int:
        return int(self.frame.recording.bench.sheet.finished[place])

    def place_of(self, row: int) -> int | None:
        turn = int(self.frame.recording.scores[row].turn)
        return turn if turn < self.frame.moment.turns else None


class CutModel(_GameModel):
    def __init__(self) -> None:
        super().__init__((NUMBER, NODE, STATE, REASON, SOURCE), named=False)

    def size_in(self, frame: Frame) -> int:
        assert isinstance(frame, GameFrame)
        return frame.moment.cuts

    def row_at(self, place: int) -> int:
        return self.frame.recording.cut(place).row

    def place_of(self, row: int) -> int | None:
        recording = self.frame.recording
        if recording.is_leaf(row) or not self.frame.knowledge(row):
            return None
        last = int(recording.scores[row].end) - 1
        cut = int(recording.scores[last].cut)
        return cut if cut < self.frame.moment.cuts else None

    def _text(self, column: Column, row: int, place: int) -> str:
        recording = self.frame.recording
        if column is REASON:
            return cut_test(recording, recording.cut(place))
        return (
            recording.name(recording.cut(place).source)
            if column is SOURCE
            else super()._text(column, row, place)
        )
