"""The tree in the editor."""

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.problems.games.tree import GameTree
from engine.words import _
from gui.games.figure import TreeFigure


class TreeSurface(QWidget):
    """Where the tree has no room, it shows the part around the chosen node."""

    picked = Signal(int)

    def __init__(self, tree: GameTree) -> None:
        super().__init__()
        self.tree, self.chosen = tree, 0
        self.setMinimumSize(560, 260)
        self.setAccessibleName(_("Game tree"))

    @property
    def figure(self) -> TreeFigure:
        return TreeFigure.around(self.tree, self.chosen, QRectF(self.rect()).adjusted(8, 8, -8, -8), 17)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.figure.draw(painter, {}, self.chosen)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click beside the nodes chooses the root, and so leads back out."""
        self.picked.emit(self.figure.node_at(QPointF(event.position())) or 0)
