"""Grundy's piles of coins. A click between two coins splits the pile there."""

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from engine.problems.games.grundy import MAX_COINS, Grundy, Piles, split
from engine.problems.problem import Problem, State
from engine.words import N_
from gui import drawing, theme
from gui.games.canvas import GameCanvas


def _foot_coins(rect: QRectF, piles: Piles) -> list[QRectF]:
    """The lowest coin of each pile. Their thickness stays the same all through a game."""
    label = min(22, rect.height() * 0.3)
    across, thick = (
        min(rect.width() / len(piles), rect.height() * 0.42),
        (rect.height() - label) / max(sum(piles), 5),
    )
    left = rect.center().x() - across * (len(piles) / 2 - 0.1)
    return [
        QRectF(left + at * across, rect.bottom() - label - thick, across * 0.8, thick)
        for at in range(len(piles))
    ]


def _draw_piles(painter: QPainter, rect: QRectF, piles: Piles) -> None:
    """A pile that cannot be split is pale."""
    colours = theme.current()
    for pile, foot in zip(piles, _foot_coins(rect, piles), strict=True):
        gap = min(foot.height() * 0.09, 1.5)
        for coin in range(pile):
            place = foot.translated(0, -coin * foot.height()).adjusted(0, gap, 0, -gap)
            drawing.box(
                painter, place, min(place.height() / 2.4, 8), colours.settled if pile > 2 else colours.edge
            )
        label = QRectF(foot.bottomLeft(), QPointF(foot.right(), rect.bottom())).adjusted(-2, 1, 2, 0)
        drawing.fitted_text(painter, label, str(pile), colours.text, min(label.height() * 0.95, 15), True)


class GrundyCanvas(GameCanvas):
    how_to_play = N_("click between two coins")
    problem: Grundy

    @classmethod
    def picture_size(cls, problem: Problem) -> QSizeF:
        return QSizeF(max(42, 3.4 * sum(problem.start)), 36)  # type: ignore[call-overload]

    @classmethod
    def draw_picture(cls, painter: QPainter, rect: QRectF, problem: Problem, state: State) -> None:
        _draw_piles(painter, rect, state)

    @classmethod
    def draw_cover(cls, painter: QPainter, rect: QRectF, problem: Problem) -> None:
        _draw_piles(painter, rect.adjusted(0, -rect.height() * 0.45, 0, 0), (4, 2, 1))

    @property
    def _table(self) -> QRectF:
        return QRectF(self.rect()).adjusted(4, 6, -4, 0)

    def _gap_at(self, point: QPointF) -> tuple[int, int] | None:
        """A pile's place, and how many of its coins lie below the point."""
        for at, foot in enumerate(_foot_coins(self._table, self.state)):
            height = (foot.bottom() - point.y()) / foot.height()
            if (
                abs(point.x() - foot.center().x()) <= foot.width() * 0.62
                and -0.5 < height < self.state[at] + 0.5
            ):
                return at, min(max(round(height), 1), self.state[at] - 1)
        return None

    def _gap(self, at: int, below: int) -> QLineF:
        foot = _foot_coins(self._table, self.state)[at]
        y = foot.bottom() - below * foot.height()
        return QLineF(foot.left() - 6, y, foot.right() + 6, y)

    def _gap_of(self, action: int) -> QLineF:
        pile, part = divmod(action, MAX_COINS)
        return self._gap(self.state.index(pile), pile - part)

    def action_at(self, point: QPointF) -> int | None:
        gap = self._gap_at(point)
        return None if gap is None else split(self.state[gap[0]], gap[1])

    def point_of(self, action: int) -> QPointF:
        return self._gap_of(action).center()

    def draw(self, painter: QPainter) -> None:
        _draw_piles(painter, self._table, self.state)
        painter.setPen(drawing.pen(theme.current().accent, 4))
        if self.hinted is not None:
            painter.drawLine(self._gap_of(self.hinted))
        if self.pointer and self.pointed is not None and (gap := self._gap_at(self.pointer)):
            painter.drawLine(self._gap(*gap))
