import importlib

import pytest
from PySide6.QtWidgets import QApplication

from engine.formats.problems import read_file
from engine.session.frames import CURRENT, SOLUTION
from gui.kinds import kind_of


def editor_of(user):
    user.press("E")
    editor = QApplication.activeModalWidget()
    user.qtbot.waitUntil(editor.isActiveWindow)
    return editor


def click_node(user, lane, name):
    view = lane.stage.map
    row = next(row for row in range(lane.frame.rows) if lane.frame.recording.name(row) == name)
    user.click(view, view.scene.pixel(row))


def test_fine_steps_revise_costs_upward(launch):
    user = launch("nilsson-andor", searches=["aostar", "dfs"])
    lane = user.lanes[0]
    user.press("P", ".")
    for _phase in range(3):
        user.press("F")
    diagram = lane.stage.map.diagram()
    assert [diagram.box(row).note for row in range(3)] == ["3", "2 → 5", "h 1"] and diagram.marks[
        1
    ] == CURRENT
    user.press("F")
    assert lane.stage.map.diagram().box(0).note == "3 → 4"
    assert lane.sentence.text.startswith("n0 moves its mark to (n4, n5)")
    assert user.table(lane.tables.closed) == [["1", "n0", "4", "(n4, n5)", ""], ["2", "n1", "5", "n2", ""]]
    assert [line[0] for line in user.table(lane.tables.open)] == ["n4", "n5", "n2", "n3"]
    user.press("End")
    marks = lane.stage.map.diagram().marks
    green = {lane.frame.recording.name(row) for row in range(len(marks)) if marks[row] == SOLUTION}
    assert green == {"n0", "n4", "n5", "n7", "n8"} and "cost 5" in lane.status.text()
    click_node(user, lane, "n3")
    assert user.board == "n3" and user.lanes[1].frame.recording.name(user.lanes[1].frame.selected) == "n3"


@pytest.mark.parametrize("name", ["nilsson-andor", "cbz", "hanoi-reduction"])
def test_it_is_played_by_mouse(launch, name):
    user = launch(name)
    gestures = importlib.import_module(f"tests.gui.gestures.{user.session.problem.kind.replace('-', '_')}")
    start, plan = user.board, user.session.advice.actions
    user.click("Hint")
    assert user.canvas.hinted == plan[0]
    gestures.make_move(user, plan[0])
    user.press("End")
    assert {lane.frame.recording.solution_cost for lane in user.lanes} == {user.session.advice.cost}
    user.click("Undo")
    assert user.board == start
    for action in plan:
        gestures.make_move(user, action)
    assert user.message.startswith("Solved, and")


def test_hanoi_plays_its_solution_and_its_subproblems(launch):
    user = launch("hanoi-reduction")
    user.press("End")
    click_node(user, user.lanes[1], "(2, 2, 3)")
    assert user.session.browser.preview.trail(9) == [(3, 2, 2), (3, 2, 1), (3, 3, 1), (3, 3, 3)]
    user.click(user.lanes[1].offer, wait=False)
    assert user.session.browser.preview.moves == 7 and user.canvas.state == (1, 1, 1)
    user.qtbot.waitUntil(lambda: user.canvas.state == (1, 1, 3))


def test_edges_are_joined_parted_and_saved(launch, tmp_path):
    user = launch('digraph { S -> A; S -> B; S -> C [cost=5]; S -> D; start=S; goal="A, B, C" }')
    editor = editor_of(user)
    surface = editor.surface

    def click_edges(*targets):
        for target in targets:
            ends = (surface.scene.pixel(editor.sketch.problem.graph.numbers[name]) for name in ("S", target))
            user.click(surface, (next(ends) + next(ends)) / 2)

    user.click(user.button("Join with AND", editor))
    click_edges("A", "B", "D")
    assert editor.is_and_or.isChecked() and editor.sketch.problem.graph.connectors == [[0, 1, 3], [2]]
    click_edges("D")
    assert editor.sketch.problem.graph.connectors == [[0, 1], [2], [3]]
    user.click(user.button("Undo", editor))
    assert editor.sketch.partners(0) == [0, 1, 3]
    click_edges("D")
    user.click(editor.inspector.part)
    user.click(editor.accept_button)
    user.refocus()
    user.press("End")
    assert [lane.frame.recording.solution_cost for lane in user.lanes] == [2, 2, 2]
    drawn = user.session.problem
    (file := tmp_path / "drawn.dot").write_text(kind_of(drawn).file.text(drawn))
    assert read_file(file)[0].network.connectors == drawn.network.connectors


def test_rules_are_edited(launch):
    user = launch("cbz")
    editor = editor_of(user)
    editor.fields["rules"].appendPlainText("Z")
    assert "line 5" in editor.error.text() and not editor.accept_button.isEnabled()
    editor.fields["rules"].setPlainText("C → (B, Z)\nB → M\nZ → (B, M) or (Z, M)")
    user.click(editor.accept_button)
    user.refocus()
    user.press("End")
    assert user.lanes[2].frame.recording.solution_cost == 10
    user.click("Graph")
    assert user.lanes[0].stage.tree.isVisible()


def test_a_large_graph_is_followed_and_played_a_choice_at_a_time(launch):
    rules = "\n".join(f"n{at} -> n{2 * at}, n{2 * at + 1}" for at in range(1, 512))
    user = launch("Reductions:\n" + rules, searches=["bfs"])
    user.session.race.seek(300)
    user.wait()
    user.press(".")
    view = user.lanes[0].stage.map
    assert view.scene.is_legible and view.rect().contains(view.scene.pixel(view.frame.current).toPoint())
    user.click(user.canvas.map, user.canvas.map.scene.pixel(0))
    assert user.board == "n2, n3" and len(user.canvas.map.part.nodes) == 3
