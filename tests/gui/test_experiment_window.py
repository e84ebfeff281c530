import pytest
from PySide6.QtWidgets import QApplication, QPushButton

from gui.lab.experiment.window import ExperimentWindow
from tests.gui.lab_user import choose_heuristic


@pytest.fixture
def lab(launch):
    user = launch("nilsson-8")
    user.choose("Lab", "Run an experiment")
    windows = QApplication.topLevelWidgets()
    return user, next(one for one in windows if isinstance(one, ExperimentWindow) and one.isVisible())


def run(user, window, levels):
    user.type(window.form.levels, levels)
    user.click(window.go)
    user.qtbot.waitUntil(lambda: not window.is_running, timeout=30_000)


def test_a_run_opens_as_a_race_with_the_same_counts(lab):
    user, window = lab
    run(user, window, "4, 8")
    means, runs = window.sheet.means, window.sheet.runs
    assert [cells[0] for cells in user.table(means)] == ["4", "8"]
    user.click(means.viewport(), means.visualItemRect(means.item(1, 3)).center())
    user.click(runs.viewport(), runs.visualItemRect(runs.item(2, 0)).center())
    user.click(window.sheet.open_race, wait=False)
    user.click("Go to the end")
    assert user.session.least_cost == 8
    frame = user.session.race.frames[user.session.race.lanes[2]]
    assert user.table(runs)[2] == ["3", "cost 8", str(frame.counters.generated)]


def test_bad_values_are_told_and_keep_the_results(lab):
    user, window = lab
    run(user, window, "4")
    run(user, window, "40")
    assert window.message.text() == "No state is more than 30 moves from this goal."
    assert window.sheet.results.levels == (4,)
    assert sum(plot.isVisible() for plot in window.sheet.plots) == 3


def test_searches_side_by_side_bear_their_names_and_no_keys(lab):
    user, window = lab

    def names():
        (ticks,) = window.sheet.plots[0].view.getAxis("bottom")._tickLevels
        return [name for _place, name in ticks]

    run(user, window, "4")
    assert names() == ["Breadth-first", "Depth-first", "A*"]
    user.click(user.button("Is a better heuristic faster?", window))
    user.qtbot.waitUntil(lambda: not window.is_running, timeout=60_000)
    assert names() == ["no\nheuristic", "misplaced\nblocks", "blocks in\nthe way", "exact, by\ndeadlocks"]


def test_the_textbook_table_can_be_cancelled_and_keeps_what_is_done(lab):
    user, window = lab
    user.click(user.button("The textbook", window), wait=False)
    user.qtbot.waitUntil(lambda: window.sheet.means.rowCount() >= 4, timeout=30_000)
    user.click(window.go, wait=False)
    assert not window.is_running
    assert "book: 2,672" in user.table(window.sheet.means)[3][1]


def test_closing_the_main_window_ends_the_work(lab):
    user, window = lab
    user.click(user.button("The textbook", window), wait=False)
    user.window.close()
    assert not window.is_running
    assert not window.isVisible()


def test_choosing_the_tool_again_keeps_the_results_and_offers_the_new_problem(lab):
    user, window = lab
    run(user, window, "4")
    user.click("15-puzzle")
    user.choose("Lab", "Run an experiment")
    assert window.form.problem.currentText() == "15-puzzle (yours)"
    assert window.sheet.results.levels == (4,)


def test_a_search_takes_a_heuristic_from_a_file(lab, tmp_path):
    user, window = lab
    (file := tmp_path / "mine.py").write_text("def h(state, goal):\n    return 0\n")
    user.click([one for one in window.form.findChildren(QPushButton) if one.text() == "▾"][-1])
    choose_heuristic(user, window, file)
    user.type(window.form.count, "1")
    run(user, window, "3")
    assert "mine.py" in window.sheet.results.names[-1]
    assert window.sheet.results.cells[-1].solved
