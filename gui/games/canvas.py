"""A board on which one click makes one move."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent

from engine.problems.problem import Problem, State
from gui.canvases.canvas import Canvas, Use


class GameCanvas(Canvas):
    def __init__(self, problem: Problem, state: State, use: Use) -> None:
        super().__init__(problem, state, use)
        self.pointer: QPointF | None = None
        self.setMouseTracking(True)

    def action_at(self, point: QPointF) -> int | None:
        """Legal or not."""
        raise NotImplementedError

    def point_of(self, action: int) -> QPointF:
        """Where a click makes a legal move."""
        raise NotImplementedError

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    @property
    def pointed(self) -> int | None:
        """The legal move under the mouse."""
        action = self.action_at(self.pointer) if self.pointer and self.use is Use.PLAY else None
        return action if action is not None and self.problem.result(self.state, action) else None

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self.pointer = None
        if self.use is not Use.PLAY:
            self.touched.emit()
        elif (action := self.action_at(event.position())) is not None:
            self.moved.emit([action])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointer = event.position()
        self.setCursor(
            Qt.CursorShape.ArrowCursor if self.pointed is None else Qt.CursorShape.PointingHandCursor
        )
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.pointer = None
        self.update()
