"""Two banks, a boat, and the missionaries and cannibals who must cross."""

import math

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import QPainter, QPainterPath

from engine.problems.missionaries import Missionaries
from engine.problems.problem import Problem, State
from engine.words import N_, InputError, _
from gui import drawing, theme
from gui.canvases import figures
from gui.canvases.canvas import PieceCanvas, Use

BOAT = -1
_BANK = 0.26  # Of the width.
_LETTERS = "MC"
_FIGURES_FROM = 2.4  # The scale of a picture.


def _water(rect: QRectF, bank: float) -> QPainterPath:
    water = QPainterPath(QPointF(rect.left() + bank, rect.top()))
    sway = rect.width() * 0.05
    for x, top, bottom in (
        (rect.left() + bank, rect.top(), rect.bottom()),
        (rect.right() - bank, rect.bottom(), rect.top()),
    ):
        water.lineTo(x, top)
        water.cubicTo(x + sway, (2 * top + bottom) / 3, x - sway, (top + 2 * bottom) / 3, x, bottom)
    return water


class RiverCanvas(PieceCanvas):
    """People are numbered from the missionaries on. Who sits in the boat is no part of the state."""

    problem: Missionaries
    how_to_play = N_("load the boat, then cross")

    def __init__(self, problem: Problem, state: State, use: Use) -> None:
        super().__init__(problem, state, use)
        self.aboard: list[int] = []
        self._on_left = [True] * (2 * self.problem.people)
        self._crew: list[int] = []  # Those who are crossing now.
        self._take_sides()

    @classmethod
    def picture_size(cls, problem: Problem) -> QSizeF:
        assert isinstance(problem, Missionaries)
        return QSizeF(13 * problem.people + 21, 19)

    @classmethod
    def draw_picture(cls, painter: QPainter, rect: QRectF, problem: Problem, state: State) -> None:
        """Too small for figures, missionaries are squares and cannibals discs."""
        assert isinstance(problem, Missionaries)
        unit = rect.width() / cls.picture_size(problem).width()
        bank = (6.5 * problem.people + 2.5) * unit
        painter.fillPath(_water(rect, bank), theme.colour(figures.WATER, 0.35))
        for kind, colour in enumerate((figures.MISSIONARY, figures.CANNIBAL)):
            for at in range(problem.people):
                x = (1.5 + 6.5 * at) * unit + (0 if at < state[kind] else rect.width() - bank)
                dot = QRectF(
                    rect.left() + x, rect.center().y() + (7.4 * kind - 6.5) * unit, 5.6 * unit, 5.6 * unit
                )
                if unit < _FIGURES_FROM:
                    drawing.box(painter, dot, (0.8 + 2 * kind) * unit, colour)
                else:
                    tall = dot.adjusted(0, -3 * unit * (1 - kind), 0, 3 * unit * kind)
                    figures.person(painter, tall, kind == 0, _LETTERS[kind])
        left = rect.left() + bank if state[2] else rect.right() - bank - 9.5 * unit
        figures.boat(painter, QRectF(left, rect.center().y() - 2 * unit, 9.5 * unit, 5 * unit))

    def comfortable_size(self) -> QSize:
        return QSize(260 if self.problem.seats < 3 else 300, 200 if self.problem.people < 5 else 240)

    def letter(self, person: int) -> str:
        return _LETTERS[person // self.problem.people]

    def at_the_boat(self, letter: str) -> list[int]:
        """Those of a kind who are on the boat's side; any who are aboard come first."""
        here = (
            one
            for one, left in enumerate(self._on_left)
            if left == self.state[2] and self.letter(one) == letter
        )
        return sorted(here, key=lambda one: one not in self.aboard)

    def _take_sides(self) -> list[int]:
        """Make the banks agree with the state, and give those who had to cross."""
        crossed = []
        for kind, letter in enumerate(_LETTERS):
            people = [one for one in range(len(self._on_left)) if self.letter(one) == letter]
            surplus = sum(self._on_left[one] for one in people) - self.state[kind]
            leaving = [one for one in people if self._on_left[one] == (surplus > 0)]
            crossed += sorted(leaving, key=lambda one: one not in self.aboard)[: abs(surplus)]
        for one in crossed:
            self._on_left[one] = not self._on_left[one]
        return sorted(crossed, key=[*self.aboard, *crossed].index)

    def show_state(self, state: State, use: Use) -> None:
        if state != self.state or use is not Use.PLAY:
            is_crossing = any(after == state for _action, after, _cost in self.problem.moves(self.state))
            self.state = state
            crossed = self._take_sides()
            self._crew, self.aboard = crossed * is_crossing, []
        else:
            self._crew = []
        super().show_state(state, use)

    def settle(self) -> None:
        self._glide.setDuration(800 if self._crew else 180)
        super().settle()

    @property
    def _figure(self) -> QSizeF:
        width = min(
            self.width() * _BANK * 0.43,
            self.width() * (1 - 2 * _BANK) * 0.6 / self.problem.seats,
            (self.height() - 12) / self.problem.people * 0.6,
        )
        return QSizeF(width, width / 0.64)

    def _hull(self, on_left: bool) -> QRectF:
        width, bank = self._figure.width() * (self.problem.seats + 0.55), self.width() * _BANK + 2
        left = bank if on_left else self.width() - bank - width
        return QRectF(left, self.height() * 0.5, width, self._figure.height() * 0.42)

    def _seat(self, seat: int, on_left: bool) -> QRectF:
        hull, size = self._hull(on_left), self._figure
        return QRectF(hull.topLeft() + QPointF((seat + 0.275) * size.width(), -0.9 * size.height()), size)

    @property
    def cross_button(self) -> QRectF:
        return QRectF(self.width() / 2 - 40, self.height() - 36, 80, 26)

    def lay_out(self) -> dict[int, QRectF]:
        places, size, count, bank = {}, self._figure, self.problem.people, self.width() * _BANK
        pitch = min((self.height() - 12) / count, size.height() * 1.25)
        for one, on_left in enumerate(self._on_left):
            kind, rank = divmod(one, count)
            x = bank * (0.26 + 0.45 * kind) + (0 if on_left else self.width() - bank * 0.98)
            places[one] = QRectF(QPointF(), size)
            places[one].moveCenter(QPointF(x, self.height() / 2 + (rank - (count - 1) / 2) * pitch))
        places.update({one: self._seat(seat, self.state[2]) for seat, one in enumerate(self.aboard)})
        return {**places, BOAT: self._hull(self.state[2])}

    def on_the_way(self, origin: QRectF, place: QRectF, progress: float) -> QRectF:
        """The crew gets in, rides across and gets out."""
        stops, to_left = [origin, origin, place, place], self.state[2]
        for seat, one in enumerate(self._crew):
            if place == self.places[one]:
                stops[1:3] = self._seat(seat, not to_left), self._seat(seat, to_left)
        if not self._crew:
            return super().on_the_way(origin, place, progress)
        leg = (progress > 0.15) + (progress > 0.8)
        begins, ends = (0, 0.15, 0.8, 1)[leg : leg + 2]
        return super().on_the_way(stops[leg], stops[leg + 1], (progress - begins) / (ends - begins))

    @property
    def _hinted_people(self) -> list[int]:
        crew = "" if self.hinted is None else self.problem.action_text(self.hinted)
        return [one for letter in _LETTERS for one in self.at_the_boat(letter)[: crew.count(letter)]]

    def draw_scenery(self, painter: QPainter) -> None:
        ground, water = QPainterPath(), _water(QRectF(self.rect()), self.width() * _BANK)
        ground.addRoundedRect(QRectF(self.rect()), 12, 12)
        painter.fillPath(ground.subtracted(water), theme.colour(figures.GRASS, 0.3))
        painter.fillPath(water, theme.colour(figures.WATER, 0.35))
        for at in range(7):
            start = QPointF(
                self.width() * (0.45 + 0.1 * math.sin(at * 2.3)), self.height() * (0.07 + at * 0.115)
            )
            ripple = QPainterPath(start)
            for step in (0, 10):
                ripple.quadTo(start + QPointF(step + 5, 5), start + QPointF(step + 10, 0))
            painter.strokePath(ripple, drawing.pen(figures.WATER, 1.3, opacity=0.6))
        if self.use is Use.PLAY:
            is_ready = bool(self.aboard) and (self.hinted is None or {*self._hinted_people} == {*self.aboard})
            text = _("Cross →") if self.state[2] else _("← Cross")
            figures.pill(painter, self.cross_button, text, bool(self.aboard), is_ready)

    def draw_piece(self, painter: QPainter, piece: int, rect: QRectF) -> None:
        if piece == BOAT:
            figures.boat(painter, rect)
            return
        figures.person(painter, rect, self.letter(piece) == _LETTERS[0], self.letter(piece))
        if piece in self._hinted_people:
            figures.ring(painter, rect)

    def lift(self, piece: int, offset: QPointF) -> dict[int, QRectF]:
        if piece != BOAT:
            return super().lift(piece, offset)
        way = self._hull(not self.state[2]).left() - self.places[BOAT].left()
        across = min(max(offset.x(), min(way, 0)), max(way, 0))
        return {one: self.places[one].translated(across, 0) for one in (*self.aboard, BOAT)}

    def drop(self, piece: int, point: QPointF) -> None:
        self._crew = []
        if piece == BOAT:
            if abs(self.held[BOAT].left() - self.places[BOAT].left()) > 8:
                self._cross()
        elif (piece in self.aboard) != (abs(point.x() / self.width() - 0.5) < 0.5 - _BANK):
            self._board_or_land(piece)

    def tap(self, piece: int | None, point: QPointF) -> None:
        if piece == BOAT or self.cross_button.contains(point):
            self._cross()
        elif piece is not None:
            self._board_or_land(piece)

    def _board_or_land(self, person: int) -> None:
        if person in self.aboard:
            self.aboard.remove(person)
        elif self._on_left[person] != self.state[2]:
            self.refused.emit(_("The boat is at the other bank."))
        elif len(self.aboard) == self.problem.seats:
            self.refused.emit(_("The boat is full. Click someone in it to put them ashore."))
        else:
            self.aboard.append(person)
        self._crew = []
        self.settle()

    def _cross(self) -> None:
        try:
            action = self.problem.crossing(self.state, "".join(map(self.letter, sorted(self.aboard))))
        except InputError as error:
            self.refused.emit(str(error))
        else:
            self.moved.emit([action])
