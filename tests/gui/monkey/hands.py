"""Mouse and keys. They enter where the system's do, so Qt routes them past grabs, popups and dialogs."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

LEFT, RIGHT, MIDDLE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton
PLAIN = Qt.KeyboardModifier.NoModifier
_CONTROL_TEXTS = {Qt.Key.Key_Return: "\r", Qt.Key.Key_Tab: "\t", Qt.Key.Key_Backspace: "\b"}


class Mouse:
    """Over one widget, which may be gone before the button is let go."""

    def __init__(self, widget, modifier=PLAIN):
        self._top, self._modifier = widget.window(), modifier
        self._origin = widget.mapTo(self._top, QPoint())

    def _send(self, how, point, *arguments):
        if isValid(self._top) and self._top.isVisible():
            place = self._origin + point
            how(self._top.windowHandle(), *arguments, place if not place.isNull() else QPoint(1, 1))

    def move(self, point):
        self._send(QTest.mouseMove, point)

    def press(self, point, button=LEFT):
        self._send(QTest.mousePress, point, button, self._modifier)

    def release(self, point, button=LEFT):
        if isValid(self._top) and self._top.isVisible():
            self._send(QTest.mouseRelease, point, button, self._modifier)
        elif window := next((one for one in QApplication.topLevelWidgets() if one.isVisible()), None):
            QTest.mouseRelease(window.windowHandle(), button, PLAIN, QPoint(1, 1))

    def click(self, point, button=LEFT):
        self.press(point, button)
        self.release(point, button)

    def double_click(self, point):
        self._send(QTest.mouseDClick, point, LEFT, self._modifier)

    def scroll(self, point, notches):
        place = QPointF(self._origin + point)
        QTest.wheelEvent(self._top.windowHandle(), place, QPoint(0, 120 * notches), QPoint(), self._modifier)


def press(window, key):
    combination = QKeySequence(key)[0]
    code, held = combination.key().value, combination.keyboardModifiers()
    text = chr(code).lower() if code < 128 else _CONTROL_TEXTS.get(combination.key(), "")
    _strike(window, code, held, text)


def _strike(window, code, held, text):
    """QTest.keyClick turns the event loop between its parts, and crashes if the window has closed by then."""
    for is_down in (True, False):
        if isValid(window) and window.isVisible():
            QTest.simulateEvent(window.windowHandle(), is_down, code, held, text, False)


def write(window, text):
    """In place of what the field holds."""
    press(window, "Ctrl+A")
    if text.isascii() and text.isprintable() and 0 < len(text) < 6:
        for letter in text:
            _strike(window, ord(letter.upper()), PLAIN, letter)
    else:
        QApplication.clipboard().setText(text)
        press(window, "Ctrl+V" if text else "Del")


def drop(window, urls=(), text=""):
    content = QMimeData()
    content.setUrls(urls) if urls else content.setText(text)
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(window, kind(QPoint(9, 9), Qt.DropAction.CopyAction, content, LEFT, PLAIN))
