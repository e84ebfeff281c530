"""Drives a session from Qt's event loop, and rests when it has nothing to do."""

import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from engine.session.session import Session

_FRAME_MS = 16
_AWAITING_MS = 2
_HURRIED_MS = 40  # Nobody reads a rushing table, and the engine needs the processor more.
_LONGEST_TICK = 0.25


class Pulse(QObject):
    ticked = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._last = 0.0
        self._running = False
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        session.stirred.connect(self._wake)

    @property
    def resting(self) -> bool:
        return self._running and not self._timer.isActive()

    def start(self) -> None:
        self._running = True
        self._wake()

    def stop(self) -> None:
        self._running = False
        self._timer.stop()

    def _wake(self) -> None:
        if self.resting:
            self._last = time.perf_counter()
            self._timer.start(0)

    def _tick(self) -> None:
        before, self._last = self._last, time.perf_counter()
        race = self._session.race
        self._timer.setInterval(_HURRIED_MS if race.cursor.moving and race.cursor.hurried else _FRAME_MS)
        self._session.tick(min(self._last - before, _LONGEST_TICK))
        if race.awaited:
            self._timer.setInterval(_AWAITING_MS)
        if not self._session.busy:
            self._timer.stop()
        self.ticked.emit()
