"""A measure's means and spread, by difficulty or by search."""

import html
import math
import textwrap
from collections.abc import Callable, Sequence
from typing import Any

import pyqtgraph
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy

from engine.lab.experiment.output import cell_text
from engine.lab.experiment.results import GENERATED, Cell, Measure, Results
from engine.words import _, columns, shortened
from gui import theme
from gui.widgets import Label, Panel, column

_MOST_TICKS = 16
_AXIS_COLUMNS, _NAMES_HEIGHT = 40, 36
_NUDGE = 0.008  # Searches that stop at the same limit would hide each other.


def ink_of(search: int) -> str:
    colours = theme.current()
    return (*colours.lanes, colours.accent, colours.solution, colours.current, colours.selected)[search]


def _log_ticks(low: float, high: float, measure: Measure) -> list[tuple[float, str]]:
    digits = (1,) if high - low > 2.5 else (1, 2, 5) if high - low > 0.7 else (1, 1.5, 2, 3, 4, 5, 7)
    values = [
        digit * 10.0**power for power in range(math.floor(low), math.ceil(high) + 1) for digit in digits
    ]
    return [(math.log10(value), measure.text(value)) for value in values]


class Plot(Panel):
    def __init__(self, choose: Callable[[Cell], None]) -> None:
        self.title = Label(bold=True)
        self.view: Any = pyqtgraph.PlotWidget(enableMenu=False)
        super().__init__("", parts := column(self.title, self.view, gap=2))
        parts.setStretchFactor(self.view, 1)
        self.view.setMouseEnabled(False, False)
        self.view.hideButtons()
        self.view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.setAccessibleName(_("Chart"))
        self.view.getAxis("left").setWidth(66)
        self.points: Any = None
        self._choose = choose

    def draw(self, results: Results, measure: Measure) -> None:
        """With one difficulty, the searches stand side by side."""
        self._results, self._measure = results, measure
        self._is_by_search = len(results.levels) == 1
        self._heights: list[float] = []
        form = _("{measure}, log scale") if measure.is_logarithmic else "{measure}"
        self.title.setText(form.format(measure=_(measure.label)))
        self.view.clear()
        if self._is_by_search:
            self._draw_line(results.cells, theme.current().edge, has_band=False)
        else:
            for search in range(len(results.design.specs)):
                self._draw_line([cells[search] for cells in results.rows], ink_of(search), has_band=True)
        spots = [spot for cell in results.cells for spot in self._spots(cell)]
        self.points = pyqtgraph.ScatterPlotItem(spots, hoverable=True, hoverSize=14, tip=self._tip)
        self.points.sigClicked.connect(lambda _item, hit, _event: self._choose(hit[0].data()))
        self.view.addItem(self.points)
        self._draw_axes()

    def _x(self, cell: Cell) -> int:
        return cell.search if self._is_by_search else cell.level

    def _y(self, value: float) -> float:
        if self._measure.is_logarithmic:
            value = math.log10(value) if value > 0 else 0
        self._heights.append(value)
        return value

    def _draw_line(self, cells: Sequence[Cell], ink: str, has_band: bool) -> None:
        key = self._measure.key
        known = [(self._x(cell), cell.summaries[key]) for cell in cells if key in cell.summaries]
        if not known:
            return
        xs = [x for x, _summary in known]
        means, lows, highs = ([self._y(one[part]) for _x, one in known] for part in range(3))
        if has_band:
            edges = [pyqtgraph.PlotCurveItem(xs, ys) for ys in (lows, highs)]
            self.view.addItem(pyqtgraph.FillBetweenItem(*edges, brush=theme.colour(ink, 0.16)))
        else:
            for x, low, high in zip(xs, lows, highs, strict=True):
                pen = pyqtgraph.mkPen(theme.colour(ink_of(x), 0.3), width=8)
                self.view.addItem(pyqtgraph.PlotCurveItem([x, x], [low, high], pen=pen))
        self.view.addItem(
            pyqtgraph.PlotCurveItem(xs, means, pen=pyqtgraph.mkPen(ink, width=2), antialias=True)
        )

    def _spots(self, cell: Cell) -> list[dict[str, Any]]:
        measure, ink, card = self._measure, ink_of(cell.search), theme.current().card
        marks, x = [], float(self._x(cell))
        if summary := cell.summaries.get(measure.key):
            marks.append((summary.mean, "o", 8, card if cell.is_partial(measure) else ink))
        elif cell.limited and measure.only_grows:
            marks.append((min(measure.of(run) or 0 for run in cell.runs), "t1", 11, card))
            levels, middle = self._results.levels, (len(self._results.design.specs) - 1) / 2
            x += (cell.search - middle) * (levels[-1] - levels[0]) * _NUDGE
        if measure is GENERATED and (book := self._results.design.in_book(cell.level, cell.search)):
            marks.append((book, "star", 13, ink))
        pen = pyqtgraph.mkPen(ink, width=1.5)
        return [
            {
                "pos": (x, self._y(value)),
                "symbol": symbol,
                "size": size,
                "brush": fill,
                "pen": pen,
                "data": cell,
            }
            for value, symbol, size, fill in marks
        ]

    def _tip(self, x: float, y: float, data: Cell) -> str:
        text = f"{self._results.names[data.search]}: {cell_text(self._results, data, self._measure)}"
        return f"<nobr>{html.escape(text)}</nobr>"

    def _draw_axes(self) -> None:
        colours, results = theme.current(), self._results
        left, bottom = map(self.view.getAxis, ("left", "bottom"))
        self.view.setBackground(colours.card)
        for axis in (left, bottom):
            axis.setPen(colours.line)
            axis.setTextPen(colours.quiet)
            axis.setStyle(tickFont=theme.font(11), tickLength=0, maxTickLevel=0)
            axis.setZValue(-1000)
        left.setGrid(170)
        low, high = min(self._heights, default=0), max(self._heights, default=1)
        margin = max((high - low) * 0.08, 0.05)
        low, high = low - margin, high + margin
        left.setTicks([_log_ticks(low, high, self._measure)] if self._measure.is_logarithmic else None)
        if self._is_by_search:
            ticks, room = list(enumerate(_short_names(results))), 0.5
        else:
            levels = results.levels
            ticks = [(level, str(level)) for level in levels[:: math.ceil(len(levels) / _MOST_TICKS)]]
            room = (levels[-1] - levels[0]) * 0.03
        bottom.setTicks([ticks])
        bottom.setHeight(_NAMES_HEIGHT if self._is_by_search else None)  # It does not grow for a second line.
        label = "" if self._is_by_search else _(results.design.scale.label)
        bottom.setLabel(label, color=colours.quiet)
        last = ticks[-1][0] if self._is_by_search else results.levels[-1]
        self.view.setRange(xRange=(ticks[0][0] - room, last + room), yRange=(low, high), padding=0)


def _short_names(results: Results) -> list[str]:
    """What tells the searches apart, in the room that each has."""
    plans = results.design.plans()
    is_one_search = len({plan.spec.name for plan in plans}) == 1 and plans[0].informed
    names = [_(plan.heuristic.label) if is_one_search else plan.title for plan in plans]
    return [_in_two_lines(name, _AXIS_COLUMNS // len(plans)) for name in names]


def _in_two_lines(name: str, room: int) -> str:
    letters = room * len(name) // columns(name)
    first, *rest = textwrap.wrap(name, letters)
    return f"{first}\n{shortened(name[len(first) :].strip(), letters)}" if rest else first
