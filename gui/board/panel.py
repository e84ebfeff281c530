"""The card with the problem on it: the person's board, or a node's state in its place."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QStackedLayout, QWidget

from engine.problems.games.game import Game
from engine.recording.history import history, summary
from engine.session.session import Session
from engine.words import _, shortened
from gui import keys, theme
from gui.board.confetti import Confetti
from gui.board.goal import GoalView
from gui.board.move_menu import MoveMenu
from gui.board.play_bar import PlayBar
from gui.board.preview_bar import PreviewBar
from gui.canvases.canvas import Canvas, Use
from gui.commands import Commands
from gui.games.opponent import OpponentView, has_won
from gui.kinds import canvas_class
from gui.widgets import Label, Panel, ShrinkingLabel, column, discard, row
from gui.zooming import ZoomView, steer

_MARGIN = 12
_ROOM_FOR_WORDS = 215


class BoardPanel(Panel):
    def __init__(self, session: Session, commands: Commands, edit: Callable[[], None]) -> None:
        super().__init__()
        self._session = session
        self._title, self._subtitle = Label(bold=True), ShrinkingLabel(tone="quiet", size=12)
        self.canvas = self._new_canvas()
        self.play_bar = PlayBar(session, commands, lambda action: self.canvas.show_hint(action))
        self.play_bar.moves_asked.connect(self._offer_moves)
        self._preview_bar = PreviewBar(session)
        bars = QWidget()
        self._bars = QStackedLayout(bars)
        self._bars.addWidget(self.play_bar)
        self._bars.addWidget(self._preview_bar)
        self._goal, self.history = GoalView(session, edit), Label(size=11, tone="quiet", wrap=True)
        self.history.setMinimumHeight(68)
        self.history.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.opponent = OpponentView(session)
        self._footer = Panel("", column(self._goal, self.opponent, self.history))
        heading = row(self._title, self._subtitle)
        heading.setStretch(1, 1)
        self._column = column(heading, self.canvas, bars, self._footer, gap=8, margins=(_MARGIN,) * 4)
        self._column.setStretch(1, 1)
        self.setLayout(self._column)
        self.confetti = Confetti(self)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        QShortcut(QKeySequence(keys.MOVES.keys[0]), self, self._offer_moves)
        session.problem_changed.connect(self._show_problem)
        session.board_changed.connect(self._show_board)
        session.race.frames_changed.connect(self._show_history)
        session.solved.connect(self._celebrate)
        self._show_board()

    def comfortable_width(self) -> int:
        usual = self.canvas.comfortable_size().width()
        return max(usual, theme.large(max(_ROOM_FOR_WORDS, usual * 0.8))) + 2 * _MARGIN + 2

    def fit_zoom(self) -> None:
        self.play_bar.buttons.setVisible(theme.zoom() == 1)
        self._subtitle.setVisible(theme.zoom() == 1)

    def press_arrow(self, key: Qt.Key, moves_blank: bool) -> None:
        if self._session.browser.preview:
            self._session.browser.deselect()
        elif actions := self.canvas.arrow_actions(key, moves_blank):
            self._session.move(actions)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        view = self.canvas.findChild(ZoomView)
        if keys.PRESS.matches(event) and self.hasFocus():
            self._offer_moves()
        elif not (view and steer(view, event)):
            event.ignore()

    def _offer_moves(self) -> None:
        self._session.browser.deselect()
        MoveMenu(self._session, self.canvas, self).open_beside(self.canvas)

    def _celebrate(self) -> None:
        if not isinstance(self._session.problem, Game) or has_won(self._session):
            self.confetti.burst(self.canvas)

    def _new_canvas(self) -> Canvas:
        session = self._session
        canvas = canvas_class(session.problem)(session.problem, session.browser.shown_state, Use.PLAY)
        canvas.moved.connect(session.move)
        canvas.refused.connect(session.refused.emit)
        canvas.touched.connect(session.browser.deselect)
        canvas.setMinimumHeight(max(120, canvas.minimumHeight()))
        return canvas

    def _show_problem(self) -> None:
        problem = self._session.problem
        if problem.has_pieces_of(self.canvas.problem):
            self.canvas.problem = problem  # So the pieces glide to their new places.
            return
        old, self.canvas = self.canvas, self._new_canvas()
        self._column.replaceWidget(old, self.canvas)
        discard(old)
        self._size_canvas()

    def _show_board(self) -> None:
        preview = self._session.browser.preview
        self.canvas.show_state(self._session.browser.shown_state, Use.LOOK if preview else Use.PLAY)
        if self.canvas.draws_trail:
            self.canvas.show_trail(self._session.browser.shown_trail)
        self._bars.setCurrentWidget(self._preview_bar if preview else self.play_bar)
        if preview:
            self._preview_bar.show_preview(preview)
            self._title.setText(_("Node {name}").format(name=preview.recording.name(preview.row)))
            self._subtitle.setText(preview.recording.plan.title)
        else:
            self._title.setText(_("Your board"))
            self._subtitle.setText(_(self.canvas.how_to_play))
            self._show_history()
        problem = self._session.problem
        self.setAccessibleName(self._title.text())
        self.setAccessibleDescription(
            _("{state}. The goal: {goal}. M lists the legal moves.").format(
                state=shortened(problem.text(self._session.browser.shown_state), 300),
                goal=shortened(problem.brief_goal, 300),
            )
        )

    def _show_history(self) -> None:
        """While a node is on show, its history stands in for the goal."""
        preview, told = self._session.browser.preview, False
        if preview and not preview.cursor.playing:
            for frame in self._session.race.frames.values():
                recording, node = frame.recording, frame.selected
                if recording.plan is preview.recording.plan and node == preview.row:
                    lines = [summary(recording, node), *history(recording, node, frame.step)[-6:]]
                    self.history.setText("\n".join(lines))
                    told = True
        is_game = isinstance(self._session.problem, Game)
        self._goal.setHidden(told or is_game)
        self.opponent.setHidden(told or not is_game)
        self.history.setVisible(told)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_canvas()

    def _size_canvas(self) -> None:
        shape = self.canvas.comfortable_size()
        width = self.width() - 2 * _MARGIN - 2
        self.canvas.prefer(QSize(width, width * shape.height() // shape.width()))
