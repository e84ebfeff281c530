"""Plain cases of what the monkey has found."""

import gc
import importlib
import inspect
import pkgutil
import platform
import sys
import weakref

import psutil
import pytest
from PySide6.QtCore import QSettings, QSize, QSizeF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu, QWidget
from shiboken6 import Shiboken

import gui
from engine.session.frames import Request, Selection, make_frame
from engine.session.opening import read_opening
from gui.app import Desk
from gui.garbage import give_back_memory
from gui.lab.check.window import open_check
from gui.lanes.options_form import OptionsForm
from gui.overrides import protect_overrides
from gui.programs import choose_heuristic
from gui.settings import Settings
from gui.tours.lane_tour import LaneTour
from gui.tree.director import Director, Mode
from tests.gui.test_keeping import answer, name_the_file
from tests.gui.user import LEFT
from tests.helpers import record


def test_an_error_in_an_event_handler_is_reported_and_goes_no_further(qtbot, monkeypatch):
    protect_overrides()
    reported = []
    monkeypatch.setattr(sys, "excepthook", lambda kind, _error, _trace: reported.append(kind))

    class Faulty(QWidget):
        def showEvent(self, event):
            return 1 / 0

    qtbot.addWidget(widget := Faulty())
    widget.show()
    assert reported == [ZeroDivisionError] and widget.isVisible()


def test_an_error_in_an_answer_to_qt_is_no_crash(qtbot):
    protect_overrides()

    class Faulty(QWidget):
        def sizeHint(self):
            return [][0]

    qtbot.addWidget(widget := Faulty())
    with pytest.raises(IndexError):
        widget.adjustSize()


def test_a_handler_from_a_mixin_is_guarded_too(qtbot, monkeypatch):
    protect_overrides()
    reported = []
    monkeypatch.setattr(sys, "excepthook", lambda kind, _error, _trace: reported.append(kind))

    class Faulty:
        def keyPressEvent(self, event):
            return [][0]

    class Mixed(Faulty, QWidget):
        pass

    qtbot.addWidget(widget := Mixed())
    QTest.keyClick(widget, "a")
    assert reported == [IndexError]


def test_every_method_of_ours_that_qt_can_call_is_guarded():
    protect_overrides()
    modules = [importlib.import_module(one.name) for one in pkgutil.walk_packages(gui.__path__, "gui.")]
    ours = {
        kind
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, Shiboken.Object) and kind.__module__.startswith("gui.")
    }
    overrides = {
        method
        for kind in ours
        for name, method in inspect.getmembers_static(kind, inspect.isfunction)
        if not name.startswith("__")
        and any(name in vars(base) for base in kind.__mro__ if base.__module__.startswith("PySide6"))
    }
    assert {"Pointed.keyPressEvent", "EditDialog.reject"} <= {one.__qualname__ for one in overrides}
    assert [one for one in overrides if not hasattr(one, "__wrapped__")] == []


def open_options(user):
    user.click(user.lanes[0].title)
    return user.window.findChild(OptionsForm)


def test_a_lane_goes_from_any_search_to_any_other(launch):
    user = launch("jugs")
    form = open_options(user)
    for place in range(1, form.search.count()):
        for chosen in (0, place):
            form.search.setCurrentIndex(chosen)
            form.search.activated.emit(chosen)
            assert user.session.race.specs[0].name == form.search.currentData()
            assert list(form.fields) == list(user.session.race.lanes[0].plan.values)


def test_options_close_when_another_problem_arrives(launch):
    user = launch("jugs")
    form = open_options(user)
    form.search.showPopup()
    user.session.load_example("hanoi")
    assert not form.isVisible()


def test_a_half_typed_option_is_not_applied_to_the_next_problem(launch):
    user = launch("two-ply")
    field = open_options(user).fields["depth"].lineEdit()
    user.type(field, "1")
    user.session.load_example("jugs")
    field.editingFinished.emit()
    assert list(map(str, user.session.race.specs)) == ["bfs", "dfs:depth=auto", "astar"]


def test_a_menu_keeps_no_old_submenus(launch):
    user = launch("jugs")
    for _time in range(3):
        user.click("File")
        user.press("Esc")
    assert len(user.button("File").menu().findChildren(QMenu)) == 1


def test_a_tour_can_be_squeezed_lower_than_its_caption(launch):
    user = launch("salesman")
    user.lanes[0].stage.choose_map(True)
    tour = user.window.findChild(LaneTour)
    tour.setFixedHeight(5)
    assert tour.grab().deviceIndependentSize().height() == 5


def test_the_first_window_is_freed_after_a_change_of_language(qtbot, tmp_path):
    settings = Settings(QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat))
    gc.disable()
    desk = Desk(read_opening("jugs"), settings, tmp_path / "runs")
    first = weakref.ref(desk.window), weakref.ref(desk.window.session)
    gc.freeze()  # As the app does once it has loaded.
    try:
        desk.window.language_chosen.emit()
        qtbot.waitUntil(lambda: not any(one() for one in first), timeout=30_000)
    finally:
        desk.window.close_unasked()
        desk.window.deleteLater()
        qtbot.wait(1)
        gc.unfreeze()
        gc.enable()


def test_only_a_python_file_is_taken_as_a_heuristic(launch, tmp_path):
    user, used = launch("jugs"), []
    (path := tmp_path / "notes.txt").write_text("")
    choose_heuristic(user.window, used.append)
    name_the_file(user, path)
    assert answer(user, "OK") == "notes.txt must end in .py to be run." and not used


def test_the_check_takes_a_choice_that_the_problem_has_left_behind(launch):
    user = launch("jugs")
    check = open_check(user.session, user.window)
    check.choice.menu().aboutToShow.emit()
    stale = check.choice.menu().actions()[1]
    user.session.load_example("romania")
    user.qtbot.waitUntil(lambda: check.heuristic == user.session.problem.usual_heuristic.name)
    stale.trigger()
    assert check.heuristic == user.session.problem.usual_heuristic.name


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Other libraries do this unasked.")
def test_freed_memory_goes_back_to_the_system():
    kept = [b"x" * 50_000 for _piece in range(2000)][::100]
    before = psutil.Process().memory_info().rss
    give_back_memory()
    assert psutil.Process().memory_info().rss < before - 50e6 and kept


def test_a_lane_that_has_gone_takes_no_click(launch):
    user = launch("jugs")
    title, clicks = user.lanes[-1].title, []
    title.clicked.connect(lambda: clicks.append(1))
    QTest.mousePress(title, LEFT)
    user.session.race.remove_lane(user.lanes[-1].lane)
    QTest.mouseRelease(title, LEFT)
    assert not clicks


def test_the_camera_lets_go_of_a_node_that_a_step_back_removes_as_another_is_selected():
    recording = record("nilsson-8", "bfs")

    def frame(step, selection=None):
        return make_frame(Request(recording, None, 0, step, None, selection, 9, *[False] * 4), None)

    director = Director(frame(recording.steps), QSize(4000, 4000), QSizeF(60, 80))
    director.show_frame(frame(1, Selection(recording, 0)))
    director.mode = Mode.FOLLOW
    assert director.target() == director.framing.close_up(*director.place(0))
