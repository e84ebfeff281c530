"""The keys that act on a lane: the one that has the keyboard, else the one that last had it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QMenu

from engine.session.lineup import MAX_LANES
from engine.session.race import Race
from gui import keys
from gui.focus import hand_keys_to
from gui.lanes.lane_view import LaneView
from gui.lanes.menus import fill_searches
from gui.lanes.row import LaneRow


class LaneShortcuts(QObject):
    def __init__(self, lanes: LaneRow, race: Race) -> None:
        super().__init__(lanes)
        self._lanes, self._race = lanes, race
        self._place = 0
        actions: dict[keys.Key, Callable[[LaneView], object]] = {
            keys.ADD: self._add,
            keys.OPTIONS: lambda view: view.title.click(),
            keys.MAXIMISE: lanes.toggle_maximised,
            keys.PICTURE: lambda view: view.stage.choose_map(view.stage.map is None),
            keys.FIND: lambda view: view.jump.showMenu(),
            keys.REMOVE: self._remove,
        }
        for key, action in actions.items():
            for name in key.keys:
                QShortcut(QKeySequence(name), lanes, partial(self._act, action))
        for place, name in enumerate(keys.LANE.keys):
            QShortcut(QKeySequence(name), lanes, partial(self._go_to, place))

    def _act(self, action: Callable[[LaneView], object]) -> None:
        views, focused = self._lanes.views, QApplication.focusWidget()
        holders = [view for view in views if focused and view.isAncestorOf(focused)]
        view = self._lanes.maximised or next(iter(holders), views[min(self._place, len(views) - 1)])
        self._place = view.place
        action(view)

    def _go_to(self, place: int) -> None:
        lanes = self._lanes
        if place < len(lanes.views):
            self._place = place
            if lanes.maximised:
                lanes.maximised = lanes.views[place]
                lanes.rearrange()
            hand_keys_to(lanes.views[place].stage)

    def _add(self, view: LaneView) -> None:
        if len(self._race.lanes) < MAX_LANES:
            menu = QMenu(self._lanes)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            fill_searches(self._race, menu)
            menu.popup(view.mapToGlobal(view.title.geometry().bottomLeft()))
            menu.setActiveAction(menu.actions()[0])

    def _remove(self, view: LaneView) -> None:
        if len(self._race.lanes) > 1:
            self._race.remove_lane(view.lane)
            self._go_to(min(self._place, len(self._race.lanes) - 1))
