"""The density picture of a view, made off the window's thread and stretched until a newer one arrives."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Protocol

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QImage, QPainter

from engine.native.kernels import Array
from engine.recording.density import density_picture
from engine.session.frames import Frame
from gui import theme
from gui.tree.camera import Camera


class Painter(Protocol):
    def paint_later(self, key: Hashable, job: Callable[[], Array], done: Callable[[Array], None]) -> None: ...


class FarPicture:
    def __init__(self, race: Painter, arrived: Callable[[], None]) -> None:
        self._race = race
        self._arrived: Callable[[], None] | None = arrived
        self._asked: tuple[object, ...] = ()
        self._image: QImage | None = None
        self._area = QRectF()  # What the image covers, as shares of the tree's width and depth.

    def close(self) -> None:
        self._arrived = None

    def draw(self, painter: QPainter, frame: Frame, camera: Camera, size: QSize) -> None:
        layout, colours = frame.layout, theme.current()
        width, depth = max(layout.width, 1), max(layout.levels - 1, 1)
        wanted = (frame.step, layout, camera, size, colours, ratio := painter.device().devicePixelRatioF())
        if wanted != self._asked:
            self._asked = wanted
            left, top = camera.left, camera.top
            right, bottom = camera.spot(QPointF(size.width(), size.height()))
            area = QRectF(QPointF(left / width, top / depth), QPointF(right / width, bottom / depth))
            view = camera.viewport(size, ratio)
            inks = np.array([theme.colour(ink).getRgb()[:3] for ink in (colours.closed, colours.open)])  # type: ignore[index]
            job = partial(density_picture, frame.recording, frame.step, layout, view, inks)
            self._race.paint_later(id(self), job, partial(self._take, area))
        if self._image:
            corners = (self._area.topLeft(), self._area.bottomRight())
            start, end = (
                QPointF(camera.x_pixel(at.x() * width), camera.y_pixel(at.y() * depth)) for at in corners
            )
            if end.x() - start.x() < 40 * size.width():
                painter.drawImage(QRectF(start, end), self._image)

    def _take(self, area: QRectF, pixels: Array) -> None:
        if self._arrived:
            height, width, _channels = pixels.shape
            image = QImage(pixels.data, width, height, QImage.Format.Format_RGBA8888_Premultiplied)
            self._image, self._area = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied), area
            self._arrived()
