"""The sheet of keys and gestures."""

from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from engine.words import _
from gui.commands import COMMANDS, key_names
from gui.widgets import Label


class KeySheet(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Keys"))
        lines = [
            (_("Arrow keys"), _("Slide a tile")),
            *((_("  or  ").join(key_names(command)), _(command.tip)) for command in COMMANDS.values()),
            (_("Wheel, drag"), _("Zoom and pan a tree")),
            (_("Double-click"), _("Close in on a node of a tree")),
        ]
        form = QFormLayout(self, horizontalSpacing=24, verticalSpacing=5)
        form.setContentsMargins(20, 16, 20, 16)
        for keys, meaning in lines:
            form.addRow(Label(keys, bold=True), Label(meaning))
