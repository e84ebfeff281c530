"""The examples as pictures, each with a line on what it teaches, and the ways to a problem of one's own."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QGridLayout, QSizePolicy, QWidget

from engine.problems.examples import EXAMPLES, Example
from engine.problems.problem import Puzzle
from engine.words import _
from gui import drawing, theme
from gui.canvases.canvas import Canvas, Use
from gui.kinds import canvas_class
from gui.widgets import STRETCH, Button, Label, Panel, column, row, scrolling

_CARD = QSize(196, 184)
_PICTURE_SHARE = 0.53
_GAP, _PAD = 10, 10
_MOST_COLUMNS = 6


class ExampleCard(Button):
    def __init__(self, example: Example, choose: Callable[[], object]) -> None:
        super().__init__(on_click=choose)
        self._example, self._problem = example, example.build()
        self.setAccessibleName(_(example.title))
        self.setAccessibleDescription(_(example.teaches))
        self.setMinimumSize(_CARD)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._board: Canvas | None = None
        if isinstance(problem := self._problem, Puzzle):
            self._board = canvas_class(problem)(problem, problem.start, Use.THUMBNAIL)
            self._board.setParent(self)
            self._board.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    @property
    def _picture(self) -> QRectF:
        return QRectF(_PAD, _PAD, self.width() - 2 * _PAD, self.height() * _PICTURE_SHARE)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._board:
            room = self._picture.toRect()
            place = QRect(
                QPoint(),
                self._board.comfortable_size().scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio),
            )
            place.moveCenter(room.center())
            self._board.setGeometry(place)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        colours, inside = theme.current(), QRectF(self.rect()).adjusted(_PAD, _PAD, -_PAD, -_PAD / 2)
        picture = self._picture
        title = QRectF(inside.x(), picture.bottom() + 5, inside.width(), 20)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self._board:
                drawing.box(painter, picture, 6, colours.band)
                painter.save()
                canvas_class(self._problem).draw_cover(painter, picture.adjusted(7, 7, -7, -7), self._problem)
                painter.restore()
            drawing.fitted_text(painter, title, _(self._example.title), colours.text, 13, True, drawing.LEFT)
            painter.setFont(theme.font(12))
            painter.setPen(theme.colour(colours.quiet))
            line = QRectF(title.bottomLeft(), inside.bottomRight())
            painter.drawText(line, Qt.TextFlag.TextWordWrap, _(self._example.teaches))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down):
            gallery = self.window()
            assert isinstance(gallery, Gallery)
            gallery.move_focus(self, Qt.Key(event.key()))
        else:
            super().keyPressEvent(event)


class Gallery(QDialog):
    def __init__(
        self, choose: Callable[[str], None], others: Mapping[str, Callable[[], object]], parent: QWidget
    ) -> None:
        """`others` are the ways to a problem of one's own, by their labels."""
        super().__init__(parent)
        self.setWindowTitle(_("Examples"))
        room = parent.size() - QSize(40, 40)
        self._columns = min(_MOST_COLUMNS, (room.width() - 40) // (_CARD.width() + _GAP))
        self.cards = {
            name: ExampleCard(example, partial(self._leave_for, partial(choose, name)))
            for name, example in EXAMPLES.items()
        }
        sheet = Panel("")
        grid = QGridLayout(sheet)
        grid.setSpacing(_GAP)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, card in enumerate(self.cards.values()):
            grid.addWidget(card, *divmod(place, self._columns))
        self._scroll = scrolling(sheet)
        buttons = (Button(label, partial(self._leave_for, act)) for label, act in others.items())
        own = row(
            Label(_("Or your own:"), bold=True), *buttons, STRETCH, Button(_("Close"), self.reject), gap=8
        )
        self.setLayout(column(self._scroll, own, gap=12, margins=(14, 14, 14, 12)))
        self.resize((grid.minimumSize() * 1.15 + QSize(40, 80)).boundedTo(room))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        next(iter(self.cards.values())).setFocus()

    def move_focus(self, card: ExampleCard, key: Qt.Key) -> None:
        cards, keys = list(self.cards.values()), Qt.Key
        steps = {
            keys.Key_Left: -1,
            keys.Key_Right: 1,
            keys.Key_Up: -self._columns,
            keys.Key_Down: self._columns,
        }
        if 0 <= (place := cards.index(card) + steps[key]) < len(cards):
            cards[place].setFocus()
            self._scroll.ensureWidgetVisible(cards[place])

    def _leave_for(self, act: Callable[[], object]) -> None:
        self.accept()
        act()
