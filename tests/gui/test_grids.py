import random

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox

from engine.formats.movingai import map_text
from engine.formats.problems import read_file
from engine.problems.grids.landscapes import scattered_walls
from engine.problems.grids.terrain import Terrain
from engine.problems.grids.walk import GridProblem
from gui import theme
from gui.grids.editor import GridEditor
from tests.gui.gestures.grid import make_move
from tests.gui.user import LEFT


def trace(user, view, *cells):
    points = [view.camera.centre(cell).toPoint() for cell in cells]
    QTest.mousePress(view, LEFT, pos=points[0])
    for point in points[1:]:
        QTest.mouseMove(view, point)
    QTest.mouseRelease(view, LEFT, pos=points[-1])
    user.wait()


def colour_at(view, cell):
    return view.grab().toImage().pixelColor(view.camera.centre(cell).toPoint()).name()


def test_a_person_walks_by_click_key_and_drag(launch):
    user = launch("grid")
    view = user.canvas.grid
    user.click(view, view.camera.centre((2, 5)))
    assert user.message == "This grid has no diagonal steps."
    user.click(view, view.camera.centre((1, 5)))
    user.press("Up")
    trace(user, view, (1, 4), (9, 4))
    assert user.board == "5,4"
    user.press("Right")
    assert user.message == "That cell is blocked."
    user.press("Ctrl+Z")
    trace(user, view, (1, 4), (1, 0), (1, 1), (13, 1), (13, 9))
    assert user.message == "Solved, and by the cheapest way!" and len(user.canvas.trail) == 23
    assert colour_at(view, (7, 1)) == theme.current().solution


def test_a_large_map_is_played_close_up(launch, tmp_path):
    grid = GridProblem.across(Terrain.of(scattered_walls(512, 512, random.Random(0)), diagonal=True))
    (file := tmp_path / "large.map").write_text(map_text(grid))
    user = launch(str(file), searches=["astar"])
    for _ in range(12):
        make_move(user, user.session.advice.actions[0])
    assert user.session.play.moves == 12 and user.canvas.grid.camera.side > 15
    user.click("Shuffle")
    assert user.canvas.grid.rect().contains(user.canvas.grid.camera.centre(user.canvas.state).toPoint())
    assert user.session.advice.exact and user.session.problem.goal != grid.goal


def test_a_lane_shows_its_search_on_the_grid(launch):
    user = launch("hills", searches=["bidirectional"])
    user.press("End")
    view, colours = user.lanes[0].stage.map, theme.current()
    assert view.isVisible() and not user.lanes[0].tree.isVisible()
    user.click(view, view.camera.centre((20, 44)))
    assert user.board == "20,44"
    user.press("Esc")
    user.click(user.button("Follow the search", view.tools))
    recording = view.frame.recording
    on_path = recording.state(view.frame.best_paths[0][10])
    assert view.camera.side > 44 and view.inset() and not view.grab().isNull()
    user.click(user.button("Fit the whole", view.tools))
    view.close_in(on_path, 12)
    assert colour_at(view, on_path) == colours.solution
    user.click("Tree")
    assert user.lanes[0].tree.isVisible() and user.lanes[0].frame.layout.rows == user.lanes[0].frame.rows


def test_a_grid_is_painted_saved_and_opened(launch, tmp_path):
    user = launch("grid")
    user.click("Edit")
    editor = user.window.findChild(GridEditor)
    surface = editor.surface
    user.click(user.button("Clear", editor))
    trace(user, surface, (4, 0), (4, 10))
    assert editor.status.text() == "No way leads from the start to the goal."
    user.click(user.button("Undo", editor))
    user.click(user.button("Costs", editor))
    trace(user, surface, (4, 0), (4, 10))
    trace(user, surface, (13, 6), (6, 8))
    user.click(user.button("Eight", editor))
    user.type(editor.sides[0], "9\r")
    user.type(editor.ends["start"], "20,1")
    user.click(editor.accept_button)
    assert editor.isVisible() and "off the map" in editor.status.text()
    user.type(editor.ends["start"], "2,6")
    user.click(user.button("Cancel", editor))
    user.click(editor.findChild(QMessageBox).button(QMessageBox.StandardButton.Cancel))
    user.click(user.button("Save as", editor))
    user.type(editor.findChild(QFileDialog).findChild(QLineEdit), f"{tmp_path / 'mine'}\r")
    user.wait()
    assert not editor.has_unsaved_work
    user.click(editor.accept_button)
    assert read_file(tmp_path / "mine.map") == [grid := user.session.problem]
    assert (grid.start, grid.goal, grid.title) == ((2, 6), (6, 8), "A grid of 9×11")
    assert user.session.advice.cost == pytest.approx(6 + 2 * 2**0.5)
