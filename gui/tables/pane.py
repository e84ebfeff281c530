"""A lane's two tables under their headings: side by side where they fit, else one above the other."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from engine.session.frames import CLOSED, OPEN, Frame
from engine.words import _
from gui import drawing, theme
from gui.tables.models import ClosedModel, OpenModel
from gui.tables.view import NodeTable
from gui.tree.cards import mark_colours, mark_outline
from gui.widgets import column

_MARGIN = 6
_BETWEEN = 4


class TableHeading(QWidget):
    """The table's name and size, and under them the names of its columns."""

    def __init__(self, table: NodeTable, mark: int, note: str = "") -> None:
        super().__init__()
        self._table, self._mark, self._note = table, mark, note
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        table.verticalScrollBar().valueChanged.connect(lambda _value: self.update())

    def sizeHint(self) -> QSize:
        return QSize(60, 2 * self._table.line_height - 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, table = theme.current(), self._table
        height, name, size = table.line_height, table.accessibleName(), table.text_size
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            swatch = QRectF(3.5, height / 2 - 3.5, 9, 9)
            drawing.box(painter, swatch, 2.5, mark_colours(self._mark)[1], mark_outline(self._mark))
            line = QRectF(18, 1, self.width() - 18, height)
            drawing.fitted_text(painter, line, name, colours.text, size + 1, True, drawing.LEFT)
            line.setLeft(line.left() + drawing.text_width(name, size + 1, True) + 5)
            count = f"{table.nodes.rowCount():,}"
            fits = self._note and drawing.text_width(f"{count} · {self._note}", size) < line.width()
            drawing.fitted_text(
                painter,
                line,
                f"{count} · {self._note}" if fits else count,
                colours.quiet,
                size,
                False,
                drawing.LEFT,
            )
            painter.setFont(theme.font(size - 1))
            for kind, rect in table.column_rects():
                align = (drawing.RIGHT if kind.numeric else drawing.LEFT) | Qt.TextFlag.TextDontClip
                painter.drawText(rect.translated(0, height - 2), align, _(kind.heading))
            painter.fillRect(0, self.height() - 1, self.width(), 1, theme.colour(colours.line))


class TablePane(QWidget):
    picked = Signal(int)

    def __init__(self, informed: bool) -> None:
        super().__init__()
        self.open = NodeTable(OpenModel(informed), _("OPEN"), shows_newest=False)
        self.closed = NodeTable(ClosedModel(), _("CLOSED"), shows_newest=True)
        self._headings = (TableHeading(self.open, OPEN, _("next on top")), TableHeading(self.closed, CLOSED))
        self._box = QBoxLayout(QBoxLayout.Direction.LeftToRight, self)
        self._box.setContentsMargins(_MARGIN, 4, _MARGIN - 2, 6)
        self._box.setSpacing(_BETWEEN)
        for heading, table in zip(self._headings, (self.open, self.closed), strict=True):
            self._box.addLayout(column(heading, table, gap=0), 1)
            table.picked.connect(self.picked)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_frame(self, frame: Frame) -> None:
        self.open.show_frame(frame)
        self.closed.show_frame(frame)
        for heading in self._headings:
            heading.update()

    def fits_side_by_side(self) -> bool:
        size = 11 if self.width() < 440 else 12 if self.width() < 500 else 13
        for heading, table in zip(self._headings, (self.open, self.closed), strict=True):
            if table.text_size != size:
                table.set_text_size(size)
                heading.updateGeometry()
        return self.open.natural_width() + self.closed.natural_width() <= self.width() - 2 * _MARGIN

    def arrange(self, side_by_side: bool) -> None:
        direction = QBoxLayout.Direction.LeftToRight if side_by_side else QBoxLayout.Direction.TopToBottom
        closed = max(self.closed.natural_width(), self.open.natural_width() * 3 // 4)
        self._box.setDirection(direction)
        self._box.setStretch(0, self.open.natural_width() if side_by_side else 1)
        self._box.setStretch(1, closed if side_by_side else 1)
