"""Works the window as a person does: by what is on screen, with mouse and keys."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

LEFT = Qt.MouseButton.LeftButton


class User:
    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.session = qtbot, window, window.session

    @property
    def lanes(self):
        return self.window.lanes.views

    @property
    def canvas(self):
        return self.window.board.canvas

    @property
    def board(self):
        return self.canvas.problem.text(self.canvas.state)

    @property
    def message(self):
        return self.window.board.play_bar.message.text()

    def wait(self):
        def at_rest():
            for _level in range(5):  # A change of layout spreads by one level a turn.
                QApplication.processEvents()
            return self.window.pulse.resting and not any(lane.tree.gliding for lane in self.lanes)

        self.qtbot.wait(1)
        self.qtbot.waitUntil(at_rest, timeout=30_000)

    def press(self, *keys, wait=True):
        for key in keys:
            combination = QKeySequence(key)[0]
            target = QApplication.activePopupWidget() or QApplication.focusWidget() or self.window
            QTest.keyClick(target.focusWidget() or target, combination.key(), combination.keyboardModifiers())
        if wait:
            self.wait()

    def type(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)

    def button(self, text, within=None):
        buttons = (within or self.window).findChildren(QPushButton)
        return next(
            one for one in buttons if one.isVisible() and (one.text() or one.toolTip()).startswith(text)
        )

    def click(self, widget, point=None, wait=True):
        widget = self.button(widget) if isinstance(widget, str) else widget
        QTest.mouseClick(
            widget, LEFT, pos=widget.rect().center() if point is None else QPointF(point).toPoint()
        )
        if wait:
            self.wait()

    def right_click(self, widget, point):
        """The system, not Qt, turns the click into a request for a menu."""
        point = QPointF(point).toPoint()
        QTest.mouseClick(widget, Qt.MouseButton.RightButton, pos=point)
        if not QApplication.activePopupWidget():
            request = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point))
            QApplication.sendEvent(widget, request)

    def drag(self, widget, start, end):
        start, end = QPointF(start).toPoint(), QPointF(end).toPoint()
        QTest.mousePress(widget, LEFT, pos=start)
        QTest.mouseMove(widget, (start + end) / 2)
        QTest.mouseMove(widget, end)
        QTest.mouseRelease(widget, LEFT, pos=end)
        self.wait()

    def choose(self, button, text):
        menu = (self.button(button) if isinstance(button, str) else button).menu()
        menu.popup(self.window.geometry().center())
        action = next(action for action in menu.actions() if action.text().startswith(text))
        self.click(menu, menu.actionGeometry(action).center())
        self.refocus()

    def refocus(self):
        """Without a window manager, nobody else gives the keyboard back after a menu or dialog."""
        if not QApplication.activeModalWidget():
            self.window.activateWindow()
            self.qtbot.waitUntil(self.window.isActiveWindow)

    def table(self, view):
        model = view.model()
        return [
            [model.index(place, column).data() for column in range(model.columnCount())]
            for place in range(min(model.rowCount(), 50))
        ]
