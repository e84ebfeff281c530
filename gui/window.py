"""The one window: the problem on the left, the lanes beside it, the timeline below."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QDialog, QFileDialog, QMainWindow, QSplitter

from engine.formats.problems import read_file, read_pasted
from engine.problems.graphs import examples as graph_examples
from engine.problems.own.loading import is_program
from engine.problems.problem import Problem
from engine.session.session import Session
from engine.words import _, listed
from gui import theme
from gui.board.panel import BoardPanel
from gui.charts import Chart
from gui.commands import Commands
from gui.gallery import Gallery
from gui.games import lanes as game_lanes  # noqa: F401
from gui.key_sheet import KeySheet
from gui.kinds import kind_of
from gui.lanes.comparison import Comparison
from gui.lanes.row import LaneRow
from gui.notices import Message, ProgramNotice, ProgressNotice, RivalNotice, StaleNotice
from gui.programs import NEW_PROBLEM, confirm_running, start_from_template
from gui.pulse import Pulse
from gui.saving import confirm_loss, save_as
from gui.settings import Settings
from gui.timeline import Timeline
from gui.top_bar import TopBar
from gui.widgets import Panel, column

_ARROWS = (Qt.Key.Key_Left, Qt.Key.Key_Up, Qt.Key.Key_Right, Qt.Key.Key_Down)
_HEIGHT_FOR_TWO_CHARTS = 960


class Window(QMainWindow):
    def __init__(self, session: Session, settings: Settings) -> None:
        super().__init__()
        self.session, self.settings = session, settings
        theme.apply(settings.chosen_theme())
        self.setWindowTitle("Searchscope")
        self.setAcceptDrops(True)
        self.commands = Commands(self)
        self.top_bar = TopBar(session, self.commands, settings, self._restyle)
        self.board = BoardPanel(session, self.commands, self._edit)
        self.charts = [Chart(session.race, "open"), Chart(session.race, "depth")]
        self.message, self.stale_notice = Message(session), StaleNotice(session)
        self.rival_notice, self.progress = RivalNotice(session.race), ProgressNotice(session)
        self.program_notice = ProgramNotice(session)
        self.lanes = LaneRow(session)
        self.comparison = Comparison(session.race)
        self.timeline = Timeline(session, self.commands)
        self._split = QSplitter(childrenCollapsible=False, handleWidth=8)
        self._lay_out()
        self._bind_commands()
        self._painted = False
        self._split_by_hand = False
        self.pulse = Pulse(session, self)
        self.pulse.ticked.connect(self.progress.refresh)
        session.problem_changed.connect(self._share_width)
        self.top_bar.new_graph_asked.connect(lambda: self._open_editor(graph_examples.blank()))
        self.top_bar.new_program_asked.connect(self._write_problem)
        self.top_bar.save_asked.connect(self._save)
        self.setMinimumSize(1000, 620)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._restyle)
        self.board.setFocus()

    def _lay_out(self) -> None:
        side = column(self.board, *self.charts, gap=8)
        for chart in self.charts:
            side.setStretchFactor(chart, 1)
        race = column(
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
            edit=self._edit,
            undo=session.undo,
            redo=session.redo,
            restart=session.restart,
            gallery=self._open_gallery,
            open=self._choose_file,
            copy=lambda: QGuiApplication.clipboard().setText(session.problem.text(session.shown_state)),
            paste=lambda: self._read_text(QGuiApplication.clipboard().text()),
            tables=self.lanes.toggle_tables,
            deselect=self._deselect,
            keys=lambda: self._open(KeySheet(self)),
            quit=self.close,
        )

    def _deselect(self) -> None:
        self.session.deselect()
        self.board.setFocus()

    def _open(self, dialog: QDialog, accepted: Callable[[], None] | None = None) -> None:
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if accepted:
            dialog.accepted.connect(accepted)
        dialog.open()

    def _open_gallery(self) -> None:
        others = {
            _("Open a file…"): self._choose_file,
            _("Draw a graph…"): self.top_bar.new_graph_asked.emit,
            _(NEW_PROBLEM.command): self._write_problem,
        }
        self._open(Gallery(self.session.load_example, others, self))

    def _edit(self) -> None:
        self._open_editor(self.session.play.position)

    def _open_editor(self, problem: Problem) -> None:
        def use() -> None:
            if not editor.outcome.has_pieces_of(problem):
                self._forget_saved(problem)  # The new drawing takes its place.
            if editor.has_unsaved_work:
                self.session.unsaved.append(editor.outcome)
            if editor.outcome != self.session.play.position:
                self.session.load(editor.outcome)

        kind = kind_of(problem)
        if kind.editor:
            editor = kind.editor(problem, kind.canvas, self)
            self._open(editor, use)

    def _forget_saved(self, problem: Problem) -> None:
        self.session.unsaved = [one for one in self.session.unsaved if not one.has_pieces_of(problem)]

    def _save(self) -> None:
        def report(message: str, is_good: bool) -> None:
            if is_good:
                self._forget_saved(problem)
            self.message.say(message, is_good)

        problem = self.session.problem
        if form := kind_of(problem).file:
            save_as(form, problem, self, report)

    def _choose_file(self) -> None:
        dialog = QFileDialog(self, _("Open a problem"))
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        self._open(dialog, lambda: self.open_file(Path(dialog.selectedFiles()[0])))

    def open_file(self, path: Path) -> None:
        if is_program(path.name):
            confirm_running(path, self, self.session.programs.open)
        else:
            self.session.read(partial(read_file, path), path.name)

    def _write_problem(self) -> None:
        start_from_template(NEW_PROBLEM, None, self, self.message.say, self.session.programs.open)

    def _read_text(self, text: str) -> None:
        present: Problem = self.session.problem
        self.session.read(partial(read_pasted, text, present))

    def _restyle(self) -> None:
        theme.apply(self.settings.chosen_theme())
        self.comparison.refresh()
        for chart in self.charts:
            chart.refresh()

    def _keep_split(self) -> None:
        self._split_by_hand = True

    def _share_width(self) -> None:
        if not self._split_by_hand:
            side = round(self.board.comfortable_width() * min(max(self.width() / 1460, 1), 1.4))
            self._split.setSizes([side, self.width() - 24 - side])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()
        self.charts[1].setVisible(self.height() >= _HEIGHT_FOR_TWO_CHARTS)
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
            self.open_file(Path(files[0]))
        else:
            self._read_text(event.mimeData().text())

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.session.unsaved:
            event.ignore()
            titles = listed([problem.title for problem in self.session.unsaved])
            message = _(
                "Not saved: {titles}. The menu with the problem's name can go back to it and save it."
            )
            confirm_loss(self, self.close_unasked, message.format(titles=titles))
            return
        self.pulse.stop()
        self.session.close()

    def close_unasked(self) -> None:
        self.session.unsaved = []
        self.close()
