"""What every canvas does, and the gliding pieces that most are made of."""

import enum
from collections.abc import Sequence

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QSize, QSizeF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.problems.problem import Problem, State
from engine.words import _
from gui import drawing, theme

_DRAG_PIXELS = 5


class Use(enum.Enum):
    PLAY = enum.auto()
    ARRANGE = enum.auto()  # Pieces go anywhere, by no rules.
    LOOK = enum.auto()
    THUMBNAIL = enum.auto()


class Canvas(QWidget):
    """It shows the state that it is given and reports gestures; it never changes a state itself."""

    moved = Signal(list)  # The actions of one gesture, legal or not.
    refused = Signal(str)
    arranged = Signal(object)  # A state.
    touched = Signal()  # A click on a canvas that is only for looking.

    how_to_play = ""
    how_to_arrange = ""
    draws_trail = False
    shows_goal = False  # Set where it pictures the goal, which may ask less than a whole state.

    def __init__(self, problem: Problem, state: State, use: Use) -> None:
        super().__init__()
        self.problem = problem
        self.state = state
        self.use = use
        self.hinted: int | None = None
        self._preferred = self.comfortable_size()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName(_("Board"))

    @classmethod
    def picture_size(cls, problem: Problem) -> QSizeF:
        """The least room in which `draw_picture` is legible."""
        raise NotImplementedError

    @classmethod
    def draw_picture(cls, painter: QPainter, rect: QRectF, problem: Problem, state: State) -> None:
        """A small picture for a tree's card."""
        raise NotImplementedError

    @classmethod
    def draw_cover(cls, painter: QPainter, rect: QRectF, problem: Problem) -> None:
        """A picture of the problem for the gallery."""
        fitted = QRectF(
            QPointF(), cls.picture_size(problem).scaled(rect.size(), Qt.AspectRatioMode.KeepAspectRatio)
        )
        fitted.moveCenter(rect.center())
        cls.draw_picture(painter, fitted, problem, problem.start)

    def comfortable_size(self) -> QSize:
        return QSize(232, 232)

    def prefer(self, size: QSize) -> None:
        self._preferred = size
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return self._preferred

    def show_state(self, state: State, use: Use) -> None:
        self.state, self.use, self.hinted = state, use, None
        self.setAccessibleDescription(self.problem.text(state))
        self.update()

    def show_trail(self, states: Sequence[State]) -> None:
        """The states that led to the one on show, for a canvas that `draws_trail`."""

    def show_hint(self, action: int) -> None:
        self.hinted = action
        self.update()

    def arrow_actions(self, key: Qt.Key, moves_blank: bool) -> Sequence[int]:
        return ()


class PieceCanvas(Canvas):
    """Numbered pieces that glide to their places and can be picked up."""

    glide_ms = 130

    def __init__(self, problem: Problem, state: State, use: Use) -> None:
        super().__init__(problem, state, use)
        self.places: dict[int, QRectF] = {}
        self.held: dict[int, QRectF] = {}  # Pieces in the hand, drawn over the others.
        self._origins: dict[int, QRectF] = {}
        self._grip: tuple[int, QPointF] | None = None
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=self.glide_ms)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutSine)
        self._glide.valueChanged.connect(self._glided)
        self._progress = 1.0
        self.setMouseTracking(True)

    @property
    def full_size(self) -> bool:
        return self.use is not Use.THUMBNAIL

    def lay_out(self) -> dict[int, QRectF]:
        """Where each piece of the present state belongs."""
        raise NotImplementedError

    def draw_scenery(self, painter: QPainter) -> None:
        raise NotImplementedError

    def draw_piece(self, painter: QPainter, piece: int, rect: QRectF) -> None:
        raise NotImplementedError

    def can_lift(self, piece: int) -> bool:
        return True

    def lift(self, piece: int, offset: QPointF) -> dict[int, QRectF]:
        """The pieces that a drag carries, and where they are."""
        return {piece: self.places[piece].translated(offset)}

    def drop(self, piece: int, point: QPointF) -> None:
        raise NotImplementedError

    def tap(self, piece: int | None, point: QPointF) -> None:
        raise NotImplementedError

    def on_the_way(self, origin: QRectF, place: QRectF, progress: float) -> QRectF:
        return QRectF(
            origin.topLeft() + (place.topLeft() - origin.topLeft()) * progress,
            origin.size() + (place.size() - origin.size()) * progress,
        )

    def draw_slab(self, painter: QPainter, rect: QRectF, text: str, settled: bool, ring: str | None) -> None:
        """A piece, dark once it is where the goal wants it."""
        colours = theme.current()
        side = min(rect.width(), rect.height())
        radius = side * 0.14
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("#000000", 0.16))
        painter.drawRoundedRect(rect.translated(0, min(2.0, max(0.6, side * 0.03))), radius, radius)
        fill, ink = (colours.settled, colours.on_settled) if settled else (colours.piece, colours.text)
        drawing.box(painter, rect, radius, fill, drawing.pen(ring, min(3, side / 6)) if ring else None)
        size = min(max(rect.height() * 0.44, 12), rect.height() * 0.88)
        drawing.fitted_text(painter, rect.adjusted(1, 0, -1, 0), text, ink, size, bold=True)

    def piece_at(self, point: QPointF) -> int | None:
        return next(
            (piece for piece, rect in self.places.items() if rect.adjusted(-1, -1, 1, 1).contains(point)),
            None,
        )

    def show_state(self, state: State, use: Use) -> None:
        super().show_state(state, use)
        self._grip = None
        self.settle()

    def settle(self) -> None:
        """Let every piece glide from where it is seen to where it belongs."""
        self._origins = {piece: self._seen_at(piece) for piece in self.places}
        self.held, self.places = {}, self.lay_out()
        self._glide.stop()
        self._progress = 0.0
        self._glide.start()

    def _glided(self, progress: float) -> None:
        self._progress = progress
        self.update()

    def _seen_at(self, piece: int) -> QRectF:
        place = self.places[piece]
        origin = self._origins.get(piece, place)
        return self.held.get(piece) or (
            place if origin == place else self.on_the_way(origin, place, self._progress)
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._origins, self.places = {}, self.lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw_scenery(painter)
            for piece in sorted(self.places, key=lambda piece: self._seen_at(piece) != self.places[piece]):
                self.draw_piece(painter, piece, self._seen_at(piece))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        piece = self.piece_at(event.position())
        if self.use in (Use.LOOK, Use.THUMBNAIL):
            self.touched.emit()
        elif piece is None:
            self.tap(None, event.position())
        else:
            self._grip = piece, event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is None:
            over_piece = self.use in (Use.PLAY, Use.ARRANGE) and self.piece_at(event.position()) is not None
            self.setCursor(Qt.CursorShape.PointingHandCursor if over_piece else Qt.CursorShape.ArrowCursor)
            return
        piece, pressed_at = self._grip
        offset = event.position() - pressed_at
        if not self.held and offset.manhattanLength() < _DRAG_PIXELS:
            return
        if self.can_lift(piece):
            self.held = self.lift(piece, offset)
            self.update()
        else:
            self._grip = None
            self.tap(piece, pressed_at)  # It says why the piece is stuck.

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grip is None or event.button() != Qt.MouseButton.LeftButton:
            return
        (piece, _pressed_at), self._grip = self._grip, None
        if self.held:
            self.drop(piece, event.position())
        else:
            self.tap(piece, event.position())
        if self.held:
            self.settle()
