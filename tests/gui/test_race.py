import re

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.lanes.options_form import OptionsForm
from gui.tree.scene import SMALLEST_CARD


def test_space_races_three_searches_to_a_comparison(launch):
    user = launch()
    user.choose(user.window.timeline.speed, "100 steps")
    user.press("Space")
    assert [lane.status.text() for lane in user.lanes] == [
        "2nd · 5 moves · optimal",
        "3rd · 5 moves",
        "1st · 5 moves · optimal",
    ]
    assert user.window.comparison.isVisible()
    cells = [[cell.text() for cell in line] for line in user.window.comparison.cells]
    assert cells[1][:7] == ["Breadth-first", "5 moves", "yes", "26", "46", "21", "1.86"]
    assert cells[2][2] == "yes, but not proved"


def test_space_pauses(launch):
    user = launch("hardest-8")
    user.press("Space", wait=False)
    user.qtbot.waitUntil(lambda: user.session.race.cursor.step > 0)
    user.press("Space")
    assert user.window.timeline.play.text() == "Play"
    assert 0 < user.lanes[0].frame.step == user.lanes[2].frame.step < 1000


def test_step_and_back_show_the_tables_of_that_step(launch):
    user = launch()
    user.press(".", ".", ".")
    user.click("Back")
    astar = user.lanes[2]
    assert user.table(astar.tables.open)[:2] == [
        ["S4", "283 ·14 765", "2", "3", "5", "S2"],
        ["S5", "2·3 184 765", "2", "3", "5", "S2"],
    ]
    assert user.table(astar.tables.closed) == [
        ["1", "S0", "283 164 7·5", "–"],
        ["2", "S2", "283 1·4 765", "S0"],
    ]
    assert astar.sentence.text.startswith("Took S2, the lowest f on OPEN")
    assert astar.counters.figures == [("2", "expanded"), ("6", "generated"), ("2", "deep")]


def test_scrubbing_and_the_chart(launch):
    user = launch()
    scrubber, chart = user.window.timeline.scrubber, user.window.charts[0]
    user.drag(scrubber, QPointF(scrubber.x_of(20), 18), QPointF(scrubber.x_of(7), 18))
    assert [lane.frame.step for lane in user.lanes] == [7, 7, 7]
    user.qtbot.waitUntil(
        lambda: bool(chart.curves) and list(chart.curves[0].yData) == [1, 3, 3, 5, 5, 6, 7, 8]
    )
    user.choose(chart.choice, "f of")
    assert list(chart.curves[2].yData) == [4, 4, 5, 5, 5, 5, 5]


def test_a_node_picked_in_a_tree_is_picked_everywhere(launch):
    user = launch()
    user.press(*"." * 7)
    tree = user.lanes[0].tree
    user.click(tree, tree.centre_of(6))
    assert user.board == "2 0 3/1 8 4/7 6 5"
    assert user.lanes[0].frame.selected_path.tolist() == [0, 2, 6]
    assert [lane.frame.selected for lane in user.lanes] == [6, -1, 5]
    user.press("Esc")
    assert (user.board, user.lanes[0].frame.selected) == ("2 8 3/1 6 4/7 0 5", -1)


def test_a_table_picks_by_mouse_and_keys(launch):
    user = launch()
    user.press(".")
    table = user.lanes[0].tables.open
    user.click(table.viewport(), QPointF(20, table.line_height / 2))
    assert user.board == "2 8 3/1 6 4/0 7 5"
    user.press("Down")
    assert (user.board, user.session.play.moves) == ("2 8 3/1 0 4/7 6 5", 0)


def test_a_long_open_table_scrolls_to_its_last_row(launch):
    user = launch("fifteen", searches=["bfs"], limit=200_000)
    user.press("End")
    table = user.lanes[0].tables.open
    table.verticalScrollBar().triggerAction(table.verticalScrollBar().SliderAction.SliderToMaximum)
    user.wait()
    last = table.model().index(table.model().rowCount() - 1, 0).data()
    assert last == f"S{user.lanes[0].frame.counters.generated}"


def test_a_solution_replays_without_touching_the_game(launch):
    user = launch("sussman")
    user.press("End")
    seen = []
    user.session.board_changed.connect(lambda: seen.append(user.board))
    user.click(user.lanes[2].offer)
    assert list(dict.fromkeys(seen)) == ["A C/B", "A/B/C", "A/C B", "C B A"]
    user.click("Back to your board")
    assert (user.board, user.session.play.moves) == ("A C/B", 0)


def test_a_hand_move_keeps_a_studied_race_and_says_so(launch):
    user = launch()
    user.press(".", "Down")
    assert user.window.stale_notice.isVisible()
    assert user.lanes[0].frame.step == 1
    user.click("Search from your board")
    assert user.table(user.lanes[0].tables.open) == [["S0", "283 1·4 765", "0", "–"]]
    assert not user.window.stale_notice.isVisible()


def test_a_lane_at_its_limit_offers_to_go_on(launch):
    user = launch(searches=["bfs"], limit=30)
    user.press("End")
    assert user.lanes[0].status.text() == "node limit"
    user.choose(user.window.timeline.speed, "Flat out")
    user.click("Go on")
    assert user.lanes[0].status.text() == "5 moves · optimal"


def test_lanes_are_added_removed_and_maximised(launch):
    user = launch()
    user.press(".", ".")
    user.choose("Add a search", "A*")
    assert [lane.frame.step for lane in user.lanes] == [2] * 4
    assert not user.button("Add a search").isEnabled()
    user.click(user.lanes[0].remove)
    assert [lane.title.text() for lane in user.lanes] == ["Depth-first ▾", "A* ▾", "A* ▾"]
    user.click(user.lanes[1].maximise)
    user.press("T")
    assert [lane.isVisible() for lane in user.lanes] == [False, True, False]
    assert not user.lanes[1].tables.isVisible()


def test_a_lanes_options(launch):
    user = launch()
    user.click(user.lanes[1].title)
    form = user.window.findChild(OptionsForm)
    user.type(form.fields["depth"].lineEdit(), "deep\r")
    assert "whole number" in form.error.text()
    user.type(form.fields["depth"].lineEdit(), "4\r")
    QTest.keyClick(form, Qt.Key.Key_Escape)
    user.refocus()
    user.press("End")
    assert (user.lanes[1].subtitle.text(), user.lanes[1].status.text()) == ("depth ≤ 4", "not found")


def test_the_tree_zooms_from_a_picture_to_cards_and_back(launch):
    user = launch("867254301", searches=["dfs"])
    user.press("End")
    tree = user.lanes[0].tree
    whole = tree.card_scale
    assert whole < 0.001
    spot = tree.centre_of(50_000)
    none = Qt.KeyboardModifier.NoModifier
    wheel = QWheelEvent(
        spot,
        spot,
        QPoint(),
        QPoint(0, 1200),
        Qt.MouseButton.NoButton,
        none,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(tree, wheel)
    user.wait()
    assert tree.card_scale > 10 * whole
    user.drag(tree, QPointF(300, 200), QPointF(340, 180))
    assert (tree.centre_of(50_000) - spot - QPointF(40, -20)).manhattanLength() < 2
    user.click("Follow")
    assert tree.card_scale > SMALLEST_CARD
    assert tree.rect().contains(tree.centre_of(user.lanes[0].frame.recording.goal).toPoint())
    assert tree.overview.isVisible()
    user.click("Fit")
    assert tree.card_scale == whole


@pytest.mark.parametrize("keys", [("Space", "Home"), (".", "Home"), (".", ",")])
def test_a_key_counts_even_straight_after_another(launch, keys):
    user = launch()
    user.press(*keys)
    assert [lane.frame.step for lane in user.lanes] == [0, 0, 0]


def test_a_difference_numbers_like_lanes_as_the_menu_does(launch):
    user = launch("nilsson-8", searches=["bfs", "astar:h=misplaced", "astar:h=manhattan"])
    user.session.race.find_difference(*user.session.race.lanes[1:])
    user.wait()
    assert re.findall(r"A\* \(\d\)", user.window.message.text.text()) == ["A* (2)", "A* (3)"]
