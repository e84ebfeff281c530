import os

from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from engine.search.report import Ending

COUNTING = """
class Counting:
    initial = 1
    def actions(self, n):
        return ["+1", "*2"]
    def result(self, n, action):
        return n + 1 if action == "+1" else n * 2
    def goal_test(self, n):
        return n == {goal}
problem = Counting()
"""


def resave(path, text):
    stamp = path.stat().st_mtime_ns
    path.write_text(text)
    os.utime(path, ns=(stamp + 10**9,) * 2)


def until(user, condition):
    user.qtbot.waitUntil(condition, timeout=30_000)
    user.wait()


def test_a_python_file_runs_only_once_that_is_agreed(launch, tmp_path):
    file, user = tmp_path / "count.py", launch()
    file.write_text(COUNTING.format(goal=6) + f"open({str(tmp_path / 'ran')!r}, 'w')")
    for answer, runs in (("Cancel", False), ("Run it", True)):
        user.window.files.open_file(file)
        question = QApplication.activeModalWidget()
        assert isinstance(question, QMessageBox) and "will run as a program" in question.text()
        user.click(next(one for one in question.buttons() if answer in one.text()))
        assert (tmp_path / "ran").exists() == runs == user.window.program_notice.isVisible()
    assert (user.board, user.message) == ("1", "3 moves from the goal.")


def test_saving_reads_the_problem_again_and_keeps_the_moves(launch, tmp_path):
    (file := tmp_path / "count.py").write_text(COUNTING.format(goal=6))
    user = launch(str(file))
    user.click("+1")
    user.click("*2")
    resave(file, "def oops(:")
    until(user, user.window.message.isVisible)
    assert "count.py, line 1: SyntaxError" in user.window.message.text.text() and user.board == "4"
    resave(file, COUNTING.format(goal=32))
    until(user, lambda: user.message == "3 moves from the goal.")
    assert (user.board, user.session.play.moves) == ("4", 2) and not user.window.message.isVisible()


def test_an_endless_heuristic_is_cancelled_and_then_mended(launch, tmp_path):
    (file := tmp_path / "h.py").write_text("def h(state, goal):\n    return 0")
    user = launch("nilsson-8", searches=["bfs", f"astar:h={file}"])
    user.press("Down")
    board = user.board
    resave(file, "def h(state, goal):\n    while True: pass")
    user.qtbot.waitUntil(user.window.progress.cancel.isVisible, timeout=30_000)
    assert user.window.progress.text.text() == "Waiting for h.py…"
    user.click(user.window.progress.cancel)
    user.press("End")
    assert [lane.frame.ending for lane in user.lanes] == [Ending.SOLVED, Ending.FAILED]
    assert user.window.message.text.text().endswith("h.py was stopped.") and user.board == board
    resave(file, "def h(state, goal):\n    return 0")
    until(user, lambda: user.lanes[1].frame.ending is Ending.SOLVED)


def test_a_new_heuristic_starts_from_a_template(launch, tmp_path):
    user = launch("sussman", searches=["astar"])
    user.click(user.lanes[0].title)
    field = QApplication.activePopupWidget().fields["h"]
    field.setFocus()
    user.press("End")
    dialog = user.window.findChild(QFileDialog)
    user.type(dialog.focusWidget(), str(tmp_path / "mine"))
    user.press("Return")
    assert "state = (('A', 'C'), ('B',))" in (tmp_path / "mine.py").read_text()
    assert user.lanes[0].subtitle.text() == "mine.py" and user.lanes[0].frame.recording.h(0) == 1


def test_a_slip_in_an_imported_file_loses_no_moves(launch, tmp_path):
    (rules := tmp_path / "counting.py").write_text("def oops(:")
    (file := tmp_path / "mine.py").write_text("from counting import problem")
    user = launch()
    user.session.programs.open(file)
    until(user, user.window.message.isVisible)
    resave(rules, good := COUNTING.format(goal=9))
    until(user, lambda: user.board == "1")
    user.click("+1")
    user.click("*2")
    resave(rules, good.replace("n + 1", "m + 1"))
    until(user, lambda: "NameError" in user.window.message.text.text())
    resave(rules, good)
    until(user, lambda: user.board == "4")
    user.click("Blocks")
    resave(rules, good.replace("initial = 1", "initial = 7"))
    user.choose(user.window.top_bar.problems, "mine.py")
    until(user, lambda: user.session.problem.text(0) == "7")
