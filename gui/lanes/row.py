"""The lanes side by side, kept level with each other."""

import itertools
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from engine.session.session import Session
from gui import theme
from gui.lanes.lane_view import LaneView
from gui.widgets import discard, row

_TABLE_SHARE = 0.33
_ROOM_FOR_A_TREE = 345
_ROOM_FOR_TABLES, _ROOM_FOR_ALL = 465, 740
_SMALLEST_TEXT = 10


class LaneRow(QWidget):
    arranged = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.views: list[LaneView] = []
        self.maximised: LaneView | None = None
        self._folds: bool | None = None  # The tables, once a person has said.
        self._table_share: float | None = None  # Once a person has dragged a divider.
        self._row = row(gap=8)
        self.setLayout(self._row)
        self._relayout = QTimer(self, singleShot=True, interval=0)  # By then the lanes have their new sizes.
        self._relayout.timeout.connect(self._level)
        session.race.lanes_changed.connect(self._show_lanes)
        session.race.frames_changed.connect(self._show_frames)
        self._show_lanes()

    def _show_lanes(self) -> None:
        lanes = self._session.race.lanes
        if len(lanes) != len(self.views):
            self.maximised = None
        gone = [view for view in self.views if view.lane not in lanes]
        for view in gone[: max(0, len(self.views) - len(lanes))]:  # The rest are reused for new lanes.
            self.views.remove(view)
            self._row.removeWidget(view)
            view.tree.release()
            discard(view)
        for place, lane in enumerate(lanes):
            if place == len(self.views):
                self.views.append(self._new_view(place))
            self.views[place].show_lane(lane, place)
        self._show_frames()
        self.rearrange()

    def _new_view(self, place: int) -> LaneView:
        view = LaneView(self._session, self._session.race.lanes[place], place)
        view.maximise_asked.connect(partial(self.toggle_maximised, view))
        view.fold_asked.connect(self.toggle_tables)
        view.split.splitterMoved.connect(partial(self._follow_splitter, view))
        self._row.addWidget(view, 1)
        return view

    def _show_frames(self) -> None:
        for view in self.views:
            if frame := self._session.race.frames.get(view.lane):
                view.show_frame(frame)
        self._level_code()
        self._arrange_tables()

    def show_pseudocode(self, shown: bool) -> None:
        self._session.race.explain(shown)
        self.rearrange()

    def _level_code(self) -> None:
        panes = [view.stage.code for view in self.views]
        most = max(len(pane.lines) for pane in panes)
        for pane in panes:
            if pane.room_for != most:
                pane.room_for = most
                pane.updateGeometry()

    @property
    def _folded(self) -> bool:
        """Pseudocode under a picture leaves a low lane no room for the tables too. Nor does a comparison."""
        if self._folds is not None:
            return self._folds
        on_show = self.maximised or self.views[0]
        is_low = self.height() < theme.large(_ROOM_FOR_ALL)
        is_crowded = self._session.race.explains and is_low and not on_show.stage.is_wide
        return is_crowded or (self._session.race.finished and self.height() < theme.large(_ROOM_FOR_TABLES))

    def toggle_tables(self) -> None:
        self._folds = not self._folded
        self.rearrange()

    def toggle_maximised(self, view: LaneView) -> None:
        self.maximised = None if self.maximised or len(self.views) == 1 else view
        self.rearrange()

    def rearrange(self) -> None:
        for view in self.views:
            view.setHidden(self.maximised not in (None, view))
            view.maximise.set_symbol("restore" if self.maximised else "maximise")
            view.stage.code.setVisible(self._session.race.explains)
            view.fit_room()
        self._show_folds()
        self._relayout.start()
        self.arranged.emit()

    def _show_folds(self) -> None:
        for view in self.views:
            view.tables.setHidden(self._folded)
            view.fold.set_symbol("unfold" if self._folded else "fold")

    def _follow_splitter(self, moved: LaneView, *_position: int) -> None:
        sizes = moved.split.sizes()
        self._table_share = sizes[1] / sum(sizes)
        self._level()

    def _table_height(self, height: int) -> int:
        """Where room is short, the tables give way to the tree and the pseudocode."""
        if self._table_share:
            return round(height * self._table_share)
        if self._session.race.explains and height < 720 and not self.views[0].stage.is_wide:
            return round(height * _TABLE_SHARE * 0.75)
        return min(
            round(height * _TABLE_SHARE), max(height - theme.large(_ROOM_FOR_A_TREE), theme.large(125))
        )

    def _level(self) -> None:
        self._show_folds()
        for view in self.views:
            height = view.split.height()
            tables = self._table_height(height)
            view.split.setSizes([height - tables, tables])
        self._arrange_tables()

    def _arrange_tables(self) -> None:
        """Side by side shows twice the rows, which is worth slightly smaller text, or in a hall a column."""
        if panes := [view.tables for view in self.views if view.tables.isVisible()]:
            usual = panes[0].usual_text_size
            sizes = range(usual, max(usual - theme.large(3), _SMALLEST_TEXT - 1), -1)
            ways = itertools.product((False, True) if theme.zoom() > 1 else (False,), sizes)
            is_terse, fitting = next(
                (
                    (is_terse, size)
                    for is_terse, size in ways
                    if all(pane.fits_side_by_side(size, is_terse) for pane in panes)
                ),
                (False, None),
            )
            for pane in panes:
                pane.arrange(fitting is not None, fitting or sizes[-1 if theme.zoom() > 1 else 0], is_terse)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._relayout.start()
