import multiprocessing

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gui.lab.check.window import CheckWindow


def opened(user):
    user.choose("Lab", "Check a heuristic")
    return user.window.findChild(CheckWindow)


def headings(user, window):
    user.qtbot.waitUntil(lambda: not window.busy, timeout=30_000)
    user.qtbot.wait(10)
    return [card.heading.text() for card in window.cards]


def test_a_counterexample_is_one_click_from_the_board(launch, tmp_path):
    file = tmp_path / "blank.py"
    file.write_text("def h(state, goal):\n    return sum(a != b for a, b in zip(state, goal))\n")
    user = launch("0 1 2/4 5 3", searches=[f"astar:h={file}"])
    window = opened(user)
    assert headings(user, window) == ["✗ Not admissible", "✗ Not consistent"]
    assert window.plot.dots.data["data"].sum() == 360
    user.click(window.cards[0].show_button)
    headings(user, window)
    user.wait()
    assert user.board in window.cards[0].reason.text()
    assert user.session.advice.cost == 1

    user.choose(window.choice, "Manhattan")
    user.choose(window.rival, "misplaced")
    assert headings(user, window) == ["✓ Admissible", "✓ Consistent", "✓ Dominates misplaced tiles"]


def test_it_follows_the_problem_and_leaves_with_it(launch):
    user = launch("romania")
    window = opened(user)
    assert headings(user, window) == ["✓ Admissible", "✓ Consistent"]
    user.session.load_example("martelli")
    user.qtbot.waitUntil(lambda: "6 in all" in window.status.text())
    assert headings(user, window) == ["✓ Admissible", "✗ Not consistent"]
    user.click(window.cards[1].show_button)
    user.qtbot.waitUntil(lambda: user.board == "n2")
    user.session.load_example("two-ply")
    user.qtbot.waitUntil(lambda: not user.window.findChildren(CheckWindow))


def test_cancel_kills_a_heuristic_that_never_returns(launch, tmp_path):
    file = tmp_path / "stuck.py"
    file.write_text("def h(state, goal):\n    while state == 'Neamt':\n        pass\n    return 0\n")
    user = launch("romania", start="Giurgiu", searches=[f"astar:h={file}"])
    before = set(multiprocessing.active_children())
    window = opened(user)
    user.qtbot.waitUntil(lambda: set(multiprocessing.active_children()) > before)
    user.click(window.cancel)
    assert "cancelled" in window.status.text() and window.again.isVisible()
    user.qtbot.waitUntil(lambda: set(multiprocessing.active_children()) <= before)


def test_a_limit_makes_a_sample(launch):
    user = launch("romania")
    window = opened(user)
    user.type(window.limit, "5")
    QTest.keyClick(window.limit, Qt.Key.Key_Return)
    assert all("Not proved" in heading for heading in headings(user, window))
    assert "5 in all" in window.status.text()
