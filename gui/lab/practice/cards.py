"""States as cards in rows. All look alike, so that none gives the answer away."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QFrame, QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from engine.lab.practice.quiz import Choice
from engine.problems.family import Family
from engine.problems.problem import Problem
from engine.session.frames import CLOSED, OPEN
from gui import drawing, theme
from gui.kinds import canvas_class
from gui.marks import mark_colours, mark_outline

_LINE, _PAD = 17, 9
_Index = QModelIndex | QPersistentModelIndex


class Cards(QListWidget):
    picked = Signal(int)  # A row.

    def __init__(self, name: str, are_taken: bool = False) -> None:
        super().__init__()
        self.are_taken = are_taken
        self.choices: Sequence[Choice] = ()
        self.refused: Choice | None = None
        self.shows_values = False
        self.problem: Problem | None = None
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if are_taken else Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(not are_taken)
        self.setItemDelegate(_Card(self))
        self.clicked.connect(lambda index: self.picked.emit(self.choices[index.row()].row))

    def show_choices(
        self, problem: Problem, choices: Sequence[Choice], refused: Choice | None = None
    ) -> None:
        self.refused = refused
        if problem is not self.problem or choices != self.choices:
            self.clear()  # First, since it may still measure the old cards.
            self.problem, self.choices = problem, choices
            self.addItems([f"{choice.name}, {choice.origin}" for choice in choices])
            self.setCurrentRow(0)
            if self.are_taken:
                self.scrollToBottom()
        self.viewport().update()

    def show_values(self, is_shown: bool) -> None:
        self.shows_values = is_shown
        self.doItemsLayout()

    def captions(self, place: int) -> list[str]:
        choice = self.choices[place]
        return [str(place + 1) if self.are_taken else choice.origin, *[choice.values] * self.shows_values]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.choices:
            self.picked.emit(self.choices[self.currentRow()].row)
        else:
            super().keyPressEvent(event)


class _Card(QStyledItemDelegate):
    def __init__(self, cards: Cards) -> None:
        super().__init__(cards)
        self._cards = cards

    def _picture(self, place: int) -> QSizeF:
        """Empty for a state that is shown by its name."""
        problem = self._cards.problem
        assert problem
        size = canvas_class(problem).picture_size(problem)
        if not size.height() or problem.family is Family.REDUCTION or problem.kind == "grid":
            return QSizeF(min(drawing.text_width(self._cards.choices[place].name, 16, True), 220), 0)
        return size * min(1.3 if self._cards.are_taken else 2.0, 220 / max(size.width(), size.height()))

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        picture, captions = self._picture(index.row()), self._cards.captions(index.row())
        width = max(picture.width(), 26, *(min(drawing.text_width(text, 12), 220) for text in captions))
        return QSize(
            round(width) + 2 * _PAD + 10, round(picture.height() or 22) + _LINE * len(captions) + 2 * _PAD + 6
        )

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        cards, colours, place = self._cards, theme.current(), index.row()
        choice, mark = cards.choices[place], CLOSED if cards.are_taken else OPEN
        fill, outline = mark_colours(mark)[1], mark_outline(mark)
        if (
            option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus)
            and not cards.are_taken
        ):
            fill = colours.open_fill
        if choice == cards.refused:
            outline = drawing.pen(colours.error, 2)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        card, size = QRectF(option.rect).adjusted(2, 2, -6, -6), self._picture(place)
        drawing.box(painter, card, 8, fill, outline)
        room = QRectF(
            card.center().x() - size.width() / 2, card.top() + _PAD, size.width(), size.height() or 22
        )
        if size.height() and cards.problem:
            canvas_class(cards.problem).draw_picture(painter, room, cards.problem, choice.state)
        else:
            drawing.fitted_text(painter, room.adjusted(-4, 0, 4, 0), choice.name, colours.text, 16, True)
        for line, text in enumerate(cards.captions(place)):
            rect = QRectF(card.left() + 3, room.bottom() + 2 + line * _LINE, card.width() - 6, _LINE)
            drawing.fitted_text(painter, rect, text, colours.accent if line else colours.quiet, 12)
        painter.restore()
