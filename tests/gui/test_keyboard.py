"""Everything without a mouse, and with a name to read aloud."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from engine.problems.examples import EXAMPLES
from gui import keys
from gui.commands import COMMANDS
from gui.focus import hand_keys_to, stops
from gui.kinds import kind_of
from gui.lab.menu import TOOLS
from gui.lab.practice.cuts_page import QuizTree
from gui.lanes.stage import Stage

KINDS = {example.build().kind: name for name, example in reversed(EXAMPLES.items())}


def spoken(widget, part=QAccessible.Text.Name):
    return QAccessible.queryAccessibleInterface(widget).text(part)


def type_keys(user, keys):
    user.press(*keys.split(), wait=False)
    user.qtbot.wait(1)
    user.qtbot.waitUntil(lambda: user.window.pulse.resting, timeout=30_000)


def audit(user, window):
    """Tab goes round every control in the layout's order, and each has a name."""
    hand_keys_to(next(one for one in stops(window) if one.isVisible() and one.isEnabled()))
    user.qtbot.wait(1)
    controls = [one for one in stops(window) if one.isVisible() and one.isEnabled()]
    buttons = [one for one in window.findChildren(QAbstractButton) if one.isVisible() and one.isEnabled()]
    assert [one for one in (*controls, *buttons) if not spoken(one).strip("▾ ")] == []
    visited = []
    while (focused := window.focusWidget()) not in visited:
        visited.append(focused)
        QTest.keyClick(focused, Qt.Key.Key_Tab)
    grouped = [
        one for one in controls if isinstance(one, QAbstractButton) and (one.autoExclusive() or one.group())
    ]
    assert focused is visited[0]
    visited, controls = (
        [(spoken(one), one) for one in some if one not in grouped] for some in (visited, controls)
    )
    assert visited == controls


def opened(user):
    dialog = (
        QApplication.activeModalWidget()
        or user.window.findChildren(QWidget, options=Qt.FindDirectChildrenOnly)[-1]
    )
    dialog.activateWindow()
    user.qtbot.waitUntil(dialog.isActiveWindow)
    return dialog


def edit(launch, example):
    user = launch(example)
    user.press("E")
    return user, opened(user)


def close(user, dialog):
    dialog.close()
    user.refocus()


def test_every_kind_is_played_walked_and_edited_by_keys(launch):
    user = launch()
    for name in KINDS.values():
        user.session.load_example(name)
        user.window.board.setFocus()
        type_keys(user, "")
        best, before = user.session.advice.actions[0], spoken(user.window.board, QAccessible.Text.Description)
        type_keys(user, ". .")
        type_keys(user, "1 Down Up Up Up Down")
        lane = user.lanes[0]
        assert lane.frame.recording.node(lane.frame.selected).parent == 0, name
        assert lane.frame.recording.name(lane.frame.selected) in spoken(
            lane.stage, QAccessible.Text.Description
        )
        user.press("Esc", "M", wait=False)
        menu = QApplication.activePopupWidget()
        user.press(*["Down"] * [one.data() for one in menu.actions()].index(best), wait=False)
        assert user.canvas.hinted == best
        user.press("Return", wait=False)
        user.refocus()
        assert user.session.play.actions[0] == best, name
        assert spoken(user.window.board, QAccessible.Text.Description) != before
        type_keys(user, "")
        audit(user, user.window)
        if kind_of(user.session.problem).editor:
            user.press("E", wait=False)
            audit(user, dialog := opened(user))
            close(user, dialog)


def test_the_other_dialogs_have_names_and_no_trap(launch):
    user = launch("highway")
    for key in ("F1", "Ctrl+E"):
        user.press(key)
        audit(user, dialog := opened(user))
        close(user, dialog)
    for tool in TOOLS[:4]:
        tool.open(user.session, user.window)
        audit(user, dialog := opened(user))
        close(user, dialog)


def test_lanes_are_added_set_maximised_steered_and_removed(launch):
    user = launch()
    user.press("A", "Return")
    user.refocus()
    assert len(user.lanes) == 4
    user.press("4", "O")
    audit(user, QApplication.activePopupWidget())
    user.press("Down", "Esc")
    user.refocus()
    assert user.lanes[3].lane.plan.recipe.name == "dfs"
    assert user.window.focus_keeper.ring.parent() is user.lanes[3].stage
    user.press("Shift+Del", ".", ".", ".", "X", "1")
    assert [lane.isVisible() for lane in user.lanes] == [True, False, False]
    tree, stage = user.lanes[0].tree, QApplication.focusWidget()
    assert isinstance(stage, Stage) and user.window.focus_keeper.ring.parent() is stage
    walked = []
    for key in ("Up", "Left", "Right", "Right", "Right", "Left", "Up", "Down"):
        user.press(key)
        walked.append(user.lanes[0].frame.selected)
    assert walked == [2, 1, 2, 3, 3, 2, 0, 1]
    user.press("Return")
    assert user.lanes[0].frame.layout.folds.asked == {1}
    whole = tree.card_scale
    user.press("+")
    assert tree.card_scale == pytest.approx(1.5 * whole)
    x = tree.centre_of(0).x()
    user.press("Shift+Right")
    assert tree.centre_of(0).x() == pytest.approx(x - 60)
    user.press("0")
    assert tree.card_scale == pytest.approx(whole)


def test_a_graph_is_drawn_by_keys(launch):
    user, editor = edit(launch, "highway")
    sketch = editor.sketch
    type_keys(user, "Right N Z Return")
    assert "z" in sketch.nodes and editor.surface.hasFocus()
    place = sketch.problem.places[sketch.problem.graph.numbers["z"]].copy()
    type_keys(user, "Space Up Up Space")
    assert sketch.problem.places[sketch.problem.graph.numbers["z"]][1] > place[1]
    type_keys(user, "C PgDown C 7 Return")
    assert (sketch.edges[-1].source, sketch.edges[-1].target, sketch.edges[-1].cost) == ("z", "A", 7)
    type_keys(user, "Ctrl+Z Ctrl+Z")
    while editor.surface.chosen != "z":
        type_keys(user, "PgUp")
    type_keys(user, "F2 Y Return")
    assert "y" in sketch.nodes and "z" not in sketch.nodes
    type_keys(user, "Del")
    assert "y" not in sketch.nodes


@pytest.mark.parametrize("zooms", [0, 1, 5])
@pytest.mark.parametrize("key", ["PgUp", "PgDown"])
def test_paging_comes_to_every_node_and_edge_once_however_the_view_pans(launch, zooms, key):
    user, editor = edit(launch, "highway")
    sketch, visited = editor.sketch, []
    type_keys(user, "+ " * zooms)
    for _turn in range(len(sketch.nodes) + len(sketch.edges)):
        type_keys(user, key)
        visited.append(editor.surface.chosen)
    assert set(visited) == {*sketch.nodes, *range(len(sketch.edges))}


def test_paging_passes_two_edges_that_cross_at_their_middles(launch, tmp_path):
    corners = 'S [pos="0,0"]; A [pos="0,9"]; G [pos="9,9"]; B [pos="9,0"]'
    (file := tmp_path / "cross.dot").write_text(f"graph {{ {corners}; S -- G; A -- B; S -- A }}")
    user, editor = edit(launch, str(file))
    visited = []
    for _turn in range(7):
        type_keys(user, "PgDown")
        visited.append(editor.surface.chosen)
    assert set(visited) == {*"SAGB", 0, 1, 2}


def test_edges_are_joined_with_and_by_keys(launch):
    user, editor = edit(launch, "nilsson-andor")
    sketch = editor.sketch
    one, other = next(pair for edge in range(len(sketch.edges)) if len(pair := sketch.partners(edge)) == 2)
    user.button("Join with AND", editor).setFocus()
    type_keys(user, "Return")
    for edge in (one, other):
        while editor.surface.accessibleDescription() != str(sketch.edges[edge]):
            type_keys(user, "PgUp")
        type_keys(user, "Return")
    assert list(sketch.partners(one)) == [one]


def test_a_grid_is_painted_by_keys(launch):
    user, editor = edit(launch, "grid")
    user.button("Clear", editor).setFocus()
    type_keys(user, "Return Right Right Space Right Right Space")
    problem = editor.sketch.problem
    x, y = problem.start
    assert problem.terrain.cells[y, x : x + 5].tobytes() == b".@@@."


def test_cities_are_placed_by_keys(launch):
    user, editor = edit(launch, "salesman")
    count = len(editor.sketch.cities)
    type_keys(user, "N F2 Z Return")
    point = editor.sketch.cities.points[-1]
    type_keys(user, "Space Right Right Right Space")
    assert editor.sketch.cities.names[count] == "z" and editor.sketch.cities.points[-1][0] > point[0]
    type_keys(user, "Del")
    assert len(editor.sketch.cities) == count


def test_a_game_tree_is_changed_by_keys(launch):
    user, editor = edit(launch, "two-ply")
    type_keys(user, "Down Right Del Down N Down Return 9")
    assert editor.tree.nodes.text == "[[9,12,8,0],[14,5,2]]"


def test_the_sheet_has_every_key_and_no_key_has_two_meanings(launch):
    user = launch()
    user.press("F1")
    sheet = opened(user)
    declared = [*COMMANDS.values(), *(one for one in vars(keys).values() if isinstance(one, keys.Key))]
    assert {one.tip for one in declared if one.keys} <= {label.text() for label in sheet.findChildren(QLabel)}
    assert sheet.pages.widget().sizeHint().height() < 660 and sheet.pages.widget().sizeHint().width() < 1320
    entries = [*COMMANDS.values(), *keys.FOR_LANES, *keys.ON_THE_BOARD, keys.ZOOM, keys.FIT, keys.PAN]
    taken = [QKeySequence(key).toString() for one in entries for key in one.keys]
    assert len(taken) == len(set(taken))


def test_a_cut_off_is_chosen_by_keys(launch):
    user = launch("two-ply")
    next(tool for tool in TOOLS if tool.label.startswith("Practise")).open(user.session, user.window)
    tree, picked = opened(user).findChild(QuizTree), []
    user.qtbot.waitUntil(lambda: tree.quiz is not None)
    tree.picked.connect(picked.append)
    tree.setFocus()
    type_keys(user, "Down Down Return")
    assert picked == [2]
