"""Keys that act on whatever has the keyboard, as records. The sheet of keys follows from these too."""

from typing import NamedTuple

from PySide6.QtCore import QKeyCombination, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from engine.words import N_

_ARROWS = ("Left", "Up", "Right", "Down")
_ENTER = ("Return", "Enter")
WAYS = (QPointF(-1, 0), QPointF(0, -1), QPointF(1, 0), QPointF(0, 1))  # In the order of the arrows.


class Key(NamedTuple):
    keys: tuple[str, ...]
    tip: str
    shown: str = ""  # On the sheet, where the list of keys would be long.

    def pressed(self, event: QKeyEvent) -> int | None:
        """Which of its keys this is. A sign such as + may need Shift, as the keyboard has it."""
        key, held = Qt.Key(event.key()), event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if event.text().isprintable() and event.text() and not event.text().isalpha():
            held &= ~Qt.KeyboardModifier.ShiftModifier
        typed = QKeySequence(QKeyCombination(held, key))
        return next((place for place, one in enumerate(self.keys) if QKeySequence(one) == typed), None)

    def matches(self, event: QKeyEvent) -> bool:
        return self.pressed(event) is not None


def _arrows(held: str) -> tuple[str, ...]:
    return tuple(held + arrow for arrow in _ARROWS)


NEXT = Key(("Tab", "Shift+Tab"), N_("Go to the next or the previous control"))
PRESS = Key(_ENTER, N_("Press a button"), N_("Enter"))

SLIDE = Key(_ARROWS, N_("Slide a tile, walk, or pick a peg or rule"), N_("Arrows"))
MOVES = Key(("M",), N_("Choose from the legal moves"))

LANE = Key(("1", "2", "3", "4"), N_("Go to that lane"), "1 – 4")
ADD = Key(("A",), N_("Add a search"))
OPTIONS = Key(("O",), N_("Set the lane's search and options"))
MAXIMISE = Key(("X",), N_("Show only this lane, or all again"))
PICTURE = Key(("V",), N_("Switch between the tree and the map"))
FIND = Key(("/", "Ctrl+F"), N_("Find a state, or jump to a step"))
REMOVE = Key(("Shift+Del",), N_("Remove the lane"))

WALK = Key(_ARROWS, N_("Select the parent, a child or a sibling"), N_("Arrows"))
FOLD = Key(_ENTER, N_("Fold or unfold the selected node"), N_("Enter"))
ZOOM = Key(("-", "+", "="), N_("Zoom in or out"), "+  −")
FIT = Key(("0",), N_("Fit the whole"))
PAN = Key(_arrows("Shift+"), N_("Pan"), N_("Shift+Arrows"))
ROW = Key(("Up", "Down"), N_("Select a row of a table"), "↑  ↓")
PAGE = Key(("Shift+Up", "Shift+Down"), N_("Go a page up or down a table"), N_("Shift+↑  ↓"))

JUMP = Key(_ARROWS, N_("Point at the next node, edge or cell"), N_("Arrows"))
CYCLE = Key(("PgUp", "PgDown"), N_("Point at each in turn"))
GLIDE = Key(_arrows("Ctrl+"), N_("Move the pointer freely"), N_("Ctrl+Arrows"))
CLICK = Key(_ENTER, N_("Click there"), N_("Enter"))
HOLD = Key(("Space",), N_("Pick up or put down; begin or end a stroke"))
CONNECT = Key(("C",), N_("Begin or end an edge"))
NEW = Key(("N", "Ins"), N_("Add a node, a city or a child"))
RENAME = Key(("F2",), N_("Type its name, cost or value"))
DELETE = Key(("Del", "Backspace"), N_("Delete it"))  # A Mac's key “delete” is Backspace.

IN_THE_WINDOW = (NEXT, PRESS)
ON_THE_BOARD = (SLIDE, MOVES)
FOR_LANES = (LANE, ADD, OPTIONS, MAXIMISE, PICTURE, FIND, REMOVE)
IN_A_LANE = (WALK, FOLD, ZOOM, FIT, PAN, ROW, PAGE)
IN_AN_EDITOR = (JUMP, CYCLE, GLIDE, CLICK, HOLD, CONNECT, NEW, RENAME, DELETE)
