"""Puts lanes on the clipboard as a picture, in one action."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QProgressBar, QProgressDialog, QWidget

from engine.lab.export.orders import as_on_show
from engine.session.lane import Lane
from engine.session.session import Session
from engine.words import N_, _
from gui.lab.export.press import Press, image_in
from gui.notices import Message
from gui.widgets import Label

COPIED = N_("The picture is on the clipboard.")
_PATIENCE_MS = 3000


def decoded(png: bytes) -> tuple[bytes, QImage]:
    return png, image_in(png)


def put_on_clipboard(picture: tuple[bytes, QImage]) -> None:
    """With the PNG at hand, Qt need not encode one on the window's thread when another program pastes."""
    content = QMimeData()
    content.setData("image/png", picture[0])
    content.setImageData(picture[1])
    QGuiApplication.clipboard().setMimeData(content)


class Copying(QProgressDialog):
    """It shows itself only if the work takes long."""

    def __init__(self, session: Session, window: QWidget, lanes: Sequence[Lane]) -> None:
        for earlier in window.findChildren(Copying):
            earlier.canceled.emit()
        super().__init__("", _("Cancel"), 0, 0, window, minimumDuration=_PATIENCE_MS)
        notice = window.findChild(Message)
        assert notice
        self._notice, self._press = notice, Press(session.race.problem, self)
        self.setWindowTitle(_("Copy as a picture"))
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setLabel(Label())
        self.setBar(bar := QProgressBar(maximum=0, textVisible=False))
        bar.setFixedHeight(8)
        self.setMinimumWidth(340)
        self.setValue(0)
        self._press.progressed.connect(lambda progress: self.setLabelText(progress.sentence))
        self._press.refused.connect(lambda message: self._end(message, False))
        self.canceled.connect(lambda: self._end(_("Cancelled."), True))
        self._press.start(as_on_show(session, lanes), decoded, self._put)
        notice.say(_("Drawing the picture…"), True)

    def _put(self, picture: tuple[bytes, QImage]) -> None:
        put_on_clipboard(picture)
        self._end(_(COPIED), True)

    def _end(self, message: str, is_good: bool) -> None:
        self._press.stop()
        self._notice.say(message, is_good)
        self.reset()
        self.deleteLater()
