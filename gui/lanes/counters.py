"""A lane's running figures. They are painted, so that a change never lays the window out again."""

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.problems.family import by_family
from engine.session.frames import Frame
from engine.words import _
from gui import drawing, theme


@by_family
def counted(frame: Frame) -> list[tuple[int, str]]:
    counters = frame.counters
    return [
        (counters.expanded, _("expanded")),
        (counters.generated, _("generated")),
        (counters.deepest, _("deep")),
    ]


class CounterStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.figures: list[tuple[str, str]] = []
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAccessibleName(_("Counters"))

    def sizeHint(self) -> QSize:
        return QSize(200, theme.large(22))

    def show_counters(self, frame: Frame) -> None:
        self.figures = [(f"{value:,}", word) for value, word in counted(frame)]
        self.setAccessibleDescription(", ".join(" ".join(figure) for figure in self.figures))
        self.update()

    def _runs(self, size: int) -> list[tuple[str, int, bool, float]]:
        """Each text with its size, weight and width. All digits get the same room, so words keep still."""
        runs = []
        for value, word in self.figures:
            room = drawing.text_width(
                "".join("0" if letter.isdigit() else letter for letter in value), size + 2, True
            )
            runs += [
                (value, size + 2, True, room + 0.25 * size),
                (word, size, False, drawing.text_width(word, size) + size),
            ]
        return runs

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        size = next(
            (
                size
                for size in range(theme.large(14), 8, -1)
                if sum(run[3] for run in self._runs(size)) - size <= self.width()
            ),
            8,
        )
        with QPainter(self) as painter:
            left = 0.0
            for text, pixels, bold, width in self._runs(size):
                painter.setFont(theme.font(pixels, bold))
                painter.setPen(theme.colour(colours.text if bold else colours.quiet))
                painter.drawText(QPointF(left, theme.large(16)), text)
                left += width
