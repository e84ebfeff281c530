"""The tree in the editor."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.problems.games.tree import GameTree
from engine.words import _
from gui import keys
from gui.games.figure import TreeFigure
from gui.walking import relative


class TreeSurface(QWidget):
    """Where the tree has no room, it shows the part around the chosen node."""

    picked = Signal(int)
    walked = Signal(int)  # By keys, which stay here.
    child_asked = Signal()
    removal_asked = Signal()

    def __init__(self, tree: GameTree) -> None:
        super().__init__()
        self.tree, self.chosen = tree, 0
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(560, 260)
        self.setAccessibleName(_("Game tree"))

    @property
    def figure(self) -> TreeFigure:
        return TreeFigure.around(self.tree, self.chosen, QRectF(self.rect()).adjusted(8, 8, -8, -8), 17)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.figure.draw(painter, {}, self.chosen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (arrow := keys.WALK.pressed(event)) is not None:
            self.walked.emit(relative(self.tree.nodes.parents, self.chosen, arrow))
        elif keys.CLICK.matches(event) or keys.RENAME.matches(event):
            self.picked.emit(self.chosen)
        elif keys.NEW.matches(event):
            self.child_asked.emit()
        elif keys.DELETE.matches(event):
            self.removal_asked.emit()
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click beside the nodes chooses the root, and so leads back out."""
        self.picked.emit(self.figure.node_at(QPointF(event.position())) or 0)
