"""Everything that has a key, as records. Buttons, shortcuts and the sheet of keys follow from these."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from engine.words import N_, _
from gui.widgets import Button


class Command(NamedTuple):
    label: str
    keys: tuple[str, ...]
    tip: str
    symbol: str = ""
    is_switch: bool = False


COMMANDS = {
    "play": Command(N_("Play"), ("Space",), N_("Play or pause the race"), "play"),
    "step": Command(N_("Step"), (".", "PgDown"), N_("One step forward"), "step"),
    "back": Command(N_("Back"), (",", "PgUp"), N_("One step back"), "back"),
    "fine_step": Command(N_("Fine step"), ("F",), N_("One line of pseudocode forward"), "step"),
    "fine_back": Command(N_("Fine back"), ("Shift+F",), N_("One line of pseudocode back"), "back"),
    "pseudocode": Command(
        N_("Pseudocode"), ("P",), N_("Show each search's pseudocode, and step through it"), is_switch=True
    ),
    "ghosts": Command(N_("Ghosts"), ("G",), N_("Show the duplicates that were dropped"), is_switch=True),
    "first": Command(N_("To the start"), ("Home",), N_("Go to the start"), "first"),
    "last": Command(N_("To the end"), ("End",), N_("Go to the end"), "last"),
    "faster": Command(N_("Faster"), ("]",), N_("Play faster")),
    "slower": Command(N_("Slower"), ("[",), N_("Play slower")),
    "shuffle": Command(N_("Shuffle"), ("S",), N_("Shuffle to any solvable board")),
    "hint": Command(N_("Hint"), ("H",), N_("Point at a best move")),
    "edit": Command(N_("Edit"), ("E",), N_("Edit the problem")),
    "undo": Command(N_("Undo"), ("Ctrl+Z",), N_("Undo a move"), "undo"),
    "redo": Command(N_("Redo"), ("Ctrl+Shift+Z", "Ctrl+Y"), N_("Redo a move"), "redo"),
    "restart": Command(N_("Restart"), ("R",), N_("Restart from the first board"), "restart"),
    "gallery": Command(N_("Examples"), ("Ctrl+E",), N_("Choose from all the examples"), "gallery"),
    "open": Command(N_("Open…"), ("Ctrl+O",), N_("Open a document or a problem's file")),
    "save": Command(N_("Save"), ("Ctrl+S",), N_("Save the problem, moves, lanes and step")),
    "save_as": Command(N_("Save as…"), ("Ctrl+Shift+S",), N_("Save under another name")),
    "share": Command(N_("Copy the race as a line"), ("Ctrl+Shift+C",), N_("Copy the race as a line")),
    "copy": Command(N_("Copy"), ("Ctrl+C",), N_("Copy the board as text")),
    "paste": Command(N_("Paste a problem or a race"), ("Ctrl+V",), N_("Paste a problem or a race")),
    "tables": Command(N_("Tables"), ("T",), N_("Hide or show the tables")),
    "present": Command(N_("Present"), ("F5",), N_("Start or end a presentation"), "present"),
    "board": Command(N_("Board"), ("B",), N_("Hide or show the board")),
    "next_page": Command(N_("Next"), ("N",), N_("Turn to the lesson's next page")),
    "previous_page": Command(N_("Previous"), ("Shift+N",), N_("Turn to the lesson's previous page")),
    "deselect": Command(N_("Deselect"), ("Esc",), N_("Clear the selection")),
    "keys": Command(N_("Keys"), ("F1",), N_("Show the keys")),
    "quit": Command(N_("Quit"), ("Ctrl+Q",), N_("Quit")),
}


def key_names(command: Command) -> list[str]:
    return [QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in command.keys]


class Commands:
    """The actions of one window."""

    def __init__(self, window: QWidget) -> None:
        self._actions = {name: QAction(_(command.label), window) for name, command in COMMANDS.items()}
        for name, action in self._actions.items():
            action.setShortcuts([QKeySequence(key) for key in COMMANDS[name].keys])
            action.setCheckable(COMMANDS[name].is_switch)
            window.addAction(action)

    def bind(self, **handlers: Callable[[], object]) -> None:
        for name, handler in handlers.items():
            self._actions[name].triggered.connect(lambda _checked=False, handler=handler: handler())

    def bind_switch(self, name: str, handler: Callable[[bool], object]) -> None:
        self._actions[name].toggled.connect(handler)

    def switch_on(self, name: str, is_on: bool = True) -> None:
        self._actions[name].setChecked(is_on)

    def run(self, name: str) -> None:
        self._actions[name].trigger()

    def enable(self, name: str, enabled: bool) -> None:
        self._actions[name].setEnabled(enabled)

    def add_to(self, menu: QMenu, *names: str) -> None:
        """With their keys beside them."""
        menu.addActions([self._actions[name] for name in names])

    def button(self, name: str, tone: str = "", labelled: bool = True) -> Button:
        command, action = COMMANDS[name], self._actions[name]
        tip = f"{_(command.tip)} ({key_names(command)[0]})"
        button = Button(_(command.label) if labelled else "", action.trigger, command.symbol, tone, tip)
        button.setObjectName(name)
        button.setEnabled(action.isEnabled())
        button.setCheckable(command.is_switch)
        action.toggled.connect(button.setChecked)
        action.enabledChanged.connect(button.setEnabled)
        return button
