import gc
import random

import pytest
from PySide6.QtCore import QSettings

from engine.session.opening import read_opening
from engine.session.session import Session
from gui.app import Desk
from gui.language import apply_language
from gui.overrides import protect_overrides
from gui.recovery import Recovery
from gui.settings import Settings
from gui.window import Window
from tests.gui.user import User


@pytest.fixture
def launch(qtbot, tmp_path):
    """Opens a real window, and gives a user who sits at it."""
    users = []

    def open_window(*arguments, **options):
        store = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
        session = Session(read_opening(*arguments, **options), random.Random(0))
        window = Window(session, Settings(store), Recovery(tmp_path / "runs"))
        window.resize(1366, 768)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        users.append(User(qtbot, window))
        users[-1].wait()
        return users[-1]

    protect_overrides()
    gc.disable()  # As in the app: Qt objects must die on this thread.
    yield open_window
    for user in users:
        user.window.close_unasked()
        user.session.join()
        user.window.deleteLater()
    qtbot.wait(1)
    gc.collect(1)
    gc.enable()


@pytest.fixture
def launch_desk(qtbot, tmp_path):
    """Opens the whole app. Gives a user, and a way to choose a language that gives the next window's."""
    desks, users = [], []

    def sit_at(window):
        users.append(User(qtbot, window))
        users[-1].wait()
        return users[-1]

    def open_desk(problem):
        settings = Settings(QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat))
        desks.append(desk := Desk(read_opening(problem), settings, tmp_path / "runs"))

        def switch_to(language):
            old = desk.window
            settings.choose("language", language)
            old.language_chosen.emit()
            qtbot.waitUntil(lambda: desk.window is not old)
            return sit_at(desk.window)

        desk.window.show()
        return sit_at(desk.window), switch_to

    yield open_desk
    for desk in desks:
        desk.window.close_unasked()
        desk.window.deleteLater()
    for user in users:
        user.session.join()
    apply_language("en")
