"""Jugs under a row of taps."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QTransform

from engine.problems.classics.jugs import OUTSIDE, Jugs, jug_name, pouring, source_and_target
from engine.problems.problem import Problem, State
from engine.words import N_, _
from gui import drawing, theme
from gui.canvases import figures
from gui.canvases.canvas import PieceCanvas, Use

_BUTTON = 22
_ABOVE, _BELOW = 66, 54  # Room for the taps, and for the names and the buttons.
_FREEBOARD = 0.07  # The share of a jug that is above its water when it is full.


def _outline(rect: QRectF) -> QPainterPath:
    """Open at the top, with a lip on each side."""
    bend, lip = min(rect.width() * 0.2, rect.height() / 2), rect.width() * 0.06
    path = QPainterPath(rect.topLeft() - QPointF(lip, 0))
    path.quadTo(rect.topLeft(), rect.topLeft() + QPointF(0, lip * 1.5))
    path.lineTo(rect.bottomLeft() - QPointF(0, bend))
    path.quadTo(rect.bottomLeft(), rect.bottomLeft() + QPointF(bend, 0))
    path.lineTo(rect.bottomRight() - QPointF(bend, 0))
    path.quadTo(rect.bottomRight(), rect.bottomRight() - QPointF(0, bend))
    path.lineTo(rect.topRight() + QPointF(0, lip * 1.5))
    path.quadTo(rect.topRight(), rect.topRight() + QPointF(lip, 0))
    return path


def _surface(rect: QRectF, share: float) -> float:
    return rect.bottom() - rect.height() * (1 - _FREEBOARD) * share


def _draw_jug(painter: QPainter, outline: QPainterPath, surface: float, line: float) -> None:
    """However the jug is tilted, its water lies level."""
    colours, water = theme.current(), outline.boundingRect().adjusted(-1, 0, 1, 1)
    water.setTop(surface)
    painter.fillPath(outline, theme.colour(colours.card))
    below = QPainterPath()
    below.addRect(water)
    painter.fillPath(outline.intersected(below), theme.colour(figures.WATER, 0.6))
    painter.strokePath(outline, drawing.pen(colours.closed, line))


def _in_a_row(room: QRectF, sizes: tuple[int, ...], shortest: float, slimness: float) -> dict[int, QRectF]:
    pitch = room.width() / len(sizes)
    width, places = min(pitch * slimness, room.height() * 0.85), {}
    for jug, size in enumerate(sizes):
        height = room.height() * max(size / max(sizes), shortest)
        places[jug] = QRectF(
            room.left() + (jug + 0.5) * pitch - width / 2, room.bottom() - height, width, height
        )
    return places


class JugCanvas(PieceCanvas):
    problem: Jugs
    how_to_play = N_("drag a jug onto another")
    glide_ms = 650

    def __init__(self, problem: Problem, state: State, use: Use) -> None:
        super().__init__(problem, state, use)
        self._before = state  # The water moves from these amounts.
        self._flow: tuple[int, int] | None = None  # The source and the target of the move just made.
        self._chosen: int | None = None  # A jug picked by a click, waiting for its target.
        self.setMinimumHeight(190)

    @classmethod
    def picture_size(cls, problem: Problem) -> QSizeF:
        assert isinstance(problem, Jugs)
        return QSizeF(len(problem.sizes) * (12 + 6 * len(str(max(problem.sizes)))), 25)

    @classmethod
    def draw_picture(cls, painter: QPainter, rect: QRectF, problem: Problem, state: State) -> None:
        assert isinstance(problem, Jugs)
        unit = rect.height() / 25
        for jug, place in _in_a_row(rect.adjusted(0, unit, 0, -unit), problem.sizes, 0.55, 0.76).items():
            _draw_jug(painter, _outline(place), _surface(place, state[jug] / problem.sizes[jug]), unit**0.6)
            place.setTop(place.bottom() - 13 * unit)
            drawing.fitted_text(painter, place, str(state[jug]), theme.current().text, 11 * unit, bold=True)

    def comfortable_size(self) -> QSize:
        return QSize(min(max(232, 52 * len(self.problem.sizes)), 380), 232)

    def show_state(self, state: State, use: Use) -> None:
        flows = (
            source_and_target(action)
            for action, after, _cost in self.problem.moves(self.state)
            if after == state
        )
        self._before, self._flow, self._chosen = self.state, next(flows, None), None
        super().show_state(state, use)

    def lay_out(self) -> dict[int, QRectF]:
        return _in_a_row(QRectF(self.rect()).adjusted(8, _ABOVE, -8, -_BELOW), self.problem.sizes, 0.22, 0.62)

    def button(self, jug: int, fills: bool) -> QRectF:
        width = min((self.width() - 16) / len(self.places) - 3, 64)
        top = 7 if fills else self.height() - _BUTTON - 7
        return QRectF(self.places[jug].center().x() - width / 2, top, width, _BUTTON)

    @property
    def _swing(self) -> float:
        """How far a pouring jug is from standing in its place."""
        return min(1.0, 1.7 * math.sin(math.pi * self._progress)) if self._flow and self._progress < 1 else 0

    def _share(self, jug: int) -> float:
        done = min(max((self._progress - 0.2) / 0.6, 0), 1)
        return (
            float(self._before[jug] + (self.state[jug] - self._before[jug]) * done) / self.problem.sizes[jug]
        )

    def _mouth(self, jug: int) -> QPointF:
        return QPointF(self.places[jug].center().x(), self.places[jug].top() - 12)

    def draw_scenery(self, painter: QPainter) -> None:
        colours, floor = theme.current(), self.height() - _BELOW + 1
        drawing.box(painter, QRectF(self.rect()), 12, colours.well)
        drawing.box(painter, QRectF(6, floor, self.width() - 12, 5), 2, colours.closed)
        painter.fillRect(QRectF(0, 15, self.width(), 6), theme.colour(colours.edge))
        for jug, place in self.places.items():
            x, size = place.center().x(), self.problem.sizes[jug]
            drawing.box(painter, QRectF(x - 4, 20, 8, 19), 1, colours.edge)
            drawing.box(painter, QRectF(x - 6.5, 36, 13, 5), 2, colours.closed)
            for fills, text, action, is_live in (
                (True, _("Fill"), pouring(OUTSIDE, jug), self.state[jug] < size),
                (False, _("Empty"), pouring(jug, OUTSIDE), self.state[jug] > 0),
            ):
                is_live &= self.use is Use.PLAY
                figures.pill(painter, self.button(jug, fills), text, is_live, action == self.hinted)
            name = _("{name} · {size} L").format(name=jug_name(jug), size=size)
            label = self.button(jug, False).translated(0, -_BUTTON + 1)
            drawing.fitted_text(painter, label, name, colours.quiet, 12, bold=True)

    def _draw_stream(self, painter: QPainter, top: QPointF, bottom: float) -> None:
        if self._swing == 1:
            painter.setPen(drawing.pen(figures.WATER, 4, opacity=0.75))
            painter.drawLine(QLineF(top, QPointF(top.x(), max(bottom - 2, top.y()))))

    def draw_piece(self, painter: QPainter, piece: int, rect: QRectF) -> None:
        source, target = self._flow if self._flow and self._swing else (None, None)
        if piece == source:
            return
        colours = theme.current()
        rect = rect.translated(0, -8 * (piece == self._chosen))
        _draw_jug(painter, _outline(rect), _surface(rect, self._share(piece)), 2)
        for want in {goal[piece] for goal in self.problem.goals}:
            if want is not None:
                level = _surface(rect, want / self.problem.sizes[piece])
                painter.setPen(drawing.pen(colours.solution, 1.8, dashed=want != self.state[piece]))
                painter.drawLine(QLineF(rect.left() - 4, level, rect.right() + 4, level))
        size = min(max(rect.width() * 0.4, 13), 30, rect.height() * 0.8)
        label = QRectF(rect.left() + 1, rect.bottom() - size * 1.3, rect.width() - 2, size * 1.3)
        drawing.fitted_text(painter, label, str(self.state[piece]), colours.text, size, bold=True)
        hinted = (OUTSIDE, OUTSIDE) if self.hinted is None else source_and_target(self.hinted)
        aimed_at = [self._target_at(held.center()) for jug, held in self.held.items() if jug != piece]
        if piece in (self._chosen, *aimed_at) or (piece in hinted and OUTSIDE not in hinted):
            figures.ring(painter, rect.adjusted(-4, -2, 4, 0), dashed=piece not in (self._chosen, hinted[0]))
        if piece == target and source == OUTSIDE:
            self._draw_stream(painter, QPointF(rect.center().x(), 43), _surface(rect, self._share(piece)))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._flow and self._swing and (source := self._flow[0]) != OUTSIDE:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._draw_tilted(painter, source, self._seen_at(source), self._flow[1])

    def _draw_tilted(self, painter: QPainter, jug: int, rect: QRectF, target: int) -> None:
        """It turns about its lip: over another jug, or toward the middle to be emptied."""
        toward = self.width() / 2 + 1 if target == OUTSIDE else self.places[target].center().x()
        side = 1 if toward > self.places[jug].center().x() else -1
        lip, swing = rect.topRight() if side > 0 else rect.topLeft(), self._swing
        over = QPointF(lip.x() + side * 10, lip.y()) if target == OUTSIDE else self._mouth(target)
        now, share = lip + (over - lip) * swing, self._share(jug)
        turn = (
            QTransform()
            .translate(now.x(), now.y())
            .rotate(side * (90 - 48 * share) * swing)
            .translate(-lip.x(), -lip.y())
        )
        outline = turn.map(_outline(rect))
        bottom = outline.boundingRect().bottom()
        _draw_jug(
            painter, outline, bottom - (bottom - now.y()) * (share + (1 - share) * swing**4 * (share > 0)), 2
        )
        ends = rect.bottom() if target == OUTSIDE else _surface(self.places[target], self._share(target))
        self._draw_stream(painter, now + QPointF(side * 3, 2), ends)

    def _target_at(self, point: QPointF) -> int:
        return min(self.places, key=lambda jug: abs(self.places[jug].center().x() - point.x()))

    def drop(self, piece: int, point: QPointF) -> None:
        self._chosen = self._flow = None
        self._before, target = self.state, self._target_at(self.held[piece].center())
        if not self.rect().adjusted(-40, -40, 40, 40).contains(point.toPoint()):
            return
        if point.y() < _ABOVE - 20:
            self.moved.emit([pouring(OUTSIDE, piece)])
        elif point.y() > self.height() - _BUTTON - 12:
            self.moved.emit([pouring(piece, OUTSIDE)])
        elif target != piece:
            self.moved.emit([pouring(piece, target)])

    def tap(self, piece: int | None, point: QPointF) -> None:
        chosen, self._chosen, jug = self._chosen, None, self._target_at(point)
        if self.button(jug, True).adjusted(0, -4, 0, 14).contains(point):
            self.moved.emit([pouring(OUTSIDE, jug)])
        elif self.button(jug, False).contains(point):
            self.moved.emit([pouring(jug, OUTSIDE)])
        elif chosen is None:
            self._chosen = piece
        elif piece not in (None, chosen):
            self.moved.emit([pouring(chosen, jug)])
        self.update()
