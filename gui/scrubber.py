"""The timeline's track. Its early steps are stretched, because they are the ones that people study."""

import math

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractSlider, QSizePolicy

from engine.words import _
from gui import drawing, theme
from gui.marks import LANE_SIGNS

_EVEN_STEPS = 40  # The track is nearly even up to here, and logarithmic beyond.
_QT_MOST = 2**31 - 1
_INSET = 10
_TRACK_Y = 18


class Scrubber(QAbstractSlider):
    sought = Signal(object)  # A step, which may not fit Qt's 32 bits.

    def __init__(self) -> None:
        super().__init__()
        self._finishes: list[tuple[int, int]] = []  # A step, and the place of the lane that ends there.
        self._held_extent: int | None = None
        self._step = self._extent = 0
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(_("Timeline"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.actionTriggered.connect(
            lambda _action: self.sought.emit(self._step + self.sliderPosition() - self.value())
        )

    def sizeHint(self) -> QSize:
        return QSize(120, 40)

    def show_steps(self, step: int, extent: int, finishes: list[tuple[int, int]]) -> None:
        self._finishes = finishes
        self._step, self._extent = (
            step,
            max(self._held_extent or extent, step),
        )  # It holds still under the hand.
        self.setRange(0, min(self._extent, _QT_MOST))
        self.setValue(min(step, _QT_MOST - self.pageStep()))
        self.update()

    def x_of(self, step: int) -> float:
        share = math.log1p(step / _EVEN_STEPS) / math.log1p(max(self._extent, 1) / _EVEN_STEPS)
        return _INSET + share * (self.width() - 2 * _INSET)

    def _step_at(self, x: float) -> int:
        share = min(max((x - _INSET) / (self.width() - 2 * _INSET), 0), 1)
        return round(_EVEN_STEPS * math.expm1(share * math.log1p(self._extent / _EVEN_STEPS)))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, knob = theme.current(), self.x_of(self._step)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            drawing.box(
                painter, QRectF(_INSET, _TRACK_Y - 2.5, self.width() - 2 * _INSET, 5), 2.5, colours.line
            )
            drawing.box(painter, QRectF(_INSET, _TRACK_Y - 2.5, knob - _INSET, 5), 2.5, colours.accent)
            for power in range(1, len(str(self._extent))):
                if _INSET + 12 < (x := self.x_of(10**power)) < self.width() - 30 and self._extent > 200:
                    drawing.fitted_text(
                        painter, QRectF(x - 40, _TRACK_Y + 9, 80, 12), f"{10**power:,}", colours.quiet, 10
                    )
            drawn: list[float] = []
            for step, place in self._finishes:
                x = self.x_of(step)
                x -= 9 * sum(abs(x - other) < 3 for other in drawn)  # Lanes that end together all show.
                drawn.append(self.x_of(step))
                flag = QRectF(x - 10, 0, 20, 11)
                drawing.fitted_text(painter, flag, LANE_SIGNS[place], colours.lanes[place], 12)
            ring = drawing.pen(colours.accent, 3 if self.hasFocus() else 2)
            drawing.box(painter, QRectF(knob - 7, _TRACK_Y - 7, 14, 14), 7, colours.card, ring)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held_extent = self._extent
        x = event.position().x()
        flags = [
            step
            for step, _place in self._finishes
            if abs(self.x_of(step) - x) < 7 and event.position().y() < 11
        ]
        self.sought.emit(flags[0] if flags else self._step_at(x))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.sought.emit(self._step_at(event.position().x()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held_extent = None
