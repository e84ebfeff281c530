from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox

from engine.formats.problems import read_file
from gui.maps.editor import GraphEditor
from gui.maps.ends_editor import EndsEditor
from tests.gui.user import LEFT


def spot(view, name):
    return view.scene.pixel(view.scene.problem.graph.numbers[name])


def test_a_person_walks_the_map(launch):
    user = launch("romania")
    view = user.canvas.map
    user.click(view, spot(view, "Iasi"))
    assert user.message == "No edge leads from Arad to Iasi."
    for city in ("Sibiu", "Fagaras", "Bucharest"):
        user.click(view, spot(view, city))
    assert user.message == "Solved! The cheapest way costs 418."


def test_a_lane_shows_its_search_on_the_map(launch):
    user = launch("romania", searches=["astar"])
    user.press(".", ".")
    user.click("Map")
    view = user.lanes[0].stage.map
    assert view.isVisible() and not user.lanes[0].tree.isVisible()
    user.click(view, spot(view, "Fagaras"))
    assert user.board == "Fagaras"
    assert "Step 2: generated from Sibiu, with g = 239." in user.window.board.history.text()
    user.click("8-puzzle")
    assert user.lanes[0].tree.isVisible()


def test_a_graph_is_drawn_saved_and_searched(launch, tmp_path):
    user = launch()
    user.choose(user.window.top_bar.problems, "Draw a new graph")
    editor = user.window.findChild(GraphEditor)
    surface, fields = editor.surface, editor.inspector
    middle = (spot(surface, "S") + spot(surface, "G")) / 2
    QTest.mouseDClick(surface, LEFT, pos=(middle - QPointF(0, 90)).toPoint())
    user.type(fields.name, "Hill\r")
    user.type(fields.h, "2\r")
    user.click(user.button("Add edges", editor))
    for source, target, cost in (("S", "Hill", "1.5"), ("Hill", "G", "2"), ("S", "G", "9")):
        user.drag(surface, spot(surface, source), spot(surface, target))
        user.type(fields.cost, cost + "\r")
    user.type(fields.cost, "-1\r")
    assert "negative" in fields.error.text()
    user.type(fields.cost, "1\r")
    assert "overestimates" not in editor.status.text()
    user.click(user.button("Delete", editor))
    user.click(user.button("Undo", editor))
    user.click(user.button("Undo", editor))
    user.click(user.button("Select and move", editor))
    user.drag(surface, spot(surface, "Hill"), middle + QPointF(0, 80))
    assert (spot(surface, "Hill") - middle - QPointF(0, 80)).manhattanLength() < 2
    user.click(user.button("Save as DOT", editor))
    dialog = editor.findChild(QFileDialog)
    user.type(dialog.findChild(QLineEdit), str(tmp_path / "mine") + "\r")
    assert [str(edge.cost) for edge in read_file(tmp_path / "mine.dot")[0].graph.edges] == ["1.5", "2", "9"]
    user.click(editor.accept_button)
    assert user.message == "The cheapest way from here costs 3.5."


def test_a_node_dropped_on_another_is_joined_to_it_and_stays_in_its_place(launch):
    user = launch("highway")
    user.press("E")
    editor = user.window.findChild(GraphEditor)
    place = spot(editor.surface, "C")
    user.drag(editor.surface, place, spot(editor.surface, "G"))
    assert (editor.sketch.edges[-1].source, editor.sketch.edges[-1].target) == ("C", "G")
    assert spot(editor.surface, "C") == place
    user.click(editor.accept_button)


def test_cancelling_asks_before_a_drawing_is_lost(launch):
    user = launch("highway")
    user.press("E")
    editor = user.window.findChild(GraphEditor)
    user.click(editor.surface, spot(editor.surface, "C"))
    user.click(editor.inspector.is_goal, QPointF(6, 8))
    user.click(user.button("Cancel", editor))
    assert editor.isVisible() and editor.sketch.goals == {"C", "G"}
    user.click(editor.findChild(QMessageBox).button(QMessageBox.StandardButton.Discard))
    assert user.session.problem.goal_text == "G"


def test_a_large_graph_takes_a_typed_start_and_goal(launch):
    user = launch("\n".join(f"n{number} -> n{number + 1}" for number in range(6000)), searches=["bfs"])
    user.press("E")
    editor = user.window.findChild(EndsEditor)
    user.type(editor.goal, "nowhere\r")
    assert "no node “nowhere”" in editor.error.text()
    user.type(editor.goal, "n12, n7\r")
    user.wait()
    assert user.message == "7 moves from the goal."


def test_quitting_asks_before_a_drawing_is_lost(launch):
    user = launch("highway")
    user.press("E")
    editor = user.window.findChild(GraphEditor)
    QTest.mouseDClick(editor.surface, LEFT, pos=QPointF(30, 30).toPoint())
    user.type(editor.inspector.name, "A")
    user.click(editor.surface, QPointF(90, 30))
    assert "called “A” already" in editor.inspector.error.text()
    user.type(editor.inspector.name, "Z")
    user.click(editor.accept_button)
    assert "Z" in user.session.problem.graph.nodes
    assert not user.window.close()
    user.click(user.window.findChild(QMessageBox).button(QMessageBox.StandardButton.Discard), wait=False)
    assert not user.window.isVisible()
