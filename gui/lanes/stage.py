"""Where a lane shows its search: as a tree or on the map, with its pseudocode below or beside."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from engine.problems.graphs.route import RouteProblem
from engine.session.frames import Frame
from engine.session.race import Race
from engine.words import _
from gui import theme
from gui.lanes.code_pane import CodePane
from gui.maps.lane_map import LaneMap
from gui.tree.view import TreeView
from gui.widgets import Button, discard, row

_WIDE = 520


class Stage(QWidget):
    picked = Signal(int)  # A row, or NONE.

    def __init__(self, race: Race) -> None:
        super().__init__()
        self.tree = TreeView(race)
        self.tree.picked.connect(self.picked)
        self.map: LaneMap | None = None
        self.code = CodePane()
        self.code.hide()
        self._frame: Frame | None = None
        self._place = 0
        self._wants_map = False
        self._switches = [
            Button(text, partial(self.choose_map, on), tone="flat")
            for text, on in ((_("Tree"), False), (_("Map"), True))
        ]
        for switch in self._switches:
            switch.setCheckable(True)
            switch.setFont(theme.font(12))
            switch.setMinimumWidth(38)
            switch.hide()
        self.tools = row(*self._switches, self.tree.tools, gap=2)  # The lane places them.
        self._box = QBoxLayout(QBoxLayout.Direction.TopToBottom, self)
        self._box.setContentsMargins(0, 0, 0, 0)
        self._box.setSpacing(0)
        self._box.addWidget(self.tree, 1)
        self._box.addWidget(self.code)

    @property
    def is_wide(self) -> bool:
        """Whether the pseudocode fits beside the tree."""
        return self.width() >= _WIDE

    def choose_map(self, wants_map: bool) -> None:
        self._wants_map = wants_map
        if self._frame:
            self.show_frame(self._frame, self._place)

    def show_frame(self, frame: Frame, place: int) -> None:
        self._frame, self._place = frame, place
        has_map = isinstance(frame.recording.problem, RouteProblem)
        on_map = has_map and self._wants_map
        for switch, chosen in zip(self._switches, (not on_map, on_map), strict=True):
            switch.setVisible(has_map)
            switch.setChecked(chosen)
        if on_map and self.map is None:
            self.map = LaneMap(frame)
            self.map.picked.connect(self.picked)
            self._box.insertWidget(0, self.map, 1)
            self.tools.addWidget(self.map.tools)
        elif self.map and not on_map:
            discard(self.map.tools)
            discard(self.map)
            self.map = None
        self.tree.setHidden(on_map)
        self.tree.tools.setHidden(on_map)
        view = self.map or self.tree
        view.colour = theme.current().lanes[place]
        view.show_frame(frame)
        if not self.code.isHidden():
            self.code.show_frame(frame)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._box.setDirection(
            QBoxLayout.Direction.LeftToRight if self.is_wide else QBoxLayout.Direction.TopToBottom
        )
        self.code.text_size = (
            15 if self.width() > 900 else 13 if self.width() > 700 else 11 + (440 < self.width() < _WIDE)
        )
        self.code.updateGeometry()
