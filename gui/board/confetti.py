"""A moment of reward."""

import math
import random

from PySide6.QtCore import QAbstractAnimation, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui import theme

_SCRAPS = 80


class Confetti(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._scraps: list[tuple[float, float, float]] = []
        self._flight = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=1600)
        self._flight.valueChanged.connect(lambda _progress: self.update())
        self._flight.finished.connect(self.hide)
        self.hide()

    def burst(self, over: QWidget) -> None:
        self._scraps = [
            (random.gauss(0, 0.4), random.uniform(1.2, 2.9), random.uniform(-12, 12)) for _ in range(_SCRAPS)
        ]
        self.setGeometry(over.geometry())
        self.raise_()
        self.show()
        self._flight.stop()
        self._flight.start(QAbstractAnimation.DeletionPolicy.KeepWhenStopped)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, time = theme.current(), self._flight.currentValue()
        inks = (colours.solution, colours.current, colours.accent, *colours.lanes[:3])
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(min(1, 4 * (1 - time)))
            for scrap, (drift, lift, spin) in enumerate(self._scraps):
                painter.resetTransform()
                painter.translate(
                    self.width() * (0.5 + drift * time), self.height() * (0.8 - lift * time + 2.7 * time**2)
                )
                painter.rotate(math.degrees(spin * time))
                painter.fillRect(QRectF(-4, -2, 8, 4), theme.colour(inks[scrap % len(inks)]))
