"""A lane's pseudocode, with the lines of the present step lit, and what became of each successor."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.recording.outcomes import Fate
from engine.recording.phases import few_words
from engine.search.log import NONE
from engine.search.pseudocode import Line, Part, pseudocode
from engine.session.frames import Frame
from engine.words import _
from gui import drawing, theme

_INDENT = 11
_MARGIN = 10
_CHIP_ROWS = 2


class CodePane(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self.lit: set[Part] = set()
        self.chips: list[tuple[str, Fate, bool]] = []  # Words, fate, and whether the successor got a row.
        self.room_for = 0  # Lines: the same in every lane, so that the trees stay level.
        self.text_size = 11
        self._is_fine = False
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setAccessibleName(_("Pseudocode"))

    @property
    def _line_height(self) -> int:
        return round(self.text_size * 1.3)

    def sizeHint(self) -> QSize:
        return QSize(
            25 * self.text_size, self.room_for * self._line_height + _CHIP_ROWS * (self._line_height + 3) + 9
        )

    def show_frame(self, frame: Frame) -> None:
        self.lines = pseudocode(frame.recording.plan)
        self._is_fine = frame.fine is not None
        self.lit = {
            phase.part for phase in (frame.phases if frame.fine is None else [frame.phases[frame.fine]])
        }
        self.chips = [
            (few_words(frame.recording, one), one.fate, one.row != NONE)
            for one in frame.successors_done[-40:]
        ]
        self.setAccessibleDescription("\n".join(line.text for line in self.lines))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, height = theme.current(), self._line_height
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), theme.colour(colours.card))
            painter.fillRect(0, 0, self.width(), 1, theme.colour(colours.line))
            for place, (part, indent, text) in enumerate(self.lines):
                line = QRectF(0, 4 + place * height, self.width(), height)
                if part in self.lit:
                    painter.fillRect(line, theme.colour(colours.current_fill, 1 if self._is_fine else 0.45))
                    painter.fillRect(QRectF(0, line.y(), 3, height), theme.colour(colours.current))
                ink = colours.text if part in self.lit else colours.quiet
                drawing.fitted_text(
                    painter,
                    line.adjusted(_MARGIN + indent * _INDENT, 0, -2, 0),
                    text,
                    ink,
                    self.text_size,
                    align=drawing.LEFT,
                )
            self._paint_chips(painter, 7 + max(self.room_for, len(self.lines)) * height)

    def _paint_chips(self, painter: QPainter, top: float) -> None:
        colours, size, left = theme.current(), self.text_size - 1, float(_MARGIN)
        for place, (words, fate, kept) in enumerate(self.chips):
            chip = QRectF(
                left,
                top,
                min(drawing.text_width(words, size) + 12, self.width() - 2 * _MARGIN),
                self._line_height,
            )
            is_last_row = top + 2 * self._line_height + 3 > self.height()
            if chip.right() > self.width() - (30 if is_last_row and place < len(self.chips) - 1 else 4):
                if is_last_row:
                    drawing.fitted_text(
                        painter,
                        QRectF(left, top, 30, chip.height()),
                        f"+{len(self.chips) - place}",
                        colours.quiet,
                        size,
                        align=drawing.LEFT,
                    )
                    return
                top += self._line_height + 3
                chip.moveTo(_MARGIN, top)
            fill = (
                colours.open_fill
                if fate is Fate.NEW
                else colours.current_fill
                if kept and fate is not Fate.PRUNED
                else colours.closed_fill
            )
            drawing.box(painter, chip, chip.height() / 2, fill)
            drawing.fitted_text(painter, chip, words, colours.text, size, align=Qt.AlignmentFlag.AlignCenter)
            left = chip.right() + 4
