"""The tic-tac-toe board."""

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from engine.problems.games.tictactoe import EMPTY, TicTacToe, winning_line
from engine.problems.problem import Problem, State
from engine.words import N_
from gui import drawing, theme
from gui.games.canvas import GameCanvas


def _square(board: QRectF, at: int) -> QRectF:
    side = board.width() / 3
    return QRectF(board.x() + at % 3 * side, board.y() + at // 3 * side, side, side)


def _draw_mark(painter: QPainter, square: QRectF, mark: str, opacity: float = 1) -> None:
    colours, inset = theme.current(), square.width() * 0.27
    rect = square.adjusted(inset, inset, -inset, -inset)
    ink = colours.text if mark == "X" else colours.accent
    painter.setPen(drawing.pen(ink, max(1.3, square.width() * 0.1), opacity=opacity))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if mark == "X":
        painter.drawLines(
            [QLineF(rect.topLeft(), rect.bottomRight()), QLineF(rect.topRight(), rect.bottomLeft())]
        )
    else:
        painter.drawEllipse(rect.center(), rect.width() * 0.55, rect.width() * 0.55)


class TicTacToeCanvas(GameCanvas):
    how_to_play = N_("click a square")
    problem: TicTacToe

    @classmethod
    def picture_size(cls, problem: Problem) -> QSizeF:
        return QSizeF(36, 36)

    @classmethod
    def draw_picture(cls, painter: QPainter, rect: QRectF, problem: Problem, state: State) -> None:
        colours = theme.current()
        painter.setPen(drawing.pen(colours.edge, max(0.7, rect.width() / 90)))
        for corner in (_square(rect, at).topLeft() for at in (4, 8)):
            painter.drawLine(QLineF(corner.x(), rect.top(), corner.x(), rect.bottom()))
            painter.drawLine(QLineF(rect.left(), corner.y(), rect.right(), corner.y()))
        for at, mark in enumerate(state):
            if mark != EMPTY:
                _draw_mark(painter, _square(rect, at), mark)
        if line := winning_line(state):
            start, end = (_square(rect, at).center() for at in line[::2])
            painter.setPen(drawing.pen(colours.solution, max(1.6, rect.width() / 26), opacity=0.85))
            painter.drawLine(start - (end - start) * 0.15, end + (end - start) * 0.15)

    @classmethod
    def draw_cover(cls, painter: QPainter, rect: QRectF, problem: Problem) -> None:
        super().draw_cover(painter, rect, problem.starting_at("X.O.X.O.."))

    @property
    def _board(self) -> QRectF:
        side = min(self.width(), self.height()) - 8
        return QRectF((self.width() - side) / 2, (self.height() - side) / 2, side, side)

    def action_at(self, point: QPointF) -> int | None:
        return next((at for at in range(9) if _square(self._board, at).contains(point)), None)

    def point_of(self, action: int) -> QPointF:
        return _square(self._board, action).center()

    def draw(self, painter: QPainter) -> None:
        colours = theme.current()
        if self.hinted is not None:
            square = _square(self._board, self.hinted).adjusted(5, 5, -5, -5)
            drawing.box(painter, square, 8, colours.open_fill, drawing.pen(colours.accent, 2))
        for at in {self.hinted, self.pointed}:
            if at is not None:
                _draw_mark(painter, _square(self._board, at), self.problem.player(self.state), 0.25)
        self.draw_picture(painter, self._board, self.problem, self.state)
