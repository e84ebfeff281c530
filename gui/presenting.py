"""Presentation mode: the whole screen, large type, and only what an audience needs."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from engine.session.session import Session
from engine.words import _
from gui import theme
from gui.board.panel import BoardPanel
from gui.commands import Commands
from gui.lanes.row import LaneRow
from gui.timeline import Timeline
from gui.widgets import Button, Panel, row

_SLIDE = 960, 540  # Type grows as if a picture of this size were stretched over the screen.
_COLUMN = 240  # The least of it that a lane or the board needs.
_LEAST_ZOOM = 1.1
_MOST_LANES_BESIDE_THE_BOARD = 2
_CLICKER = {Qt.Key.Key_Left: "back", Qt.Key.Key_Right: "step"}  # Some send these, not Page Up and Page Down.


class Presentation(QObject):
    """Make it before "deselect" is bound, so that Esc clears a selection first and leaves second."""

    rescaled = Signal()

    def __init__(
        self,
        window: QMainWindow,
        session: Session,
        commands: Commands,
        board: BoardPanel,
        lanes: LaneRow,
        timeline: Timeline,
        backstage: list[QWidget],
    ) -> None:
        """`backstage` is what the audience does not see."""
        super().__init__(window)
        self._window, self._session, self._commands = window, session, commands
        self._board, self._lanes, self._backstage = board, lanes, backstage
        self.is_on = False
        self._state_before = window.windowState()
        self._hidden: list[QWidget] = []
        self._wants_board: bool | None = None  # Once a person has said.
        self._is_replaying = False
        self._board_switch = commands.button("board")
        self._board_switch.setCheckable(True)
        leave = Button("", self.toggle, "close", tip=_("Leave the presentation (Esc)"))
        self._controls = Panel("", row(self._board_switch, leave))
        self._controls.hide()
        self._speed = timeline.speed
        timeline.parts.addWidget(self._controls)
        commands.bind(present=self.toggle, board=self._toggle_board, deselect=self._escape)
        session.board_changed.connect(self._follow_replay)
        lanes.arranged.connect(self._show_board)

    def toggle(self) -> None:
        window = self._window
        self.is_on, self._wants_board = not self.is_on, None
        self._board.setFocus()  # Else the keyboard would go to whichever button outlasts the focused one.
        if self.is_on:
            self._state_before = window.windowState()
            self._hidden = [part for part in (*self._backstage, self._speed) if not part.isHidden()]
            window.installEventFilter(self)
            window.showFullScreen()
        else:
            window.removeEventFilter(self)
            window.setWindowState(self._state_before)
        for part in self._hidden:
            part.setHidden(self.is_on)
        self._controls.setVisible(self.is_on)
        self._show_board()

    def _escape(self) -> None:
        if self.is_on and not self._session.browser.preview:
            self.toggle()

    def _enlarge(self) -> None:
        size, columns = self._window.size(), self._lanes_on_show + (not self._side.isHidden())
        width = max(_SLIDE[0], columns * _COLUMN)
        fitting = max(round(min(size.width() / width, size.height() / _SLIDE[1]), 2), _LEAST_ZOOM)
        if (zoom := fitting if self.is_on else 1.0) != theme.zoom():
            theme.enlarge(self._window.centralWidget() or self._window, zoom)
            self._lanes.rearrange()
            self._board.fit_zoom()
            self.rescaled.emit()

    @property
    def _side(self) -> QWidget:
        side = self._board.parentWidget()
        assert side
        return side

    @property
    def _lanes_on_show(self) -> int:
        return sum(not view.isHidden() for view in self._lanes.views)

    def _toggle_board(self) -> None:
        self._wants_board, self._is_replaying = self._side.isHidden(), False
        self._show_board()

    def _follow_replay(self) -> None:
        """A replay is played on the board, so it brings the board out."""
        preview = self._session.browser.preview
        self._is_replaying = preview is not None and (preview.cursor.playing or self._is_replaying)
        self._show_board()

    def _show_board(self) -> None:
        has_room = not self.is_on or self._lanes_on_show <= _MOST_LANES_BESIDE_THE_BOARD
        is_wanted = self._is_replaying or (has_room if self._wants_board is None else self._wants_board)
        if is_wanted == self._side.isHidden():
            had_keys = self._board.hasFocus()
            self._side.setVisible(is_wanted)
            if had_keys:
                self._board.setFocus()
        self._board_switch.setChecked(is_wanted)
        self._enlarge()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._enlarge()
        elif event.type() == QEvent.Type.Close:
            self.toggle()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self._side.isHidden():
            if command := _CLICKER.get(Qt.Key(event.key())):
                self._commands.run(command)
            return True
        return False
