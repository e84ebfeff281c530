import importlib

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from engine.problems.classics.monkey import CLIMB, PUSH
from engine.session.frames import CLOSED, CURRENT, OPEN, SOLUTION
from gui.canvases.monkey import BOX
from gui.canvases.river import BOAT


def edit(user):
    user.click("Edit")
    return QApplication.activeModalWidget()


def accept(user, editor):
    user.click(editor.accept_button)
    user.refocus()


@pytest.mark.parametrize("name", ["jugs", "hanoi", "monkey", "missionaries"])
def test_each_is_played_to_its_goal_by_mouse(launch, name):
    user, gestures = launch(name, searches=["bfs"]), importlib.import_module(f"tests.gui.gestures.{name}")
    for action in user.session.advice.actions:
        user.press("H")
        assert user.canvas.hinted == action
        user.canvas.grab()
        gestures.make_move(user, action)
    assert user.message == "Solved, and in the fewest moves possible!"


def test_jugs_pour_by_two_clicks_refuse_and_are_edited(launch):
    user = launch("jugs", searches=["bfs"])
    for point in (user.canvas.button(0, True), user.canvas.places[0], user.canvas.places[1]):
        user.click(user.canvas, point.center())
    assert user.board == "(1, 3)"
    user.click(user.canvas, user.canvas.button(1, True).center())
    assert user.message == "Jug B is full already."
    editor = edit(user)
    user.type(editor.fields["sizes"], "8 5 x")
    assert editor.error.text().startswith("Sizes: “x”")
    assert not editor.accept_button.isEnabled()
    for key, text in {"sizes": "8 6 4", "start": "8", "goal": "3"}.items():
        user.type(editor.fields[key], text)
    assert "multiple of 2" in editor.error.text()
    user.type(editor.fields["sizes"], "8 5 3")
    accept(user, editor)
    assert (user.board, user.message) == ("(8, 0, 0)", "1 move from the goal.")


def test_discs_move_by_clicks_and_keys_and_are_arranged(launch):
    user = launch("hanoi", searches=["bfs"])
    for peg in (1, 3, 1, 3):
        user.click(user.canvas, user.canvas.peg_point(peg))
    assert (user.board, user.message) == ("(1, 1, 3)", "A disc may not lie on a smaller one.")
    user.press("Left", "Down")
    assert user.board == "(1, 2, 3)"
    editor = edit(user)
    editor.sizes[0].setValue(12)
    user.wait()
    goal = editor.goal.canvas
    user.drag(goal, goal.places[0].center(), goal.peg_point(2))
    accept(user, editor)
    assert user.message == "2,048 moves from the goal."


def test_the_monkey_is_told_which_precondition_fails(launch):
    user = launch("monkey", searches=["bfs"])
    canvas = user.canvas
    user.click(canvas, canvas.places[BOX].center())
    assert user.message == "The monkey is not at the box."
    for rect in (canvas.floor(1), canvas.operator_row(PUSH), canvas.floor(0), canvas.operator_row(CLIMB)):
        user.click(canvas, rect.center())
    assert user.board == "(a, 1, a, 0)"
    editor = edit(user)
    for key, text in {
        "places": "door, middle, window",
        "monkey": "door",
        "box": "Window",
        "bananas": "middle",
    }.items():
        user.type(editor.fields[key], text)
    accept(user, editor)
    assert (user.board, user.message) == ("(door, 0, window, 0)", "4 moves from the goal.")


def test_the_boat_refuses_with_a_reason_and_can_be_dragged(launch):
    user = launch("missionaries", searches=["bfs"])
    canvas = user.canvas
    user.click(canvas, canvas.cross_button.center())
    assert user.message.startswith("The boat cannot cross empty.")
    user.drag(canvas, canvas.places[0].center(), canvas.places[BOAT].center())
    user.click(canvas, canvas.cross_button.center())
    assert user.message == "The cannibals would outnumber the missionaries on the left bank."
    for person in (3, 4):
        user.click(canvas, canvas.places[person].center())
    assert user.message.startswith("The boat is full.")
    user.drag(canvas, canvas.places[BOAT].center(), canvas.places[BOAT].center() + QPointF(40, 0))
    assert user.board == "(2, 2, 0)"
    user.press("Ctrl+Z")
    assert (user.board, len(canvas.at_the_boat("M"))) == ("(3, 3, 1)", 3)


def test_the_search_spreads_over_a_shared_state_graph(launch):
    user = launch("jugs", searches=["bfs", "bidirectional"])
    for lane in user.lanes:
        user.click(user.button("States", lane))
    first, second = (lane.stage.map for lane in user.lanes)
    assert first.scene.graph is second.scene.graph
    user.click("Step")
    user.click("Step")
    states, marks = first.scene.graph.states, first.overlay().marks
    assert {state: mark for state, mark in zip(states, marks, strict=True) if mark >= 0} == {
        (0, 0): CLOSED,
        (4, 0): CURRENT,
        **dict.fromkeys([(0, 3), (4, 3), (1, 3)], OPEN),
    }
    user.click(first, first.scene.pixel(states.index((1, 3))))
    assert user.board == "(1, 3)"
    user.press("End")
    assert [(view.overlay().marks == SOLUTION).sum() for view in (first, second)] == [7, 7]


def test_the_switch_is_there_only_for_a_small_problem(launch):
    user = launch("hanoi", start="5 discs", searches=["bfs"])
    user.click("States")
    view = user.lanes[0].stage.map
    assert (view.count.text(), view.scene.picture_scale) == ("243 states", 0)
    for _ in range(4):
        user.click(user.button("Zoom in", view.tools))
    assert view.scene.picture_scale > 0
    user.session.load(user.session.problem.with_texts("8 discs", None))
    user.wait()
    assert user.lanes[0].stage.map is None
    with pytest.raises(StopIteration):
        user.button("States")
