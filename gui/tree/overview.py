"""The whole tree in small, with a frame around what the main view shows."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from engine.recording.layout import SLOT
from engine.session.frames import Frame
from engine.session.race import Race
from engine.words import _
from gui import drawing, theme
from gui.tree.camera import Camera
from gui.tree.far import FarPicture
from gui.tree.positions import Positions
from gui.tree.scene import Scene

_PAD = 5


class Overview(QWidget):
    pointed = Signal(float, float)  # An x and a level.

    def __init__(self, race: Race, parent: QWidget) -> None:
        super().__init__(parent)
        self.far = FarPicture(race, self._redraw)
        self._frame: Frame | None = None
        self._seen = QRectF()
        self._tree: QPixmap | None = None
        self._drawn_for: tuple[object, ...] = ()
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(_("The whole tree. Click to look there."))
        self.hide()

    def show_view(self, frame: Frame, camera: Camera, size: QSize) -> None:
        self._frame = frame
        self._seen = QRectF(
            camera.left, camera.top, size.width() / camera.x_scale, size.height() / camera.y_scale
        )
        width = min(max(size.width() // 4, 60), 200)
        self.setGeometry(size.width() - width - 6, 6, width, min(width * 2 // 3, size.height() // 4))

    def _camera(self, frame: Frame) -> Camera:
        x_scale = (self.width() - 2 * _PAD) / (frame.layout.width + SLOT)
        y_scale = max(self.height() - 2 * _PAD, 1) / frame.layout.levels
        return Camera(0, 0, x_scale, y_scale).showing(-SLOT / 2, -0.5, QPointF(_PAD, _PAD))

    def _redraw(self) -> None:
        self._tree = None
        self.update()

    def _draw_tree(self, frame: Frame) -> QPixmap:
        tree = QPixmap(self.size() * self.devicePixelRatioF())
        tree.setDevicePixelRatio(self.devicePixelRatioF())
        tree.fill(Qt.GlobalColor.transparent)
        with QPainter(tree) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            colours = theme.current()
            drawing.box(
                painter,
                QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5),
                6,
                colours.card,
                drawing.pen(colours.line),
            )
            Scene(Positions(frame), self._camera(frame), self.size()).draw_far(painter, self.far)
        return tree

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (frame := self._frame):
            return
        subject = (frame, self.size(), theme.current())
        if self._tree is None or subject != self._drawn_for:
            self._tree, self._drawn_for = self._draw_tree(frame), subject
        camera, seen = self._camera(frame), self._seen
        window = QRectF(0, 0, max(seen.width() * camera.x_scale, 5), max(seen.height() * camera.y_scale, 5))
        window.moveCenter(QPointF(camera.x_pixel(seen.center().x()), camera.y_pixel(seen.center().y())))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.drawPixmap(0, 0, self._tree)
            inside = QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5)
            drawing.box(
                painter, window.intersected(inside), 3, None, drawing.pen(theme.current().text, opacity=0.6)
            )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._frame:
            self.pointed.emit(*self._camera(self._frame).spot(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()
