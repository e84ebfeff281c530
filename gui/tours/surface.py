"""The map on which cities are placed and dragged."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from engine.problems.tours.sketch import TourSketch
from engine.words import _
from gui import keys, theme
from gui.maps.view import Viewer
from gui.pointer import Pointed, Pointer
from gui.tours.scene import Sights, TourScene


class _CityPointer(Pointer):
    _surface: "CitySurface"

    def targets(self) -> dict[int, QPointF]:
        return {city: QPointF(*pixel) for city, pixel in enumerate(self._surface.scene.pixels().tolist())}

    def home(self) -> QPointF:
        return self._surface.scene.pixel(self._surface.chosen or 0)

    def arrive(self, target: int) -> None:
        self._surface.choose(target)

    def edit(self, event: QKeyEvent) -> None:
        if keys.NEW.matches(event):
            self.go(self.free_spot())
            self.click()
        elif keys.RENAME.matches(event):
            self._surface.name_asked.emit()


class CitySurface(Pointed, Viewer):
    name_asked = Signal()
    scene: TourScene

    def __init__(self, sketch: TourSketch, attempt: Callable[[Callable[[], None]], object]) -> None:
        """`attempt` makes a change, and shows the result or the refusal."""
        super().__init__(TourScene(sketch.cities))
        self._sketch, self._attempt = sketch, attempt
        self.chosen: int | None = None
        self._held: int | None = None
        self.pointer = _CityPointer(self)
        self.setAccessibleName(_("The cities"))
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

    def choose(self, city: int) -> None:
        self.chosen = city
        self.setAccessibleDescription(self._sketch.cities.names[city])
        self._attempt(lambda: None)

    def drag(self, start: QPointF, end: QPointF) -> None:
        if self._held is None:
            super().drag(start, end)
        else:
            self.chosen = self._held
            self.scene.places[self._held] = self.scene.place_at(end)

    def drop(self, pixel: QPointF) -> None:
        if (city := self._held) is not None:
            self._attempt(lambda: self._sketch.move(city, self.scene.place_at(pixel)))
