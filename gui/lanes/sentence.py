"""The sentence on the step just taken, with whatever can be done next."""

import html

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QPainter, QPaintEvent, QStaticText
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.recording.story import STRONG_END, STRONG_START
from engine.words import _
from gui import theme

_USUAL_HEIGHT, _TALL = 50, 64


class Sentence(QWidget):
    """Its height is fixed, so the tree above never jumps; a long text is set smaller."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self._markup = ""
        self._height = _USUAL_HEIGHT
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAccessibleName(_("The last step"))

    def sizeHint(self) -> QSize:
        return QSize(200, theme.large(self._height))

    def set_narrow(self, is_narrow: bool) -> None:
        """A narrow lane gives it one more line."""
        self._height = _TALL if is_narrow else _USUAL_HEIGHT
        self.updateGeometry()

    def say(self, story: str) -> None:
        self.text = story.replace(STRONG_START, "").replace(STRONG_END, "")
        marked = (
            html.escape(story)
            .replace(STRONG_START, "<span style='font-weight:600'>")
            .replace(STRONG_END, "</span>")
        )
        self._markup = f"<span>{marked}</span>"
        self.setAccessibleDescription(self.text)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        text = QStaticText(self._markup)
        text.setTextWidth(self.width())
        with QPainter(self) as painter:
            for size in range(theme.large(15 if self.width() > 420 or theme.zoom() > 1 else 13), 8, -1):
                painter.setFont(theme.font(size))
                text.prepare(painter.transform(), painter.font())
                if text.size().height() <= self.height():
                    break
            painter.setPen(theme.colour(theme.current().text))
            painter.drawStaticText(QPointF(0, (self.height() - text.size().height()) / 2), text)
