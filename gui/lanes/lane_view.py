"""One lane: its heading, tree, sentence and tables."""

from PySide6.QtCore import QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSplitter

from engine.search.log import NONE
from engine.search.plan import Plan
from engine.search.search import Ending
from engine.search.spec import Spec
from engine.session.frames import Frame
from engine.session.lane import Lane
from engine.session.session import Session
from engine.words import _
from gui import drawing, theme
from gui.lanes.counters import CounterStrip
from gui.lanes.options_form import OptionsForm
from gui.lanes.sentence import Sentence
from gui.lanes.verdict import verdict
from gui.tables.pane import TablePane
from gui.tree.view import TreeView
from gui.widgets import Button, Label, Panel, ShrinkingLabel, column, discard, row


class LaneView(Panel):
    """It stands for a place in the race, and shows whichever lane is there."""

    maximise_asked = Signal()
    fold_asked = Signal()

    def __init__(self, session: Session, lane: Lane, place: int) -> None:
        super().__init__()
        self._session, self._race = session, session.race
        self.lane, self.place = lane, place
        self.frame: Frame | None = None
        self.title = Button("", self._open_options, tone="flat", tip=_("Choose the search and its options"))
        self.title.setFont(theme.font(16, bold=True))
        self.subtitle = ShrinkingLabel(tone="quiet", size=12)
        self.status = Label(tone="quiet", size=12)
        self.status.setObjectName("status")
        self.status.setFixedHeight(21)
        self.maximise = Button("", self.maximise_asked.emit, "maximise", "flat", _("Show only this search"))
        self.remove = Button(
            "", lambda: self._race.remove_lane(self.lane), "close", "flat", _("Remove this search")
        )
        self.counters = CounterStrip()
        self.tree = TreeView(self._race)
        self.tree.picked.connect(self._pick)
        self.sentence = Sentence()
        self.offer = Button("", self._take_offer, tone="small")
        self.offer.hide()
        self.fold = Button("", self.fold_asked.emit, "fold", "flat", _("Hide or show the tables"))
        self.tables = self._new_tables()
        band = Panel("band", row(self.sentence, self.offer, self.fold, gap=4, margins=(11, 1, 3, 1)))
        self.split = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self.split.addWidget(Panel("", column(self.tree, band, gap=0)))
        self.split.addWidget(self.tables)
        title_row = row(self.title, self.subtitle, self.status, gap=5, margins=(9, 8, 8, 0))
        title_row.setStretch(1, 1)
        figures = row(self.counters, self.maximise, self.remove, gap=0, margins=(12, 0, 4, 3))
        self.setLayout(column(title_row, figures, self.split, gap=0, margins=(0, 0, 0, 1)))
        self.setMinimumWidth(200)
        self._show_plan(lane.plan)

    def _new_tables(self) -> TablePane:
        tables = TablePane(self.lane.plan.informed)
        tables.picked.connect(self._pick)
        tables.open.scrolled_to.connect(lambda place: self._race.want_open_rows(self.lane, place))
        tables.setMinimumHeight(70)
        return tables

    def show_lane(self, lane: Lane, place: int) -> None:
        """The old picture stays until the new lane's first frame, so that nothing flickers."""
        needs_other_columns = lane.plan.informed != self.lane.plan.informed
        self.lane, self.place = lane, place
        if needs_other_columns:
            old, self.tables = self.tables, self._new_tables()
            self.split.replaceWidget(1, self.tables)
            discard(old)
        self.remove.setVisible(len(self._race.lanes) > 1)
        self.maximise.setVisible(len(self._race.lanes) > 1)
        self._show_plan(lane.plan)
        self.update()

    def show_frame(self, frame: Frame) -> None:
        if frame is not self.frame:
            self.frame = frame
            self._show_plan(frame.recording.plan)
            self.counters.show_counters(frame.counters)
            self.tree.show_frame(frame)
            self.sentence.say(frame.story)
            self.tables.show_frame(frame)
            offers = {
                Ending.SOLVED: _("Replay"),
                Ending.NODE_LIMIT: _("Go on"),
                Ending.IMPOSSIBLE: _("Search anyway"),
            }
            self.offer.setText(offers.get(frame.ending, "") if frame.ending else "")
            self.offer.setVisible(bool(self.offer.text()))
        self.status.say(*verdict(frame, self._race.place(self.lane) if len(self._race.lanes) > 1 else None))

    def _show_plan(self, plan: Plan) -> None:
        self.title.setText(f"{plan.title} ▾")
        self.subtitle.setText(plan.subtitle)
        self.subtitle.setToolTip(plan.subtitle)

    def _pick(self, row: int) -> None:
        if row == NONE or self.frame is None:
            self._session.deselect()
        else:
            self._session.select(self.frame.recording, row)

    def _take_offer(self) -> None:
        assert self.frame
        if self.frame.ending is Ending.SOLVED:
            self._session.replay(self.frame.recording)
        elif self.frame.ending is Ending.NODE_LIMIT:
            self._race.go_on(self.lane)
        else:
            self._race.search_anyway()

    def _open_options(self) -> None:
        form = OptionsForm(Plan(self.lane.spec, self._race.problem), self._change, self)
        corner = self.title.mapToGlobal(QPoint(0, self.title.height() + 2))
        form.move(min(corner.x(), self.screen().geometry().right() - form.sizeHint().width() - 8), corner.y())
        form.show()

    def _change(self, spec: Spec) -> None:
        self._race.change_lane(self.lane, spec)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipRect(0, 0, self.width(), 4)
            drawing.box(painter, QRectF(0, 0, self.width(), 30), 10, theme.current().lanes[self.place])
