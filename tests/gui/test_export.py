import re
from xml.etree import ElementTree

import pytest
from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QLineEdit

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


def test_saving_the_step_on_show(launch, tmp_path):
    user = launch("romania", searches=["bfs", "astar"])
    user.press(".", ".")
    window = opened(user, "Export")
    assert not window.preview.image.isNull()
    for box in (window.lanes[0], window.forms[".md"]):
        user.click(box, QPoint(8, box.height() // 2))
    user.click(window.save)
    dialog = window.findChild(QFileDialog)
    dialog.findChild(QLineEdit).setText(str(tmp_path / "steps"))
    dialog.accept()
    user.qtbot.waitUntil(lambda: window.message.text() == "Saved as steps.md.")
    text = (tmp_path / "steps.md").read_text("utf-8")
    assert "| 2 | Sibiu |" in text and "| 3 |" not in text and "Breadth" not in text


def test_a_copy_is_light_in_a_dark_window(launch):
    user = launch("two-ply")
    theme.apply(theme.DARK)
    QGuiApplication.clipboard().clear()
    opened(user, "Copy as a picture")
    image = QGuiApplication.clipboard().image()
    assert image.width() > 800 and image.pixelColor(2, 2).name() == "#ffffff"
    assert theme.current() is theme.DARK
    theme.apply(theme.LIGHT)


def test_a_lane_that_shows_states_is_exported_as_a_tree(launch):
    user = launch("jugs", searches=["bfs"])
    user.click(user.button("States", user.lanes[0]))
    window = opened(user, "Export")
    assert window.tree.isChecked() and not window.preview.image.isNull()


def test_long_work_is_cancelled(launch):
    user = launch("fifteen", searches=["bfs"])
    user.choose("Lab", "Export")
    window = user.window.findChild(ExportWindow)
    user.click(window.cancel, wait=False)
    assert window.message.text() == "Cancelled." and not window.busy
