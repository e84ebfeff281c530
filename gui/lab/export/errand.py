"""An export that runs behind the window, and comes to the window's thread only to paint."""

import queue
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from engine.progress import report
from engine.session.worker import Worker

_POLL_MS = 10


def wait_for_code(_kind: str) -> None:
    """The window is loading it already."""
    time.sleep(_POLL_MS / 1000)


class Errand(QObject):
    """One job. Its thread ends with it."""

    progressed = Signal(object)  # A Progress, or None.
    finished = Signal(object)
    refused = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = worker = Worker("export")
        self._paintings: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = queue.SimpleQueue()
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._tick)
        self.destroyed.connect(lambda: worker.close())

    def start(self, job: Callable[[], object]) -> None:
        self._worker.attempt("export", job, self.finished.emit, self.refused.emit)
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        self._worker.close()

    def painting(self, job: Callable[[], Any]) -> Any:
        """For the job's thread."""
        result: Future[Any] = Future()
        self._paintings.put((job, result))
        while not wait([result], _POLL_MS / 1000).done:
            report(self._worker.progress)
        report(self._worker.progress)  # A Cancel during the painting must not leave a file.
        return result.result()

    def _tick(self) -> None:
        self.progressed.emit(self._worker.progress)
        if not self._paintings.empty():
            job, result = self._paintings.get()
            try:
                result.set_result(job())
            except Exception as error:
                result.set_exception(error)
        self._worker.deliver()
