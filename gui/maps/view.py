"""A map that zooms with the wheel and pans with a drag."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent

from engine.problems.graphs.route import RouteProblem
from gui import theme
from gui.maps.camera import Camera
from gui.maps.plane import Overlay, Plane
from gui.maps.scene import MapScene
from gui.zooming import ZoomView


class Viewer(ZoomView):
    def __init__(self, scene: Camera) -> None:
        super().__init__()
        self.scene = scene

    @property
    def ground(self) -> str:
        return theme.current().card

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def pan(self, by: QPointF) -> None:
        self.scene.pan(by)
        self.update()

    def fit(self) -> None:
        self.scene.fit(self.size())
        self.update()

    def magnify(self, factor: float, pixel: QPointF) -> None:
        self.scene.zoom(factor, pixel)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour(self.ground))
            self.draw(painter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()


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
