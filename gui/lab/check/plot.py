"""h against the true cost. An admissible h stays on or under the diagonal."""

from typing import Any

import numpy as np
import pyqtgraph
from PySide6.QtCore import QEvent, Qt

from engine.lab.check.findings import Cloud, Findings
from engine.words import _, ngettext, number
from gui import theme
from gui.widgets import STRETCH, Label, Panel, ShrinkingLabel, column, empty, row

_FAR = 1e18


class Plot(Panel):
    def __init__(self) -> None:
        super().__init__()
        self._found: Findings | None = None
        self._styled_for: theme.Theme | None = None
        self.view: Any = pyqtgraph.PlotWidget(enableMenu=False)
        self.view.setMouseEnabled(False, False)
        self.view.hideButtons()
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.setAccessibleName(_("Plot of h against the true cost"))
        self.dots: Any = None
        self._legend = row(gap=5)
        self.note = Label(tone="quiet", size=12, wrap=True)
        heading = Label(_("h against the true cost"), bold=True)
        self.setLayout(whole := column(heading, self._legend, self.view, self.note, margins=(14, 12, 14, 10)))
        whole.setStretchFactor(self.view, 1)
        self.show_findings(None)

    def show_findings(self, found: Findings | None) -> None:
        self._found, colours = found, theme.current()
        self._style(colours)
        self.view.clear()
        self.view.getPlotItem().setVisible(found is not None)
        empty(self._legend)
        self.note.clear()
        if found is None:
            return
        clouds = [found.cloud, *([found.rivalry.cloud] if found.rivalry else [])]
        right = max(found.cloud.costs.max(initial=0), found.cloud.costs.max(initial=0) == 0) * 1.05
        top = max(right, *(cloud.h.max(initial=0) * 1.05 for cloud in clouds))
        self.view.setRange(xRange=(-0.03 * right, right), yRange=(-0.03 * top, top), padding=0)
        dashes = pyqtgraph.mkPen(colours.quiet, width=1, style=Qt.PenStyle.DashLine)
        tint = theme.colour(colours.error, 0.06)
        self.view.addItem(
            pyqtgraph.PlotCurveItem(
                [0, right], [0, right], pen=dashes, fillLevel=top, brush=tint, antialias=True
            )
        )
        self._add_key("●", colours.accent, found.label)
        if found.overestimates:
            self._add_key("●", colours.error, _("too high"))
        if found.rivalry:
            self._scatter(found.rivalry.cloud, colours.current, colours.current, is_rival=True)
            self._add_key("○", colours.current, found.rivalry.label)
        self._legend.addLayout(row(STRETCH))
        self.dots = self._scatter(found.cloud, colours.accent, colours.error)
        if (worst := found.counterexample) and worst.h < _FAR:
            ring = pyqtgraph.mkPen(colours.error, width=2)
            self.view.addItem(
                pyqtgraph.ScatterPlotItem([worst.cost], [worst.h], size=22, pen=ring, brush=None)
            )
        self.note.setText(_explanation(found))

    def _scatter(self, cloud: Cloud, ink: str, over_ink: str, is_rival: bool = False) -> Any:
        weights = np.log(cloud.counts) / np.log(max(cloud.counts.max(initial=0), 8))
        least = 9 if len(cloud.counts) < 60 else 4 if len(cloud.counts) < 700 else 2.5
        inks = [
            theme.colour(over_ink if is_over else ink, 0.85 if is_exact else 0.3)
            for is_over, is_exact in zip(cloud.is_over, cloud.is_exact, strict=True)
        ]
        brushes = {one.rgba(): pyqtgraph.mkBrush(one) for one in inks}
        dots = pyqtgraph.ScatterPlotItem(
            cloud.costs,
            cloud.h,
            data=cloud.counts,
            size=np.round(least + min(least * 1.4, 6) * weights + 2 * is_rival),
            pen=pyqtgraph.mkPen(ink) if is_rival else None,
            brush=None if is_rival else [brushes[one.rgba()] for one in inks],
            hoverable=not is_rival,
            tip=_tip,
        )
        self.view.addItem(dots)
        return dots

    def _add_key(self, mark: str, ink: str, text: str) -> None:
        dot = Label(mark, size=12)
        dot.setStyleSheet(f"color: {ink}")
        self._legend.addWidget(dot)
        self._legend.addWidget(ShrinkingLabel(text + "  ", size=12))

    def _style(self, colours: theme.Theme) -> None:
        self._styled_for = colours
        self.view.setBackground(colours.card)
        for side, name in (("left", _("h")), ("bottom", _("true cost"))):
            axis = self.view.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setPen(colours.line)
            axis.setTextPen(colours.quiet)
            axis.setStyle(tickFont=theme.font(11), tickLength=0, maxTextLevel=0)
            axis.setLabel(name, color=colours.quiet)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self._styled_for not in (None, theme.current()):
            self.show_findings(self._found)
        super().changeEvent(event)


def _tip(x: float, y: float, data: int) -> str:
    message = ngettext(
        "{count:,} state: cost {cost}, h {h}", "{count:,} states at or near cost {cost}, h {h}", int(data)
    )
    return message.format(count=int(data), cost=number(x), h=number(y))


def _explanation(found: Findings) -> str:
    sentences = [_("Above the dashed line, h overestimates. A larger dot holds more states.")]
    if not found.cloud.is_exact.all():
        sentences.append(_("For a pale dot, the true cost may be lower than shown."))
    if hidden := found.states - int(found.cloud.counts.sum()):
        message = ngettext(
            "{count:,} state with no known way to a goal, or an infinite h, is left out.",
            "{count:,} states with no known way to a goal, or an infinite h, are left out.",
            hidden,
        )
        sentences.append(message.format(count=hidden))
    return " ".join(sentences)
