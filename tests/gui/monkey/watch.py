"""Notices what goes wrong: errors on any thread, Qt's warnings, stalls, and things left behind."""

import faulthandler
import logging
import sys
import threading
import time
import traceback

from PySide6.QtCore import QCoreApplication, QEvent, QtMsgType, qInstallMessageHandler

HANG_SECONDS = 120
# These speak of the platform or of the monkey's aim, not of the app.
HARMLESS = ("This plugin does not support", "occurs outside target window", "XDG_RUNTIME_DIR", "Fontconfig")


class Watch(logging.Handler):
    """The trail is written as it goes, so that it outlasts a crash."""

    def __init__(self, trail):
        super().__init__(logging.WARNING)
        self._trail = trail.open("w", buffering=1, encoding="utf-8", errors="replace")
        self.faults = {}
        self._last, self._wound_at = "", float("-inf")
        sys.excepthook = lambda _kind, error, _trace: self.caught(error)
        threading.excepthook = sys.unraisablehook = lambda hook: self.caught(hook.exc_value)
        logging.getLogger().addHandler(self)
        qInstallMessageHandler(self._hear_qt)
        faulthandler.enable(all_threads=False)

    def note(self, action):
        if time.monotonic() > self._wound_at + 5:
            self._wound_at = time.monotonic()
            faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        self._last = action
        print(action, file=self._trail)

    def fault(self, text, key=None):
        if self.faults.setdefault(key or text, text) is text:
            print(f"FAULT after {self._last}\n{text}\n", file=sys.stderr, flush=True)
            print("FAULT", file=self._trail)

    def caught(self, error):
        self.fault(
            "".join(traceback.format_exception(error)), "".join(traceback.format_tb(error.__traceback__))
        )

    def emit(self, record):
        self.fault(self.format(record))

    def _hear_qt(self, kind, _context, message):
        if kind not in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg) and not any(map(message.count, HARMLESS)):
            self.fault(f"Qt: {message}\n{''.join(traceback.format_stack(limit=6)[:-1])}", message[:40])


def breathe(seconds=0.0):
    """One turn of the event loop, or more."""
    end = time.monotonic() + seconds
    while True:
        QCoreApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if time.monotonic() >= end:
            return
        time.sleep(0.001)


def comes_true(condition, seconds=HANG_SECONDS / 2):
    end = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > end:
            return False
        breathe(0.002)
    return True
