"""A grid that zooms with the wheel and pans with a drag. When it is zoomed in, an inset shows the whole."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent

from engine.problems.grids.terrain import Cell
from engine.problems.grids.walk import GridProblem
from gui import drawing, theme
from gui.grids import strokes
from gui.grids.camera import Camera
from gui.zooming import ZoomView

_MARGIN = 4
_FEW_CELLS = 30
_INSET_SHARE = 0.27
_INSET_FROM = 2.2  # How many times larger than the view the map must be.


class GridView(ZoomView):
    def __init__(self, problem: GridProblem) -> None:
        super().__init__()
        self.problem = problem
        self.camera = self._fitted()

    def _fitted(self) -> Camera:
        terrain = self.problem.terrain
        ends_overhang = max(terrain.width, terrain.height) > _FEW_CELLS
        return Camera(terrain, QRectF(self.rect()), _MARGIN * (1 + ends_overhang))

    def show_problem(self, problem: GridProblem) -> None:
        self.problem = problem
        if (problem.terrain.width, problem.terrain.height) != (self.camera.columns, self.camera.rows):
            self.fit()
        self.update()

    def fit(self) -> None:
        self.camera = self._fitted()
        self.update()

    def close_in(self, cell: Cell, side: float) -> None:
        """Centre on a cell, with cells at least this large."""
        self.camera.look_at(QPointF(cell[0] + 0.5, cell[1] + 0.5), max(side, self.camera.side))
        self.update()

    def magnify(self, factor: float, pixel: QPointF) -> None:
        self.camera.zoom(factor, pixel)

    def pan(self, by: QPointF) -> None:
        self.camera.pan(by)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        old, self.camera = self.camera, self._fitted()
        if not old.shows_all:
            self.camera.look_at(old.middle, old.side)

    def paint_over(self, painter: QPainter, camera: Camera) -> None:
        """What lies on the terrain. The inset calls it too, with a camera of its own."""
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.draw(painter)

    def draw(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        strokes.paint_terrain(painter, self.camera, self.problem.terrain)
        strokes.paint_ruling(painter, self.camera)
        self.paint_over(painter, self.camera)
        if inset := self.inset():
            self._paint_inset(painter, inset)

    def inset(self) -> Camera | None:
        whole, screen = self.camera.whole, self.camera.screen
        if (
            max(whole.width() / max(screen.width(), 1), whole.height() / max(screen.height(), 1))
            < _INSET_FROM
        ):
            return None
        side = min(min(screen.width(), screen.height()) * _INSET_SHARE, 150)
        place = QRectF(QPointF(), whole.size().scaled(QSizeF(side, side), Qt.AspectRatioMode.KeepAspectRatio))
        place.moveBottomRight(screen.bottomRight() - QPointF(8, 8))
        return Camera(self.problem.terrain, place)

    def looked_through_inset(self, pixel: QPointF) -> bool:
        """A click on the inset goes to that place."""
        if (inset := self.inset()) and inset.screen.contains(pixel):
            self.close_in(inset.cell_at(pixel), 0)
            return True
        return False

    def _paint_inset(self, painter: QPainter, inset: Camera) -> None:
        colours, window = theme.current(), self.camera.window()
        drawing.box(painter, inset.screen.adjusted(-4, -4, 4, 4), 4, colours.card, drawing.pen(colours.edge))
        strokes.paint_terrain(painter, inset, self.problem.terrain)
        painter.setClipRect(inset.screen.adjusted(-4, -4, 4, 4))
        self.paint_over(painter, inset)
        seen = inset.rect(window[:2], window.right - window.left, window.bottom - window.top)
        drawing.box(painter, seen.adjusted(-2, -2, 2, 2), 1, None, drawing.pen(colours.accent, 1.5))
