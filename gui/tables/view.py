"""A table of nodes. Qt scrolls it and reads it aloud; we paint it, because Qt asks seven questions a cell."""

from PySide6.QtCore import QModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QHeaderView, QTableView

from engine.search.log import NONE
from engine.session.frames import Frame
from engine.words import _
from gui import drawing, keys, theme
from gui.tables.models import FROM, NODE, STATE, Column, F, NodeModel

_GAP = 5
_SCROLL_BAR = 7
_WIDEST_DIGITS = str.maketrans("123456789", "0" * 9)
_LEAST_STATE_WIDTH = 24


class NodeTable(QTableView):
    picked = Signal(int)  # A row of the recording.
    scrolled_to = Signal(int)  # The last place in view.

    def __init__(self, model: NodeModel, name: str, shows_newest: bool) -> None:
        super().__init__()
        self.nodes = model
        self._shows_newest = shows_newest
        self.text_size = 1
        self.is_terse = False  # Whether it leaves out the column that the picture tells best.
        self.title_room = 0  # For a heading that stands over the columns up to the state.
        self._samples = [""] * len(model.columns)  # The longest text seen in each column.
        self._sampled: range | None = None
        self._selected = NONE
        self._lines: dict[int, tuple[int, list[str]]] = {}
        model.setParent(self)
        self.setModel(model)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setAutoScroll(False)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.set_text_size(11)
        self.pressed.connect(self._pick_index)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)

    @property
    def line_height(self) -> int:
        return round(self.text_size * (1.65 if theme.zoom() == 1 else 1.4))

    @property
    def _whole_rows(self) -> int:
        """A row that would be cut through is left out."""
        return max((self.viewport().height() + self.line_height // 6) // self.line_height, 1)

    def minimumSizeHint(self) -> QSize:
        return QSize(60, self.line_height)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def set_text_size(self, pixels: int) -> None:
        if pixels != self.text_size or self.line_height != self.verticalHeader().defaultSectionSize():
            self.text_size = pixels
            self.verticalHeader().setDefaultSectionSize(self.line_height)
            self.verticalScrollBar().setSingleStep(self.line_height)
            self.viewport().update()

    def show_frame(self, frame: Frame) -> None:
        old, self._lines, self._sampled = self.nodes.frame, {}, None
        self.nodes.show_frame(frame)
        self.updateGeometries()
        if old is None or frame.step < old.step:
            self._samples = [""] * len(self._samples)
        bar = self.verticalScrollBar()
        place = self.nodes.place_of(frame.selected) if frame.selected not in (NONE, self._selected) else None
        self._selected = frame.selected
        if place is not None:
            top = place * self.line_height
            bar.setValue(min(max(bar.value(), top - (self._whole_rows - 1) * self.line_height), top))
        elif self._shows_newest and (old is None or frame.step != old.step):
            bar.setValue(bar.maximum())
        self.viewport().update()

    def updateGeometries(self) -> None:
        """A table that showed its newest row still does when its size changes."""
        bar = self.verticalScrollBar()
        top, was_at_end = bar.value(), self._shows_newest and bar.value() == bar.maximum()
        super().updateGeometries()
        bar.setMaximum(max(self.nodes.rowCount() - self._whole_rows, 0) * self.line_height)
        bar.setValue(bar.maximum() if was_at_end else top)

    def natural_width(self, text_size: int, is_terse: bool) -> int:
        widths = self._widths(text_size, is_terse).values()
        return round(sum(widths) + theme.large(_GAP) * len(widths)) + _SCROLL_BAR

    def _widths(self, text_size: int, is_terse: bool) -> dict[Column, float]:
        widths = dict(zip(self.nodes.columns, self._measured(text_size), strict=True))
        if is_terse:
            widths.pop(STATE if NODE in widths else FROM, None)
        return widths

    def column_rects(self) -> list[tuple[Column, QRectF]]:
        """Spare room is shared out; a shortage is taken from the state."""
        widths = self._widths(self.text_size, self.is_terse)
        spare = self.viewport().width() - sum(widths.values()) - theme.large(_GAP) * len(widths)
        if spare < 0 and STATE in widths:
            widths[STATE] = max(widths[STATE] + spare, min(widths[STATE], _LEAST_STATE_WIDTH))
        elif self.title_room and STATE in widths:
            leading = list(widths.values())[: list(widths).index(STATE) + 1]
            more = min(max(self.title_room - sum(leading), 0), spare)
            widths[STATE], spare = widths[STATE] + more, spare - more
        gap = theme.large(_GAP) + min(max(spare, 0) / len(widths), 36)
        rects, left = [], 3.0
        for column, width in widths.items():
            rects.append((column, QRectF(left, 0, width, self.line_height)))
            left += width + gap
        return rects

    def _is_fixed(self, column: Column) -> bool:
        """Boards line up in a fixed font; names read better without."""
        return column is STATE and NODE in self.nodes.columns

    def _places(self) -> range:
        top, height = self.verticalScrollBar().value(), self.line_height
        return range(
            top // height, min((top + self.viewport().height()) // height + 1, self.nodes.rowCount())
        )

    def _line(self, place: int) -> tuple[int, list[str]]:
        if place not in self._lines:
            self._lines[place] = self.nodes.row_at(place), self.nodes.texts(place)
        return self._lines[place]

    def _measured(self, text_size: int) -> list[float]:
        """Columns only widen as a search goes on, so that they do not flutter."""
        if self._sampled != (places := self._places()):
            self._sampled = places
            cells = zip(self._samples, *(self._line(place)[1] for place in places), strict=True)
            self._samples = [max(texts, key=len).translate(_WIDEST_DIGITS) for texts in cells]
        return [
            max(
                drawing.text_width(sample, text_size, column is F, self._is_fixed(column)) + 0.5,
                drawing.text_width(_(column.heading), text_size - 1),
            )
            for column, sample in zip(self.nodes.columns, self._samples, strict=True)
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, width, top = theme.current(), self.viewport().width(), self.verticalScrollBar().value()
        lines = [(place * self.line_height - top, *self._line(place)) for place in self._places()]
        with QPainter(self.viewport()) as painter:
            painter.setClipRect(0, 0, width, self._whole_rows * self.line_height)
            for y, row, _texts in lines:
                fill = colours.selected_fill if row == self._selected != NONE else self.nodes.fill(row)
                if fill:
                    painter.fillRect(0, y, width, self.line_height, theme.colour(fill))
                painter.fillRect(0, y + self.line_height - 1, width, 1, theme.colour(colours.line, 0.6))
                if row == self._selected != NONE:  # A frame, for those who cannot tell the fills apart.
                    frame = QRectF(0.5, y + 0.5, width - 1, self.line_height - 1)
                    drawing.box(painter, frame, 0, None, drawing.pen(colours.selected))
            painter.setPen(theme.colour(colours.text))
            natural = self._measured(self.text_size)
            for column, rect in self.column_rects():
                place = self.nodes.columns.index(column)
                cramped = rect.width() < natural[place]
                font = theme.font(
                    self.text_size, bold=column is F, fixed=self._is_fixed(column) and not cramped
                )
                painter.setFont(font)
                align = (drawing.RIGHT if column.numeric else drawing.LEFT) | Qt.TextFlag.TextDontClip
                for y, _row, texts in lines:
                    text = texts[place]
                    if cramped:
                        text = QFontMetrics(font).elidedText(
                            text, Qt.TextElideMode.ElideRight, int(rect.width())
                        )
                    painter.drawText(rect.translated(0, y), align, text)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.viewport().update()

    def _scrolled(self) -> None:
        self.scrolled_to.emit(self._places().stop)

    def _pick_index(self, index: QModelIndex) -> None:
        self._pick(index.row())

    def _pick(self, place: int) -> None:
        if 0 <= place < self.nodes.rowCount() and (row := self.nodes.row_at(place)) != NONE:
            self.picked.emit(row)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, page = keys.ROW.pressed(event), keys.PAGE.pressed(event)
        if (row is None and page is None) or self.nodes.frame is None:
            event.ignore()
            return
        place = self.nodes.place_of(self._selected) if self._selected != NONE else None
        way = (1 if row or page else -1) * (1 if page is None else max(len(self._places()) - 1, 1))
        last = self.nodes.rowCount() - 1
        self._pick(self._places().start if place is None else min(max(place + way, 0), last))
