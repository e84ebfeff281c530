"""A lane's two tables under their headings: side by side where they fit, else one above the other."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from engine.problems.family import by_family
from engine.search.plan import Plan
from engine.session.frames import CLOSED, OPEN, Frame
from engine.words import _
from gui import drawing, theme
from gui.marks import mark_colours, mark_outline
from gui.tables.models import STATE, ClosedModel, OpenModel
from gui.tables.view import NodeTable
from gui.widgets import column

_MARGIN = 6
_BETWEEN = 4


class TableHeading(QWidget):
    """A table's name, size and column names. On `one_line`, node and state go unnamed."""

    def __init__(self, table: NodeTable, mark: int, note: str = "") -> None:
        super().__init__()
        self.table, self._mark, self.note = table, mark, note
        self.one_line = False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        table.verticalScrollBar().valueChanged.connect(lambda _value: self.update())

    def sizeHint(self) -> QSize:
        return QSize(60, self.table.line_height + 1 if self.one_line else 2 * self.table.line_height - 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, table = theme.current(), self.table
        height, name, size = table.line_height, table.accessibleName(), table.text_size
        columns, title = (
            table.column_rects(),
            QRectF(theme.large(18), 1, self.width() - theme.large(18), height),
        )
        if self.one_line:
            columns = columns[table.nodes.columns.index(STATE) + 1 :]
            title.setRight(columns[0][1].left() - 4)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            swatch = QRectF(3.5, height / 2 + 1 - theme.large(9) / 2, theme.large(9), theme.large(9))
            drawing.box(painter, swatch, 2.5, mark_colours(self._mark)[1], mark_outline(self._mark))
            drawing.fitted_text(painter, title, name, colours.text, size + 1, True, drawing.LEFT)
            title.setLeft(title.left() + drawing.text_width(name, size + 1, True) + 5)
            count = f"{table.nodes.rowCount():,}"
            if self.note and drawing.text_width(noted := f"{count} · {self.note}", size) < title.width():
                count = noted
            drawing.fitted_text(painter, title, count, colours.quiet, size, align=drawing.LEFT)
            painter.setFont(theme.font(size - 1))
            for kind, rect in columns:
                align = (drawing.RIGHT if kind.numeric else drawing.LEFT) | Qt.TextFlag.TextDontClip
                painter.drawText(rect.translated(0, self.height() - height), align, _(kind.heading))
            painter.fillRect(0, self.height() - 1, self.width(), 1, theme.colour(colours.line))


class TablePane(QWidget):
    picked = Signal(int)

    def __init__(self, waiting: TableHeading, done: TableHeading) -> None:
        super().__init__()
        self.open, self.closed, self._headings = waiting.table, done.table, (waiting, done)
        self._box = QBoxLayout(QBoxLayout.Direction.LeftToRight, self)
        self._box.setContentsMargins(_MARGIN, 4, _MARGIN - 2, 3)
        self._box.setSpacing(_BETWEEN)
        for heading, table in zip(self._headings, (self.open, self.closed), strict=True):
            self._box.addLayout(column(heading, table, gap=0), 1)
            table.picked.connect(self.picked)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_frame(self, frame: Frame) -> None:
        self._headings[1].note = "" if frame.is_recorded else _("the path only")
        self.open.show_frame(frame)
        self.closed.show_frame(frame)
        for heading in self._headings:
            heading.update()

    @property
    def usual_text_size(self) -> int:
        if theme.zoom() > 1:
            return theme.large(14)
        return 11 if self.width() < 440 else 12 if self.width() < 500 else 13

    def fits_side_by_side(self, text_size: int, is_terse: bool) -> bool:
        wanted = sum(table.natural_width(text_size, is_terse) for table in (self.open, self.closed))
        return wanted <= self.width() - 2 * _MARGIN

    def arrange(self, side_by_side: bool, text_size: int, is_terse: bool) -> None:
        for heading in self._headings:
            table = heading.table
            if (table.text_size, heading.one_line, table.is_terse) != (text_size, not side_by_side, is_terse):
                table.is_terse = is_terse
                self.update()
                heading.table.set_text_size(text_size)
                heading.one_line = not side_by_side
                table.title_room = 0 if side_by_side else 8 * text_size
                heading.updateGeometry()
        direction = QBoxLayout.Direction
        self._box.setDirection(direction.LeftToRight if side_by_side else direction.TopToBottom)
        for place, heading in enumerate(self._headings):
            self._box.setStretch(
                place, heading.table.natural_width(text_size, is_terse) if side_by_side else 1
            )


@by_family
def tables_for(plan: Plan) -> TablePane:
    named = plan.problem.names_states
    waiting = NodeTable(OpenModel(plan.informed, named), _("OPEN"), shows_newest=False)
    done = TableHeading(NodeTable(ClosedModel(named), _("CLOSED"), shows_newest=True), CLOSED)
    done.setToolTip(_("# is the step that took the node. A reopened node leaves CLOSED, and so a gap."))
    return TablePane(TableHeading(waiting, OPEN, _("next on top")), done)
