"""The legal moves as a menu, so that every kind of problem can be played by keys and by ear."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from engine.session.session import Session
from engine.words import _, shortened
from gui.canvases.canvas import Canvas
from gui.widgets import add_choice

_MOST_MOVES = 1000


class MoveMenu(QMenu):
    """The board points at the move that is highlighted."""

    def __init__(self, session: Session, canvas: Canvas, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName(_("Legal moves"))
        self.setStyleSheet("QMenu { menu-scrollable: 1; }")
        problem, state = session.problem, session.play.state

        def point_at(action: int) -> None:
            if is_current():
                canvas.show_state(state, canvas.use)
                canvas.show_hint(action)

        def is_current() -> bool:
            return session.problem is problem and session.play.state == state

        def make(action: int) -> None:
            if is_current():
                session.move([action])

        moves = problem.successors(state).moves["action"].tolist() if problem.is_at_hand(state) else []
        for action in moves[:_MOST_MOVES]:
            choice = add_choice(self, shortened(problem.action_text(action), 60), partial(make, action))
            choice.setData(action)
            choice.hovered.connect(partial(point_at, action))
        if not moves:
            self.addAction(_("No move is possible here.")).setEnabled(False)
        self.aboutToHide.connect(lambda: canvas.show_state(state, canvas.use) if is_current() else None)

    def open_beside(self, board: QWidget) -> None:
        self.popup(board.mapToGlobal(board.rect().topRight()))
        self.setActiveAction(self.actions()[0])
