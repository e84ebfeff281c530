"""A typed tree as a board: a move goes from the present node to one of its children."""

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import QPainter

from engine.problems.games.tree import GameTree
from engine.problems.problem import Problem, State
from engine.session.frames import CURRENT, OPEN, SOLUTION
from engine.words import N_
from gui.canvases.canvas import Use
from gui.games.canvas import GameCanvas
from gui.games.figure import TreeFigure

_LEAST_WIDTH = 14


class TreeCanvas(GameCanvas):
    how_to_play = N_("click a child to move")
    problem: GameTree

    @classmethod
    def picture_size(cls, problem: Problem) -> QSizeF:
        return QSizeF(60, 32)

    @classmethod
    def draw_picture(cls, painter: QPainter, rect: QRectF, problem: Problem, state: State) -> None:
        assert isinstance(problem, GameTree)
        TreeFigure(problem, state, rect, _LEAST_WIDTH).draw(painter, {})

    def comfortable_size(self) -> QSize:
        return QSize(264, 210)

    @property
    def _figure(self) -> TreeFigure:
        return TreeFigure.around(
            self.problem, self.state, QRectF(self.rect()).adjusted(2, 2, -2, -2), _LEAST_WIDTH
        )

    def action_at(self, point: QPointF) -> int | None:
        return self._figure.node_at(point)

    def point_of(self, action: int) -> QPointF:
        return self._figure.places[action]

    def draw(self, painter: QPainter) -> None:
        figure = self._figure
        offered = figure.places.keys() & self.problem.moves(self.state) if self.use is Use.PLAY else ()
        marks = {
            **dict.fromkeys(offered, OPEN),
            **dict.fromkeys(self.problem.path(self.state), SOLUTION),
            self.state: CURRENT,
        }
        figure.draw(painter, marks, self.pointed if self.hinted is None else self.hinted)
