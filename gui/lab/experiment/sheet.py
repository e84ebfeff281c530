"""An experiment's results: plots above, means and runs below."""

import html
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup

from engine.lab.experiment.results import GENERATED, MEASURES, TIME, TIME_PER_NODE, Cell, Measure, Results
from engine.words import _
from gui.lab.experiment.plots import Plot, ink_of
from gui.lab.experiment.tables import Means, Runs
from gui.widgets import STRETCH, Button, Label, Panel, ShrinkingLabel, column, row

_MARGINS = 12, 10, 12, 10


class Sheet(Panel):
    def __init__(self, race: Callable[[Results, Cell, int], None], save: Callable[[Results], None]) -> None:
        super().__init__("")
        self.results: Results | None = None
        self._measure, self._race = GENERATED, race
        self.heading = ShrinkingLabel(size=15, bold=True)
        self.save = Button(
            _("Save as CSV…"), lambda: save(self.results) if self.results else None, tone="small"
        )
        self._group = QButtonGroup(self)
        for place, measure in enumerate(MEASURES):
            button = Button(_(measure.label), partial(self.show_measure, measure), tone="small")
            button.setCheckable(True)
            self._group.addButton(button, place)
        self.plots = [Plot(self._choose) for _place in range(3)]
        self._legend = Label(size=12, wrap=True)
        self._legend.setTextFormat(Qt.TextFormat.RichText)
        self.notes = Label(tone="quiet", size=12, wrap=True)
        self.means, self.runs = Means(), Runs()
        self._runs_title = ShrinkingLabel(bold=True)
        self.open_race = Button(_("Open as a race"), self._open_race, "play", "small")
        self.means.currentCellChanged.connect(self._show_runs)
        self.runs.activated.connect(self._open_race)
        top = column(
            row(self.heading, STRETCH, self.save),
            row(*self._group.buttons(), STRETCH, gap=4),
            row(*self.plots),
            self._legend,
            self.notes,
            margins=_MARGINS,
        )
        top.setStretch(2, 1)
        runs = Panel("card", column(self._runs_title, self.runs, self.open_race, margins=_MARGINS))
        runs.setFixedWidth(310)
        below = row(Panel("card", column(self.means, margins=_MARGINS)), runs, gap=8)
        self.setLayout(whole := column(Panel("card", top), below, gap=8))
        whole.setStretch(0, 4)
        whole.setStretch(1, 3)

    def show_measure(self, measure: Measure) -> None:
        self._measure = measure
        self.refresh()

    def show_results(self, results: Results) -> None:
        if not self.results or results.design is not self.results.design:
            self.means.setCurrentCell(-1, -1)
        self.results = results
        self.refresh()

    def refresh(self) -> None:
        if not (results := self.results):
            return
        measures = [self._measure]
        if len(results.levels) == 1:  # There is room for the whole trade-off.
            measures = [GENERATED if self._measure in (TIME_PER_NODE, TIME) else self._measure]
            measures += [TIME_PER_NODE, TIME]
        self._group.button(MEASURES.index(self._measure)).setChecked(True)
        self.heading.setText(results.heading)
        for place, plot in enumerate(self.plots):
            plot.setVisible(place < len(measures))
        for plot, measure in zip(self.plots, measures, strict=False):
            plot.draw(results, measure)
        self._legend.setVisible(len(measures) == 1)
        self._legend.setText(
            " &nbsp; ".join(
                f"<nobr><font color='{ink_of(search)}'>●</font>&nbsp;{html.escape(name)}</nobr>"
                for search, name in enumerate(results.names)
            )
        )
        self.notes.setText(" ".join([*_key(results, measures[0]), *results.notes(measures)]))
        self.save.setEnabled(bool(results.rows))
        chosen, run = self.means.chosen, self.runs.currentRow()
        self.means.show_results(results, measures)
        if cell := chosen or next(iter(results.cells), None):
            self._choose(cell)
        self._show_runs()
        self.runs.selectRow(run if chosen else 0)

    def _choose(self, cell: Cell) -> None:
        self.means.choose(cell.level, cell.search)

    def _show_runs(self) -> None:
        cell = self.means.chosen
        self.runs.show_cell(cell, self._measure)
        self.open_race.setEnabled(cell is not None)
        title = _("{search}, at {level}")
        self._runs_title.setText(
            title.format(search=self.results.names[cell.search], level=cell.level)
            if cell and self.results
            else ""
        )

    def _open_race(self) -> None:
        if self.results and (cell := self.means.chosen):
            self._race(self.results, cell, max(self.runs.currentRow(), 0))


def _key(results: Results, measure: Measure) -> list[str]:
    """What the marks on the plots mean."""
    cells, marks = results.cells, [_("● is a mean, and the shade holds the middle 80% of runs.")]
    if any(cell.is_partial(measure) for cell in cells):
        marks.append(_("○ is a mean of only some runs."))
    if measure.only_grows and any(cell.limited and not cell.solved for cell in cells):
        marks.append(_("△ is a lower bound, where no run finished."))
    if measure is GENERATED and any(results.design.in_book(cell.level, cell.search) for cell in cells):
        marks.append(_("★ is the book's figure."))
    return marks
