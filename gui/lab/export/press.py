"""The window's end of an export. A child process searches and paints, so the window waits for neither."""

import io
from collections.abc import Callable
from functools import partial
from multiprocessing.process import BaseProcess
from typing import Any

from PIL import Image
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QImage

from engine.children import start_server
from engine.lab.export.orders import Order, portable
from engine.problems.problem import Problem
from engine.progress import Progress, report
from engine.session.worker import Worker
from engine.words import InputError, _
from gui.lab.export.printer import serve

_POLL_MS = 20


def image_in(png: bytes) -> QImage:
    """Pillow decodes without holding the GIL, and Qt does not."""
    with Image.open(io.BytesIO(png)) as picture:
        return QImage(
            picture.convert("RGBA").tobytes("raw", "BGRA"), *picture.size, QImage.Format.Format_RGB32
        ).copy()


class _Child:
    """It stays between orders, and so keeps its code and its latest searches. Its methods block."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._process: BaseProcess | None = None
        self._ticket = 0
        self._is_dismissed = False

    def dismiss(self) -> None:
        """For any thread."""
        self._is_dismissed = True
        if self._process:
            self._process.kill()

    def _start(self) -> None:
        self._process, self._pipe = start_server(serve)
        if self._is_dismissed:
            self._process.kill()
        self._pipe.send(portable(self._problem))

    def fill(self, order: Order) -> Any:
        self._ticket += 1
        progress = Progress(_("Drawing…"))
        try:
            report(progress)
            if self._process is None:
                self._start()
            self._pipe.send((self._ticket, order))
            while True:
                ticket, news = self._pipe.recv() if self._pipe.poll(_POLL_MS / 1000) else (None, None)
                if ticket == self._ticket:
                    if not isinstance(news, Progress):
                        break
                    progress = news
                report(progress)
        except (EOFError, OSError):
            self._process = None
            raise InputError(_("The export stopped before it was done; try an earlier step.")) from None
        report(progress)  # A Cancel at the last moment must not leave a file.
        if isinstance(news, Exception):
            raise news
        return news


class Press(QObject):
    """One order at a time; a newer one replaces it."""

    progressed = Signal(object)  # A Progress.
    refused = Signal(str)

    def __init__(self, problem: Problem, parent: QObject) -> None:
        super().__init__(parent)
        self._problem = problem
        self._staff: list[tuple[Worker, _Child]] = []  # Empty until there is work.
        self._order: Order | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._tick)
        self.destroyed.connect(partial(_dismiss, self._staff))

    @property
    def busy(self) -> bool:
        return self._order is not None

    def start(self, order: Order, use: Callable[[Any], Any], done: Callable[[Any], None]) -> None:
        """`use` gets the child's answer off the window's thread, and `done` gets what it makes of that."""
        if not self._staff:
            self._staff.append((Worker("export"), _Child(self._problem)))
        (worker, child), self._order = self._staff[0], order

        def end(tell: Callable[[Any], None], outcome: object) -> None:
            if self._order is order:
                self._rest()
                tell(outcome)

        worker.cancel()
        worker.attempt(
            "export", lambda: use(child.fill(order)), partial(end, done), partial(end, self.refused.emit)
        )
        self._timer.start()

    def stop(self) -> None:
        """At once, whatever the child is doing. Its memory is given back."""
        self._rest()
        _dismiss(self._staff)

    def _rest(self) -> None:
        self._order = None
        self._timer.stop()

    def _tick(self) -> None:
        worker, _child = self._staff[0]
        if progress := worker.progress:
            self.progressed.emit(progress)
        try:
            worker.deliver()
        except Exception:
            self.stop()
            self.refused.emit(_("The export failed."))
            raise


def _dismiss(staff: list[tuple[Worker, _Child]], _owner: object = None) -> None:
    while staff:
        worker, child = staff.pop()
        worker.close()
        child.dismiss()
