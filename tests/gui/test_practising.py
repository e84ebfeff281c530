from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gui.lab.practice.window import PracticeWindow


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
    assert "must be searched" in student.click(tree, tree.figure.places[5])
    assert "I and J are pruned" in student.click(tree, tree.figure.places[8])
    assert "value for MAX is 3" in student.click("No more cut-offs")
    student.window.close()
