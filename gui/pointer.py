"""A pointer that the keys move over a drawing surface. It clicks and drags as the mouse does."""

import math
from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from gui import drawing, keys, theme
from gui.focus import Overlay
from gui.zooming import ZoomView, steer

_STRIDE = 12
_MARGIN = 16
_ELBOW_ROOM = 70
_NO_KEY = Qt.KeyboardModifier.NoModifier
_LEFT = Qt.MouseButton.LeftButton


class Pointed:
    """Makes a surface hand the keys to its pointer."""

    pointer: "Pointer"

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.pointer.take(event))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.pointer.leave()


class Pointer(Overlay):
    """A subclass says what there is to point at."""

    def __init__(self, surface: QWidget) -> None:
        super().__init__(surface)
        self._surface = surface
        self.at = QPointF()
        self._target: Any = None
        self._held_from: QPointF | None = None
        self._modifiers = _NO_KEY
        surface.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.hide()

    def targets(self) -> Mapping[Any, QPointF]:
        """By name, not by place in a list: a pan may bring others into view."""
        raise NotImplementedError

    def arrive(self, target: Any) -> None:
        """The pointer has come to one of the targets."""

    def home(self) -> QPointF:
        return next(iter(self.targets().values()), QRectF(self._surface.rect()).center())

    @property
    def is_holding(self) -> bool:
        return self._held_from is not None

    @property
    def glides(self) -> bool:
        """Whether the arrows move it a little way, rather than to a target."""
        return self.is_holding and self._modifiers == _NO_KEY

    def take(self, event: QKeyEvent) -> bool:
        """Whether the key was one of its own."""
        if event.key() == Qt.Key.Key_Escape and self._held_from is not None:
            self.go(self._held_from)
            self.hold()
        elif (pan := keys.PAN.pressed(event)) is not None and self.is_holding:
            self.step(keys.WAYS[pan])
        elif isinstance(self._surface, ZoomView) and steer(
            self._surface, event, None if self.isHidden() else self.at
        ):
            self._keep_up(event)
        elif not any(key.matches(event) for key in keys.IN_AN_EDITOR):
            return False
        else:
            self._obey(event)
        return True

    def _obey(self, event: QKeyEvent) -> None:
        was_hidden = self.isHidden()
        if was_hidden:
            self.show()
            self.go(self.home())
            self._jump(self._nearest())
        if (arrow := keys.JUMP.pressed(event)) is not None:
            if not was_hidden:
                self.step(keys.WAYS[arrow])
        elif (arrow := keys.GLIDE.pressed(event)) is not None:
            self.glide(keys.WAYS[arrow])
        elif (onward := keys.CYCLE.pressed(event)) is not None and (nearest := self._nearest()) is not None:
            order = list(self.targets())
            self._jump(order[(order.index(nearest) + (1 if onward else -1)) % len(order)])
        elif keys.HOLD.matches(event) or (self.is_holding and keys.CLICK.matches(event)):
            self.hold()
        elif keys.CLICK.matches(event):
            self.click()
        elif not self.is_holding or keys.CONNECT.matches(event):
            self.edit(event)

    def edit(self, event: QKeyEvent) -> None:
        """The keys that add, connect and rename."""

    def _keep_up(self, event: QKeyEvent) -> None:
        """After a fit or a pan, its old pixel means another place."""
        if not keys.ZOOM.matches(event) and not self.is_holding:
            self.hide()

    def step(self, way: QPointF) -> None:
        if self.glides:
            self.glide(way)
            return
        offsets = {target: pixel - self.at for target, pixel in self.targets().items()}
        ahead = {
            target: along + 2.5 * abs(offset.x() * way.y() + offset.y() * way.x())
            for target, offset in offsets.items()
            if (along := QPointF.dotProduct(offset, way)) > 2
        }
        self._jump(min(ahead, key=ahead.__getitem__, default=None))

    def glide(self, way: QPointF) -> None:
        self.go(self.at + way * _STRIDE)

    def _nearest(self) -> Any:
        """Of two in one spot, the one that it came for."""
        gaps = {target: round(QLineF(self.at, pixel).length()) for target, pixel in self.targets().items()}
        return min(gaps, key=lambda target: (gaps[target], target != self._target), default=None)

    def _jump(self, target: Any) -> None:
        if target is not None:
            self._target = target
            self.go(self.targets()[target])
            if not self.is_holding:
                self.arrive(target)

    def go(self, pixel: QPointF) -> None:
        """The view follows a pointer that would leave it."""
        room = QRectF(self._surface.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        inside = QPointF(
            min(max(pixel.x(), room.left()), room.right()), min(max(pixel.y(), room.top()), room.bottom())
        )
        self.at = pixel
        if inside != pixel and isinstance(self._surface, ZoomView):
            moved = self.pan(inside - pixel)
            self.at = pixel + moved
            self._held_from = None if self._held_from is None else self._held_from + moved
        self._send(QEvent.Type.MouseMove)
        self._surface.update()

    def pan(self, by: QPointF) -> QPointF:
        """How far the picture did move."""
        assert isinstance(self._surface, ZoomView)
        self._surface.pan(by)
        return by

    def free_spot(self) -> QPointF:
        """Here, or the nearest place in view that is clear of every target."""
        targets, room = self.targets().values(), QRectF(self._surface.rect()).adjusted(40, 30, -40, -30)
        turns = (turn * math.pi / 4 for turn in range(80))
        around = (
            self.at + QPointF(math.cos(turn), math.sin(turn)) * (1.5 + turn // math.tau / 2) * _ELBOW_ROOM
            for turn in turns
        )
        for spot in (self.at, *around):
            clear = _ELBOW_ROOM if spot != self.at else 2 * _STRIDE
            if room.contains(spot) and all(QLineF(spot, one).length() >= clear for one in targets):
                return spot
        return self.at

    def hold(self, modifiers: Qt.KeyboardModifier = _NO_KEY) -> None:
        """Press the button, or let it go."""
        if self.is_holding:
            self._held_from = None
            self._send(QEvent.Type.MouseButtonRelease)
        else:
            self._held_from, self._modifiers = self.at, modifiers
            self._send(QEvent.Type.MouseButtonPress)
        self.update()

    def click(self) -> None:
        self.hold()
        self.hold()

    def _send(self, kind: QEvent.Type) -> None:
        nothing = Qt.MouseButton.NoButton
        button, down = (
            nothing if kind == QEvent.Type.MouseMove else _LEFT,
            _LEFT if self.is_holding else nothing,
        )
        event = QMouseEvent(kind, self.at, self._surface.mapToGlobal(self.at), button, down, self._modifiers)
        QApplication.sendEvent(self._surface, event)

    def leave(self) -> None:
        """The keyboard has gone elsewhere, so what it held is put down."""
        if self.is_holding:
            self.hold()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._surface.hasFocus():
            return
        colours, reach = theme.current(), 13 if self.is_holding else 18
        corners = (QPointF(x, y) for x in (-1, 1) for y in (-1, 1))
        brackets = [
            [
                self.at + way * reach - QPointF(7 * way.x(), 0),
                self.at + way * reach,
                self.at + way * reach - QPointF(0, 7 * way.y()),
            ]
            for way in corners
        ]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for ink, width in ((colours.card, 5), (colours.accent if self.is_holding else colours.text, 2.2)):
                painter.setPen(drawing.pen(ink, width))
                for bracket in brackets:
                    painter.drawPolyline(bracket)
