"""The practice window's thread, and the notice that shows while it is at work."""

import itertools
import time
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QTimer, Signal

from engine.problems.own.guest import stop_guests
from engine.session.worker import Worker
from engine.words import _
from gui.widgets import Button, Label, Panel, ProgressBar, row

_T = TypeVar("_T")
_POLL_MS = 10
_PATIENCE_SECONDS = 0.4


class Jobs(Panel):
    """Jobs run in the order given, so no click is lost."""

    refused = Signal(str)
    cancelled = Signal()

    def __init__(self) -> None:
        self._workers = [Worker("practice")]  # One at a time. The list outlives this widget.
        self._text, self._bar = Label(), ProgressBar()
        self._bar.setMaximumHeight(8)
        cancel = Button(_("Cancel"), self.cancel, tone="small")
        super().__init__("notice", row(self._text, self._bar, cancel, gap=12, margins=(12, 4, 4, 4)))
        self.destroyed.connect(lambda *_why, workers=self._workers: workers[0].close())
        self._numbers = itertools.count()
        self._began = 0.0
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self.hide()

    @property
    def _worker(self) -> Worker:
        return self._workers[0]

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def run(self, job: Callable[[], _T], done: Callable[[_T], None]) -> None:
        self._worker.attempt(next(self._numbers), job, done, self.refused.emit)
        if not self.busy:
            self._began = time.monotonic()
            self._timer.start()

    def cancel(self) -> None:
        """With the worker go the jobs that wait, and any answer that is on its way."""
        self.end()
        stop_guests(only_stuck=True)
        self._workers[0] = Worker("practice")
        self.hide()
        self.cancelled.emit()

    def end(self) -> None:
        self._timer.stop()
        self._worker.close()

    def _poll(self) -> None:
        self._worker.deliver()
        progress, is_busy = self._worker.progress, self._worker.busy
        share = progress and progress.share
        self._text.setText(progress.sentence if progress else _("Working…"))
        self._bar.show_share(share)
        self.setVisible(is_busy and time.monotonic() - self._began > _PATIENCE_SECONDS)
        if not is_busy:
            self._timer.stop()
