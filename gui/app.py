"""Starts Qt and opens the window."""

import gc
import sys
from pathlib import Path
from typing import cast

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

import resources
from engine.formats.documents.line import is_line
from engine.problems.examples import EXAMPLES, example_titled
from engine.session.opening import Opening, read_opening
from engine.session.session import Session
from engine.words import _
from gui.garbage import collect_garbage, collect_what_was_set_aside, use_one_heap
from gui.language import apply_language
from gui.mishaps import Mishaps
from gui.overrides import protect_overrides
from gui.recovery import Recovery, state_folder
from gui.settings import Settings
from gui.window import Window

_WINDING_DOWN_MS = 1500  # For a closed session's threads to end.
_ROOMY = QSize(1920, 1100)


def run(opening: Opening, step: int, speed: float | None, is_bare: bool, unread: str | None) -> int:
    """A bare launch asks for nothing. `unread` needs the window, for a question or a message."""
    application, desk = open_window(opening)
    Mishaps(state_folder() / "errors.log", application).install()
    window = desk.window
    if step:
        window.session.race.seek(step)
    if speed is not None:
        window.timeline.set_speed(speed)
        window.session.race.cursor.play(start=window.session.race.cursor.wanted)
    window.continuity.greet(brings_back=is_bare)
    if unread:
        window.files.open_text(unread) if is_line(unread) else window.files.open_file(Path(unread))
    return application.exec()


def prepare_process() -> None:
    # Python would collect on any thread, and a Qt object destroyed off the window's thread crashes.
    gc.disable()
    # A busy thread behind the window hands back the GIL this soon, rather than after 5 ms.
    sys.setswitchinterval(0.0002)
    use_one_heap()
    protect_overrides()


def open_window(opening: Opening) -> tuple[QApplication, "Desk"]:
    prepare_process()
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Searchscope")
    application.setDesktopFileName("searchscope")
    application.setWindowIcon(QIcon(str(resources.FOLDER / "icon.svg")))
    collector = QTimer(application, interval=1000)
    collector.timeout.connect(collect_garbage)
    collector.start()
    desk = Desk(opening, Settings(), state_folder() / "runs", application)
    screen = desk.window.screen().availableGeometry().size()
    desk.window.resize(screen.boundedTo(_ROOMY))
    desk.window.show() if desk.window.size() != screen else desk.window.showMaximized()
    if sys.platform == "darwin":
        application.installEventFilter(desk)
    return application, desk


class Desk(QObject):
    """Holds the window, which is built anew when the language changes."""

    def __init__(
        self, opening: Opening, settings: Settings, runs: Path, parent: QObject | None = None
    ) -> None:
        super().__init__(parent)
        self._settings, self._runs = settings, runs
        example = EXAMPLES.get(example_titled(opening.title))  # It was read in the system's language.
        apply_language(settings.language)
        title = _(example.title) if example else opening.title
        resumed = opening.resumed and opening.resumed._replace(title=title)
        self.window = self._window_on(opening._replace(title=title, resumed=resumed))

    def _window_on(self, opening: Opening) -> Window:
        window = Window(Session(opening), self._settings, Recovery(self._runs))
        window.language_chosen.connect(self._change_language, Qt.ConnectionType.QueuedConnection)
        return window

    def _change_language(self) -> None:
        old = self.window
        handover, bookmark = old.continuity.handover(), old.lesson.bookmark
        apply_language(self._settings.language)
        self.window = self._window_on(read_opening())
        self.window.restoreGeometry(old.saveGeometry())
        self.window.show()
        old.close_unasked()
        old.deleteLater()
        strip = self.window.lesson
        self.window.continuity.succeed(handover, lambda: strip.show_page(*bookmark) if bookmark else None)
        QTimer.singleShot(_WINDING_DOWN_MS, self, collect_what_was_set_aside)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """On macOS, a double-clicked file comes as an event rather than an argument."""
        if event.type() == QEvent.Type.FileOpen:
            self.window.files.open_file(Path(cast(QFileOpenEvent, event).file()))
        return False
