"""The rules, each with what it can make of the database. A rule with many results folds them away."""

import math
from collections import defaultdict
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from engine.problems.productions.system import Choices, ProductionSystem
from engine.words import _, ngettext
from gui import drawing, theme
from gui.productions.figures import elided

ROW_PIXELS = 22
_ALWAYS_UNFOLDED = 3
_INDENT = 30


class Row(NamedTuple):
    rule: int
    action: int | None = None  # None for the rule's own row.


class RuleList(QAbstractScrollArea):
    """It paints only the rows in view."""

    pointed = Signal()
    chosen = Signal(Row)

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self.current: Row | None = None
        self.hinted: int | None = None
        self.actions_of: dict[int, list[int]] = {}
        self._unfolded: dict[int, bool] = {}  # What the person has chosen, for as long as the database stays.
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The window hands the arrow keys to the canvas.
        self.setAccessibleName(_("Rules"))
        self.setMouseTracking(True)
        self.verticalScrollBar().setSingleStep(ROW_PIXELS // 2)

    def show_choices(self, system: ProductionSystem, choices: Choices) -> None:
        self._system, self._choices = system, choices
        self.actions_of = defaultdict(list)
        for action in choices.matches:
            self.actions_of[system.rule_of(action)].append(action)
        self._unfolded, self.current, self.hinted = {}, None, None
        self._lay_out()

    def is_unfolded(self, rule: int) -> bool:
        rows = len(self._system.productions) + len(self._choices.matches)
        has_room = rows * ROW_PIXELS <= self.height()
        return self._unfolded.get(rule, has_room or len(self.actions_of[rule]) <= _ALWAYS_UNFOLDED)

    def unfold(self, rule: int, unfolded: bool = True) -> None:
        self._unfolded[rule] = unfolded
        self._lay_out()

    def point_at(self, row: Row | None) -> None:
        if row != self.current:
            self.current = row
            self.viewport().update()
            self.pointed.emit()

    def reveal(self, row: Row) -> None:
        if row.action is not None:
            self.unfold(row.rule)
        bar, top = self.verticalScrollBar(), self.rows.index(row) * ROW_PIXELS
        bar.setValue(min(max(bar.value(), top + ROW_PIXELS - self.height()), top))
        self.point_at(row)

    def rect_of(self, place: int) -> QRectF:
        top = place * ROW_PIXELS - self.verticalScrollBar().value()
        return QRectF(0, top, self.viewport().width(), ROW_PIXELS)

    def _lay_out(self) -> None:
        self.rows = [
            Row(rule, action)
            for rule in range(len(self._system.productions))
            for action in (None, *(self.actions_of[rule] if self.is_unfolded(rule) else ()))
        ]
        self.verticalScrollBar().setPageStep(self.height())
        self.verticalScrollBar().setMaximum(max(0, len(self.rows) * ROW_PIXELS - self.height()))
        self.viewport().update()

    def _row_at(self, point: QPointF) -> Row | None:
        place = int((point.y() + self.verticalScrollBar().value()) // ROW_PIXELS)
        return self.rows[place] if 0 <= place < len(self.rows) else None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.point_at(row := self._row_at(event.position()))
        applies = row is not None and self.actions_of[row.rule]
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if applies else Qt.CursorShape.ArrowCursor
        )
        self.setToolTip(self._text(row) if row and self._is_cut_short(row) else "")

    def leaveEvent(self, event: QEvent) -> None:
        self.point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (row := self._row_at(event.position())):
            self.chosen.emit(row)

    def _text(self, row: Row) -> str:
        notation = self._system.notation
        if row.action is None:
            return notation.rule_text(self._system.productions[row.rule])
        return notation.as_typed(self._choices.matches[row.action].result)

    def _is_cut_short(self, row: Row) -> bool:
        text = self._text(row)  # A tool tip would read a < as markup.
        return "<" not in text and drawing.text_width(text, 13) > self.width() - 4 * _INDENT

    def paintEvent(self, event: QPaintEvent) -> None:
        first = self.verticalScrollBar().value() // ROW_PIXELS
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place in range(first, min(len(self.rows), first + math.ceil(self.height() / ROW_PIXELS) + 1)):
                row, rect = self.rows[place], self.rect_of(place).adjusted(1, 1, -1, -1)
                (self._draw_rule if row.action is None else self._draw_result)(painter, rect, row)

    def _draw_rule(self, painter: QPainter, rect: QRectF, row: Row) -> None:
        colours, count = theme.current(), len(self.actions_of[row.rule])
        drawing.box(painter, rect, 5, colours.open_fill if count and row == self.current else colours.band)
        rect = rect.adjusted(5, 0, -5, 0)
        tally = ngettext("{count:,} way", "{count:,} ways", count) if count else _("no match")
        if row.rule in self._choices.cut_rules:
            tally = _("{count:,}+ ways") if count else _("past the limit")
        tally = tally.format(count=count) + (" ▾" if count and not self.is_unfolded(row.rule) else "")
        ink = colours.text if count else colours.quiet
        elided(painter, rect, self._system.rule_name(row.rule), colours.quiet, 11, bold=True)
        tally_ink = colours.accent if count else colours.quiet
        drawing.fitted_text(painter, rect, tally, tally_ink, 11, align=drawing.RIGHT)
        room = rect.adjusted(_INDENT - 5, 0, -drawing.text_width(tally, 11) - 6, 0)
        elided(painter, room, self._text(row), ink, 13, bold=bool(count))

    def _draw_result(self, painter: QPainter, rect: QRectF, row: Row) -> None:
        assert row.action is not None
        colours, rect = theme.current(), rect.adjusted(_INDENT - 6, 0, 0, 0)
        outline = drawing.pen(colours.accent, 1.5) if row.action == self.hinted else None
        drawing.box(painter, rect, 5, colours.open_fill if row == self.current else None, outline)
        rect, place = rect.adjusted(6, 0, -5, 0), self._system.action_text(row.action)
        drawing.fitted_text(painter, rect, place, colours.quiet, 11, align=drawing.RIGHT)
        room = rect.adjusted(0, 0, -drawing.text_width(place, 11) - 6, 0)
        elided(painter, room, self._text(row), colours.accent, 13)
