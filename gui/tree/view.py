"""A lane's tree: it paints what the director shows, and turns mouse and wheel into camera moves."""

import math
import time
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QEnterEvent,
    QHideEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.search.log import NONE
from engine.session.frames import Frame
from engine.session.race import Race
from engine.words import _
from gui import drawing, theme
from gui.tree.cards import Cards, cards_for
from gui.tree.director import Director, Mode
from gui.tree.far import FarPicture
from gui.tree.folding import Folding
from gui.tree.handles import draw_handles, handles
from gui.tree.overview import Overview
from gui.tree.pinch import Pinch
from gui.tree.scene import SMALLEST_CARD
from gui.tree.tips import NodeTips
from gui.widgets import Button, Panel, row

_NOTCH = 1.5
_DRAG_PIXELS = 4
_SCALE_STEPS = 24  # Card sizes in one doubling; each size has its own pictures.


class TreeView(QWidget):
    picked = Signal(int)  # A row, or NONE.

    def __init__(self, race: Race) -> None:
        super().__init__()
        self.director: Director | None = None
        self._cards: Cards | None = None
        self._far = FarPicture(race, self.update)
        self.overview = Overview(race, self)
        self.overview.pointed.connect(self._look_at)
        self.folding = Folding(race, self)
        self._tips = NodeTips(self, self._node_at)
        self._pinch = Pinch(self)
        self._pinch.pinched.connect(self.zoom)
        self._pressed_at: QPointF | None = None
        self._dragging = self._clicked_handle = False
        self._glided_at = 0.0
        self._glide = QTimer(self, interval=16)
        self._glide.timeout.connect(self._glide_on)
        self.mode_buttons = {
            Mode.WHOLE: Button("", partial(self._toggle, Mode.WHOLE), "fit", "flat", _("Fit the whole tree")),
            Mode.FOLLOW: Button(
                "", partial(self._toggle, Mode.FOLLOW), "follow", "flat", _("Follow the current node")
            ),
        }
        for button in self.mode_buttons.values():
            button.setCheckable(True)
        zoom_in = Button(
            "", partial(self.zoom, 2.0), "plus", "flat", _("Zoom in (or use the wheel, or double-click)")
        )
        zoom_out = Button("", partial(self.zoom, 0.5), "minus", "flat", _("Zoom out"))
        self.tools = Panel(
            "", row(*self.mode_buttons.values(), zoom_in, zoom_out, self.folding.button, gap=0)
        )  # The lane places them.
        self.colour = ""  # The lane's own, for the nodes that only it has expanded.
        self.setMinimumSize(140, 110)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName(_("Search tree"))

    def sizeHint(self) -> QSize:
        return QSize(300, 340)

    def release(self) -> None:
        """Call before deleting the view: pictures may still be on their way to it."""
        self._far.close()
        self.overview.far.close()

    def show_frame(self, frame: Frame) -> None:
        if (
            self.director is None
            or self._cards is None
            or self._cards.recording.plan is not frame.recording.plan
        ):
            old, self._cards = self.director, cards_for(frame.recording)
            self.director = Director(frame, self.size(), self._cards.pitch)
            if old and not frame.is_recorded and old.mode is not Mode.BY_HAND:
                self.director.choose(old.mode)
                self.director.resize(self.size())
        else:
            self._cards.recording = frame.recording
            self.director.show_frame(frame)
        self.folding.show_frame(frame)
        self._stir()

    def centre_of(self, row: int) -> QPointF:
        assert self.director
        x, level = self.director.place(row)
        return QPointF(self.director.camera.x_pixel(x), self.director.camera.y_pixel(level))

    @property
    def card_scale(self) -> float:
        return self.director.framing.card_scale(self.director.camera) if self.director else 0

    @property
    def gliding(self) -> bool:
        return self._glide.isActive()

    def _stir(self) -> None:
        assert self.director
        if not self._glide.isActive():
            self._glided_at = time.perf_counter()
            self._glide.start()
        for mode, button in self.mode_buttons.items():
            button.setChecked(self.director.showing is mode)
        self._repaint()
        director = self.director
        if self._cards and not (self.overview.isHidden() or self._pressed_at or self.overview.underMouse()):
            card = self._cards.size * director.framing.card_scale(target := director.target())
            self.overview.give_way(director.frame, target, self.size(), card)

    def _glide_on(self) -> None:
        assert self.director
        before, self._glided_at = self._glided_at, time.perf_counter()
        camera, was_gliding = self.director.camera, self.director.positions.gliding
        if not self.director.glide(self._glided_at - before):
            self._glide.stop()
        if was_gliding or camera != self.director.camera:
            self._repaint()

    def _repaint(self) -> None:
        assert self.director
        director = self.director
        self.overview.show_view(director.frame, director.camera, self.size())
        self.overview.setVisible(
            director.showing is not Mode.WHOLE and director.frame.rows > 1 and theme.zoom() == 1
        )
        self.update()

    def _toggle(self, mode: Mode) -> None:
        if self.director:
            self.director.choose(Mode.AUTOMATIC if self.director.mode is mode else mode)
            self._stir()

    def zoom(self, factor: float, pixel: QPointF | None = None) -> None:
        if self.director:
            self.director.zoom(factor, QRectF(self.rect()).center() if pixel is None else pixel)
            self._stir()

    def pan(self, by: QPointF) -> None:
        if self.director:
            self.director.pan(by)
            self._stir()

    def fit(self) -> None:
        self._toggle(Mode.WHOLE)

    def _look_at(self, x: float, level: float) -> None:
        assert self.director
        self.director.look_at(x, level)
        self._stir()

    def _row_at(self, pixel: QPointF, slack: float = 9) -> int:
        if not (self.director and self._cards):
            return NONE
        half = self._cards.size * self.card_scale / 2
        return self.director.scene.nearest(
            pixel, QPointF(max(half.width(), slack), max(half.height(), slack))
        )

    def _node_at(self, pixel: QPointF) -> tuple[Frame, int] | None:
        return (self.director.frame, self._row_at(pixel)) if self.director else None

    def _pointed_row(self, pixel: QPointF) -> int:
        handle = self.folding.handle_at(pixel)
        return handle.row if handle else self._row_at(pixel)

    def _hover(self, row: int) -> None:
        if row != self.folding.hovered:
            self.folding.hovered = row
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour(theme.current().card))
            if not (self.director and self._cards):
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            scene, frame = self.director.scene, self.director.frame
            if self.card_scale < SMALLEST_CARD:
                scene.draw_far(painter, self._far, self.colour)
                drop, offered = 7.0, {frame.selected}
            else:
                self._draw_cards(painter, self.director, self._cards)
                drop = self._cards.size.height() * self.card_scale / 2 - 3
                offered = {frame.selected, self.folding.hovered}
            self.folding.handles = handles(scene, frame, self.size(), drop, offered)
            draw_handles(painter, frame, self.folding.handles)

    def _draw_cards(self, painter: QPainter, director: Director, cards: Cards) -> None:
        if director.frame.step == 0 and director.frame.layout.levels == 1 and not director.frame.ending:
            line = QRectF(8, self.height() * 0.7, self.width() - 16, 20)
            drawing.fitted_text(
                painter, line, _("Press Space to start the race."), theme.current().quiet, theme.large(14)
            )
        resting = max(director.framing.card_scale(director.target()), SMALLEST_CARD)
        rounded = 2 ** (round(math.log2(resting) * _SCALE_STEPS) / _SCALE_STEPS)
        director.scene.draw_near(painter, cards, self.card_scale, rounded, self.colour)
        if cards.store.is_behind:
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.folding.fit_button(self.width())
        if self.director:
            self.director.resize(self.size())
            self._stir()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(_NOTCH ** (event.angleDelta().y() / 120), event.position())

    def enterEvent(self, event: QEnterEvent) -> None:
        self.installEventFilter(self._pinch)

    def leaveEvent(self, event: QEvent) -> None:
        self.removeEventFilter(self._pinch)
        self._tips.stop()
        self._hover(NONE)

    def hideEvent(self, event: QHideEvent) -> None:
        self.leaveEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._tips.stop()
        is_left = event.button() == Qt.MouseButton.LeftButton
        self._pressed_at, self._dragging = event.position() if is_left else None, False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None or not self.director:
            self._hover(self._pointed_row(event.position()))
            if self.folding.handle_at(event.position()):
                self.setCursor(Qt.CursorShape.PointingHandCursor)
                self._tips.stop()
            else:
                self.unsetCursor()
                self._tips.rest_at(event.position())
            return
        offset = event.position() - self._pressed_at
        if self._dragging or offset.manhattanLength() > _DRAG_PIXELS:
            self._pressed_at, self._dragging = event.position(), True
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self.pan(offset)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.unsetCursor()
        if self.director and self._pressed_at is not None and not self._dragging:
            handle = self.folding.handle_at(event.position())
            self._clicked_handle = handle is not None
            if handle:
                self.folding.toggle(self.director.frame, handle.row)
            else:
                self.picked.emit(self._row_at(event.position()))
        self._pressed_at = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.director and not self._clicked_handle and (row := self._row_at(event.position(), 60)) != NONE:
            self.director.close_in_on(row)
            self._stir()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.director:
            self.folding.open_menu(
                self.director.frame, self._pointed_row(QPointF(event.pos())), event.globalPos()
            )
