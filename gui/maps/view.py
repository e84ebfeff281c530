"""A map that zooms with the wheel and pans with a drag."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.problems.graphs.route import RouteProblem
from engine.words import _
from gui import theme
from gui.maps.camera import Camera
from gui.maps.plane import Overlay, Plane
from gui.maps.scene import MapScene
from gui.widgets import Button, Panel, row

_NOTCH = 1.3
_DRAG_PIXELS = 4


class Viewer(QWidget):
    def __init__(self, scene: Camera) -> None:
        super().__init__()
        self.scene = scene
        self._pressed_at: QPointF | None = None
        self._dragging = False
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName(_("Map"))

    @property
    def ground(self) -> str:
        return theme.current().card

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def click(self, pixel: QPointF) -> None:
        raise NotImplementedError

    def drag(self, start: QPointF, end: QPointF) -> None:
        self.scene.pan(end - start)

    def drop(self, pixel: QPointF) -> None:
        """The end of a drag."""

    def fit(self) -> None:
        self.scene.fit(self.size())
        self.update()

    def zoom(self, factor: float, pixel: QPointF | None = None) -> None:
        self.scene.zoom(factor, QRectF(self.rect()).center() if pixel is None else pixel)
        self.update()

    def zoom_tools(self) -> QWidget:
        buttons = (
            Button("", self.fit, "fit", "flat", _("Fit the whole map")),
            Button("", partial(self.zoom, 1.5), "plus", "flat", _("Zoom in (or use the wheel)")),
            Button("", partial(self.zoom, 1 / 1.5), "minus", "flat", _("Zoom out")),
        )
        return Panel("", row(*buttons, gap=0))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour(self.ground))
            self.draw(painter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(_NOTCH ** (event.angleDelta().y() / 120), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at, self._dragging = (
            event.position() if event.button() == Qt.MouseButton.LeftButton else None,
            False,
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is not None and (
            self._dragging or (event.position() - self._pressed_at).manhattanLength() > _DRAG_PIXELS
        ):
            self.drag(self._pressed_at, event.position())
            self._pressed_at, self._dragging = event.position(), True
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is not None:
            self._pressed_at = None
            self.drop(event.position()) if self._dragging else self.click(event.position())
            self.update()


class PlaneView(Viewer):
    scene: Plane

    def overlay(self) -> Overlay:
        raise NotImplementedError

    def draw(self, painter: QPainter) -> None:
        self.scene.paint(painter, self.overlay(), self.ground)


class MapView(PlaneView):
    scene: MapScene

    def __init__(self, problem: RouteProblem) -> None:
        super().__init__(MapScene(problem))
