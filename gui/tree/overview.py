"""The whole tree in small, with a frame around what the main view shows."""

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from engine.recording.difference import among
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
        self._corner = 0
        self._tree: QPixmap | None = None
        self._drawn_for: tuple[object, ...] = ()
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(_("The whole tree. Click to look there."))
        self.setAccessibleName(_("Overview of the tree"))
        self.hide()

    def show_view(self, frame: Frame, camera: Camera, size: QSize) -> None:
        self._frame = frame
        self._seen = QRectF(
            camera.left, camera.top, size.width() / camera.x_scale, size.height() / camera.y_scale
        )
        width = min(max(size.width() // 4, 60), 200)
        self.resize(width, min(width * 2 // 3, size.height() // 4))
        self.move(self._corners(size)[self._corner])

    def _corners(self, size: QSize) -> list[QPoint]:
        right, bottom = size.width() - self.width() - 6, size.height() - self.height() - 6
        return [QPoint(right, 6), QPoint(6, 6), QPoint(right, bottom), QPoint(6, bottom)]

    def give_way(self, frame: Frame, camera: Camera, size: QSize, card: QSizeF) -> None:
        """It moves to another corner if that hides much less. The current node's path counts most."""
        scene = Scene(Positions(frame), camera, size)
        if (rows := scene.visible_rows()) is None:
            return
        x, y = scene.pixels(rows)
        weights = np.where(among(rows, frame.current_path) | (rows == frame.selected), 5, 1)

        def overlap(middles: np.ndarray, reach: float, start: int, length: int) -> np.ndarray:
            return np.asarray(
                np.minimum(middles + reach / 2, start + length) - np.maximum(middles - reach / 2, start)
            ).clip(0)

        hidden = [
            weights
            @ (
                overlap(x, card.width(), at.x(), self.width())
                * overlap(y, card.height(), at.y(), self.height())
            )
            for at in self._corners(size)
        ]
        if min(hidden) < hidden[self._corner] / 2:
            self._corner = hidden.index(min(hidden))
            self.move(self._corners(size)[self._corner])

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
        subject = (frame, self.size(), theme.current(), self.devicePixelRatioF())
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
