"""The sheet of keys. A command that no group names is listed under the window's."""

from collections.abc import Sequence

from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from engine.words import N_, _
from gui import keys
from gui.commands import COMMANDS, Command, key_names
from gui.keys import Key
from gui.widgets import STRETCH, Button, Label, Panel, column, row, scrolling

Entry = Command | Key
_RACE = "play step back fine_step fine_back first last faster slower pseudocode ghosts"
_BOARD = "hint undo redo restart shuffle edit"
_SHOW = "present board tables next_page previous_page deselect"


def groups() -> list[dict[str, Sequence[Entry]]]:
    """By column."""
    left = {name: command for name, command in COMMANDS.items() if command.keys}
    race, board, show = ([left.pop(name) for name in names.split()] for names in (_RACE, _BOARD, _SHOW))
    return [
        {N_("The race"): race, N_("The board"): [*keys.ON_THE_BOARD, *board]},
        {N_("Lanes"): keys.FOR_LANES, N_("In a lane"): keys.IN_A_LANE, N_("In an editor"): keys.IN_AN_EDITOR},
        {N_("On show"): show, N_("The window"): [*keys.IN_THE_WINDOW, *left.values()]},
    ]


def _names(entry: Entry) -> str:
    if isinstance(entry, Key) and entry.shown:
        return _(entry.shown)
    return "   ".join(key_names(Command("", entry.keys, "")))


def _group(title: str, entries: Sequence[Entry]) -> Panel:
    lines = QFormLayout(horizontalSpacing=12, verticalSpacing=2)
    for entry in entries:
        names = Label(_names(entry), size=12, bold=True)
        names.setMinimumWidth(84)
        lines.addRow(names, Label(_(entry.tip), size=12))
    parts = column(Label(_(title), "hint", 14, True), gap=4, margins=(12, 8, 12, 10))
    parts.addLayout(lines)
    return Panel("card", parts)


class KeySheet(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Keys"))
        columns = (column(*map(_group, one, one.values()), STRETCH, gap=8) for one in groups())
        sheet = Panel("", row(*columns, gap=8))
        self.pages = scrolling(sheet)
        self.pages.setAccessibleName(_("Keys"))
        mouse = _("With a mouse: the wheel zooms, a drag pans, and a double-click closes in on a node.")
        bottom = row(Label(mouse, "quiet", 12), STRETCH, Button(_("Close"), self.reject))
        self.setLayout(column(self.pages, bottom, gap=8, margins=(12, 12, 12, 10)))
        room = self.screen().availableSize()
        self.resize(
            min(sheet.sizeHint().width() + 34, room.width() - 16),
            min(sheet.sizeHint().height() + 66, room.height() - 40),
        )
