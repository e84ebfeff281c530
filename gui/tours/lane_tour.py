"""A lane's search shown on the map: the list just taken, over the best tour so far."""

from PySide6.QtCore import QPointF, QRectF, QSize, Signal
from PySide6.QtGui import QPainter

from engine.problems.tours.salesman import Salesman, Tour
from engine.search.log import NONE
from engine.session.frames import Frame
from engine.words import _, number
from gui import drawing, theme
from gui.maps.view import Viewer
from gui.tours.scene import TourScene, Trip, underway

_CAPTION = 22


class LaneTour(Viewer):
    picked = Signal(int)  # A row, or NONE.
    scene: TourScene

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        super().__init__(TourScene(self._problem.cities))
        self.colour = ""
        self.tools = self.zoom_tools()

    @property
    def _problem(self) -> Salesman:
        assert isinstance(self.frame.recording.problem, Salesman)
        return self.frame.recording.problem

    @property
    def taken(self) -> Tour:
        frame = self.frame
        return self._problem.start if frame.current == NONE else frame.recording.state(frame.current)

    @property
    def best(self) -> Tour:
        return self.frame.recording.state(int(self.frame.best_paths[0][-1])) if self.frame.best_paths else ()

    def show_frame(self, frame: Frame) -> None:
        self.frame = frame
        if self._problem.cities is not self.scene.cities:
            self.scene.show(self._problem.cities)
            self.fit()
        self.update()

    def fit(self) -> None:
        self.scene.fit(QSize(self.width(), max(self.height() - theme.large(_CAPTION), 1)))
        self.update()

    def draw(self, painter: QPainter) -> None:
        frame, problem, colours, best = self.frame, self._problem, theme.current(), self.best
        shown = best if frame.ending and best else self.taken
        sights = underway(problem, shown)
        if best and shown != best:
            sights.trips = [
                Trip(best, colours.solution, 2.6, opacity=0.3, priced=False),
                Trip(shown, colours.current),
            ]
        if frame.selected != NONE:
            sights.trips.append(Trip(frame.recording.state(frame.selected), colours.selected))
        self.scene.paint(painter, sights, self.ground)
        height, size = theme.large(_CAPTION), theme.large(12)
        line = QRectF(10, self.height() - height, self.width() - 20, height - 4)
        if shown != best:
            text = _("This path: {cost}").format(cost=number(problem.length(shown)))
            drawing.fitted_text(painter, line, text, colours.current, size, True, drawing.LEFT)
        if best:
            text = _("Best tour: {cost}").format(cost=number(problem.length(best)))
            drawing.fitted_text(painter, line, text, colours.solution, size, True, drawing.RIGHT)

    def click(self, pixel: QPointF) -> None:
        """A city on the path stands for the node that reached it."""
        frame = self.frame
        path = frame.best_paths[0] if frame.ending and frame.best_paths else frame.current_path
        rows = {frame.recording.state(row)[-1]: row for row in path.tolist()}
        self.picked.emit(rows.get(self.scene.city_at(pixel), NONE))
