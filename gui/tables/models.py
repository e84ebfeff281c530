"""OPEN and CLOSED as virtual tables: a row's text is made only when it is on screen."""

import html
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from engine.search.log import NONE
from engine.session.frames import Frame
from engine.words import N_, _, number
from gui import theme

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_MOST_ROWS = 100_000_000  # Qt counts a table's height in 31 bits of pixels.


class Column(NamedTuple):
    heading: str
    numeric: bool = False


NUMBER, NODE, STATE, FROM = Column("#", True), Column(N_("node")), Column(N_("state")), Column(N_("from"))
G, H, F = Column("g", True), Column("h", True), Column("f", True)


class NodeModel(QAbstractTableModel):
    """A *place* is a row of the table; a *row* is one of the recording."""

    def __init__(self, columns: tuple[Column, ...], named: bool) -> None:
        """Where states are `named`, the state is the node's name."""
        super().__init__()
        self.columns = tuple(column for column in columns if column is not NODE or not named)
        self.frame: Frame | None = None
        self._count = 0

    def size_in(self, frame: Frame) -> int:
        raise NotImplementedError

    def row_at(self, place: int) -> int:
        """NONE while that part of the table is still being sorted."""
        raise NotImplementedError

    def place_of(self, row: int) -> int | None:
        raise NotImplementedError

    def fill(self, row: int) -> str | None:
        """The colour that marks a row, if any."""
        raise NotImplementedError

    def show_frame(self, frame: Frame) -> None:
        count = min(self.size_in(frame), _MOST_ROWS)
        if count > self._count:
            self.beginInsertRows(_ROOT, self._count, count - 1)
            self.frame, self._count = frame, count
            self.endInsertRows()
        elif count < self._count:
            self.beginRemoveRows(_ROOT, count, self._count - 1)
            self.frame, self._count = frame, count
            self.endRemoveRows()
        self.frame = frame

    def texts(self, place: int) -> list[str]:
        row = self.row_at(place)
        if row == NONE:
            return ["…" if column is STATE else "" for column in self.columns]
        return [self._text(column, row, place) for column in self.columns]

    def _text(self, column: Column, row: int, place: int) -> str:
        assert self.frame
        recording = self.frame.recording
        if column is NUMBER:
            return recording.step_text(self.frame.closed[place])
        if column is NODE:
            return recording.name(row)
        if column is STATE:
            return recording.problem.brief(recording.state(row))
        if column is F:
            return number(recording.f(row))
        parent, _depth, _left, g, _h = recording.node(row).item()
        if column is FROM:
            return recording.name(parent) if parent != NONE else "–"
        return number(recording.cost(g) if column is G else recording.h(row))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.texts(index.row())[index.column()]
        if role == Qt.ItemDataRole.ToolTipRole:
            state = self.texts(index.row())[self.columns.index(STATE)]
            return f"<p style='white-space:pre'>{html.escape(state)}</p>"
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal:
            return _(self.columns[section].heading)
        return None


class OpenModel(NodeModel):
    def __init__(self, informed: bool, named: bool) -> None:
        super().__init__((NODE, STATE, G, H, F, FROM) if informed else (NODE, STATE, G, FROM), named)

    def size_in(self, frame: Frame) -> int:
        return frame.counters.open

    def row_at(self, place: int) -> int:
        return int(self.frame.open_rows[place]) if self.frame and place < len(self.frame.open_rows) else NONE

    def place_of(self, row: int) -> int | None:
        assert self.frame
        places = (self.frame.open_rows == row).nonzero()[0]
        return int(places[0]) if len(places) else None

    def fill(self, row: int) -> str | None:
        assert self.frame
        frame, colours = self.frame, theme.current()
        if frame.ending and row == frame.recording.goal:
            return colours.solution_fill
        return colours.open_fill if frame.step and row in frame.recording.made_by(frame.step) else None


class ClosedModel(NodeModel):
    def __init__(self, named: bool) -> None:
        super().__init__((NUMBER, NODE, STATE, G, FROM) if named else (NUMBER, NODE, STATE, FROM), named)

    def size_in(self, frame: Frame) -> int:
        return len(frame.closed)

    def row_at(self, place: int) -> int:
        assert self.frame
        return self.frame.closed.row_at(place)

    def place_of(self, row: int) -> int | None:
        assert self.frame
        return self.frame.closed.place_of(row)

    def fill(self, row: int) -> str | None:
        assert self.frame
        if row != self.frame.current:
            return None
        is_goal = self.frame.ending and row == self.frame.recording.goal
        return theme.current().solution_fill if is_goal else theme.current().current_fill
