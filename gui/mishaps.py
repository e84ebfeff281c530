"""An unexpected error goes to a log, and to a dialog from which its details can be copied."""

import faulthandler
import logging
import platform
import sys
import threading
import traceback
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal, qVersion
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit, QWidget

import resources
from engine.words import _
from gui.widgets import STRETCH, Button, Label, column, open_dialog, row

_LOG_BYTES = 2**20


def versions() -> str:
    beneath = f"Python {platform.python_version()}, Qt {qVersion()}, {platform.platform()}"
    return f"Searchscope {resources.VERSION}, {beneath}"


class MishapDialog(QDialog):
    def __init__(self, details: str, log: Path, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Searchscope")
        advice = _(
            "The fault is Searchscope's, not yours. You can carry on, but save your work first. "
            "If you report it, include these details. They are also in {log}."
        )
        self.details = QPlainTextEdit(details, readOnly=True)
        self.details.setAccessibleName(_("Details"))
        self.details.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.details.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        copy = Button(_("Copy the details"), lambda: QGuiApplication.clipboard().setText(details))
        close = Button(_("Carry on"), self.accept, tone="primary")
        heading = Label(_("Something went wrong"), size=16, bold=True)
        parts = heading, Label(advice.format(log=log), wrap=True), self.details, row(copy, STRETCH, close)
        self.setLayout(column(*parts, gap=10, margins=(16, 14, 16, 14)))
        self.resize(720, 420)
        close.setFocus()


class Mishaps(QObject):
    """Each fault is told once, since one in painting comes again with every frame."""

    _happened = Signal(str)

    def __init__(self, log: Path, parent: QObject) -> None:
        super().__init__(parent)
        self.log = log
        self._seen: set[object] = set()
        self._dialog: MishapDialog | None = None
        self._happened.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        logger = logging.getLogger()
        if sys.stderr:
            logger.addHandler(logging.StreamHandler())
        with suppress(OSError):
            self.log.parent.mkdir(parents=True, exist_ok=True)
            handler = RotatingFileHandler(self.log, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8")
            handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            logger.addHandler(handler)
            faulthandler.enable(self.log.with_name("crashes.log").open("a"))
        sys.excepthook = self.report
        threading.excepthook = lambda hook: self.report(hook.exc_type, hook.exc_value, hook.exc_traceback)

    def report(
        self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
    ) -> None:
        """From any thread."""
        place = kind, tuple((frame.f_code, line) for frame, line in traceback.walk_tb(trace))
        if place not in self._seen:
            self._seen.add(place)
            details = f"{versions()}\n\n{''.join(traceback.format_exception(kind, error, trace))}"
            logging.getLogger(__name__).error(details)
            self._happened.emit(details)

    def _show(self, details: str) -> None:
        if self._dialog:
            self._dialog.details.appendPlainText(details)
            return
        self._dialog = MishapDialog(details, self.log, QApplication.activeWindow())
        self._dialog.destroyed.connect(self._forget_dialog)
        open_dialog(self._dialog)

    def _forget_dialog(self) -> None:
        self._dialog = None
