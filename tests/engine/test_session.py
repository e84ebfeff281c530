import time

import pytest

from engine.problems.examples import EXAMPLES
from engine.search.spec import Spec
from engine.session.cursor import END, Cursor
from engine.session.opening import read_opening
from engine.session.play import Play
from engine.session.session import Session
from engine.words import InputError
from tests.helpers import problem, record

LEFT, UP, RIGHT, DOWN = range(4)


def settle(session):
    deadline = time.monotonic() + 30
    session.tick(0.01)
    while session.busy:
        assert time.monotonic() < deadline
        time.sleep(0.001)
        session.tick(0.01)


@pytest.fixture
def open_session():
    sessions = []

    def make(*arguments, **options):
        sessions.append(Session(read_opening(*arguments, **options)))
        settle(sessions[-1])
        return sessions[-1]

    yield make
    for session in sessions:
        session.close()


def test_a_gesture_is_made_whole_or_not_at_all():
    play = Play(problem("nilsson-8"))
    with pytest.raises(InputError):
        play.make([UP, UP, UP])
    assert play.moves == 0
    play.make([UP, UP])
    play.undo()
    assert (play.state, play.can_redo) == (play.problem.start, True)
    play.redo()
    assert play.moves == 2


def test_the_clock_runs_from_the_first_move_to_the_goal():
    now = [100.0]
    play = Play(problem("nilsson-8"), lambda: now[0])
    for action in (UP, UP, LEFT, DOWN, RIGHT):
        now[0] += 2
        play.make([action])
    now[0] += 50
    assert (play.solved, play.seconds) == (True, 8)


def test_the_usual_speed_starts_slowly_and_gathers_pace():
    cursor, steps = Cursor(), []
    cursor.play()
    for _ in range(40 * 50):
        cursor.advance(0.02, 10**9, complete=False)
        steps.append(cursor.step)
    assert steps[3 * 50] <= 8
    assert steps[-1] > 60_000


def test_lanes_follow_the_hand_until_the_race_is_studied(open_session):
    session = open_session()
    session.move([UP])
    settle(session)
    assert session.race.problem.start == session.play.state
    assert session.race.lanes[1].plan.depth_bound == session.advice.cost == 4
    session.race.seek(2)
    lanes = session.race.lanes
    session.move([UP])
    settle(session)
    assert (session.race.lanes, session.race.cursor.step, session.race_is_stale) == (lanes, 2, True)
    session.search_from_board()
    assert (session.race.cursor.step, session.race_is_stale) == (0, False)


def test_going_on_gives_the_same_search_as_never_stopping(open_session):
    session = open_session("hardest-8", searches=["astar"], limit=6000)
    race = session.race
    race.seek(END)
    settle(session)
    assert race.lanes[0].ending.name == "NODE_LIMIT"
    race.go_on(race.lanes[0])
    race.seek(END)
    settle(session)
    whole = record("hardest-8", "astar")
    assert race.frames[race.lanes[0]].counters == whole.counters(whole.steps)


def test_lanes_run_only_a_bounded_way_ahead(open_session):
    race = open_session("fifteen", searches=["bfs"]).race
    assert race.lanes[0].ending is None
    assert race.lanes[0].steps < 1_000_000


def test_advice_is_never_for_an_earlier_board(open_session):
    session = open_session("fifteen")
    heard = []
    session.advice_changed.connect(lambda: heard.append(session.advice))
    session.shuffle()
    session.load_example("sussman")
    settle(session)
    assert [advice.cost for advice in heard if advice] == [3]


def test_a_persons_lanes_outlast_a_change_of_problem(open_session):
    session = open_session()
    session.race.change_lane(session.race.lanes[2], Spec.read("astar:h=manhattan,ties=newest"))
    session.load_example("sussman")
    assert [str(spec) for spec in session.race.specs] == ["bfs", "dfs:depth=auto", "astar:ties=newest"]


def test_changing_a_lane_keeps_its_raised_limit_and_ends_its_preview(open_session):
    session = open_session(searches=["bfs"], limit=30)
    race = session.race
    race.go_on(race.lanes[0])
    race.seek(END)
    settle(session)
    session.browser.select(race.lanes[0].recording, 3)
    race.change_lane(race.lanes[0], Spec.read("bfs:order=RDLU"))
    assert (race.lanes[0].limit, session.browser.preview) == (60, None)


def test_lanes_and_unsaved_work_outlast_other_problems():
    searches = ["astar:h=misplaced,order=DRUL", "bidirectional"]
    session = Session(read_opening("hardest-8", searches=searches))
    session.shelf.unsaved.append(drawn := EXAMPLES["romania"].build())
    session.load(drawn)
    for name in ("salesman", "grid", "hills", "hanoi", "jugs", "monkey", "rewrite", "algebra", "sussman"):
        session.load_example(name)
    session.load_example("nilsson-8")
    session.close()
    assert [str(spec) for spec in session.race.specs] == searches
    assert drawn in [one.problem for one in session.shelf.earlier[8:]]
