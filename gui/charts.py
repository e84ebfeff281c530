"""Live charts of the race. pyqtgraph is slow to import, so it is loaded after the first paint."""

import html
import importlib
import threading
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QSizePolicy

from engine.recording.series import NO_POINTS, measures, series
from engine.session.lineup import MAX_LANES
from engine.session.race import Race
from engine.words import _
from gui import theme
from gui.lanes.verdict import lane_names
from gui.marks import LANE_SIGNS
from gui.widgets import STRETCH, Label, MenuButton, Panel, ShrinkingLabel, add_choice, column, row

_REDRAW_MS = 120


def _short(value: float) -> str:
    for size, letter in ((1e6, "M"), (1e3, "k")):
        if value >= size:
            return f"{value / size:.3g}{letter}"
    return f"{value:g}"


def _ticks(most: float, count: int = 4) -> list[list[tuple[float, str]]]:
    """Zero, and up to `count` round whole numbers."""
    spacing = next(
        step for power in range(14) for digit in (1, 2, 5) if (step := digit * 10**power) * count >= most
    )
    return [[(value, _short(value)) for value in range(0, int(most) + 1, spacing)], []]


class Chart(Panel):
    def __init__(self, race: Race, measure: str) -> None:
        super().__init__()
        self._race, self.measure = race, measure
        self.plot: Any = None
        self.curves: list[Any] = []
        self._styled_for: theme.Theme | None = None
        self._loader: threading.Thread | None = None
        self.choice = MenuButton(
            _(measures(race.problem)[measure].label),
            self._fill_menu,
            tone="flat",
            tip=_("Choose what to plot"),
        )
        self.choice.setFont(theme.font(13, bold=True))
        self._note = ShrinkingLabel(_("by step"), tone="quiet", size=12)
        self._legend = Label(size=11, wrap=True)
        self._legend.setTextFormat(Qt.TextFormat.RichText)
        self._column = column(
            row(self.choice, self._note, STRETCH), STRETCH, self._legend, gap=0, margins=(9, 7, 8, 6)
        )
        self.setLayout(self._column)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(112)
        self._redraw = QTimer(self, singleShot=True, interval=_REDRAW_MS)
        self._redraw.timeout.connect(self._draw)
        race.frames_changed.connect(self.refresh)
        race.lanes_changed.connect(self.refresh)

    def refresh(self) -> None:
        if not self._redraw.isActive():
            self._redraw.start()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _fill_menu(self, menu: QMenu) -> None:
        informed = any(lane.plan.informed for lane in self._race.lanes)
        for name, measure in measures(self._race.problem).items():
            if informed or not measure.needs_heuristic:
                add_choice(menu, _(measure.label), partial(self._choose, name), name == self.measure)

    def _choose(self, measure: str) -> None:
        self.measure = measure
        self._draw()

    def _is_loaded(self) -> bool:
        if self._loader is None:
            self._loader = threading.Thread(target=importlib.import_module, args=["pyqtgraph"], daemon=True)
            self._loader.start()
        return not self._loader.is_alive()

    def _build(self) -> None:
        import pyqtgraph

        self.plot = pyqtgraph.PlotWidget(enableMenu=False)
        self.plot.setMouseEnabled(False, False)
        self.plot.hideButtons()
        self.plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.plot.setFocusPolicy(self.focusPolicy())
        self.plot.setAccessibleName(_("Chart"))
        self.plot.getAxis("left").setWidth(34)
        self.plot.getAxis("bottom").setHeight(18)
        self.curves = [pyqtgraph.PlotCurveItem(antialias=True) for _lane in range(MAX_LANES)]
        for curve in self.curves:
            curve.setSegmentedLineMode("on")
            self.plot.addItem(curve)
        self._signs = [pyqtgraph.TextItem(sign, anchor=(0.5, 0.5)) for sign in LANE_SIGNS]
        for sign in self._signs:
            sign.setFont(theme.font(10))
            self.plot.addItem(sign)
        self._column.takeAt(1)
        self._column.insertWidget(1, self.plot, 1)

    def _style(self) -> None:
        colours = self._styled_for = theme.current()
        self.plot.setBackground(colours.card)
        for side in ("left", "bottom"):
            axis = self.plot.getAxis(side)
            axis.setPen(colours.line)
            axis.setTextPen(colours.quiet)
            axis.setStyle(tickFont=theme.font(10), tickLength=0, hideOverlappingLabels=False)
        for curve, sign, colour in zip(self.curves, self._signs, colours.lanes, strict=True):
            sign.setColor(colour)
            curve.setPen(colour, width=2)

    def _draw(self) -> None:
        if not self.isVisible():
            return
        if not self._is_loaded():
            self.refresh()
            return
        if self.plot is None:
            self._build()
        if self._styled_for is not theme.current():
            self._style()
        offered = measures(self._race.problem)
        self.measure = self.measure if self.measure in offered else "open"
        self.choice.set_label(_(offered[self.measure].label))
        frames = [self._race.frames.get(lane) for lane in self._race.lanes]
        keys = zip(
            LANE_SIGNS,
            theme.current().lanes,
            map(html.escape, lane_names(self._race.lanes).values()),
            strict=False,
        )
        self._legend.setText(
            " &nbsp;".join(
                f"<nobr><font color='{ink}'>{sign}</font>&nbsp;{name}</nobr>" for sign, ink, name in keys
            )
        )
        last_step, lowest, highest = 8.0, 0.0, 4.0
        for place, curve in enumerate(self.curves):
            frame = frames[place] if place < len(frames) else None
            steps, values = series(offered[self.measure], *frame.charted) if frame else NO_POINTS
            curve.setData(steps, values)
            self._signs[place].setVisible(len(steps) > 0)
            if len(steps):
                self._signs[place].setPos(steps[-1], values[-1])
                last_step, highest = max(last_step, steps[-1]), max(highest, values.max())
                lowest = min(lowest, values.min())
        self.plot.setRange(xRange=(0, last_step * 1.06), yRange=(lowest * 1.1, highest * 1.1), padding=0)
        self.plot.getAxis("bottom").setTicks(_ticks(last_step))
        self.plot.getAxis("left").setTicks(_ticks(highest, 4 if self.height() > 150 else 3))
