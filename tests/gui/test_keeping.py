import shutil
import threading
from pathlib import Path

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox

from engine.problems.examples import EXAMPLES
from engine.session.lessons import LESSONS
from engine.session.opening import read_opening
from gui.maps.editor import GraphEditor
from gui.mishaps import MishapDialog, Mishaps

ROADS = "S A 1\nA G 2\nS G 5"


def shown(user):
    race = user.session.race
    return user.board, user.session.play.moves, list(map(str, race.specs)), race.cursor.step


def name_the_file(user, path):
    dialog = next(one for one in user.window.findChildren(QFileDialog) if one.isVisible())
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()


def answer(user, label):
    box = next(one for one in user.window.findChildren(QMessageBox) if one.isVisible())
    user.click(next(one for one in box.buttons() if label in one.text()), wait=False)
    return box.text()


def start_drawing(user):
    """Leaves the editor open, with a node added."""
    user.choose(user.window.top_bar.problems, "Draw a new graph")
    editor = next(one for one in user.window.findChildren(GraphEditor) if one.isVisible())
    editor.sketch.add_node((200, 100))
    editor.surface.changed.emit()
    return editor


def after_a_kill(qtbot, launch, tmp_path, is_wanted):
    """The next launch, which finds a run's copies as they are now, and a lock whose process has gone."""
    runs = tmp_path / "runs"

    def is_copied():
        return any(is_wanted(file.read_text("utf-8")) for file in runs.glob("*/0.searchscope"))

    qtbot.waitUntil(is_copied, timeout=10_000)
    shutil.copytree(next(runs.iterdir()), runs / "killed")
    (runs / "killed" / "running").write_text("4194000\nsearchscope\n\n")
    return launch()


def test_a_saved_race_opens_by_drop_and_from_recent_files(launch, tmp_path):
    user = launch(searches=["ids", "astar:ties=oldest"])
    user.press("Down", ".", ".", "Down", "G", "Ctrl+S")
    before = shown(user)
    name_the_file(user, tmp_path / "星期 1")
    user.wait()
    assert user.window.message.text.text() == "Saved as 星期 1.searchscope."

    other, dropped = launch("romania"), QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(tmp_path / "星期 1.searchscope")])
    other.window.dropEvent(
        QDropEvent(
            QPointF(), Qt.DropAction.CopyAction, dropped, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0)
        )
    )
    other.wait()
    assert shown(other) == before == ("2 0 3/1 8 4/7 6 5", 2, ["ids", "astar:ties=oldest"], 2)
    assert other.session.race_is_stale and other.button("Ghosts").isChecked()
    assert other.window.windowTitle().startswith("星期 1")

    other.click("Blocks")
    assert other.session.keeper.path is None  # Save cannot write the blocks over the document.
    menu = other.window.top_bar.file.menu()
    menu.aboutToShow.emit()
    next(one for one in menu.actions() if one.menu()).menu().actions()[0].trigger()
    other.wait()
    assert shown(other) == before


def test_a_launch_on_a_document_shows_that_the_lanes_began_elsewhere(launch):
    user = launch(str(Path(__file__).parents[1] / "documents" / "1" / "graph.searchscope"))
    assert shown(user) == ("E", 2, ["bfs", "dfs", "astar"], 2)
    assert user.window.stale_notice.isVisible()


def test_a_line_carries_the_race_to_a_student(launch):
    user = launch(ROADS, searches=["ucs"])
    user.press(".", ".", "Ctrl+Shift+C")
    line = QGuiApplication.clipboard().text()
    assert line.startswith("searchscope:") and len(line.split()) == 1
    student = launch()
    student.press("Ctrl+V")
    assert shown(student) == ("S", 0, ["ucs"], 2)


def test_a_damaged_file_changes_nothing(launch, tmp_path):
    (file := tmp_path / "new.searchscope").write_text("searchscope = 7\n")
    user = launch()
    before = shown(user)
    user.window.files.open_file(file)
    user.wait()
    assert "newer Searchscope" in user.window.message.text.text()
    assert shown(user) == before and user.session.keeper.path is None


def test_a_document_asks_before_it_runs_a_program(launch, tmp_path):
    (tmp_path / "a").mkdir()
    (program := tmp_path / "a" / "h.py").write_text("def h(state, goal):\n    return 3\n")
    user = launch(searches=[f"astar:h={program}"])
    user.press("Ctrl+S")
    name_the_file(user, tmp_path / "a" / "own")
    user.wait()
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    other = launch("romania")
    other.window.files.open_file(tmp_path / "b" / "own.searchscope")
    other.wait()
    assert other.board == "Arad"
    assert answer(other, "Run it").startswith("h.py will run as a program")
    other.wait()
    assert other.session.programs.files == [tmp_path / "b" / "h.py"]


def test_closing_saves_each_drawing_in_turn(launch, qtbot, tmp_path):
    user = launch()
    for _drawing in range(2):
        start_drawing(user).accept()
        user.refocus()
    user.click("8-puzzle")
    assert user.window.isWindowModified() and not user.window.close()
    for name in ("one", "two"):
        qtbot.waitUntil(lambda: any(box.isVisible() for box in user.window.findChildren(QMessageBox)))
        assert "A graph of 3 nodes" in answer(user, "Save")
        name_the_file(user, tmp_path / name)
    qtbot.waitUntil(user.window.isHidden)
    for name in ("one", "two"):
        assert read_opening(str(tmp_path / f"{name}.searchscope")).problems[0].title == "A graph of 3 nodes"


def test_work_comes_back_after_a_kill(launch, qtbot, tmp_path):
    user = launch("sussman")
    start_drawing(user).accept()
    user.refocus()
    user.click("8-puzzle")
    user.press("Down", ".", ".", ".")
    reborn = after_a_kill(qtbot, launch, tmp_path, lambda text: "step = 3" in text)
    reborn.window.continuity.greet(brings_back=True)
    reborn.wait()
    assert shown(reborn) == shown(user)
    assert [one.title for one in reborn.session.shelf.unsaved] == ["A graph of 3 nodes"]
    assert "Your work is back" in reborn.window.message.text.text()
    assert launch().window.continuity.recovery.crashed_runs == []


def test_a_drawing_still_in_the_editor_is_offered_after_a_kill(launch, qtbot, tmp_path):
    user = launch()
    editor = start_drawing(user)
    reborn = after_a_kill(qtbot, lambda: editor.done(0) or launch(), tmp_path, lambda text: "graph" in text)
    reborn.window.continuity.greet(brings_back=False)
    reborn.click("Bring it back")
    assert reborn.session.problem.title == "A graph of 3 nodes" and reborn.window.isWindowModified()


def test_a_running_window_is_not_taken_for_a_crashed_one(launch, qtbot, tmp_path):
    launch().press("Down")
    qtbot.waitUntil(lambda: bool(list(tmp_path.glob("runs/*/0.searchscope"))), timeout=10_000)
    recovery = launch().window.continuity.recovery
    assert recovery.crashed_runs == [] and not recovery.ended_runs


def test_the_work_goes_along_into_another_language(launch_desk):
    first, switch_to = launch_desk("tictactoe")
    first.window.lesson.begin(LESSONS[-1], 3)
    first.session.move([4])
    first.wait()
    before = shown(first)
    second = switch_to("zh_TW")
    assert shown(second) == before and before[1] == 2
    assert second.session.title not in ("", EXAMPLES["tictactoe"].title)
    assert second.window.lesson.bookmark == (LESSONS[-1], 3)


def test_an_unexpected_error_is_shown_once_with_its_details(launch, qtbot, tmp_path, caplog):
    user = launch()
    mishaps = Mishaps(tmp_path / "errors.log", user.window)

    def fail():
        try:
            {}["<b>"]
        except KeyError as error:
            mishaps.report(KeyError, error, error.__traceback__)

    for _time in range(3):
        (thread := threading.Thread(target=fail)).start()
        thread.join()
    user.wait()
    (dialog,) = user.window.findChildren(MishapDialog)
    user.click(user.button("Copy the details", dialog))
    details = QGuiApplication.clipboard().text()
    assert details.startswith("Searchscope 0.") and details.count("KeyError: '<b>'") == 1
    assert caplog.messages == [details]


def test_every_lesson_can_be_followed_to_its_end(launch):
    user = launch()
    strip = user.window.lesson
    user.choose("Lessons", "1.")
    for lesson in LESSONS:
        for page in lesson.pages:
            assert (strip.title.text(), strip.text.text()) == (lesson.title, page.text)
            assert shown(user)[2:] == (list(page.lanes), page.step)
            user.click(strip.next)
    assert strip.isHidden()
    user.choose("Lessons", "2.")
    user.click("Blocks")
    assert strip.isHidden()
