"""The ways to fold a lane's tree: handles, a menu, and a button that unfolds all."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QSize
from PySide6.QtWidgets import QMenu, QWidget

from engine.search.log import NONE
from engine.session.frames import Frame
from engine.session.race import Race
from engine.words import _
from gui.tree.handles import Handle, can_fold
from gui.widgets import Button, add_choice, set_tone

_SLACK = 3
_ROOM_FOR_WORDS = 340


class Folding:
    def __init__(self, race: Race, view: QWidget) -> None:
        self._race = race
        self._frame: Frame | None = None
        self.hovered = NONE
        self.handles: list[Handle] = []  # As last painted.
        self.menu = QMenu(view)
        self.button = Button("", self._unfold_all, "branches", "small", _("Unfold all"))
        self.button.setFixedHeight(22)
        self.button.hide()

    def show_frame(self, frame: Frame) -> None:
        self._frame = frame
        self.button.setVisible(bool(frame.layout.folds.asked))

    def fit_button(self, width: int) -> None:
        """A narrow lane has room only for a symbol."""
        roomy = width >= _ROOM_FOR_WORDS
        self.button.setText(_("Unfold all") if roomy else "")
        self.button.setIconSize(QSize(0, 0) if roomy else QSize(16, 16))
        set_tone(self.button, "small" if roomy else "flat")

    def handle_at(self, pixel: QPointF) -> Handle | None:
        near = (
            one for one in self.handles[::-1] if one.rect.adjusted(-_SLACK, 0, _SLACK, _SLACK).contains(pixel)
        )
        return next(near, None)

    def toggle(self, frame: Frame, row: int) -> None:
        if row in frame.layout.folds.asked:
            self._race.unfold(frame.recording, np.array([row]))
        else:
            self._race.fold(frame.recording, row)

    def open_menu(self, frame: Frame, row: int, corner: QPoint) -> None:
        folds = frame.layout.folds.asked
        self.menu.clear()
        if row == NONE:
            self.menu.addAction(_("Right-click a node to fold it")).setEnabled(False)
        else:
            text = _("Unfold {name}") if row in folds else _("Fold {name}")
            choice = add_choice(
                self.menu, text.format(name=frame.recording.name(row)), partial(self.toggle, frame, row)
            )
            choice.setEnabled(row in folds or can_fold(frame, row))
        add_choice(self.menu, _("Unfold all"), self._unfold_all).setEnabled(bool(folds))
        self.menu.popup(corner)

    def _unfold_all(self) -> None:
        if self._frame:
            self._race.unfold(self._frame.recording)
