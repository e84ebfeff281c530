"""Draws what a camera sees of a tree: cards when near, dots further out, a density picture beyond."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import QPainter, QPainterPath

from engine.native.kernels import Array
from engine.problems.family import by_family
from engine.recording.difference import among
from engine.recording.ghosts import Ghost
from engine.recording.layout import SLOT
from engine.recording.story import bound_text
from engine.search.log import NONE
from engine.search.report import Ending
from engine.session.frames import CLOSED, GHOST, OPEN, PRUNED, SOLUTION, SUPERSEDED, Frame
from engine.words import _
from gui import drawing, theme
from gui.marks import mark_colours
from gui.tree.camera import Camera
from gui.tree.cards import Cards
from gui.tree.far import FarPicture
from gui.tree.positions import Positions

SMALLEST_CARD = 0.55
_MOST_DOTS = 1100  # More than a search makes before its code is compiled.
_MOST_ARROWS = 12
_MOST_LABELS = 40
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

    def draw_near(
        self, painter: QPainter, cards: Cards, scale: float, resting_scale: float, own_colour: str
    ) -> None:
        """Pictures are made at `resting_scale` and stretched on the way there."""
        rows = self.visible_rows(most=100_000)
        assert rows is not None
        frame, colours = self._frame, theme.current()
        nodes, marks, half = frame.recording.log.nodes[rows], frame.marks(rows), cards.size * scale / 2
        on_best_path = np.zeros(len(rows), bool)
        for path in frame.best_paths:
            on_best_path |= among(rows, path)
        for wanted, line in (
            (~on_best_path, drawing.pen(colours.edge, theme.zoom())),
            (
                among(rows, frame.selected_path),
                drawing.pen(colours.selected, 5 * math.sqrt(scale), opacity=0.55),
            ),
            (on_best_path, drawing.pen(colours.solution, 2.4 * math.sqrt(scale))),
        ):
            if (children := wanted & (nodes["parent"] != NONE)).any():
                curves = self._curves(nodes["parent"][children], *self.pixels(rows[children]), half)
                painter.strokePath(curves, line)
        self._draw_moves(painter, half.height())
        cards.store.begin_frame()
        view = QRectF(0, 0, self._size.width(), self._size.height())
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)

        def stamp(row: int, mark: int, taken_at: int, x: float, y: float) -> QRectF | None:
            card = QRectF(x - half.width(), y - half.height(), 2 * half.width(), 2 * half.height())
            if not card.intersects(view):
                return None
            cards.stamp(painter, card, row, mark, taken_at, resting_scale)
            return card

        for ghost, x, y in self._ghosts(painter, half):
            stamp(ghost.known, GHOST, 0, x, y)
        alone = among(rows, frame.exclusive[0]) if frame.exclusive else np.zeros(len(rows), bool)
        columns = (rows, marks, nodes["left"] * frame.was_taken(rows), *self.pixels(rows), alone)
        for row, mark, taken_at, x, y, is_alone in list(zip(*(one.tolist() for one in columns), strict=True))[
            ::-1
        ]:
            card = stamp(row, mark, taken_at, x, y)
            if card and (is_alone or row == frame.selected):
                ring = drawing.pen(colours.selected if row == frame.selected else own_colour, 2.5)
                drawing.box(painter, card.adjusted(-2, -2, 2, 2), 7 * scale, None, ring)
        self._label_roots(painter, half.height())

    def _ghosts(self, painter: QPainter, half: QSizeF) -> list[tuple[Ghost, float, float]]:
        """Draws their edges and gives their places, which glide with their parents."""
        ghosts, layout = self._frame.ghosts, self._frame.layout
        if not ghosts:
            return []
        parents = np.array([ghost.parent for ghost in ghosts], np.int64)
        x, y = self.pixels(parents)
        x += (np.array([ghost.x for ghost in ghosts]) - layout.x[parents]) * self._camera.x_scale
        y += self._camera.y_scale
        near = np.abs(x - self._size.width() / 2) < self._size.width()
        painter.strokePath(
            self._curves(parents[near], x[near], y[near], half),
            drawing.pen(theme.current().edge, dashed=True),
        )
        return [(ghosts[place], x[place], y[place]) for place in np.flatnonzero(near).tolist()]

    def _draw_moves(self, painter: QPainter, half_height: float) -> None:
        """An arrow from old card to new for each better path of this step; a line where two sides meet."""
        frame, colours = self._frame, theme.current()
        links = [
            (old, new, colours.current)
            for new, old in frame.revisions[["row", "old"]][:_MOST_ARROWS].tolist()
        ]
        if len(frame.best_paths) == 2:
            links.append((frame.best_paths[0][-1], frame.best_paths[1][-1], colours.solution))
        for old, new, colour in links:
            if frame.layout.shown(old) == frame.layout.shown(new):  # Both are in one fold.
                continue
            x, y = self.pixels(np.array([old, new]))
            start, end = (QPointF(x[side], y[side] + half_height + 1) for side in (0, 1))
            bend = QPointF((start.x() + end.x()) / 2, max(start.y(), end.y()) + 26)
            drawing.arrow(
                painter,
                start,
                bend,
                end,
                drawing.pen(colour, 1.8, dashed=True),
                7 * (colour == colours.current),
            )

    def _label_roots(self, painter: QPainter, half_height: float) -> None:
        frame, recording = self._frame, self._frame.recording
        if not has_root_labels(frame):
            return
        right = self._camera.spot(QPointF(self._size.width(), 0))[0]
        roots = frame.layout.rows_in(*frame.layout.spans(np.array([0]), self._camera.left, right))
        roots, free_to = roots[roots < frame.rows][-_MOST_LABELS:], math.inf
        for row, x, y in list(zip(roots.tolist(), *self.pixels(roots), strict=True))[::-1]:
            if recording.plan.recipe.raises:
                text = bound_text(recording, min(int(recording.node(row).left), frame.step))
            else:
                text = _("from the goal") if row else _("from the start")
            size = theme.large(10)
            width = drawing.text_width(text, size) + 8
            label = QRectF(
                min(max(x - width / 2, 0), self._size.width() - width),
                y - half_height - size - 5,
                width,
                size + 3,
            )
            if label.right() <= free_to:
                drawing.fitted_text(painter, label, text, theme.current().quiet, size)
                free_to = label.left()

    def _curves(self, parents: Array, x: Array, y: Array, half: QSizeF) -> QPainterPath:
        """From the foot of each parent to the head of a card at x and y."""
        path = QPainterPath()
        width, (x0, y0) = self._size.width(), self.pixels(parents)
        ends = (x0.clip(-width, 2 * width), y0 + half.height(), x.clip(-width, 2 * width), y - half.height())
        for from_x, from_y, to_x, to_y in np.column_stack(ends).tolist():
            if to_y > from_y:
                middle = (from_y + to_y) / 2
                path.moveTo(from_x, from_y)
                path.cubicTo(from_x, middle, to_x, middle, to_x, to_y)
        return path

    def draw_far(self, painter: QPainter, picture: FarPicture, own_colour: str | None = None) -> None:
        """Without a lane's `own_colour` it is an overview: lighter, and without labels or comparisons."""
        frame, colours, weight = self._frame, theme.current(), theme.zoom() if own_colour else 0.6
        rows, parents = self.visible_rows(), frame.recording.log.nodes["parent"]
        dot = min(
            max(0.62 * min(self._camera.x_scale * SLOT, self._camera.y_scale), 2.6 * weight), theme.large(13)
        )
        if rows is None:
            picture.draw(painter, frame, self._camera, self._size)
        else:
            children = rows[parents[rows] != NONE]
            self._lines(painter, parents[children], children, colours.edge, 1)
        leads = [(path, colours.solution, 2.4) for path in frame.best_paths]
        if frame.ending is not Ending.SOLVED:
            leads.append((frame.current_path, colours.current, 1.4))
        self._trail(painter, frame.selected_path, colours.selected, 4 * weight)
        if rows is not None:
            marks = frame.marks(rows)
            for mark in (PRUNED, SUPERSEDED, CLOSED, OPEN, SOLUTION):
                self._dots(
                    painter,
                    rows[marks == mark],
                    mark_colours(mark)[0],
                    dot * (0.6 if mark == PRUNED else 1),
                    mark == OPEN,
                )
        if own_colour and frame.exclusive:
            alone = frame.exclusive[0]
            shown = alone[:: len(alone) // _MOST_DOTS + 1] if rows is None else rows[among(rows, alone)]
            shown = shown[frame.layout.folds.shown(shown) == shown]
            self._dots(painter, shown, own_colour, max(dot, 3.2), hollow=False)
        self._dots(painter, frame.folded, colours.text, max(dot, 7 * weight), hollow=False)
        for path, colour, width in leads:
            self._trail(painter, path, colour, width * weight)
            self._dots(painter, path[-1:], colour, max(dot + 2, 9 * weight), hollow=False)
        self._dots(
            painter, frame.selected_path[-1:], colours.selected, max(dot + 4, 11 * weight), hollow=True
        )
        if own_colour:
            self._label_roots(painter, 2)

    def _trail(self, painter: QPainter, path: Array, colour: str, width: float) -> None:
        """A path has a node on each level; only those in view count, and one for every few pixels."""
        top = max(0, math.floor(self._camera.top))
        rows = path[: self._frame.layout.levels][
            top : max(top, math.ceil(self._camera.top + self._size.height() / self._camera.y_scale) + 1)
        ]
        if len(rows) > 1:
            rows = np.append(rows[: -1 : max(1, int(2.5 / self._camera.y_scale))], rows[-1])
            self._lines(painter, rows[:-1], rows[1:], colour, width)

    def _lines(self, painter: QPainter, starts: Array, ends: Array, colour: str, width: float) -> None:
        drawing.lines(
            painter, np.column_stack((*self.pixels(starts), *self.pixels(ends))), drawing.pen(colour, width)
        )

    def _dots(self, painter: QPainter, rows: Array, colour: str, size: float, hollow: bool) -> None:
        drawing.dots(painter, *self.pixels(rows), colour, size, hollow)


def has_root_labels(frame: Frame) -> bool:
    recording = frame.recording
    return bool(
        recording.plan.recipe.raises or (recording.rows_at(0) > 1 and recording.node(1).parent == NONE)
    )


@by_family
def scene_class(frame: Frame) -> type[Scene]:
    return Scene
