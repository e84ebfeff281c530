"""A lane's picture whose nodes can be clicked, and tell their history to a resting mouse."""

from PySide6.QtCore import QEvent, QPointF, Signal
from PySide6.QtGui import QMouseEvent

from engine.session.frames import Frame
from gui.maps.camera import Camera
from gui.maps.view import Viewer
from gui.tree.tips import NodeTips


class LaneViewer(Viewer):
    picked = Signal(int)  # A row, or NONE.

    def __init__(self, scene: Camera, frame: Frame) -> None:
        super().__init__(scene)
        self.frame = frame
        self.colour = ""
        self._tips = NodeTips(self, lambda pixel: (self.frame, self._row_at(pixel)))
        self.tools = self.zoom_tools()

    def _row_at(self, pixel: QPointF) -> int:
        raise NotImplementedError

    def click(self, pixel: QPointF) -> None:
        self.picked.emit(self._row_at(pixel))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._tips.stop() if event.buttons() else self._tips.rest_at(event.position())
        super().mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._tips.stop()
