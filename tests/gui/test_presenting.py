import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QAbstractButton, QLabel

from gui import theme
from gui.widgets import Label


def present(user, width, height):
    user.press("F5")
    assert user.window.isFullScreen()
    user.window.setGeometry(0, 0, width, height)  # As a projector of that size would.
    user.wait()


def clipped(window):
    return [
        one.text() or one.toolTip()
        for one in (*window.findChildren(QLabel), *window.findChildren(QAbstractButton))
        if one.isVisible()
        and (
            one.width() < one.minimumSizeHint().width() - 2
            or one.height() < one.fontMetrics().height() * bool(one.text())
            or not window.rect().contains(QRect(one.mapTo(window, QPoint()), one.size()))
        )
    ]


@pytest.mark.parametrize(("width", "height", "heading"), [(1366, 768, 23), (1920, 1080, 32)])
def test_every_family_fits_in_large_type(launch, width, height, heading):
    user = launch()
    present(user, width, height)
    for example in ("romania", "nilsson-andor", "tictactoe"):
        user.session.load_example(example)
        user.wait()
        user.press("PgDown", "PgDown", "PgDown", "PgUp")
        lane = user.lanes[0]
        assert lane.frame.step == 2 and lane.title.font().pixelSize() == heading
        assert lane.tables.open.text_size >= heading * 2 // 3
        assert clipped(user.window) == []
        user.press("End")
        assert clipped(user.window) == []


def test_escape_clears_a_selection_and_then_puts_all_back(launch):
    user = launch()
    window, lane = user.window, user.lanes[0]
    present(user, 1366, 768)
    window.lanes.layout().addWidget(late := Label("Made meanwhile", size=12))
    user.press("Right", "1", "Down", "Esc")
    assert lane.frame.step == 1 and late.font().pixelSize() == 17
    assert not (window.top_bar.isVisible() or window.board.isVisible())
    user.press("End")
    user.click("Replay", wait=False)
    assert window.board.isVisible()
    user.press("Esc", "Esc")
    assert window.top_bar.isVisible() and window.board.isVisible()
    assert (theme.zoom(), lane.title.font().pixelSize(), late.font().pixelSize()) == (1, 16, 12)
    assert lane.counters.font().pixelSize() == 13


def test_a_solution_with_shared_parts_is_shown_as_a_tree_in_the_order_of_its_moves(launch):
    user = launch("hanoi-reduction")
    user.press("End")
    lane = user.lanes[0]
    tree = lane.stage.map.tree
    leaves = sorted(
        set(range(len(tree.rows))) - set(tree.links[:, 1]), key=lambda place: tree.points[place, 0]
    )
    moves = [lane.frame.recording.name(tree.rows[place])[4::3] for place in leaves]
    assert moves == ["13", "12", "32", "13", "21", "23", "13"]
    user.click("As a tree")
    assert lane.stage.map.tree is None
