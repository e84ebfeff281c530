from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QEnterEvent, QNativeGestureEvent, QPointingDevice
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from gui.maps.lane_map import LaneMap
from gui.tables.view import NodeTable
from gui.tree.view import TreeView


def tabs(tree):
    tree.repaint()
    return {handle.row: handle.text for handle in tree.folding.handles}


def click_tab(user, tree, row):
    tree.repaint()
    user.click(tree, next(handle for handle in tree.folding.handles if handle.row == row).rect.center())


def test_a_subtree_folds_by_its_handle_and_stays_folded_through_time(launch):
    user = launch()
    user.press(*"." * 5)
    lane = user.lanes[0]
    tree, tables = lane.tree, (user.table(lane.tables.open), user.table(lane.tables.closed))
    width = lane.frame.layout.width
    QTest.mouseMove(tree, tree.centre_of(8).toPoint())
    assert tabs(tree) == {}, "a leaf has nothing to fold"
    QTest.mouseMove(tree, tree.centre_of(2).toPoint())
    assert tabs(tree) == {2: "−"}
    click_tab(user, tree, 2)
    assert tabs(tree) == {2: "+3"}
    assert sorted(lane.frame.layout.order) == [0, 1, 2, 3, 4, 8, 9, 10]
    assert lane.frame.layout.width < width
    assert (user.table(lane.tables.open), user.table(lane.tables.closed)) == tables
    assert tabs(user.lanes[1].tree) == {}
    user.press("Home")
    assert tabs(tree) == {}
    user.press(*"." * 6)
    assert tabs(tree) == {2: "+5"} and tree.centre_of(lane.frame.current) == tree.centre_of(2)
    click_tab(user, tree, 2)
    assert len(lane.frame.layout.order) == lane.frame.rows


def test_the_menu_folds_and_a_table_or_the_button_unfolds(launch):
    user = launch()
    user.press(*"." * 5)
    lane = user.lanes[0]
    tree, menu = lane.tree, lane.tree.folding.menu
    for row in (4, 1, 2):
        user.right_click(tree, tree.centre_of(row))
        assert menu.actions()[0].text() == f"Fold S{row}"
        user.click(menu, menu.actionGeometry(menu.actions()[0]).center())
        user.refocus()
    assert tabs(tree) == {1: "+3", 2: "+3"}
    table = lane.tables.open
    user.click(table.viewport(), table.visualRect(table.model().index(4, 0)).center())
    assert lane.frame.selected == 9 and tabs(tree) == {2: "+3"}
    user.click(user.button("Unfold all", lane))
    assert tabs(tree) == {} and len(lane.frame.layout.order) == 11


def test_tips_and_pinches_need_no_override_that_sees_every_event(launch):
    assert TreeView.event is LaneMap.event is QWidget.event and "viewportEvent" not in vars(NodeTable)
    user = launch()
    user.press(".")
    tree, model = user.lanes[0].tree, user.lanes[0].tables.closed.model()
    QTest.mouseMove(tree, tree.centre_of(2).toPoint())
    user.qtbot.waitUntil(lambda: "generated from S0" in QToolTip.text())
    QToolTip.hideText()
    assert "283 164 7·5" in model.index(0, 0).data(Qt.ItemDataRole.ToolTipRole)
    scale, at, zoom = tree.card_scale, QPointF(50, 50), Qt.NativeGestureType.ZoomNativeGesture
    QApplication.sendEvent(tree, QEnterEvent(at, at, at))
    device = QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(tree, QNativeGestureEvent(zoom, device, 2, at, at, at, 0.5, QPointF()))
    QApplication.sendEvent(tree, QEvent(QEvent.Type.Leave))
    user.wait()
    assert tree.card_scale > 1.4 * scale
