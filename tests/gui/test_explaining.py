import pytest

from engine.search.recipes import RECIPES
from gui.lanes.options_form import OptionsForm


def lit(lane):
    return [line.text for line in lane.stage.code.lines if line.part in lane.stage.code.lit]


def test_fine_steps_walk_through_the_pseudocode(launch):
    user = launch("martelli")
    user.press(".", ".")
    user.click("Pseudocode")
    lane = user.lanes[0]
    for _ in range(3):
        user.click("Fine step")
    assert (lit(lane), lane.sentence.text) == (["for each successor m of n:"], "n2 has 1 successor.")
    assert [line[0] for line in user.table(lane.tables.open)] == ["n3", "n4", "n0"]
    user.press("F")
    assert lit(lane) == ["if m is on CLOSED at a higher g, reopen it"]
    assert [chip[0] for chip in lane.stage.code.chips] == ["n1 is on CLOSED: reopened"]
    assert user.table(lane.tables.open)[0][0] == "n1"
    user.press("Shift+F")
    assert lane.sentence.text == "n2 has 1 successor."
    user.press(".")
    assert (lane.frame.step, lane.frame.whole) == (3, True)


def test_one_click_sets_a_courses_conventions(launch):
    user = launch("highway")
    user.press("P", ".", ".")
    user.choose("Conventions", "Winston")
    assert [line[0] for line in user.table(user.lanes[0].tables.open)] == ["D", "B", "D"]
    assert "if m is on the path to n, drop it" in lit(user.lanes[0])
    assert user.lanes[0].subtitle.text() == "Winston"


def test_ghosts_are_the_dropped_duplicates(launch):
    user = launch("highway")
    user.press(".", ".")
    user.click("Ghosts")
    frame = user.lanes[0].frame
    assert [frame.recording.name(ghost.known) for ghost in frame.ghosts] == ["D", "S"]


def test_two_lanes_are_compared(launch):
    user = launch(searches=["astar:h=misplaced", "astar"])
    user.choose("Compare", "Go to the first step")
    assert user.lanes[0].frame.step == 3
    assert "A* (1) takes 2 8 3/0 1 4/7 6 5" in user.window.message.text.text()
    user.choose("Compare", "Mark the nodes")
    user.press("End")
    assert "A* (2) has expanded a subset: A* (1) has 1 more" in user.window.rival_notice.text.text()


def test_a_typed_f_is_checked_beside_its_field(launch):
    user = launch("romania", searches=["ordered"])
    user.click(user.lanes[0].title)
    form = user.window.findChild(OptionsForm)
    user.type(form.fields["f"].lineEdit(), "g + x\r")
    assert "cannot have “x”" in form.error.text()
    user.type(form.fields["f"].lineEdit(), "g + 2h\r")
    assert "h weighs more than g" in form.promise.text()
    form.close()


@pytest.mark.parametrize("source", ["nilsson-8", "sussman", "romania", "missionaries"])
def test_every_search_on_offer_runs_in_a_lane(launch, source):
    user = launch(source, searches=["bfs"], limit=3000)
    user.press("P", "G", "End")
    menu = user.window.top_bar.add_search.menu()
    menu.aboutToShow.emit()
    titles = [action.text() for action in menu.actions()]
    assert len(titles) == len(RECIPES) - 2 - (source == "missionaries")
    for title in titles:
        user.choose("Add a search", title)
        user.press("End")
        assert user.lanes[1].frame.ending and user.lanes[1].sentence.text
        user.click(user.lanes[1].remove)


def test_jumps_and_finding_a_state(launch):
    user = launch("martelli", searches=["astar"])
    lane = user.lanes[0]
    steps = []
    for text in ("To the next value of f", "To the next reopening", "To the goal"):
        user.choose(lane.jump, text)
        steps.append(lane.frame.step)
    assert steps == [2, 3, 17]
    user.click("8-puzzle")
    for text, board in (
        ("s7", "0 2 3/1 8 4/7 6 5"),
        ("283104765", "2 8 3/1 0 4/7 6 5"),
        ("S999", "2 8 3/1 0 4/7 6 5"),
    ):
        lane.jump.menu().popup(lane.geometry().center())
        user.type(lane.jump.menu().actions()[0].defaultWidget(), text + "\r")
        user.wait()
        assert user.board == board
    assert "has not met “S999”" in user.window.message.text.text()
