"""Shows where the keyboard is, and keeps Tab in reading order however the parts were made."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QObject, QRectF, Qt, QTimer, Slot
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFileDialog,
    QLayout,
    QMenu,
    QMessageBox,
    QSplitter,
    QWidget,
)
from shiboken6 import isValid

from gui import drawing, theme
from gui.widgets import discard

_BY_KEYS = (
    Qt.WidgetAttribute.WA_KeyboardFocusChange
)  # Qt sets it on a window at a Tab, and forgets it after a popup.
_BEYOND_ANY_SCREEN = 16_000
_DIRECT = Qt.FindChildOption.FindDirectChildrenOnly
_QTS_OWN = (QFileDialog, QMessageBox, QMenu)


class Overlay(QWidget):
    """Lies over the whole of its parent, whatever size that takes, and lets the mouse through."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(_BEYOND_ANY_SCREEN, _BEYOND_ANY_SCREEN)


class Ring(Overlay):
    def paintEvent(self, event: QPaintEvent) -> None:
        colours, owner = theme.current(), self.parentWidget()
        assert owner
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            rim = QRectF(owner.rect()).adjusted(1, 1, -1, -1)
            drawing.box(painter, rim.adjusted(1.5, 1.5, -1.5, -1.5), 4.5, None, drawing.pen(colours.card))
            drawing.box(painter, rim, 6, None, drawing.pen(colours.text, 2))


class FocusKeeper(QObject):
    """For a window and all its dialogs. The ring shows only while keys, not clicks, move the focus."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.ring: Ring | None = None
        self._by_keys = False
        self._settle = QTimer(self, singleShot=True, interval=0)  # The old widget may be dying just now.
        self._settle.timeout.connect(self._follow)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._moved)

    @Slot()
    def _moved(self) -> None:
        if QApplication.mouseButtons() and (window := QApplication.activeWindow()):
            window.setAttribute(_BY_KEYS, False)
            self._by_keys = False
        self._settle.start()

    def _follow(self) -> None:
        if self.ring and isValid(self.ring):
            discard(self.ring)
        self.ring, widget = None, QApplication.focusWidget()
        if widget is None or isinstance(window := widget.window(), _QTS_OWN):
            return
        for one, following in pairwise(stops(window)):
            QWidget.setTabOrder(one, following)
        self._by_keys |= window.testAttribute(_BY_KEYS)
        if self._by_keys and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
            self.ring = Ring(widget)
            self.ring.show()


def hand_keys_to(widget: QWidget) -> None:
    """As Tab would, with the ring."""
    widget.window().setAttribute(_BY_KEYS)
    widget.clearFocus()
    widget.setFocus(Qt.FocusReason.ShortcutFocusReason)


def stops(widget: QWidget) -> Iterator[QWidget]:
    """What Tab can reach in a window, hidden or not, in the order of its layouts."""
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
        yield widget
    if isinstance(widget, QComboBox | QAbstractSpinBox):
        return
    parts = [child for child in widget.findChildren(QWidget, options=_DIRECT) if not child.isWindow()]
    if isinstance(widget, QSplitter):
        parts.sort(key=widget.indexOf)
    elif layout := widget.layout():
        parts.sort(key=lambda part: _place(layout, part) or [layout.count()])
    for part in parts:
        yield from stops(part)


def _place(layout: QLayout, part: QWidget) -> list[int] | None:
    """Its index in each layout on the way down."""
    if (index := layout.indexOf(part)) >= 0:
        return [index]
    for inner in layout.children():
        if isinstance(inner, QLayout) and (rest := _place(inner, part)):
            return [layout.indexOf(inner), *rest]
    return None
