"""Finds what is on top, visible and enabled, and works it. It knows Qt's widgets, and none of the app's."""

import itertools
from collections import Counter

from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QSplitterHandle,
    QTabBar,
    QTextEdit,
    QWidget,
)
from shiboken6 import isValid

from tests.gui.monkey import hands
from tests.gui.monkey.hands import LEFT, MIDDLE, PLAIN, RIGHT, Mouse
from tests.gui.monkey.pen import TEXTS
from tests.gui.monkey.watch import breathe

KEYS = [
    "Left",
    "Right",
    "Up",
    "Down",
    "Tab",
    "Tab",
    "Shift+Tab",
    "Return",
    "Space",
    "Del",
    "Backspace",
    "Esc",
]
KEYS += ["Home", "End", "PgUp", "PgDown", "+", "-", "0", "1", "2", "A", "F2", "F6", "Menu"]
KEYS += ["Ctrl+Z", "Ctrl+Y", "Ctrl+A", "Ctrl+C", "Shift+Right", "Ctrl+Down"]
DRUMMED = [key for key in KEYS if key != "Esc"] + [
    "+",
    "+",
    "PgUp",
    "PgDown",
    "N",
    "C",
    "Shift+Up",
    "Ctrl+Left",
]
WORDS = [
    "",
    " ",
    "0",
    "1",
    "2",
    "3",
    "7",
    "12",
    "-1",
    "0.5",
    "1e9",
    "nan",
    "A",
    "S",
    "G",
    "A B",
    "3,5",
    "甲",
    "<b>&",
]
WORDS += ["x" * 300, "((3 5) (2 9))", "A -> B C", *TEXTS.values()]
MODIFIERS = [PLAIN] * 6 + [Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier]
FIELDS = QLineEdit, QPlainTextEdit, QTextEdit
CONTROLS = (*FIELDS, QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox, QTabBar, QSplitterHandle)
HANDLERS = "mousePressEvent", "mouseReleaseEvent", "mouseMoveEvent", "wheelEvent", "contextMenuEvent"


def name_of(thing):
    label = thing.text() if isinstance(thing, QAbstractButton | QAction) else ""
    return f"{type(thing).__name__} {label[:30] or thing.objectName()}".strip()


def in_front():
    return QApplication.activePopupWidget() or QApplication.activeModalWidget()


def has_own_gestures(kind):
    return any(
        name in vars(base) for base in kind.__mro__ if base.__module__.startswith("gui.") for name in HANDLERS
    )


class Monkey:
    def __init__(self, chance, files, watch):
        self.chance, self._files, self._watch = chance, files, watch
        self.actions = 0
        self.tried = Counter()
        self.seen = set()  # The classes of the windows that it has worked in.
        self._file_numbers = itertools.count()

    def note(self, action):
        self.actions += 1
        self._watch.note(f"{self.actions} {action}")

    def on_top(self, window):
        if front := in_front():
            return front
        others = [one for one in QApplication.topLevelWidgets() if one.isVisible() and one is not window]
        others = sorted((one for one in others if one.windowType() != Qt.WindowType.ToolTip), key=name_of)
        return self.chance.choice(others) if others and self.chance.random() < 0.85 else window

    def act(self, window):
        top, luck = self.on_top(window), self.chance.random()
        self.seen.add(type(top).__name__)
        if top.windowType() != Qt.WindowType.Popup and not top.isActiveWindow():
            top.activateWindow()
            breathe()
            if not isValid(top):
                return
        if isinstance(top, QFileDialog):
            self._name_a_file(top)
        elif isinstance(top, QMenu):
            self._choose(top)
        elif isinstance(top.parent(), QComboBox) and luck < 0.9:
            self._choose_from_list(top.parent())
        elif top is not window and luck < (0.15 if top.windowType() == Qt.WindowType.Popup else 0.04):
            self.note(f"close {name_of(top)}")
            top.close()
        elif luck < 0.05 and top.windowType() != Qt.WindowType.Popup:
            self.note(f"resize {name_of(top)}")
            top.resize(self.chance.randrange(300, 1500), self.chance.randrange(200, 1000))
        elif luck < 0.06 and top is window:
            self._bring_something(window)
        elif luck < 0.08:
            self._drum_on(top)
        elif luck < 0.3:
            self._press_a_key(top)
        else:
            self._work_a_widget(top)

    def _pick(self, things, names, weights=None):
        """What has been tried least is likeliest, so that rare things get their turn."""
        weights = weights or [1] * len(things)
        odds = [weight / (1 + self.tried[name]) ** 0.5 for name, weight in zip(names, weights, strict=True)]
        (place,) = self.chance.choices(range(len(things)), odds)
        self.tried[names[place]] += 1
        return things[place]

    def _press_a_key(self, top):
        bound = [key.toString() for action in top.actions() for key in action.shortcuts()]
        keys = bound if bound and self.chance.random() < 0.6 else KEYS
        # Keys that open a dialog would otherwise leave little time for the race.
        (key,) = self.chance.choices(
            keys, [0.25 if len(key) > 1 and key[:2] in ("Ct", "F1") else 1 for key in keys]
        )
        self.note(f"press {key} in {name_of(top)}")
        hands.press(top, key)

    def _drum_on(self, top):
        """Some faults need several keys in a row, such as a zoom and then a jump."""
        keys = self.chance.choices(self.chance.sample(DRUMMED, 4), k=12)
        self.note(f"press {' '.join(keys)} in {name_of(top)}")
        for key in keys:
            if in_front() not in (None, top):
                break
            hands.press(top, key)

    def _choose(self, menu):
        entries = [one for one in menu.actions() if one.isEnabled() and one.isVisible() and one.text()]
        if not entries or self.chance.random() < 0.05:
            self.note("leave the menu")
            hands.press(menu, "Esc")
            return
        entry = self._pick(entries, list(map(name_of, entries)))
        self.note(f"choose {entry.text()!r}")
        if menu.rect().contains(place := menu.actionGeometry(entry).center()):
            Mouse(menu).move(place)
            Mouse(menu).click(place)
        else:
            menu.setActiveAction(entry)
            hands.press(menu, "Return")

    def _choose_from_list(self, box):
        view, top = box.view(), box.view().window()
        entry = view.model().index(self.chance.randrange(box.count()), 0)
        self.note(f"choose {entry.data()!r} from the list")
        view.setCurrentIndex(entry)
        hands.press(top, "Return")

    def some_file(self):
        return self.chance.choice(sorted(one for one in self._files.iterdir() if one.is_file()))

    def _name_a_file(self, dialog):
        """It never wanders in this dialog, from which any file could be reached."""
        if self.chance.random() < 0.15:
            self.note("cancel the file dialog")
            dialog.reject()
            return
        is_saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
        path = self._files / f"saved {next(self._file_numbers)}" if is_saving else self.some_file()
        self.note(f"name the file {path.name}")
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    def _bring_something(self, window):
        path, way = self.some_file(), self.chance.choice(["drop", "drop the text of", "paste"])
        self.note(f"{way} {path.name}")
        text = path.read_text("utf-8", "replace")[:20_000]
        if way == "paste":
            QApplication.clipboard().setText(text)
            hands.press(window, "Ctrl+V")
        else:
            hands.drop(window, [QUrl.fromLocalFile(path)] * (way == "drop"), text)

    def _work_a_widget(self, top):
        found = {}
        for widget in top.findChildren(QWidget):
            if widget.isVisible() and (weight := self._appeal(widget)) and widget.window() is top:
                found[widget] = weight
        while found:
            names = [f"{type(top).__name__} {name_of(one)}" for one in found]
            widget = self._pick(list(found), names, list(found.values()))
            if widget.isEnabled() and not widget.visibleRegion().isEmpty():
                self._work(widget)
                return
            del found[widget]
        self._press_a_key(top)

    def _appeal(self, widget):
        if isinstance(widget, QPushButton) and widget.menu():
            return 2
        if isinstance(widget, CONTROLS):
            return 1
        if isinstance(widget, QAbstractScrollArea) or has_own_gestures(type(widget)):
            return 5
        return 0.3 if isinstance(widget, QLabel) and "href" in widget.text() else 0

    def _work(self, widget):
        chance, name, area = self.chance, name_of(widget), widget.visibleRegion().boundingRect()

        def somewhere():
            return area.topLeft() + QPoint(chance.randrange(area.width()), chance.randrange(area.height()))

        mouse, start, luck = Mouse(widget, chance.choice(MODIFIERS)), somewhere(), chance.random()
        if isinstance(widget, QAbstractButton | QComboBox):
            self.note(f"click {name}")
            Mouse(widget).click(QPoint(area.left() + min(8, area.width() // 2), area.center().y()))
        elif isinstance(widget, FIELDS) and not widget.isReadOnly():
            self._write(widget)
        elif luck < 0.35:
            self.note(f"click {name} at {start.toTuple()}")
            mouse.click(start)
        elif luck < 0.45:
            self.note(f"double-click {name} at {start.toTuple()}")
            mouse.double_click(start)
        elif luck < 0.55:
            self.note(f"right-click {name} at {start.toTuple()}")
            mouse.click(start, RIGHT)
        elif luck < 0.65:
            self.note(f"scroll {name} at {start.toTuple()}")
            mouse.scroll(start, chance.choice([-9, -2, -1, 1, 2, 9]))
        elif luck < 0.72:
            self.note(f"hover over {name} at {start.toTuple()}")
            mouse.move(start)
        else:
            self._drag(widget, mouse, start, somewhere() * chance.choice([1, 1, 1, 2, -1]))

    def _drag(self, widget, mouse, start, end):
        """Now and then a key changes everything while the button is down."""
        top, button = widget.window(), self.chance.choice([LEFT] * 8 + [MIDDLE, RIGHT])
        self.note(f"drag {name_of(widget)} from {start.toTuple()} to {end.toTuple()} with {button.name}")
        mouse.press(start, button)
        mouse.move((start + end) / 2)
        if self.chance.random() < 0.25 and isValid(top) and not QApplication.activePopupWidget():
            self._press_a_key(top)
            breathe()
        mouse.move(end)
        mouse.release(end, button)

    def _write(self, field):
        text = field.text() if isinstance(field, QLineEdit) else field.toPlainText()
        word, cut = self.chance.choice(WORDS), self.chance.randrange(len(text) + 1)
        text = self.chance.choice([word, text[:cut] + word + text[cut:], text[:cut] + text[cut + 1 :]])[:5000]
        self.note(f"write {text[:60]!r} in {name_of(field)}")
        top = field.window()
        field.setFocus()
        hands.write(top, text)
        if self.chance.random() < 0.4:
            hands.press(top, "Return")
