"""Sliding tiles."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QPainter

from engine.problems.problem import Problem, State
from engine.problems.tiles.goals import swapped
from engine.problems.tiles.puzzle import TilePuzzle
from engine.problems.tiles.rules import DOWN, LEFT, RIGHT, UP
from engine.words import N_, _
from gui import drawing, theme
from gui.canvases.canvas import PieceCanvas, Use

_ARROWS = {Qt.Key.Key_Left: LEFT, Qt.Key.Key_Up: UP, Qt.Key.Key_Right: RIGHT, Qt.Key.Key_Down: DOWN}
_OPPOSITE = {LEFT: RIGHT, RIGHT: LEFT, UP: DOWN, DOWN: UP}
_TILE_GOES = {LEFT: QPointF(1, 0), UP: QPointF(0, 1), RIGHT: QPointF(-1, 0), DOWN: QPointF(0, -1)}
_ENOUGH_OF_A_SLIDE = 0.25


class TileCanvas(PieceCanvas):
    problem: TilePuzzle
    how_to_play = N_("click, drag or arrow keys")
    how_to_arrange = N_("Drag a tile onto another to swap them.")

    @classmethod
    def picture_size(cls, problem: Problem) -> QSizeF:
        assert isinstance(problem, TilePuzzle)
        return QSizeF(
            problem.columns * (10 if len(problem.start) <= 10 else 14 if len(problem.start) <= 16 else 16),
            problem.rows * 10.5,
        )

    @classmethod
    def draw_picture(cls, painter: QPainter, rect: QRectF, problem: Problem, state: State) -> None:
        assert isinstance(problem, TilePuzzle)
        width, height = rect.width() / problem.columns, rect.height() / problem.rows
        painter.setFont(theme.font(round(height * 0.96)))
        painter.setPen(theme.colour(theme.current().text))
        for cell, tile in enumerate(state):
            if tile:
                row, column = divmod(cell, problem.columns)
                spot = QRectF(rect.x() + column * width, rect.y() + row * height, width, height)
                painter.drawText(spot, drawing.CENTRE | Qt.TextFlag.TextDontClip, str(tile))

    def comfortable_size(self) -> QSize:
        pitch = max(232 / max(self.problem.columns, self.problem.rows), 31)
        return QSize(max(232, round(pitch * self.problem.columns)), round(pitch * self.problem.rows))

    def _pitch(self) -> float:
        return min(self.width() / (self.problem.columns + 0.12), self.height() / (self.problem.rows + 0.12))

    def _grid(self) -> QRectF:
        grid = QRectF(0, 0, self._pitch() * self.problem.columns, self._pitch() * self.problem.rows)
        grid.moveCenter(QRectF(self.rect()).center())
        return grid

    def cell_rect(self, cell: int) -> QRectF:
        pitch, gap = self._pitch(), self._pitch() * 0.04
        row, column = divmod(cell, self.problem.columns)
        corner = self._grid().topLeft() + QPointF(column, row) * pitch
        return QRectF(corner, QSizeF(pitch, pitch)).adjusted(gap, gap, -gap, -gap)

    def lay_out(self) -> dict[int, QRectF]:
        return {tile: self.cell_rect(cell) for cell, tile in enumerate(self.state) if tile}

    def draw_scenery(self, painter: QPainter) -> None:
        rim = self._pitch() * 0.06
        drawing.box(painter, self._grid().adjusted(-rim, -rim, rim, rim), rim * 3, theme.current().well)

    def draw_piece(self, painter: QPainter, piece: int, rect: QRectF) -> None:
        cell = self.state.index(piece)
        hinted = self.hinted is not None and self.problem.neighbour(self.state.index(0), self.hinted) == cell
        settled = self.problem.goal[cell] == piece and self.full_size
        self.draw_slab(painter, rect, str(piece), settled, theme.current().accent if hinted else None)

    def arrow_actions(self, key: Qt.Key, moves_blank: bool) -> Sequence[int]:
        return [_ARROWS[key] if moves_blank else _OPPOSITE[_ARROWS[key]]]

    def _push(self, tile: int) -> list[int]:
        return self.problem.push(self.state, self.state.index(tile))

    def can_lift(self, piece: int) -> bool:
        return self.use is Use.ARRANGE or bool(self._push(piece))

    def lift(self, piece: int, offset: QPointF) -> dict[int, QRectF]:
        if self.use is Use.ARRANGE:
            return super().lift(piece, offset)
        actions = self._push(piece)
        way = _TILE_GOES[actions[0]]
        slid = way * min(max(QPointF.dotProduct(offset, way), 0), self._pitch())
        carried, cell = {}, self.state.index(0)
        for action in actions:
            cell = self.problem.neighbour(cell, action)
            carried[self.state[cell]] = self.cell_rect(cell).translated(slid)
        return carried

    def drop(self, piece: int, point: QPointF) -> None:
        if self.use is Use.ARRANGE:
            if self._grid().contains(point):
                cell = min(
                    range(len(self.state)),
                    key=lambda cell: (self.cell_rect(cell).center() - point).manhattanLength(),
                )
                self.arranged.emit(swapped(self.state, piece, self.state[cell]))
        elif (
            self.held[piece].center() - self.places[piece].center()
        ).manhattanLength() > _ENOUGH_OF_A_SLIDE * self._pitch():
            self.moved.emit(self._push(piece))

    def tap(self, piece: int | None, point: QPointF) -> None:
        if piece is None or self.use is not Use.PLAY:
            return
        if actions := self._push(piece):
            self.moved.emit(actions)
        else:
            self.refused.emit(_("{tile} cannot slide: it is not in line with the blank.").format(tile=piece))
