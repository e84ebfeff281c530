"""Where a lane shows its search: as a tree or another picture, with its pseudocode below or beside."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from engine.problems.problem import Problem
from engine.search.log import NONE
from engine.session.frames import Frame
from engine.session.race import Race
from engine.words import N_, _
from gui import drawing, keys, theme
from gui.kinds import kind_of
from gui.lanes.code_pane import CodePane
from gui.lanes.picture import Picture
from gui.lanes.spoken import description
from gui.maps.lane_states import LaneStates
from gui.tree.handles import can_fold
from gui.tree.view import TreeView
from gui.walking import relative
from gui.widgets import Button, Panel, discard, row
from gui.zooming import steer

_WIDE = 520


class Stage(QWidget):
    picked = Signal(int)  # A row, or NONE.

    def __init__(self, race: Race) -> None:
        super().__init__()
        self._race = race
        self._states = Picture(N_("States"), partial(LaneStates, race.surveyor))
        self.tree = TreeView(race)
        self.tree.picked.connect(self.picked)
        self.map: Any = None  # The picture's widget, while it is on show.
        self.code = CodePane()
        self.code.hide()
        self._frame: Frame | None = None
        self._place = 0
        self._walked_to = NONE  # The keys may be quicker than the frames.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._graph = race.surveyor.graph
        self._on_show: Picture | None = None
        self._choices: dict[Picture, bool] = {}
        self._switches = [
            Button(_("Tree"), partial(self.choose_map, on), tone="flat") for on in (False, True)
        ]
        for switch in self._switches:
            switch.setCheckable(True)
            theme.set_type(switch, 12)
            switch.hide()
        self._zoom_row = row(self.tree.tools)
        self.zoom_tools = Panel("", self._zoom_row)
        self.tools = row(*self._switches, self.zoom_tools, gap=2)  # The lane places them.
        self._box = QBoxLayout(QBoxLayout.Direction.TopToBottom, self)
        self._box.setContentsMargins(0, 0, 0, 0)
        self._box.setSpacing(0)
        self._box.addWidget(self.tree, 1)
        self._box.addWidget(self.code)

    @property
    def is_wide(self) -> bool:
        """Whether the pseudocode fits beside the tree."""
        return self.width() >= theme.large(_WIDE)

    def _picture_for(self, problem: Problem) -> Picture | None:
        """The kind's own, else the state graph once it has been found."""
        if own := kind_of(problem).picture:
            return own
        if problem is self._race.problem:
            self._race.surveyor.survey(problem)
        return self._states if self._race.surveyor.graph_of(problem) else None

    def refresh(self) -> None:
        """The state graph may be found after the frame has come."""
        if self._frame and self._graph is not self._race.surveyor.graph:
            self.show_frame(self._frame, self._place)

    def choose_map(self, wants_map: bool) -> None:
        if self._frame and (picture := self._picture_for(self._frame.recording.problem)):
            self._choices[picture] = wants_map
            self.show_frame(self._frame, self._place)

    def show_frame(self, frame: Frame, place: int) -> None:
        self._frame, self._place, self._graph = frame, place, self._race.surveyor.graph
        if frame.selected == self._walked_to or not self.hasFocus():
            self._walked_to = NONE
        self.setAccessibleName(_("The search by {title}").format(title=frame.recording.plan.title))
        if not frame.hurried or frame.ending or not self._race.cursor.moving:
            self.setAccessibleDescription(description(frame))
        offered = self._picture_for(frame.recording.problem)
        wanted = offered if offered and self._choices.get(offered, offered.comes_first) else None
        self._switches[1].setText(_(offered.label) if offered else "")
        for switch, chosen in zip(self._switches, (not wanted, bool(wanted)), strict=True):
            switch.setVisible(offered is not None and not offered.replaces_tree)
            switch.setChecked(chosen)
        self._size_switches()
        self._race.hide_tree(frame.recording, wanted is not None)
        wanted = wanted if frame.has_tree else offered or self._on_show  # The tree comes with the next frame.
        if wanted != self._on_show:
            self._replace_picture(wanted, frame)
        view = self.map or self.tree
        view.colour = theme.current().lanes[place]
        view.show_frame(frame)
        if not self.code.isHidden():
            self.code.show_frame(frame)

    def _replace_picture(self, picture: Picture | None, frame: Frame) -> None:
        if self.map:
            discard(self.map.tools)
            discard(self.map)
        self._on_show, self.map = picture, picture.view(frame) if picture else None
        if self.map:
            self.map.picked.connect(self.picked)
            self._box.insertWidget(0, self.map, 1)
            self.map.lower()  # Under the focus ring.
            self._zoom_row.addWidget(self.map.tools)
        self.tree.setHidden(picture is not None)
        self.tree.tools.setHidden(picture is not None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (frame := self._frame):
            return
        row = self._walked_to if NONE < self._walked_to < frame.rows else frame.selected
        if (arrow := keys.WALK.pressed(event)) is not None:
            parents = frame.recording.log.nodes["parent"][: frame.rows]
            self._walked_to = max(frame.current, 0) if row == NONE else relative(parents, row, arrow)
            self.picked.emit(self._walked_to)
        elif keys.FOLD.matches(event) and not self.map:
            if row in frame.layout.folds.asked or can_fold(frame, row):
                self.tree.folding.toggle(frame, row)
        elif self.map:
            event.setAccepted(steer(self.map, event))
        else:
            event.setAccepted(steer(self.tree, event, None if row == NONE else self.tree.centre_of(row)))

    def _size_switches(self) -> None:
        for switch in self._switches:
            switch.setMinimumWidth(round(drawing.text_width(switch.text(), theme.large(12))) + 8)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_switches()
        self._box.setDirection(
            QBoxLayout.Direction.LeftToRight if self.is_wide else QBoxLayout.Direction.TopToBottom
        )
        width = self.width() / theme.zoom()
        self.code.text_size = theme.large(
            15 if width > 900 else 13 if width > 700 else 11 + (440 < width < _WIDE)
        )
        self.code.updateGeometry()
