"""Cities to visit by hand."""

import itertools

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QMouseEvent, QPainter

from engine.problems.problem import Problem, State
from engine.problems.tours.salesman import Salesman
from engine.words import N_
from gui import drawing, theme
from gui.canvases.canvas import Canvas, Use
from gui.maps.view import Viewer
from gui.tours.scene import MOST_FULLY_LINKED, TourScene, Trip, underway
from gui.widgets import row

_CAPTION_SHARE = 0.26


class TourCanvas(Canvas):
    problem: Salesman
    how_to_play = N_("click the next city")

    def __init__(self, problem: Problem, state: State, use: Use) -> None:
        super().__init__(problem, state, use)
        self.map = _Journey(self)
        self.setLayout(row(self.map))

    @classmethod
    def picture_size(cls, problem: Problem) -> QSizeF:
        assert isinstance(problem, Salesman)
        return QSizeF(48, 38) if len(problem.cities) <= 12 else QSizeF(56, 48)

    @classmethod
    def draw_picture(cls, painter: QPainter, rect: QRectF, problem: Problem, state: State) -> None:
        """The map, above the end of the list."""
        assert isinstance(problem, Salesman)
        colours, places, stops = theme.current(), problem.cities.places, np.array(state)
        caption = min(rect.height() * _CAPTION_SHARE, rect.width() / 4.8)
        dot = caption * (0.36 if len(places) <= 12 else 0.2 if len(places) <= 60 else 0.13)
        area = rect.adjusted(dot, dot, -dot, -dot - caption)
        low, high = places.min(axis=0), places.max(axis=0)
        scale = (np.array([area.width(), area.height()]) / np.maximum(high - low, 1e-9)).min()
        points = (places - (low + high) / 2) * (scale, -scale) + (area.center().x(), area.center().y())
        if len(places) <= MOST_FULLY_LINKED:
            pairs = np.array(list(itertools.combinations(range(len(places)), 2)))
            drawing.lines(
                painter, points[pairs].reshape(-1, 4), drawing.pen(colours.edge, dot / 6, opacity=0.5)
            )
        drawing.dots(painter, points[:, 0], points[:, 1], colours.closed, dot)
        legs = np.hstack((points[stops[:-1]], points[stops[1:]]))
        drawing.lines(painter, legs, drawing.pen(colours.text, max(dot / 2.4, caption / 10)))
        drawing.dots(painter, points[stops[-1:], 0], points[stops[-1:], 1], colours.current, caption * 0.48)
        line = QRectF(rect.left(), rect.bottom() - caption, rect.width(), caption)
        drawing.fitted_text(painter, line, problem.ending(state, 11), colours.text, caption * 0.88)

    def comfortable_size(self) -> QSize:
        return QSize(232, 220) if len(self.problem.cities) <= 10 else QSize(340, 310)

    def show_state(self, state: State, use: Use) -> None:
        super().show_state(state, use)
        self.map.pointed = None


class _Journey(Viewer):
    scene: TourScene

    def __init__(self, canvas: TourCanvas) -> None:
        super().__init__(TourScene(canvas.problem.cities))
        self._canvas = canvas
        self.pointed: int | None = None
        self.setMouseTracking(True)

    @property
    def ground(self) -> str:
        return theme.current().band

    def draw(self, painter: QPainter) -> None:
        canvas, colours = self._canvas, theme.current()
        sights = underway(canvas.problem, canvas.state)
        for city, colour in ((self.pointed, colours.quiet), (canvas.hinted, colours.accent)):
            if city is not None:
                sights.trips.append(Trip((canvas.state[-1], city), colour, 0.8, dashed=True))
                sights.rings[city] = colour
        self.scene.paint(painter, sights, self.ground)

    def _city_at(self, pixel: QPointF) -> int | None:
        return self.scene.city_at(pixel, self._canvas.problem.choices(self._canvas.state))

    def click(self, pixel: QPointF) -> None:
        if self._canvas.use is not Use.PLAY:
            self._canvas.touched.emit()
        elif (city := self._city_at(pixel)) is not None:
            self._canvas.moved.emit([city])

    def _point_at(self, city: int | None) -> None:
        if city != self.pointed:
            self.pointed = city
            self.update()
        self.setCursor(Qt.CursorShape.ArrowCursor if city is None else Qt.CursorShape.PointingHandCursor)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        canvas, city = self._canvas, self._city_at(event.position())
        self._point_at(
            city if canvas.use is Use.PLAY and city in canvas.problem.choices(canvas.state) else None
        )
        super().mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        city = self._city_at(event.position())
        if city is None:
            self.fit()
        elif city != self._canvas.state[-1]:  # Two quick clicks on cities that lie close together.
            self.click(event.position())
