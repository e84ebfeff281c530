"""The one window: the problem on the left, the lanes beside it, the timeline below."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QMainWindow, QSplitter

from engine.formats.documents.document import Setting
from engine.session.session import Session
from engine.words import _
from gui import theme
from gui.board.panel import BoardPanel
from gui.charts import Chart
from gui.commands import Commands
from gui.continuity import Continuity
from gui.editing import Editing
from gui.files import Files
from gui.focus import FocusKeeper
from gui.gallery import Gallery
from gui.games import lanes as game_lanes  # noqa: F401
from gui.key_sheet import KeySheet
from gui.lanes.comparison import Comparison
from gui.lanes.row import LaneRow
from gui.lanes.shortcuts import LaneShortcuts
from gui.lessons import LessonStrip
from gui.menus import Menus
from gui.notices import Message, ProgramNotice, ProgressNotice, RivalNotice, StaleNotice
from gui.presenting import Presentation
from gui.programs import NEW_PROBLEM
from gui.pulse import Pulse
from gui.recovery import Recovery
from gui.settings import Settings
from gui.timeline import Timeline
from gui.top_bar import TopBar
from gui.widgets import Panel, close_popups, column, open_dialog

_ARROWS = (Qt.Key.Key_Left, Qt.Key.Key_Up, Qt.Key.Key_Right, Qt.Key.Key_Down)
_HEIGHT_FOR_TWO_CHARTS = 960


class Window(QMainWindow):
    language_chosen = Signal()

    def __init__(self, session: Session, settings: Settings, recovery: Recovery) -> None:
        super().__init__()
        self.session, self.settings = session, settings
        theme.apply(settings.chosen_theme())
        self.setAcceptDrops(True)
        self.commands = Commands(self)
        self.message, self.stale_notice = Message(session), StaleNotice(session)
        self.files = Files(session, settings, self, self.message.say)
        self.editing = Editing(session, self)
        self.continuity = Continuity(session, recovery, self.files, self.editing, self.message)
        self.lesson = LessonStrip(session, self.commands)
        self.top_bar = TopBar(session, self.commands, Menus(self))
        self.board = BoardPanel(session, self.commands, self.editing.edit)
        self.charts = [Chart(session.race, "open"), Chart(session.race, "depth")]
        self.rival_notice, self.progress = RivalNotice(session.race), ProgressNotice(session)
        self.program_notice = ProgramNotice(session)
        self.lanes = LaneRow(session)
        self.comparison = Comparison(session.race)
        self.timeline = Timeline(session, self.commands)
        self._split = QSplitter(childrenCollapsible=False, handleWidth=8)
        self._lay_out()
        parts = (session, self.commands, self.board, self.lanes)
        self.presentation = Presentation(self, *parts, self.timeline, [self.top_bar, *self.charts])
        self.presentation.rescaled.connect(self._share_width)
        self._lane_keys, self.focus_keeper = LaneShortcuts(self.lanes, session.race), FocusKeeper(self)
        self._bind_commands()
        self._painted = False
        self._split_by_hand = False
        self.pulse = Pulse(session, self)
        self.pulse.ticked.connect(self.progress.refresh)
        session.problem_changed.connect(self._share_width)
        session.problem_changed.connect(close_popups)  # A file may arrive while they offer the old choices.
        self._may_close = False
        session.keeper.changed.connect(self._show_title)
        session.keeper.resumed.connect(self._set_switches)
        self._show_title()
        self._set_switches(session.keeper.work.setting)
        session.board_changed.emit()  # A document may open in the middle of a game.
        self.setMinimumSize(1000, 620)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.restyle)
        self.board.setFocus()

    def _lay_out(self) -> None:
        side = column(self.board, *self.charts, gap=8)
        for chart in self.charts:
            side.setStretchFactor(chart, 1)
        race = column(
            self.lesson,
            self.progress,
            self.program_notice,
            self.message,
            self.stale_notice,
            self.rival_notice,
            self.lanes,
            self.comparison,
            gap=8,
        )
        race.setStretchFactor(self.lanes, 1)
        self._split.addWidget(Panel("", side))
        self._split.addWidget(Panel("", race))
        self._split.splitterMoved.connect(self._keep_split)
        whole = column(self.top_bar, column(self._split, margins=(8, 8, 8, 8)), self.timeline, gap=0)
        whole.setStretch(1, 1)
        self.setCentralWidget(Panel("", whole))

    def _bind_commands(self) -> None:
        session = self.session
        self.commands.bind_switch("pseudocode", self.lanes.show_pseudocode)
        self.commands.bind_switch("ghosts", session.race.show_ghosts)
        self.commands.bind(
            shuffle=session.shuffle,
            hint=self.board.play_bar.hint,
            edit=self.editing.edit,
            undo=session.undo,
            redo=session.redo,
            restart=session.restart,
            gallery=self._open_gallery,
            open=self.files.choose_file,
            save=self.files.save,
            save_as=self.files.save_as,
            share=self.files.share,
            copy=lambda: QGuiApplication.clipboard().setText(
                session.problem.text(session.browser.shown_state)
            ),
            paste=lambda: self.files.open_text(QGuiApplication.clipboard().text()),
            tables=self.lanes.toggle_tables,
            deselect=self._deselect,
            keys=lambda: open_dialog(KeySheet(self)),
            quit=self.close,
        )

    def _deselect(self) -> None:
        self.session.browser.deselect()
        self.board.setFocus()

    def _open_gallery(self) -> None:
        others = {
            _("Open a file…"): self.files.choose_file,
            _("Draw a graph…"): self.editing.draw_graph,
            _(NEW_PROBLEM.command): self.files.write_problem,
        }
        open_dialog(Gallery(self.session.load_example, others, self))

    def _show_title(self) -> None:
        path = self.session.keeper.path
        self.setWindowTitle(f"{path.stem}[*] – Searchscope" if path else "Searchscope[*]")
        self.setWindowModified(self.files.has_unsaved_work)

    def _set_switches(self, setting: Setting) -> None:
        self.commands.switch_on("pseudocode", setting.pseudocode)
        self.commands.switch_on("ghosts", setting.ghosts)

    def restyle(self) -> None:
        theme.apply(self.settings.chosen_theme())
        self.comparison.refresh()
        for chart in self.charts:
            chart.refresh()

    def _keep_split(self) -> None:
        self._split_by_hand = True

    def _share_width(self) -> None:
        if not self._split_by_hand:
            side = round(self.board.comfortable_width() * min(max(self.width() / theme.large(1460), 1), 1.4))
            self._split.setSizes([side, self.width() - 24 - side])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()
        self.charts[1].setVisible(self.height() >= _HEIGHT_FOR_TWO_CHARTS and not self.presentation.is_on)
        self.charts[1].refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:  # The engine starts loading only once there is a board to play on.
            self._painted = True
            QTimer.singleShot(0, self.pulse, self.pulse.start)
        super().paintEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (key := Qt.Key(event.key())) in _ARROWS:
            self.board.press_arrow(key, self.settings.arrows_move_blank)
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        if files := [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]:
            self.files.open_file(Path(files[0]))
        else:
            self.files.open_text(event.mimeData().text())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.session.keeper.finish()
        if self.files.has_unsaved_work and not self._may_close:
            event.ignore()
            self.files.ask_before_closing(partial(QTimer.singleShot, 0, self, self.close), self.close_unasked)
            return
        self.continuity.close()
        self.pulse.stop()
        self.session.close()

    def close_unasked(self) -> None:
        self._may_close = True
        self.close()
