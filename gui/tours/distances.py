"""The table of distances, for reading and typing."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QTableView

from engine.problems.tours.sketch import TourSketch
from engine.words import _, shortened
from gui import drawing, theme

Index = QModelIndex | QPersistentModelIndex
Attempt = Callable[[Callable[[], None]], bool]
_STYLE = """
QTableView {{ border: 1px solid {line}; gridline-color: {line}; }}
QHeaderView::section, QTableCornerButton::section {{ background: {band}; border: none; padding: 3px 6px; }}
"""
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole


class _Distances(QAbstractTableModel):
    def __init__(self, sketch: TourSketch, attempt: Attempt, parent: QTableView) -> None:
        super().__init__(parent)
        self._sketch, self._attempt = sketch, attempt
        self.cities = sketch.cities

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.cities)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.cities)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        return shortened(self.cities.names[section], 8) if role == _Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_open = index.row() != index.column()
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if is_open else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role not in (_Role.DisplayRole, _Role.EditRole):
            return drawing.CENTRE if role == _Role.TextAlignmentRole else None
        return (
            "–"
            if index.row() == index.column()
            else f"{self.cities.distances[index.row(), index.column()]:.15g}"
        )

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        return self._attempt(lambda: self._sketch.set_distance(index.row(), index.column(), value))

    def refresh(self) -> None:
        if len(self._sketch.cities) != len(self.cities):
            self.beginResetModel()
            self.cities = self._sketch.cities
            self.endResetModel()
            return
        self.cities, last = self._sketch.cities, len(self.cities) - 1
        self.dataChanged.emit(self.index(0, 0), self.index(last, last))
        for orientation in Qt.Orientation:
            self.headerDataChanged.emit(orientation, 0, last)


class DistanceTable(QTableView):
    def __init__(self, sketch: TourSketch, attempt: Attempt) -> None:
        super().__init__()
        self._distances = _Distances(sketch, attempt, self)
        self.setModel(self._distances)
        self.setAccessibleName(_("Distances"))
        self.setFont(theme.font(12))
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)  # Else Tab would never leave it.
        self.setStyleSheet(_STYLE.format(**vars(theme.current())))
        self.verticalHeader().setDefaultSectionSize(26)

    def refresh(self) -> None:
        self._distances.refresh()
        cities = self._distances.cities
        texts = [str(cities.costs.max()), *(shortened(name, 8) for name in cities.names)]
        widest = max(drawing.text_width(text, 12, True) for text in texts)
        self.horizontalHeader().setDefaultSectionSize(max(42, round(widest) + 20))
