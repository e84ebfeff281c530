"""A view that zooms with the wheel, and tells a click from a drag."""

from functools import partial
from typing import Protocol

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.words import _
from gui import keys
from gui.widgets import Button, Panel, row

_NOTCH = 1.3
_DRAG_PIXELS = 4
_PAN_PIXELS = 60


class Steerable(Protocol):
    def zoom(self, factor: float, pixel: QPointF | None = None) -> None: ...
    def pan(self, by: QPointF) -> None: ...
    def fit(self) -> None: ...


def steer(view: Steerable, event: QKeyEvent, pixel: QPointF | None = None) -> bool:
    """Whether the key was one that zooms, fits or pans."""
    if (closer := keys.ZOOM.pressed(event)) is not None:
        view.zoom(1.5 if closer else 1 / 1.5, pixel)
    elif (arrow := keys.PAN.pressed(event)) is not None:
        view.pan(keys.WAYS[arrow] * -_PAN_PIXELS)
    elif keys.FIT.matches(event):
        view.fit()
    else:
        return False
    return True


class ZoomView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._pressed_at: QPointF | None = None
        self._dragging = False
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName(_("Map"))

    def click(self, pixel: QPointF) -> None:
        raise NotImplementedError

    def drag(self, start: QPointF, end: QPointF) -> None:
        self.pan(end - start)

    def pan(self, by: QPointF) -> None:
        raise NotImplementedError

    def drop(self, pixel: QPointF) -> None:
        """The end of a drag."""

    def fit(self) -> None:
        raise NotImplementedError

    def magnify(self, factor: float, pixel: QPointF) -> None:
        raise NotImplementedError

    def zoom(self, factor: float, pixel: QPointF | None = None) -> None:
        self.magnify(factor, QRectF(self.rect()).center() if pixel is None else pixel)
        self.update()

    def zoom_tools(self, *more: Button) -> Panel:
        buttons = (
            Button("", self.fit, "fit", "flat", _("Fit the whole map")),
            Button("", partial(self.zoom, 1.5), "plus", "flat", _("Zoom in (or use the wheel)")),
            Button("", partial(self.zoom, 1 / 1.5), "minus", "flat", _("Zoom out")),
        )
        return Panel("", row(buttons[0], *more, *buttons[1:], gap=0))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(_NOTCH ** (event.angleDelta().y() / 120), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at, self._dragging = (
            event.position() if event.button() == Qt.MouseButton.LeftButton else None,
            False,
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is not None and (
            self._dragging or (event.position() - self._pressed_at).manhattanLength() > _DRAG_PIXELS
        ):
            self.drag(self._pressed_at, event.position())
            self._pressed_at, self._dragging = event.position(), True
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is not None:
            self._pressed_at = None
            self.drop(event.position()) if self._dragging else self.click(event.position())
            self.update()
