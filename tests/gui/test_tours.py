from PySide6.QtCore import QPointF
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from engine.formats.problems import read_file
from gui.tours.editor import TourEditor
from tests.gui.gestures.tour import make_move


def edit(user):
    user.click("Edit")
    editor = user.window.findChild(TourEditor)
    editor.activateWindow()
    user.qtbot.waitUntil(editor.isActiveWindow)
    return editor


def test_a_person_makes_a_tour(launch):
    user = launch("salesman")
    make_move(user, 3)
    make_move(user, 0)
    assert user.message == "Visit every other city before going home to A."
    user.click("Hint")
    assert user.canvas.hinted is not None
    for city in (2, 1, 4, 0):
        make_move(user, city)
    assert (user.board, user.message) == ("A D C B E A", "Solved! The cheapest way costs 34.")
    before = user.canvas.problem.cities
    user.click("Shuffle")
    assert user.board == "A" and user.canvas.map.scene.cities != before


def test_a_lane_shows_the_path_and_the_best_tour(launch):
    user = launch("salesman", searches=["museum"])
    user.click("Map")
    user.press(*"." * 7)
    view = user.lanes[0].stage.map
    assert (view.taken, view.best) == ((0, 1, 2, 4), (0, 1, 2, 3, 4, 0))
    user.click(view, view.scene.pixel(2))
    assert user.board == "A B C"


def test_cities_are_edited_saved_and_used(launch, tmp_path):
    user = launch("salesman")
    editor = edit(user)
    surface, table = editor.surface, editor.table
    user.click(surface, QPointF(30, 30))
    user.type(editor.name, "b")
    user.click(user.button("Use these", editor))
    assert editor.isVisible() and editor.status.text() == "There is a city called “b” already."
    user.type(editor.name, "Port")
    user.click(surface, surface.scene.pixel(1))
    user.press("Del", "Ctrl+Z", "Ctrl+Y")
    user.drag(surface, surface.scene.pixel(0), QPointF(40, 300))
    assert (surface.scene.pixel(0) - QPointF(40, 300)).manhattanLength() < 2
    user.click(table.viewport(), table.visualRect(table.model().index(0, 1)).center())
    QTest.keyClicks(table, "2")
    QTest.keyClicks(QApplication.focusWidget(), ".5")
    user.click(user.button("Save as", editor))
    user.type(editor.findChild(QFileDialog).findChild(QLineEdit), str(tmp_path / "mine") + "\r")
    assert not editor.has_unsaved_work
    user.click(user.button("Use these", editor))
    cities = user.session.problem.cities
    assert cities.names == ("A", "C", "D", "E", "Port") and cities.distances[1, 0] == 2.5
    assert read_file(tmp_path / "mine.tsp") == [user.session.problem]


def test_pasted_cities_are_not_lost_without_a_question(launch):
    user = launch("salesman")
    editor = edit(user)
    QGuiApplication.clipboard().setText("0 0\n30 forty")
    user.click(user.button("Paste", editor))
    assert editor.status.text().startswith("Line 2: Expected x and y")
    QGuiApplication.clipboard().setText("0 0\n300 400\n300 0")
    user.click(user.button("Paste", editor))
    assert user.table(editor.table)[0] == ["–", "500", "300"]
    user.click(user.button("Cancel", editor))
    assert editor.isVisible() and editor.findChild(QMessageBox).isVisible()
