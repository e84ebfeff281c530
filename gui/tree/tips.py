"""A node's history, where the mouse rests on it."""

import html
from collections.abc import Callable

from PySide6.QtCore import QPoint, QPointF, QRect, QTimer
from PySide6.QtWidgets import QToolTip, QWidget

from engine.recording.history import history, summary
from engine.search.log import NONE
from engine.session.frames import Frame
from engine.words import shortened

_LONGEST_TITLE = 2100
_REST_MS = 600
_STAYS_WITHIN = 24  # Pixels.


class NodeTips(QTimer):
    """Times the rest itself. Qt's help event reaches only an `event` override, which sees every event."""

    def __init__(self, view: QWidget, node_at: Callable[[QPointF], tuple[Frame, int] | None]) -> None:
        super().__init__(view, singleShot=True, interval=_REST_MS)
        self._view, self._node_at = view, node_at
        self._pixel = QPointF()
        self.timeout.connect(self._show)
        view.setMouseTracking(True)

    def rest_at(self, pixel: QPointF) -> None:
        self._pixel = pixel
        self.start()

    def _show(self) -> None:
        found = self._node_at(self._pixel) if self._view.isVisible() else None
        if found and found[1] != NONE:
            pixel, near = self._pixel.toPoint(), QRect(0, 0, _STAYS_WITHIN, _STAYS_WITHIN)
            near.moveCenter(pixel)
            beside = pixel + QPoint(_STAYS_WITHIN * 2, 0)  # Clear of the handle under the card.
            QToolTip.showText(self._view.mapToGlobal(beside), _text(*found), self._view, near)


def _text(frame: Frame, row: int) -> str:
    recording = frame.recording
    title = ": ".join(dict.fromkeys((recording.name(row), recording.text(row))))
    title = shortened(title, _LONGEST_TITLE)
    lines = map(
        html.escape,
        (summary(recording, row), *(history(recording, row, frame.step) if frame.is_recorded else ())),
    )
    return f"<p style='white-space:pre'><b>{html.escape(title)}</b><br>{'<br>'.join(lines)}</p>"
