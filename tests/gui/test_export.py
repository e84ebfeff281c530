import multiprocessing
import re
from xml.etree import ElementTree

import pytest
from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit

import main
from engine.problems.examples import EXAMPLES
from gui import theme
from gui.lab.export.window import ExportWindow


@pytest.fixture
def export(qapp, tmp_path):
    def run(suffix, *arguments):
        file = tmp_path / f"out.{suffix}"
        assert main.run(["export", *arguments, "-o", str(file)]) in (0, 1)
        return file

    return run


def texts_in(file):
    return [one.text for one in ElementTree.parse(file).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_is_drawn(name, export):
    assert any(text.startswith("Step 2:") for text in texts_in(export("svg", name, "--step", "2")))


def test_cards_are_lines_and_text(export, tmp_path):
    (graph := tmp_path / "names.dot").write_text('digraph { "<b>x</b>&" -> G }')
    file = export("svg", str(graph), "--start", "<b>x</b>&", "--goal", "G", "-s", "ucs")
    assert {"<b>x</b>&", "G", "g 1"} <= set(texts_in(file)) and "<image" not in file.read_text()
    assert b"/Subtype /Image" not in export("pdf", "nilsson-8").read_bytes()


def test_maps_and_boards_are_no_images(export):
    assert "<image" not in export("svg", "grid", "-s", "astar").read_text("utf-8")
    states = export("svg", "jugs", "-s", "bfs", "--step", "0", "--view", "states")
    assert "<image" not in states.read_text("utf-8")
    assert sum(text in "01234" for text in texts_in(states)) == 2 * 14
    assert b"/Subtype /Image" not in export("pdf", "sussman", "-s", "bfs", "--worksheet").read_bytes()


def test_a_line_in_two_scripts_is_one_text(export, tmp_path):
    (graph := tmp_path / "names.dot").write_text('digraph { S -> "北京 2" }', "utf-8")
    texts = texts_in(export("svg", str(graph), "--goal", "北京 2", "-s", "ucs"))
    assert "北京 2" in texts and any(text.endswith("Start: S. Goal: 北京 2.") for text in texts)


def test_a_large_tree_is_cut_with_a_note(export):
    texts = texts_in(export("svg", "hardest-8", "-s", "bfs", "--step", "200"))
    shown, rows = map(int, re.search(r"cut: (\d+) of (\d+)", " ".join(texts)).groups())
    assert shown == sum(bool(re.fullmatch(r"S\d+", text)) for text in texts)
    assert rows - shown == sum(int(text) for text in texts if text.startswith("+"))


def test_an_animation_has_a_picture_for_each_step(export):
    with Image.open(export("gif", "romania", "-s", "astar", "--view", "map")) as animation:
        assert animation.n_frames == 7


def test_a_worksheet_keeps_its_answers_on_another_page(export):
    pdf = export("pdf", "nilsson-8", "-s", "astar", "--worksheet").read_bytes()
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 2


def opened(user, command):
    user.choose("Lab", command)
    window = user.window.findChild(ExportWindow)
    user.qtbot.waitUntil(lambda: not window.busy, timeout=30_000)
    return window


def save_as(user, window, path):
    user.click(window.save, wait=False)
    dialog = window.findChild(QFileDialog)
    dialog.findChild(QLineEdit).setText(str(path))
    dialog.accept()


def test_saving_the_step_on_show(launch, tmp_path):
    user = launch("romania", searches=["bfs", "astar"])
    user.press(".", ".")
    window = opened(user, "Export")
    assert not window.preview.image.isNull()
    for box in (window.lanes[0], window.forms[".md"]):
        user.click(box, QPoint(8, box.height() // 2))
    save_as(user, window, tmp_path / "steps")
    user.qtbot.waitUntil(lambda: window.message.text() == "Saved as steps.md.", timeout=30_000)
    text = (tmp_path / "steps.md").read_text("utf-8")
    assert "| 2 | Sibiu |" in text and "| 3 |" not in text and "Breadth" not in text


def copied(user, command):
    QGuiApplication.clipboard().clear()
    user.choose("Lab", command)
    user.qtbot.waitUntil(lambda: "Drawing" not in user.window.message.text.text(), timeout=30_000)
    assert user.window.message.text.text() == "The picture is on the clipboard."
    assert not any(dialog.isVisible() for dialog in user.window.findChildren(QDialog))
    return QGuiApplication.clipboard().image()


def test_copying_is_one_action_and_light_in_a_dark_window(launch):
    user = launch("two-ply")
    theme.apply(theme.DARK)
    both, one = copied(user, "Copy as a picture"), copied(user, "Alpha")
    theme.apply(theme.LIGHT)
    assert one.pixelColor(2, 2).name() == "#ffffff"
    assert one.width() * one.height() < 0.7 * both.width() * both.height()


def test_a_lane_that_shows_states_is_exported_so(launch, tmp_path):
    user = launch("jugs", searches=["bfs"])
    user.click(user.button("States", user.lanes[0]))
    window = opened(user, "Export")
    assert window.map.isChecked() and window.map.isVisible()
    states = window.preview.image
    user.click(window.tree, QPoint(8, window.tree.height() // 2))
    user.qtbot.waitUntil(lambda: not window.busy, timeout=30_000)
    assert not states.isNull() and states.size() != window.preview.image.size()


def test_a_cancelled_save_leaves_no_file_and_no_process(launch, tmp_path):
    user = launch("fifteen", searches=["bfs"])
    before = set(multiprocessing.active_children())
    user.choose("Lab", "Export")
    window = user.window.findChild(ExportWindow)
    save_as(user, window, tmp_path / "race.png")
    user.qtbot.waitUntil(lambda: set(multiprocessing.active_children()) > before)
    user.click(window.cancel, wait=False)
    assert window.message.text() == "Cancelled." and not window.busy and window.save.isEnabled()
    user.qtbot.waitUntil(lambda: set(multiprocessing.active_children()) <= before)
    assert not list(tmp_path.glob("*race*"))
