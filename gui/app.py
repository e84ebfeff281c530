"""Starts Qt and opens the window."""

import gc
import sys

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

import resources
from engine.session.opening import Opening
from engine.session.session import Session
from gui.settings import Settings
from gui.window import Window

_LIBRARY_OBJECTS = 20_000
_ROOMY = QSize(1920, 1100)


def run(opening: Opening, step: int, speed: float | None) -> int:
    application, window = open_window(opening)
    if step:
        window.session.race.seek(step)
    if speed is not None:
        window.timeline.set_speed(speed)
        window.session.race.cursor.play(start=step)
    return application.exec()


def open_window(opening: Opening) -> tuple[QApplication, Window]:
    # Python would collect on any thread, and a Qt object destroyed off the window's thread crashes.
    gc.disable()
    # A busy thread behind the window hands back the GIL this soon, rather than after 5 ms.
    sys.setswitchinterval(0.0002)
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Searchscope")
    application.setWindowIcon(QIcon(str(resources.FOLDER / "icon.svg")))
    window = Window(Session(opening), Settings())
    collector = QTimer(window, interval=1000)
    collector.timeout.connect(collect_garbage)
    collector.start()
    screen = window.screen().availableGeometry().size()
    window.resize(screen.boundedTo(_ROOMY))
    window.show() if window.size() != screen else window.showMaximized()
    return application, window


def collect_garbage() -> None:
    """So many new objects mean that a library has loaded. Set aside, they never slow a collection."""
    young, _middle, old = gc.get_count()
    if young > _LIBRARY_OBJECTS:
        gc.freeze()
    else:
        gc.collect(2 if old >= 30 else 1)
