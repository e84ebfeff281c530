"""The table of means, and the runs behind one of its cells."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QFrame, QHeaderView, QTableWidget, QTableWidgetItem

from engine.lab.experiment.output import cell_text
from engine.lab.experiment.results import Cell, Measure, Results
from engine.search.report import Ending
from engine.words import _, number
from gui import theme
from gui.lab.experiment.plots import ink_of

_ROW_HEIGHT = 19


class _Table(QTableWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setFont(theme.font(12))
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(_ROW_HEIGHT)
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom)

    def _fill(self, headings: Sequence[str], rows: Sequence[Sequence[tuple[str, str]]]) -> None:
        """Each entry is a text and its ink. The first column holds names, and is as wide as they need."""
        colours = theme.current()
        self.setStyleSheet(
            f"QHeaderView::section {{ background: {colours.card}; color: {colours.quiet}; border: none;"
            f" border-bottom: 1px solid {colours.line}; padding: 3px; font-size: 12px; }}"
            f"QTableView {{ selection-background-color: {colours.open_fill};"
            f" selection-color: {colours.text}; }}"
        )
        self.clear()
        self.setColumnCount(len(headings))
        self.setRowCount(len(rows))
        self.setHorizontalHeaderLabels(list(headings))
        left = Qt.AlignmentFlag.AlignLeft
        if first := self.horizontalHeaderItem(0):
            first.setTextAlignment(left | Qt.AlignmentFlag.AlignBottom)
        for line, entries in enumerate(rows):
            for place, (text, ink) in enumerate(entries):
                item = QTableWidgetItem(text)
                item.setTextAlignment(
                    (Qt.AlignmentFlag.AlignRight if place else left) | Qt.AlignmentFlag.AlignVCenter
                )
                item.setForeground(theme.colour(ink))
                self.setItem(line, place, item)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)


class Means(_Table):
    """A row for each difficulty; with only one, a row for each search and a column for each measure."""

    def __init__(self) -> None:
        super().__init__(_("Means"))
        self._cells: list[list[Cell]] = []

    @property
    def chosen(self) -> Cell | None:
        line, place = self.currentRow(), self.currentColumn()
        return self._cells[line][max(place - 1, 0)] if line >= 0 else None

    def choose(self, level: int, search: int) -> None:
        for line, cells in enumerate(self._cells):
            for place, cell in enumerate(cells, 1):
                if (cell.level, cell.search) == (level, search):
                    self.setCurrentCell(line, place)
                    return

    def show_results(self, results: Results, measures: Sequence[Measure]) -> None:
        colours = theme.current()

        def entry(cell: Cell, measure: Measure) -> tuple[str, str]:
            is_whole = len(cell.solved) == len(cell.runs)
            return cell_text(results, cell, measure), colours.text if is_whole else colours.current

        if len(results.levels) == 1:
            self._cells = [[cell] * len(measures) for cell in results.cells]
            headings = [_("Search"), *(_(measure.label) for measure in measures)]
            rows = [
                [(results.names[cell.search], ink_of(cell.search)), *(entry(cell, one) for one in measures)]
                for cell in results.cells
            ]
        else:
            self._cells = [list(cells) for cells in results.rows]
            headings = [_("Difficulty"), *(name.replace(" · ", "\n") for name in results.names)]
            rows = [
                [(str(cells[0].level), colours.quiet), *(entry(cell, measures[0]) for cell in cells)]
                for cells in results.rows
            ]
        self._fill(headings, rows)


class Runs(_Table):
    def __init__(self) -> None:
        super().__init__(_("Runs"))
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)

    def show_cell(self, cell: Cell | None, measure: Measure) -> None:
        colours, rows = theme.current(), []
        for place, run in enumerate(cell.runs if cell else (), 1):
            value, is_solved = measure.of(run), run.ending is Ending.SOLVED
            text = "–" if value is None else measure.text(value)
            least = "≥ " * (run.ending.status == "limit" and measure.only_grows)
            outcome = run.outcome if run.cost is None else _("cost {cost}").format(cost=number(run.cost))
            ink = colours.text if is_solved else colours.current
            rows.append([(str(place), colours.quiet), (outcome, ink), (least + text, ink)])
        self._fill([_("Run"), _("Result"), _(measure.label)], rows)
        self.selectRow(0)
