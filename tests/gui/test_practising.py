from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from engine.problems.examples import EXAMPLES
from engine.search.spec import Spec
from gui.lab.practice.window import PracticeWindow
from tests.gui.lab_user import choose_heuristic


class Student:
    def __init__(self, user):
        self.user = user
        user.choose("Lab", "Practise")
        self.window = user.window.findChild(PracticeWindow)
        self.page = self.window.page
        self.wait()

    def wait(self):
        self.user.qtbot.waitUntil(lambda: not self.window.jobs.busy, timeout=30_000)
        self.user.qtbot.wait(20)

    def click(self, widget, point=None):
        self.user.click(
            self.user.button(widget, self.window) if isinstance(widget, str) else widget, point, wait=False
        )
        self.wait()
        return self.page.verdict.text()

    def click_node(self, name):
        scene = self.page.picture.scene
        return self.click(self.page.picture, scene.pixel(scene.problem.graph.numbers[name]))

    def click_card(self, place):
        cards = self.page.choices
        return self.click(cards.viewport(), cards.visualItemRect(cards.item(place)).center())


def test_picking_nodes_then_an_exercise(launch):
    student = Student(launch("romania"))
    assert student.click_node("Arad").startswith("Right")
    assert [choice.name for choice in student.page.choices.choices] == ["Sibiu", "Timisoara", "Zerind"]
    wrong = student.click_card(2)
    assert "75 + 374 = 449" in wrong
    assert "Sibiu" not in wrong
    assert student.click_card(0).startswith("Right")
    student.click("Undo")
    QTest.keyClick(student.page.choices, Qt.Key.Key_Return)
    student.wait()
    assert student.page.taken.choices[-1].name == "Sibiu"
    student.click("Undo")
    assert (len(student.page.taken.choices), student.page.mistakes.text()) == (1, "1 mistake")
    student.user.choose(student.user.button("New exercise", student.window), "A* must reopen")
    student.wait()
    while student.page.reveal_button.isEnabled():
        student.click("Show me")
    assert "was reopened" in student.page.verdict.text()
    student.click("Any tie")
    assert "Ties go to" in student.page.rules.text()
    student.user.click(student.user.button("Open as a race", student.window))
    assert student.user.session.title == "A* must reopen, exercise 1"


def test_a_whole_order_and_its_conventions(launch):
    student = Student(launch("highway", searches=["bfs"]))
    student.click("Check a whole order")
    box = student.page.order_box
    QTest.keyClicks(box.text, "S, A, D, B, E, C, F, ")
    student.click_node("G")
    student.user.click(
        next(one for one in box.findChildren(type(student.page.search)) if one.text() == "Check"), wait=False
    )
    student.wait()
    assert box.verdict.text().startswith("Step 8 is wrong")
    student.click("Use")
    assert box.verdict.text().startswith("Every step is right")
    QTest.keyClick(student.window, Qt.Key.Key_Escape)


def test_finding_cut_offs(launch):
    student = Student(launch("[[3,12,8],[2,4,6],[14,5,2]]", searches=["alphabeta"]))
    tree = student.page.tree
    assert "must be searched" in student.click(tree, tree.figure.places[5] * tree.zoom)
    assert "I and J are pruned" in student.click(tree, tree.figure.places[8] * tree.zoom)
    assert "value for MAX is 3" in student.click("No more cut-offs")
    student.window.close()


def checked(student, text):
    box = student.page.order_box
    box.text.clear()
    QTest.keyClicks(box.text, text)
    student.click(next(one for one in box.findChildren(QPushButton) if one.text() == "Check"))
    return box.verdict.text()


def test_a_whole_order_of_a_game(launch):
    student = Student(launch("two-ply"))
    student.click("Check a whole order")
    assert "I and J are pruned" in checked(student, "A B E F G C H I")
    assert "“Z” is not a state" in checked(student, "A Z")
    assert "not finished" in checked(student, "A B E F G C H D K L")
    tree = student.page.tree
    student.click(tree, tree.figure.places[12] * tree.zoom)
    assert checked(student, student.page.order_box.text.toPlainText()) == "Every step is right."
    student.window.close()


def test_tips_of_an_and_or_graph_behind_a_curtain(launch):
    student = Student(user := launch("nilsson-andor"))
    assert student.window.curtain.isAncestorOf(user.window.childAt(user.window.rect().center()))

    def click(name):
        picture = student.page.picture
        node = user.session.problem.node_named(name)
        return student.click(picture, picture.scene.pixel(picture.nodes.index(node)))

    assert click("n0").startswith("Right")
    wrong = click("n4")
    assert "2 + 1 + 1 = 4" in wrong and "n1" not in wrong
    assert all(click(name).startswith("Right") for name in ("n1", "n5"))
    student.click("Undo")
    assert click("n4").startswith("Right")
    assert click("n5").endswith("The start is solved, at cost 5.")
    curtain = student.window.curtain
    student.window.close()
    assert curtain.isHidden()


def test_cells_are_picked_on_the_grid(launch):
    student = Student(launch("grid", searches=["astar"]))
    grid = student.page.picture
    assert student.click(grid, grid.camera.centre((1, 6))).startswith("Right")
    assert "another node on OPEN has less" in student.click(grid, grid.camera.centre((0, 6)))
    student.window.close()


def test_cancel_stops_a_chosen_heuristic_and_its_repair_is_read(launch, tmp_path):
    file = tmp_path / "mine.py"
    file.write_text("def h(state, goal):\n    while state == 'A':\n        pass\n    return 0\n")
    student = Student(user := launch("highway"))
    page = student.page
    student.click(page.search)
    choose_heuristic(user, student.window, file)
    student.wait()
    assert "mine.py" in page.rules.text()
    user.click(page.reveal_button, wait=False)
    user.qtbot.waitUntil(page.jobs.isVisible)
    assert student.click("Cancel").startswith("Cancelled")
    assert not page.reveal_button.isEnabled()
    file.write_text("def h(state, goal):\n    return 7 * (state == 'A')\n")
    student.click("Start again")
    student.click("Show me")
    assert "f = 3 + 7 = 10" in student.click_node("A")
    student.window.close()


def test_a_move_that_waited_behind_a_new_problem_is_not_shown_on_it(launch):
    student = Student(launch("nilsson-8"))
    page, roads = student.page, EXAMPLES["highway"].build()
    page.restart()
    student.window.jobs.run(int, lambda _nothing: page.reveal())  # Between the two beginnings.
    page._set("Roads", roads, Spec("astar"))
    student.wait()
    assert [choice.name for choice in page.choices.choices] == ["S"] and not page.taken.choices
