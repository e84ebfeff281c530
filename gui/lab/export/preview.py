"""Shows an export before it is saved: a picture, shrunk to fit, or the start of a text."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit

from engine.words import _
from gui import theme
from gui.widgets import Panel, row

_MARGIN = 10


class Preview(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self._fitted: QImage | None = None
        self.text = QPlainTextEdit(readOnly=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setFont(theme.font(12, fixed=True))
        self.text.setFrameShape(QPlainTextEdit.Shape.NoFrame)
        self.setLayout(row(self.text, margins=(_MARGIN,) * 4))
        self.setAccessibleName(_("Preview"))

    def show_content(self, content: QImage | str) -> None:
        self.image, text = (QImage(), content) if isinstance(content, str) else (content, "")
        self._fitted = None
        self.text.setPlainText(text)
        self.text.setVisible(bool(text))
        self.update()

    @property
    def is_empty(self) -> bool:
        return self.image.isNull() and self.text.isHidden()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fitted = None

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.image.isNull():
            return
        if self._fitted is None:
            ratio = self.devicePixelRatioF()
            room = self.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN).size() * ratio
            self._fitted = self.image.scaled(
                room.boundedTo(self.image.size()),
                Qt.AspectRatioMode.KeepAspectRatio,
                Qt.TransformationMode.SmoothTransformation,
            )
            self._fitted.setDevicePixelRatio(ratio)
        spare = (self.size() - self._fitted.deviceIndependentSize().toSize()) / 2
        with QPainter(self) as painter:
            painter.drawImage(spare.width(), spare.height(), self._fitted)
