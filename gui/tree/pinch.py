"""Zooming with two fingers on a touchpad."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QNativeGestureEvent


class Pinch(QObject):
    """Qt has no handler for it. Filter a view only while the mouse is over it, and never while it dies."""

    pinched = Signal(float, QPointF)  # A factor, and where.

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.pinched.emit(1 + event.value(), event.position())
            return True
        return False
