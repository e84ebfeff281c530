"""One lane: its heading, tree, sentence and tables."""

from PySide6.QtCore import QPoint, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QSplitter

from engine.problems.family import Family
from engine.search.log import NONE
from engine.search.plan import Plan, fitted
from engine.search.promises import promise
from engine.search.report import Ending
from engine.search.spec import Spec
from engine.session.frames import Frame
from engine.session.lane import Lane
from engine.session.session import Session
from engine.words import N_, _
from gui import drawing, theme
from gui.lanes.counters import CounterStrip
from gui.lanes.jump import fill_jumps
from gui.lanes.options_form import OptionsForm
from gui.lanes.sentence import Sentence
from gui.lanes.stage import Stage
from gui.lanes.verdict import iteration_text, verdict
from gui.marks import LANE_SIGNS
from gui.programs import ask_for_heuristic
from gui.tables.pane import TablePane, tables_for
from gui.widgets import Button, Label, MenuButton, Panel, ShrinkingLabel, column, discard, row

_TABLES_AFTER_MS = 12
_NARROW, _ROOM_FOR_TOOLS = 290, 225
_OFFERS = {
    Ending.SOLVED: N_("Replay"),
    Ending.NODE_LIMIT: N_("Go on"),
    Ending.IMPOSSIBLE: N_("Search anyway"),
}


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
        theme.set_type(self.title, 16, bold=True)
        self.subtitle = ShrinkingLabel(tone="quiet", size=12)
        self.status = Label(tone="quiet", size=12)
        self.status.setObjectName("status")
        self.maximise = Button("", self.maximise_asked.emit, "maximise", "flat", _("Show only this search"))
        self.remove = Button(
            "", lambda: self._race.remove_lane(self.lane), "close", "flat", _("Remove this search")
        )
        self.jump = MenuButton("", self._fill_jumps, tone="flat", tip=_("Find a state, or jump to a step"))
        self.jump.setText("")
        self.jump.set_symbol("find")
        self.counters = CounterStrip()
        self.stage = Stage(self._race)
        self.stage.picked.connect(self._pick)
        self.tree = self.stage.tree
        self.iteration = ShrinkingLabel(tone="quiet", size=12)
        self.iteration.setAlignment(drawing.CENTRE)
        self.sentence = Sentence()
        self.offer = Button("", self._take_offer, tone="small")
        self.offer.hide()
        self.fold = Button("", self.fold_asked.emit, "fold", "flat", _("Hide or show the tables"))
        self.tables = self._new_tables()
        self._tables_due = QTimer(self, singleShot=True)
        self._tables_due.timeout.connect(self._show_tables)
        band = Panel("band", row(self.sentence, self.offer, self.fold, gap=4, margins=(10, 1, 5, 1)))
        self.split = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self.split.addWidget(Panel("", column(self.stage, band, gap=0)))
        self.split.addWidget(self.tables)
        title_row = row(self.title, self.subtitle, self.status, gap=5, margins=(24, 8, 8, 0))
        title_row.setStretch(1, 1)
        figures = row(self.counters, margins=(12, 0, 4, 0))
        tools = row(
            self.stage.tools,
            self.iteration,
            self.jump,
            self.maximise,
            self.remove,
            gap=0,
            margins=(7, 0, 4, 0),
        )
        tools.setStretch(1, 1)
        self.setLayout(column(title_row, figures, tools, self.split, gap=0, margins=(0, 0, 0, 1)))
        self.setMinimumWidth(174)
        self._show_plan(lane.plan)

    def _new_tables(self) -> TablePane:
        tables = tables_for(self.lane.plan)
        tables.picked.connect(self._pick)
        tables.open.scrolled_to.connect(lambda place: self._race.want_open_rows(self.lane, place))
        tables.setMinimumHeight(70)
        return tables

    def show_lane(self, lane: Lane, place: int) -> None:
        """The old picture stays until the new lane's first frame, so that nothing flickers."""
        needs_other_columns = _columns(lane.plan) != _columns(self.lane.plan)
        self.lane, self.place = lane, place
        if needs_other_columns:
            self._tables_due.stop()
            old, self.tables = self.tables, self._new_tables()
            self.split.replaceWidget(1, self.tables)
            discard(old)
        self.maximise.setVisible(len(self._race.lanes) > 1)
        self._show_plan(lane.plan)
        self.update()

    def show_frame(self, frame: Frame) -> None:
        if frame is not self.frame:
            goes_on = self.frame is not None and self.frame.recording.plan is frame.recording.plan
            self.frame = frame
            self._show_plan(frame.recording.plan)
            self.counters.show_counters(frame)
            self.stage.show_frame(frame, self.place)
            self.iteration.setText(iteration_text(frame))
            self.sentence.say(frame.story)
            if not (goes_on and frame.hurried and self._race.cursor.moving):
                self._show_tables()
            elif not self._tables_due.isActive():  # In a rush they take turns, so keys are heard between.
                self._tables_due.start(_TABLES_AFTER_MS * (1 + self.place))
            self._show_offer()
        self.stage.refresh()
        self._show_status()

    def _show_offer(self) -> None:
        """In a narrow lane, Replay is a sign, so that the sentence stays legible."""
        ending, steps = (self.frame.ending, self.frame.step) if self.frame else (None, 0)
        if ending is None or ending not in _OFFERS or (ending is Ending.SOLVED and not steps):
            self.offer.hide()
            return
        is_sign = ending is Ending.SOLVED and self.width() < theme.large(_NARROW)
        self.offer.set_tip(_(_OFFERS[ending]))
        self.offer.setText("" if is_sign else _(_OFFERS[ending]))
        self.offer.set_symbol("play" if is_sign else "")
        self.offer.show()

    def _show_tables(self) -> None:
        assert self.frame
        self._tables_due.stop()
        self.tables.show_frame(self.frame)

    def _show_status(self) -> None:
        """A narrow lane drops the last words."""
        if self.frame:
            words, tone = verdict(
                self.frame, self._race.place(self.lane) if len(self._race.lanes) > 1 else None
            )
            size, kept = theme.large(12), theme.large(120 if tone == "quiet" else 70)
            subtitle = min(self.subtitle.sizeHint().width(), kept)
            room = self.width() - self.title.sizeHint().width() - subtitle - 58
            while len(words) > 1 and drawing.text_width(" · ".join(words), size) > room:
                words.pop()
            if tone == "quiet":  # The sentence below makes the same promises.
                shorter = (words[0], words[0].rpartition("  ")[2])
                words = [text for text in shorter if drawing.text_width(text, size) <= room][:1]
            self.status.say(" · ".join(words), tone)
            self.status.setVisible(bool(words))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit_room()

    def fit_room(self) -> None:
        """An audience needs no tools, and their keys go on working."""
        is_presented = theme.zoom() > 1
        self.remove.setVisible(len(self._race.lanes) > 1 and not is_presented)
        self.fold.setHidden(is_presented)
        self.stage.zoom_tools.setHidden(is_presented or self.width() < _ROOM_FOR_TOOLS)
        self.title.setFont(theme.font(13 if self.width() < _ROOM_FOR_TOOLS else 16, bold=True))
        self.status.setFixedHeight(theme.large(21))
        self.sentence.set_narrow(self.width() < theme.large(_NARROW))
        self._show_offer()
        self._show_status()

    def _show_plan(self, plan: Plan) -> None:
        self.title.setText(f"{plan.title} ▾")
        self.subtitle.setText(plan.subtitle)
        self.subtitle.setToolTip(plan.subtitle)
        self.status.setToolTip(promise(plan))

    def _pick(self, row: int) -> None:
        if row == NONE or self.frame is None:
            self._session.browser.deselect()
        else:
            self._session.browser.select(self.frame.recording, row)

    def _fill_jumps(self, menu: QMenu) -> None:
        if recording := self.lane.recording:
            fill_jumps(self._session, recording, menu)

    def _take_offer(self) -> None:
        assert self.frame
        if self.frame.ending is Ending.SOLVED:
            self._session.browser.replay(self.frame.recording)
        elif self.frame.ending is Ending.NODE_LIMIT:
            self._race.go_on(self.lane)
        else:
            self._race.search_anyway()

    def _open_options(self) -> None:
        problem, game = self._race.problem, self._session.play

        def choose(spec: Spec) -> None:
            """Another problem closes the form, and what was half typed in it is not meant for that one."""
            if self._session.play is game:
                self._change(spec)

        form = OptionsForm(Plan(fitted(self.lane.spec, problem), problem), choose, self)
        form.program_asked.connect(self._ask_for_program)
        corner = self.title.mapToGlobal(QPoint(0, self.title.height() + 2))
        form.move(min(corner.x(), self.screen().geometry().right() - form.sizeHint().width() - 8), corner.y())
        form.show()

    def _ask_for_program(self, is_new: bool) -> None:
        def complain(message: str, _is_good: bool) -> None:
            self._session.complained.emit(message)

        ask_for_heuristic(self.lane.plan, self._change, self, complain, is_new)

    def _change(self, spec: Spec) -> None:
        self._race.change_lane(self.lane, spec)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipRect(0, 0, self.width(), 4)
            drawing.box(painter, QRectF(0, 0, self.width(), 30), 10, theme.current().lanes[self.place])
            painter.setClipping(False)
            sign = QRectF(8, self.title.y(), self.title.x() - 8, self.title.height())
            ink = theme.current().lanes[self.place]
            drawing.fitted_text(painter, sign, LANE_SIGNS[self.place], ink, theme.large(11))


def _columns(plan: Plan) -> tuple[object, ...]:
    family = plan.problem.family
    return plan.informed, plan.problem.names_states, family, family is Family.STATES or plan.recipe.name
