"""Discs on three pegs."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QPainter

from engine.problems.classics.hanoi import Hanoi, move_action, source_and_target
from engine.problems.classics.hanoi_ways import PEGS, Discs
from engine.problems.problem import Problem, State
from engine.words import N_, _
from gui import drawing, theme
from gui.canvases.canvas import PieceCanvas, Use
from gui.canvases.figures import along


def _peg_x(room: QRectF, peg: int) -> float:
    return room.left() + room.width() * (peg - 0.5) / len(PEGS)


def _stacked(room: QRectF, state: Discs, thickness: float) -> dict[int, QRectF]:
    """Discs are numbered as in a state, from the largest."""
    places, narrowest = {}, 0.36 if len(state) < 7 else 0.22
    for disc, peg in enumerate(state):
        width = room.width() / len(PEGS) * (0.95 - (0.95 - narrowest) * disc / max(len(state) - 1, 1))
        top = room.bottom() - thickness * (state[:disc].count(peg) + 1)
        places[disc] = QRectF(_peg_x(room, peg) - width / 2, top, width, thickness * 0.9)
    return places


class HanoiCanvas(PieceCanvas):
    problem: Hanoi
    how_to_play = N_("drag a disc to a peg")
    how_to_arrange = N_("Drag any disc to any peg.")
    glide_ms = 320

    def __init__(self, problem: Problem, state: State, use: Use) -> None:
        super().__init__(problem, state, use)
        self._chosen: int | None = None  # A disc picked by a click, waiting for its peg.
        self._thrown = False

    @classmethod
    def picture_size(cls, problem: Problem) -> QSizeF:
        assert isinstance(problem, Hanoi)
        return QSizeF(min(30 + 4 * problem.discs, 66), min(9 + 4 * problem.discs, 42))

    @classmethod
    def draw_picture(cls, painter: QPainter, rect: QRectF, problem: Problem, state: State) -> None:
        colours, line = theme.current(), rect.width() / 44
        room = rect.adjusted(0, line, 0, -line)
        for peg in PEGS:
            pole = QRectF(_peg_x(room, peg) - line / 2, room.top(), line, room.height())
            painter.fillRect(pole, theme.colour(colours.edge))
        painter.fillRect(QRectF(room.bottomLeft(), rect.bottomRight()), theme.colour(colours.closed))
        for slab in _stacked(room, state, room.height() / max(len(state) + 0.7, 3)).values():
            drawing.box(painter, slab, slab.height() / 2.5, colours.settled)

    def comfortable_size(self) -> QSize:
        return QSize(
            min(max(232, 150 + 14 * self.problem.discs), 300),
            min(max(190, 90 + 12 * self.problem.discs), 300),
        )

    @property
    def _room(self) -> QRectF:
        """All that is above the base."""
        margins = (8, 6, -8, -28) if self.full_size else (3, 3, -3, -12)
        return QRectF(self.rect()).adjusted(*margins)

    @property
    def _thickness(self) -> float:
        return min(self._room.height() / (self.problem.discs + 2), self._room.width() / 8)

    @property
    def _pole_top(self) -> float:
        return self._room.bottom() - self._thickness * (self.problem.discs + 0.7)

    def peg_point(self, peg: int) -> QPointF:
        return QPointF(_peg_x(self._room, peg), self._pole_top)

    def _peg_at(self, point: QPointF) -> int:
        return min(PEGS, key=lambda peg: abs(_peg_x(self._room, peg) - point.x()))

    def _top_disc(self, peg: int) -> int | None:
        return max((disc for disc, on in enumerate(self.state) if on == peg), default=None)

    def _moved(self, disc: int, peg: int) -> Discs:
        return (*self.state[:disc], peg, *self.state[disc + 1 :])

    def show_state(self, state: State, use: Use) -> None:
        self._chosen, self._thrown = None, not self.held
        super().show_state(state, use)

    def lay_out(self) -> dict[int, QRectF]:
        places = _stacked(self._room, self.state, self._thickness)
        if self._chosen is not None:
            places[self._chosen].moveBottom(self._pole_top - 2)
        return places

    def on_the_way(self, origin: QRectF, place: QRectF, progress: float) -> QRectF:
        """A disc leaves a peg, and comes onto one, from above."""
        if abs(origin.center().x() - place.center().x()) < 1:
            return super().on_the_way(origin, place, progress)
        clear = self._pole_top - 2 - place.height()
        lifted, over = (rect.translated(0, min(clear - rect.top(), 0)) for rect in (origin, place))
        return along([origin, lifted, over, place] if self._thrown else [origin, over, place], progress)

    def draw_scenery(self, painter: QPainter) -> None:
        colours, room = theme.current(), self._room
        drawing.box(painter, QRectF(self.rect()), 12 if self.full_size else 5, colours.well)
        thin = min(room.width() / 44, 8)
        for peg in PEGS:
            x = _peg_x(room, peg)
            pole = QRectF(x - thin / 2, self._pole_top, thin, room.bottom() - self._pole_top + 2)
            drawing.box(painter, pole, thin / 2, colours.edge)
            if self.full_size:
                label = QRectF(x - 30, room.bottom() + 8, 60, 18)
                drawing.fitted_text(painter, label, _("peg {peg}").format(peg=peg), colours.quiet, 12)
        drawing.box(
            painter, QRectF(room.left(), room.bottom(), room.width(), min(thin, 6)), 2, colours.closed
        )
        if (landing := self._landing()) is not None:
            drawing.box(painter, landing, 4, None, drawing.pen(colours.accent, 1.5, dashed=True))

    def _hinted_move(self) -> tuple[int | None, int]:
        source, target = source_and_target(self.hinted or 0)
        return self._top_disc(source), target

    def _landing(self) -> QRectF | None:
        """Where the disc in the hand, or the hinted one, may come down."""
        disc, peg = self._hinted_move()
        for disc, rect in self.held.items():
            peg = self._peg_at(rect.center())
            if self.use is Use.PLAY and (self._top_disc(peg) or 0) > disc:
                return None
        return None if disc is None else _stacked(self._room, self._moved(disc, peg), self._thickness)[disc]

    def draw_piece(self, painter: QPainter, piece: int, rect: QRectF) -> None:
        if not self.full_size:
            drawing.box(painter, rect, rect.height() / 2.5, theme.current().settled)
            return
        settled = self.state[: piece + 1] == self.problem.goal[: piece + 1]
        ring = theme.current().accent if piece in (self._chosen, self._hinted_move()[0]) else None
        self.draw_slab(painter, rect, str(self.problem.discs - piece), settled, ring)

    def can_lift(self, piece: int) -> bool:
        return self.use is Use.ARRANGE or piece == self._top_disc(self.state[piece])

    def drop(self, piece: int, point: QPointF) -> None:
        self._chosen, self._thrown = None, False
        if self.rect().adjusted(-40, -40, 40, 40).contains(point.toPoint()):
            self._send(piece, self._peg_at(self.held[piece].center()))

    def tap(self, piece: int | None, point: QPointF) -> None:
        self._touch(self._peg_at(point), piece)

    def arrow_actions(self, key: Qt.Key, moves_blank: bool) -> Sequence[int]:
        """Left, up or down, and right stand for the three pegs."""
        self._touch({Qt.Key.Key_Left: 1, Qt.Key.Key_Right: 3}.get(key, 2), None)
        return ()

    def _touch(self, peg: int, piece: int | None) -> None:
        chosen, self._chosen = self._chosen, None
        if chosen is not None:
            before = self.state
            self._send(chosen, peg)
            if self.state != before:
                return
        elif piece is not None and self.can_lift(piece):
            self._chosen = piece
        else:
            self._chosen = self._top_disc(peg)
            if self._chosen is None:
                self.refused.emit(self.problem.refusal(self.state, move_action(peg, peg)))
        self.settle()

    def _send(self, disc: int, peg: int) -> None:
        if self.use is Use.ARRANGE:
            self.arranged.emit(self._moved(disc, peg))
        elif peg != self.state[disc]:
            self.moved.emit([move_action(self.state[disc], peg)])
