"""The monkey's room, and under it each operator with its precondition."""

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import QPainter

from engine.problems.classics.monkey import (
    CLIMB,
    GOTO,
    GRASP,
    OPERATORS,
    PUSH,
    Monkey,
    Scene,
    operation,
    operator_and_place,
)
from engine.problems.problem import Problem, State
from engine.words import N_, _
from gui import drawing, theme
from gui.canvases import figures
from gui.canvases.canvas import PieceCanvas, Use

BANANAS, BOX, MONKEY = range(3)
_FLOOR = 22


def _spot(room: QRectF, problem: Monkey, place: str) -> QRectF:
    pitch = room.width() / len(problem.places)
    return QRectF(room.left() + problem.places.index(place) * pitch, room.top(), pitch, room.height())


def _staged(room: QRectF, problem: Monkey, state: Scene, bulk: float = 1) -> dict[int, QRectF]:
    """The bananas hang just within the reach of a monkey on the box. Small figures need more `bulk`."""
    unit = min(room.height(), 1.5 * room.width() / len(problem.places))

    def standing(place: str, width: float, height: float, aside: float, lift: float) -> QRectF:
        width, height = width * bulk, height * bulk
        x = _spot(room, problem, place).center().x() + (aside - width / 2) * unit
        return QRectF(x, room.bottom() - (lift + height) * unit, width * unit, height * unit)

    beside = state.monkey == state.box and not state.on_box
    return {
        BOX: standing(state.box, 0.32, 0.25, 0.15 * beside, 0),
        MONKEY: standing(state.monkey, 0.36, 0.45, -0.16 * beside, 0.25 * bulk * state.on_box),
        BANANAS: standing(problem.bananas, 0.24, 0.24, 0.17, 0.23 * bulk if state.has_bananas else 0.68),
    }


def _draw_figure(painter: QPainter, piece: int, rect: QRectF, state: Scene) -> None:
    if piece == MONKEY:
        figures.monkey(painter, rect, reaches=state.on_box > state.has_bananas, grins=bool(state.has_bananas))
    else:
        (figures.crate if piece == BOX else figures.bananas)(painter, rect)


def _draw_string(painter: QPainter, room: QRectF, problem: Monkey, state: Scene) -> None:
    hanging = _staged(room, problem, state._replace(has_bananas=0))[BANANAS]
    end = hanging.top() + 0.1 * hanging.height()
    painter.setPen(drawing.pen(theme.current().closed, max(0.6, hanging.width() / 22)))
    painter.drawLine(QLineF(hanging.center().x(), room.top(), hanging.center().x(), end))


class MonkeyCanvas(PieceCanvas):
    problem: Monkey
    how_to_play = N_("drag the monkey or the box")
    glide_ms = 380

    def __init__(self, problem: Problem, state: State, use: Use) -> None:
        super().__init__(problem, state, use)
        self._armed: int | None = None  # An operator picked by a click, waiting for its place.
        self.setMinimumHeight(200)

    @classmethod
    def picture_size(cls, problem: Problem) -> QSizeF:
        assert isinstance(problem, Monkey)
        return QSizeF(20 * len(problem.places), 30)

    @classmethod
    def draw_picture(cls, painter: QPainter, rect: QRectF, problem: Problem, state: State) -> None:
        assert isinstance(problem, Monkey)
        line = rect.height() / 22
        room = rect.adjusted(0, 0, 0, -line)
        for place in problem.places:
            spot = _spot(room, problem, place)
            floor = QRectF(spot.left() + line / 2, room.bottom(), spot.width() - line, line)
            drawing.box(painter, floor, line / 2, theme.current().closed)
        _draw_string(painter, room, problem, state)
        for piece, place_of_piece in _staged(room, problem, state, 1.3).items():
            _draw_figure(painter, piece, place_of_piece, state)

    def comfortable_size(self) -> QSize:
        return QSize(max(280, 58 * len(self.problem.places)), 256)

    @property
    def _row_height(self) -> float:
        return min(self.height() / 10.5, self.width() / 11.5)

    @property
    def _room(self) -> QRectF:
        return QRectF(6, 0, self.width() - 12, self.height() - len(OPERATORS) * self._row_height - _FLOOR - 4)

    def operator_row(self, operator: int) -> QRectF:
        top = self.height() - (len(OPERATORS) - operator) * self._row_height
        return QRectF(0, top, self.width(), self._row_height).adjusted(1, 2, -1, -1)

    def floor(self, place: int) -> QRectF:
        spot = _spot(self._room, self.problem, self.problem.places[place])
        return QRectF(spot.left() + 3, spot.bottom(), spot.width() - 6, _FLOOR - 2)

    def _place_at(self, point: QPointF) -> int:
        return min(
            range(len(self.problem.places)), key=lambda at: abs(self.floor(at).center().x() - point.x())
        )

    def show_state(self, state: State, use: Use) -> None:
        self._armed = None
        super().show_state(state, use)

    def lay_out(self) -> dict[int, QRectF]:
        return _staged(self._room, self.problem, self.state)

    @property
    def _hinted_operator(self) -> int | None:
        return None if self.hinted is None else operator_and_place(self.hinted)[0]

    def _is_inviting(self, place: int) -> bool:
        if self.held:
            return place == self._place_at(next(iter(self.held.values())).center())
        if self._armed is not None:
            return bool(self.problem.places[place] != self.state.monkey)
        return self.hinted in (operation(GOTO, place), operation(PUSH, place))

    def draw_scenery(self, painter: QPainter) -> None:
        colours, room = theme.current(), self._room
        drawing.box(painter, QRectF(0, 0, self.width(), room.bottom() + _FLOOR), 12, colours.well)
        _draw_string(painter, room, self.problem, self.state)
        for place, name in enumerate(self.problem.places):
            floor, inviting = self.floor(place), self._is_inviting(place)
            if inviting:
                above = QRectF(floor.left(), 5, floor.width(), floor.top() - 8)
                drawing.box(painter, above, 6, None, drawing.pen(colours.accent, 1.5, dashed=True))
            ink = colours.accent if inviting else colours.closed
            drawing.box(painter, QRectF(floor.left(), floor.top(), floor.width(), 4), 2, ink)
            drawing.fitted_text(painter, floor.adjusted(0, 4, 0, 0), name, colours.quiet, 13, bold=True)
        for operator in range(len(OPERATORS)):
            self._draw_operator(painter, operator)

    def _draw_operator(self, painter: QPainter, operator: int) -> None:
        colours, row = theme.current(), self.operator_row(operator)
        conditions, size = self.problem.precondition(self.state, operator), round(row.height() * 0.53)
        name = OPERATORS[operator] + ("(x)" if operator in (GOTO, PUSH) else "")
        cell = QRectF(row.left(), row.top(), row.width() * 0.275, row.height())
        applies = all(condition.holds for condition in conditions)
        figures.pill(painter, cell, name, applies, operator in (self._armed, self._hinted_operator))
        for condition, (left, share) in zip(conditions, ((0.295, 0.29), (0.59, 0.41)), strict=False):
            cell = QRectF(row.left() + row.width() * left, row.top(), row.width() * share, row.height())
            mark, ink = ("✓", colours.solution) if condition.holds else ("×", colours.error)
            drawing.fitted_text(painter, cell, mark, ink, size, True, drawing.LEFT)
            words = cell.adjusted(size * 1.05, 0, 0, 0)
            drawing.fitted_text(painter, words, _(condition.label), ink, size, align=drawing.LEFT)

    def draw_piece(self, painter: QPainter, piece: int, rect: QRectF) -> None:
        _draw_figure(painter, piece, rect, self.state)
        if self._hinted_operator in {MONKEY: (GOTO,), BOX: (PUSH, CLIMB), BANANAS: (GRASP,)}[piece]:
            figures.ring(painter, rect)

    def can_lift(self, piece: int) -> bool:
        return piece != BANANAS

    def lift(self, piece: int, offset: QPointF) -> dict[int, QRectF]:
        """The box slides along the floor, with the monkey behind it."""
        if piece == MONKEY:
            return super().lift(piece, offset)
        pushes = self.state.monkey == self.state.box and not self.state.on_box
        return {one: self.places[one].translated(offset.x(), 0) for one in (BOX, MONKEY)[: 1 + pushes]}

    def drop(self, piece: int, point: QPointF) -> None:
        held, here = self.held[piece], self.state.monkey if piece == MONKEY else self.state.box
        place = self._place_at(held.center())
        if not self.rect().adjusted(-40, -40, 40, 40).contains(point.toPoint()):
            return
        if self.problem.places[place] != here:
            self.moved.emit([operation(GOTO if piece == MONKEY else PUSH, place)])
        elif piece == MONKEY and held.bottom() < self.places[MONKEY].bottom() - held.height() / 4:
            self.moved.emit([operation(GRASP if self.state.on_box else CLIMB)])

    def tap(self, piece: int | None, point: QPointF) -> None:
        armed, self._armed = self._armed, None
        row = next((one for one in range(len(OPERATORS)) if self.operator_row(one).contains(point)), None)
        if row is not None:
            self._choose(row, armed)
        elif armed is not None:
            self.moved.emit([operation(armed, self._place_at(point))])
        elif piece is not None:
            self._choose({MONKEY: GOTO, BOX: CLIMB, BANANAS: GRASP}[piece], None)
        elif point.y() < self._room.bottom() + _FLOOR:
            self.moved.emit([operation(GOTO, self._place_at(point))])
        self.update()

    def _choose(self, operator: int, armed: int | None) -> None:
        applies = all(condition.holds for condition in self.problem.precondition(self.state, operator))
        if operator in (CLIMB, GRASP) or not applies:
            self.moved.emit([operation(operator)])
        elif operator != armed:
            self._armed = operator
