"""Work at awkward moments: two windows, two kills, a refused program, another language."""

import shutil
from dataclasses import replace

from PySide6.QtWidgets import QMenu, QMessageBox

from engine.problems.examples import EXAMPLES
from engine.search.spec import Spec
from engine.session.opening import read_opening
from gui.board.form_editor import FormEditor
from gui.maps.editor import GraphEditor
from gui.menus import Menus
from tests.gui.test_keeping import ROADS, answer, name_the_file, start_drawing


def save(user, path):
    user.window.files.save_as()
    name_the_file(user, path)
    user.wait()
    user.refocus()


def editor_of(user, kind):
    user.click("Edit")
    return next(one for one in user.window.findChildren(kind) if one.isVisible())


def add_a_node(user):
    editor = editor_of(user, GraphEditor)
    editor.sketch.add_node((200, 100))
    editor.surface.changed.emit()
    return editor


def kill(user, tmp_path, editor=None):
    """Leaves the copies as they are now, and every lock that the window holds without its process."""
    continuity = user.window.continuity
    continuity.recovery.take_over([], continuity.works)
    continuity.recovery._writer.submit(int).result()
    shutil.copytree(runs := tmp_path / "runs", frozen := tmp_path / "frozen")
    if editor:
        editor.done(0)
    user.window.close_unasked()
    shutil.rmtree(runs)
    frozen.rename(runs)
    for lock in runs.glob("*/running"):
        lock.write_text("4194000\nsearchscope\n\n")


def come_back(launch):
    user = launch()
    user.window.continuity.greet(brings_back=True)
    user.wait()
    return user


def unsaved(user):
    return sorted(one.title for one in user.session.shelf.unsaved)


def test_save_asks_before_it_writes_over_another_windows_work(launch, tmp_path):
    save(first := launch(ROADS), tmp_path / "Exercise 3.2")
    file = tmp_path / "Exercise 3.2.searchscope"
    second = launch(str(file))
    add_a_node(second).accept()
    second.window.files.save()
    second.wait()
    theirs = file.read_text()
    for choice in ("Cancel", "Replace it"):
        assert file.read_text() == theirs
        first.window.files.save()
        assert "changed elsewhere" in answer(first, choice)
        first.wait()
    assert read_opening(str(file)).problems[0].title == "A graph of 3 nodes"
    assert not first.session.keeper.is_changed_on_disk and second.session.keeper.is_changed_on_disk


def test_what_would_not_open_again_is_not_saved(launch, tmp_path):
    save(user := launch("salesman"), file := tmp_path / "tour.searchscope")
    before, tour = file.read_text(), user.session.problem
    user.session.keeper.revise(replace(tour, cities=replace(tour.cities, names=tuple("AaCDE"))))
    user.press("Ctrl+S")
    assert "would not open again" in user.window.message.text.text()
    assert file.read_text() == before and user.window.isWindowModified()


def test_a_document_from_the_command_line_is_recent_and_keeps_a_new_goal(launch, tmp_path):
    (file := tmp_path / "a.searchscope").write_text(
        'searchscope = 1\n[problem]\nkind = "tiles"\nstart = "283 164 705"\ngoal = "spiral"'
    )
    user = launch(str(file))
    assert user.window.settings.recent_files == [file]
    menu = user.button("Spiral").menu()
    menu.aboutToShow.emit()
    next(one for one in menu.actions() if not one.isChecked()).trigger()
    assert user.session.keeper.path == file and user.window.isWindowModified()


def leave_a_changed_document(user, file):
    save(user, file)
    user.session.race.restart(user.session.problem, [Spec.read("ids"), Spec.read("ucs:ties=newest")])
    user.session.race.seek(3)
    user.wait()
    user.session.load_example("jugs")
    user.wait()


def is_back(user, file):
    session = user.session
    lanes = list(map(str, session.race.specs))
    found = session.keeper.path, lanes, session.race.cursor.step, session.shelf.documents
    return found == (file, ["ids", "ucs:ties=newest"], 3, []) and session.keeper.is_modified


def test_a_changed_document_waits_when_another_problem_is_chosen(launch, tmp_path):
    leave_a_changed_document(user := launch("romania"), file := tmp_path / "a.searchscope")
    assert user.window.message.text.text() == "Your changes to a.searchscope are not saved yet."
    user.click("Go back to it")
    assert is_back(user, file) and user.board == "Arad"
    user.press("Ctrl+S")
    user.session.load_example("jugs")
    assert not user.window.files.has_unsaved_work


def test_closing_asks_about_a_document_that_was_left_and_can_save_it(launch, tmp_path):
    leave_a_changed_document(user := launch("romania"), file := tmp_path / "a.searchscope")
    assert not user.window.close()
    assert "Not saved: a.searchscope." in answer(user, "Save")
    user.qtbot.waitUntil(user.window.isHidden)
    assert list(map(str, read_opening(str(file)).specs)) == ["ids", "ucs:ties=newest"]


def test_a_document_that_was_left_outlasts_a_kill(launch, tmp_path):
    leave_a_changed_document(user := launch("romania"), file := tmp_path / "a.searchscope")
    kill(user, tmp_path)
    user = come_back(launch)
    Menus(user.window).fill_problems(menu := QMenu())
    next(one for one in menu.actions() if one.text() == file.name).trigger()
    user.wait()
    assert is_back(user, file)


def test_a_drawing_in_a_document_that_was_left_is_asked_about_once(launch, tmp_path):
    save(user := launch(ROADS), tmp_path / "a.searchscope")
    add_a_node(user).accept()
    assert user.session.shelf.documents == []
    user.session.load_example("jugs")
    kill(user, tmp_path)
    (user := come_back(launch)).window.close()
    assert "Not saved: a.searchscope." in answer(user, "Save")
    user.qtbot.waitUntil(user.window.isHidden)
    assert read_opening(str(tmp_path / "a.searchscope")).problems[0].title == "A graph of 4 nodes"


def test_written_rules_stay_unsaved_when_only_their_estimates_change(launch):
    user = launch(next(name for name, one in EXAMPLES.items() if one.build().kind == "decomposition"))
    editor = editor_of(user, FormEditor)
    editor.fields["rules"].appendPlainText("Z -> M")
    editor.accept()
    editor = editor_of(user, FormEditor)
    editor.fields["h"].setText("Z = 1")
    editor.accept()
    assert user.session.shelf.unsaved == [user.session.problem] and user.window.isWindowModified()


def test_a_walk_before_an_edit_does_not_move_the_start(launch):
    user = launch(ROADS)
    user.session.move(user.session.problem.successors(user.session.play.state).moves["action"][:1].tolist())
    assert user.board == "A"
    add_a_node(user).accept()
    user.wait()
    assert (user.board, user.session.problem.title) == ("S", "A graph of 4 nodes")


def test_a_drawing_is_offered_until_it_is_taken(launch, tmp_path):
    kill(user := launch(), tmp_path, start_drawing(user))
    launch("romania").window.close()
    user = come_back(launch)
    assert unsaved(user) == ["A graph of 3 nodes"]
    menu = user.window.top_bar.file.menu()
    menu.aboutToShow.emit()
    recent = next(one for one in menu.actions() if one.menu()).menu()
    assert recent.actions()[-1].text().startswith("A graph of 3 nodes\t")
    user.window.close_unasked()
    assert not launch().window.continuity.recovery.crashed_runs


def test_a_kill_keeps_the_document_its_lanes_and_the_draft(launch, tmp_path):
    save(user := launch(ROADS, searches=["ids", "ucs:ties=newest"]), file := tmp_path / "a.searchscope")
    kill(user, tmp_path)
    user = come_back(launch)
    assert user.session.keeper.path == file and not user.window.isWindowModified()
    kill(user, tmp_path, add_a_node(user))
    user = come_back(launch)
    assert user.session.keeper.path == file and unsaved(user) == ["A graph of 4 nodes"]
    assert list(map(str, user.session.race.specs)) == ["ids", "ucs:ties=newest"]


def test_a_second_kill_does_not_bury_the_first_ones_work(launch, tmp_path):
    kill(user := launch(), tmp_path, start_drawing(user))
    add_a_node(user := launch(ROADS)).accept()
    kill(user, tmp_path)
    user = come_back(launch)
    assert unsaved(user) == ["A graph of 3 nodes", "A graph of 4 nodes"]
    kill(user, tmp_path)
    assert unsaved(come_back(launch)) == ["A graph of 3 nodes", "A graph of 4 nodes"]


def test_a_drawing_comes_back_though_its_heuristic_is_not_allowed_to_run(launch, tmp_path):
    (program := tmp_path / "h.py").write_text("def h(state, goal):\n    return 0\n")
    add_a_node(user := launch(ROADS, searches=[f"astar:h={program}"])).accept()
    kill(user, tmp_path)
    program.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    user = come_back(launch)
    answer(user, "Cancel")
    user.wait()
    assert unsaved(user) == [user.session.problem.title] == ["A graph of 4 nodes"]
    assert not (tmp_path / "ran").exists() and not user.session.programs.files


def test_another_language_keeps_the_earlier_problems_and_what_is_unsaved(launch_desk):
    first, switch_to = launch_desk("romania")
    for _drawing in range(2):
        start_drawing(first).accept()
    second = switch_to("zh_CN")
    shelf = second.session.shelf
    assert len(shelf.unsaved) == 2 and shelf.is_unsaved(second.session.problem)
    assert [one.title[:4] for one in shelf.earlier] == ["", "罗马尼亚"]
    assert not second.window.close() and second.window.findChild(QMessageBox).isVisible()
