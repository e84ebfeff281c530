import threading

import pytest

from engine.problems.tiles import pattern_store
from engine.progress import Progress, report
from engine.session import lane as lanes
from tests.helpers import record


@pytest.mark.parametrize("search", ["idastar", "ids"])
def test_a_deepening_lane_carries_on_past_the_recording(launch, monkeypatch, search):
    monkeypatch.setattr(lanes, "USUAL_LIMIT", 300)
    board = "8 1 3/4 0 2/7 6 5" if search == "ids" else "hardest-8"
    whole, user = record(board, search), launch(board, searches=[search])
    user.press("End")
    lane = user.lanes[0]
    assert not lane.frame.is_recorded
    assert lane.frame.counters[:3] == whole.counters(whole.steps)[:3]
    assert lane.status.text() == f"{whole.solution_cost} moves · optimal"
    user.press("P", "G", ",", ",")
    assert lane.frame.counters[:4] == whole.counters(whole.steps - 2)[:4]
    assert "nothing is recorded" in lane.frame.story
    path = whole.path(whole.took(whole.steps - 2)).tolist()
    assert [row[2] for row in user.table(lane.tables.closed)] == [
        whole.problem.brief(whole.state(row)) for row in path
    ]
    user.choose(lane.jump, "To the goal")
    user.click("Replay", wait=False)
    assert user.session.browser.preview.moves == whole.solution_cost
    user.press("Esc", "Home")
    assert (lane.frame.is_recorded, lane.frame.step) == (True, 0)


def test_a_given_limit_also_ends_the_unrecorded_part(launch, monkeypatch):
    monkeypatch.setattr(lanes, "USUAL_LIMIT", 300)
    user = launch("hardest-8", searches=["idastar"], limit=1000)
    for limit in (1000, 2000):
        user.press("End") if limit == 1000 else user.click("Go on")
        whole = record("hardest-8", "idastar", limit=limit)
        assert user.lanes[0].frame.counters[:3] == whole.counters(whole.steps)[:3]
        assert user.lanes[0].status.text() == "node limit"


@pytest.mark.parametrize("way", ["lane", "settings"])
def test_building_large_tables_shows_progress_and_can_be_cancelled(launch, monkeypatch, tmp_path, way):
    def build_for_ever(recipe):
        while True:
            report(Progress("Building.", 0.25))
            threading.Event().wait(0.005)

    monkeypatch.setattr(pattern_store, "table_folder", lambda: tmp_path)
    user = launch("fifteen", searches=["astar"], limit=100)
    monkeypatch.setattr(pattern_store, "_build", build_for_ever)  # The real one takes a gigabyte.
    race, notice = user.session.race, user.window.progress
    if way == "lane":
        assert "577 MB" in race.lanes[0].plan.choices("h")["pdb-large"]
        race.change_lane(race.lanes[0], race.specs[0].with_setting("h", "pdb-large"))
    else:
        menu = user.button("Settings").menu()
        menu.aboutToShow.emit()
        next(action for action in menu.actions() if "577 MB" in action.text()).trigger()
    user.qtbot.waitUntil(notice.cancel.isVisible)
    assert notice.bar.value() == notice.bar.maximum() / 4
    user.click(notice.cancel)
    assert not notice.isVisible()
    assert user.lanes[0].subtitle.text() == "Manhattan distance"
