"""The map on which cities are placed and dragged."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from engine.problems.tours.sketch import TourSketch
from gui import theme
from gui.maps.view import Viewer
from gui.tours.scene import Sights, TourScene


class CitySurface(Viewer):
    name_asked = Signal()
    scene: TourScene

    def __init__(self, sketch: TourSketch, attempt: Callable[[Callable[[], None]], object]) -> None:
        """`attempt` makes a change, and shows the result or the refusal."""
        super().__init__(TourScene(sketch.cities))
        self._sketch, self._attempt = sketch, attempt
        self.chosen: int | None = None
        self._held: int | None = None
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMinimumSize(460, 400)

    def fit(self) -> None:
        self.scene.fit(self.size(), margin=40)
        self.update()

    def draw(self, painter: QPainter) -> None:
        rings = {} if self.chosen is None else {self.chosen: theme.current().selected}
        self.scene.paint(painter, Sights(self._sketch.home, rings=rings), self.ground)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = self.scene.city_at(event.position())
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.name_asked.emit()

    def click(self, pixel: QPointF) -> None:
        def choose() -> None:
            self.chosen = self._sketch.add(self.scene.place_at(pixel)) if self._held is None else self._held

        self._attempt(choose)

    def drag(self, start: QPointF, end: QPointF) -> None:
        if self._held is None:
            super().drag(start, end)
        else:
            self.chosen = self._held
            self.scene.places[self._held] = self.scene.place_at(end)

    def drop(self, pixel: QPointF) -> None:
        if (city := self._held) is not None:
            self._attempt(lambda: self._sketch.move(city, self.scene.place_at(pixel)))
