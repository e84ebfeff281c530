"""Walks along the path to a selected node, or replays a solution."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider, QWidget

from engine.session.preview import Preview
from engine.session.session import Session
from engine.words import _
from gui.widgets import STRETCH, Button, Label, column, row


class PreviewBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._play = Button(
            "", session.browser.toggle_replay, "play", "small", _("Replay the moves that lead here")
        )
        self._slider = QSlider(Qt.Orientation.Horizontal)
        self._slider.setAccessibleName(_("Move along the path"))
        self._slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._slider.valueChanged.connect(session.browser.seek_preview)
        self._move = Label(tone="quiet")
        leave = Button(_("Back to your board"), session.browser.deselect, tip=_("Clear the selection (Esc)"))
        self.setLayout(column(row(self._play, self._slider), self._move, STRETCH, leave))

    def show_preview(self, preview: Preview) -> None:
        self._play.set_symbol("pause" if preview.cursor.playing else "play")
        self._play.setEnabled(preview.moves > 0)
        with QSignalBlocker(self._slider):
            self._slider.setRange(0, preview.moves)
            self._slider.setValue(preview.cursor.step)
        message = _("Move {move:,} of {moves:,}") if preview.moves else _("This is the start.")
        self._move.setText(message.format(move=preview.cursor.step, moves=preview.moves))
