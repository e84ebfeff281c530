"""Draws what a camera sees of a tree: cards when near, dots further out, a density picture beyond."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPainterPath

from engine.native.kernels import Array
from engine.recording.layout import SLOT
from engine.search.log import NONE
from engine.session.frames import CLOSED, CURRENT, OPEN, SOLUTION, SUPERSEDED
from gui import drawing, theme
from gui.tree.camera import Camera
from gui.tree.cards import RIM, Cards, mark_colours
from gui.tree.far import FarPicture
from gui.tree.positions import Positions

SMALLEST_CARD = 0.55
_MOST_DOTS = 1100  # More than a search makes before its code is compiled.
_NEIGHBOURS = 4  # Nodes just outside the view, whose edges reach into it.


class Scene:
    def __init__(self, positions: Positions, camera: Camera, size: QSize) -> None:
        self._positions, self._camera, self._size = positions, camera, size
        self._frame = positions.frame

    def pixels(self, rows: Array) -> tuple[Array, Array]:
        x, level = self._positions.of(rows)
        return self._camera.x_pixel(x), self._camera.y_pixel(level)

    def visible_rows(self, most: int = _MOST_DOTS) -> Array | None:
        """None where there are too many to draw one by one."""
        layout = self._frame.layout
        right, bottom = self._camera.spot(QPointF(self._size.width(), self._size.height()))
        first, last = max(0, math.floor(self._camera.top)), min(layout.levels - 1, math.ceil(bottom) + 1)
        if last - first > most:
            return None
        starts, ends = layout.spans(
            np.arange(first, last + 1), self._camera.left - SLOT, right + SLOT, _NEIGHBOURS
        )
        if (ends - starts).sum() > most:
            return None
        rows = layout.rows_in(starts, ends)
        return rows[rows < self._frame.rows]

    def nearest(self, pixel: QPointF, reach: QPointF) -> int:
        """The row nearest to a pixel, if it is no further off than `reach` either way; else NONE."""
        layout = self._frame.layout
        x, level = self._camera.spot(pixel)
        spread = min(reach.y() / self._camera.y_scale + 1, 2000)
        levels = np.arange(
            max(0, math.ceil(level - spread)), min(layout.levels, math.floor(level + spread) + 1)
        )
        rows = layout.rows_in(*layout.spans(levels, x, x, margin=8))
        rows = rows[rows < self._frame.rows]
        across, down = self.pixels(rows)
        across, down = np.abs(across - pixel.x()), np.abs(down - pixel.y())
        close = (across <= reach.x()) & (down <= reach.y())
        return int(rows[close][np.hypot(across, down)[close].argmin()]) if close.any() else NONE

    def draw_near(self, painter: QPainter, cards: Cards, scale: float, resting_scale: float) -> None:
        """Pictures are made at `resting_scale` and stretched on the way there."""
        rows = self.visible_rows(most=100_000)
        assert rows is not None
        frame, colours = self._frame, theme.current()
        nodes, marks, chosen = (
            frame.recording.log.nodes[rows],
            frame.marks(rows),
            frame.on_selected_path(rows),
        )
        half = cards.size * scale / 2
        for wanted, line in (
            (marks != SOLUTION, drawing.pen(colours.edge)),
            (chosen, drawing.pen(colours.selected, 5 * math.sqrt(scale), opacity=0.55)),
            (marks == SOLUTION, drawing.pen(colours.solution, 2.4 * math.sqrt(scale))),
        ):
            painter.strokePath(self._curves(rows[wanted & (rows > 0)], half.height()), line)
        left = nodes["left"]
        taken = (left <= frame.step) & (
            frame.recording.log.steps["took"][np.minimum(left, frame.step)] == rows
        )
        x, y = self.pixels(rows)
        seen = np.flatnonzero((x > -half.width()) & (x < self._size.width() + half.width()))
        ratio, stretch = painter.device().devicePixelRatioF(), scale / resting_scale
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for place in seen[::-1].tolist():
            picture = cards.picture(
                int(rows[place]), int(marks[place]), int(left[place] * taken[place]), resting_scale, ratio
            )
            corner = QPointF(
                x[place] - half.width() - RIM * stretch, y[place] - half.height() - RIM * stretch
            )
            if abs(stretch - 1) < 0.025:
                painter.drawPixmap(corner.toPoint(), picture)
            else:
                painter.drawPixmap(
                    QRectF(corner, picture.deviceIndependentSize() * stretch), picture, picture.rect()
                )
            if rows[place] == frame.selected:
                ring = QRectF(
                    x[place] - half.width(), y[place] - half.height(), 2 * half.width(), 2 * half.height()
                )
                drawing.box(
                    painter, ring.adjusted(-2, -2, 2, 2), 7 * scale, None, drawing.pen(colours.selected, 2.5)
                )

    def _curves(self, rows: Array, half_height: float) -> QPainterPath:
        """From the foot of each row's parent to the head of the row."""
        path = QPainterPath()
        width = self._size.width()
        (x0, y0), (x1, y1) = self.pixels(self._frame.recording.log.nodes["parent"][rows]), self.pixels(rows)
        ends = (x0.clip(-width, 2 * width), y0 + half_height, x1.clip(-width, 2 * width), y1 - half_height)
        for from_x, from_y, to_x, to_y in np.column_stack(ends).tolist():
            if to_y > from_y:
                middle = (from_y + to_y) / 2
                path.moveTo(from_x, from_y)
                path.cubicTo(from_x, middle, to_x, middle, to_x, to_y)
        return path

    def draw_far(self, painter: QPainter, picture: FarPicture, weight: float = 1.0) -> None:
        frame, colours = self._frame, theme.current()
        rows = self.visible_rows()
        dot = min(max(0.62 * min(self._camera.x_scale * SLOT, self._camera.y_scale), 2.6 * weight), 13)
        if rows is None:
            picture.draw(painter, frame, self._camera, self._size)
        else:
            children = rows[rows > 0]
            self._lines(painter, frame.recording.log.nodes["parent"][children], children, colours.edge, 1)
        lead = (frame.solution_path, SOLUTION) if len(frame.solution_path) else (frame.current_path, CURRENT)
        self._trail(painter, frame.selected_path, colours.selected, 4 * weight)
        self._trail(
            painter, lead[0], mark_colours(lead[1])[0], (2.4 if lead[1] == SOLUTION else 1.4) * weight
        )
        if rows is not None:
            marks = frame.marks(rows)
            for mark in (SUPERSEDED, CLOSED, OPEN, SOLUTION):
                self._dots(painter, rows[marks == mark], mark_colours(mark)[0], dot, hollow=mark == OPEN)
        self._dots(painter, lead[0][-1:], mark_colours(lead[1])[0], max(dot + 2, 9 * weight), hollow=False)
        self._dots(
            painter, frame.selected_path[-1:], colours.selected, max(dot + 4, 11 * weight), hollow=True
        )

    def _trail(self, painter: QPainter, path: Array, colour: str, width: float) -> None:
        """A path has a node on each level; only those in view count, and one for every few pixels."""
        top = max(0, math.floor(self._camera.top))
        rows = path[
            top : max(top, math.ceil(self._camera.top + self._size.height() / self._camera.y_scale) + 1)
        ]
        if len(rows) > 1:
            rows = np.append(rows[: -1 : max(1, int(2.5 / self._camera.y_scale))], rows[-1])
            self._lines(painter, rows[:-1], rows[1:], colour, width)

    def _lines(self, painter: QPainter, starts: Array, ends: Array, colour: str, width: float) -> None:
        painter.setPen(drawing.pen(colour, width))
        painter.drawLines(
            [QLineF(*line) for line in np.column_stack((*self.pixels(starts), *self.pixels(ends))).tolist()]
        )

    def _dots(self, painter: QPainter, rows: Array, colour: str, size: float, hollow: bool) -> None:
        x, y = self.pixels(rows)
        layers = [(colour, size), (theme.current().card, size - max(2.4, size / 4))]
        for ink, width in layers[: 2 if hollow and size > 4.5 else 1] if len(rows) else ():
            nib = drawing.pen(ink, width)
            nib.setCapStyle(Qt.PenCapStyle.RoundCap if size > 3.5 else Qt.PenCapStyle.SquareCap)
            painter.setPen(nib)
            painter.drawPointsNp(x, y)  # type: ignore[arg-type]
