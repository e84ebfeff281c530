"""The window of experiments. It works on a thread of its own, and shows each difficulty when it is done."""

import time
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from engine.lab.experiment.design import Design, textbook, trade_off
from engine.lab.experiment.difficulty import scales_for
from engine.lab.experiment.output import csv_text
from engine.lab.experiment.results import GENERATED, Cell, Results
from engine.lab.experiment.running import conduct
from engine.session.lineup import MAX_LANES
from engine.session.preparation import wait_for_compiler
from engine.session.session import Session
from engine.session.worker import Worker
from engine.words import N_, InputError, _
from gui.lab.experiment.form import Form
from gui.lab.experiment.sheet import Sheet
from gui.lab.own_heuristic import read_afresh
from gui.saving import FileFormat, save_as
from gui.widgets import STRETCH, Button, Label, Panel, ProgressBar, column, discard, row

_CSV = FileFormat(N_("Save the runs…"), N_("Comma-separated values (*.csv)"), "csv", csv_text)
_POLL_MS = 60
_windows: dict[Session, "ExperimentWindow"] = {}  # They have no parent to keep them.


def _work(design: Design, outbox: list[Results]) -> None:
    wait_for_compiler(design.problem.code)
    for results in conduct(design):
        outbox.append(results)


class ExperimentWindow(QDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(None, Qt.WindowType.Window)  # With a parent, it would cover the races that it opens.
        self.setWindowTitle(_("Experiment"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._main = session, parent
        self._worker: Worker | None = None
        self._outbox: list[Results] = []
        self._shown = 0
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self.message = Label(size=12, wrap=True)
        self.form = self._new_form()
        self.sheet = Sheet(self._race, self._save)
        self._bar = ProgressBar()
        self._bar.hide()
        self._bar.setFixedHeight(6)
        self.go = Button(_("Run"), self._run_or_cancel, tone="primary")
        self._pages = QStackedWidget()
        self._lay_out()
        parent.installEventFilter(self)
        self.resize(parent.size() - QSize(40, 28))
        self.move(parent.pos() + QPoint(20, 18))

    def _new_form(self) -> Form:
        self._known = self._session.problem, self._session.race.specs
        form = Form(*self._known)
        form.reported.connect(self._report)
        if not scales_for(self._session.problem):
            self.message.say(
                _("Your problem cannot be varied at random, so the list offers others."), "quiet"
            )
        return form

    def come_forward(self) -> None:
        """The results stay. The form starts afresh if the person has changed the problem or the lanes."""
        if self._known != (self._session.problem, self._session.race.specs):
            old, self.form = self.form, self._new_form()
            self._side.replaceWidget(old, self.form)
            discard(old)
        self.showNormal() if self.isMinimized() else self.show()
        self.raise_()
        self.activateWindow()

    def _lay_out(self) -> None:
        self._side = column(
            Label(_("Ready made"), bold=True),
            Button(_("The textbook's 8-puzzle table"), lambda: self._run_ready(textbook())),
            Button(_("Is a better heuristic faster?"), lambda: self._run_ready(trade_off())),
            Label(_("Your own"), bold=True),
            self.form,
            STRETCH,
            self.message,
            self._bar,
            self.go,
            margins=(12, 10, 12, 12),
        )
        (panel := Panel("card", self._side)).setFixedWidth(330)
        lines = (
            Label(_("One race is an anecdote."), size=20, bold=True),
            Label(_("Run the searches on many problems, from easy to hard, and see how they grow."), "quiet"),
        )
        for line in lines:
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages.addWidget(Panel("card", column(STRETCH, *lines, STRETCH)))
        self._pages.addWidget(self.sheet)
        self.setLayout(row(panel, self._pages, gap=8, margins=(8, 8, 8, 8)))

    @property
    def is_running(self) -> bool:
        return self._worker is not None

    def _run_ready(self, design: Design) -> None:
        self.form.show_design(design)
        self.sheet.show_measure(GENERATED)
        self._start(design)

    def _run_or_cancel(self) -> None:
        if self.is_running:
            self._stop(_("Cancelled. Only the difficulties that were finished are shown."), "quiet")
        else:
            self._run()

    def _run(self) -> None:
        try:
            self._start(self.form.design())
        except InputError as error:
            self._stop(str(error), "bad")

    def _start(self, design: Design) -> None:
        self._stop(_("Starting…"), "quiet")
        read_afresh(design.plans(), self._session)
        self._session.preparation.warm_up(design.problem.code)
        self._session.stirred.emit()
        self._worker, self._outbox, self._shown = Worker("experiment"), [], 0
        began = time.monotonic()

        def finish(_nothing: None) -> None:
            self._stop(_("Done in {seconds:.1f} s.").format(seconds=time.monotonic() - began), "quiet")

        job = partial(_work, design, self._outbox)
        self._worker.attempt("experiment", job, finish, lambda reason: self._stop(reason, "bad"))
        self.go.setText(_("Cancel"))
        self._bar.show_share(0)
        self._bar.show()
        self._timer.start()

    def _stop(self, text: str = "", tone: str = "") -> None:
        if self._worker:
            self._worker.close()
        self._worker = None
        self._timer.stop()
        self._bar.hide()
        self.go.setText(_("Run"))
        self.message.say(text, tone)
        self._show_latest()

    def _poll(self) -> None:
        if worker := self._worker:
            if progress := worker.progress:
                self.message.say(progress.sentence, "quiet")
                self._bar.show_share(progress.share or 0)
            self._show_latest()
            worker.deliver()

    def _show_latest(self) -> None:
        if (count := len(self._outbox)) > self._shown:
            self._shown = count
            self.sheet.show_results(self._outbox[count - 1])
            self._pages.setCurrentWidget(self.sheet)

    def _save(self, results: Results) -> None:
        save_as(_CSV, results, self, self._report)

    def _report(self, text: str, is_good: bool) -> None:
        self.message.say(text, "good" if is_good else "bad")

    def _race(self, results: Results, cell: Cell, run: int) -> None:
        """The chosen search, and as many of its neighbours as the lanes hold."""
        first = max(0, cell.search + 1 - MAX_LANES)
        problem, specs = cell.runs[run].problem, results.design.specs[first : first + MAX_LANES]
        problem.prepare_views()
        self._session.load(problem)
        self._session.race.restart(problem, specs)
        self._session.race.play()
        self._known = self._session.problem, self._session.race.specs
        self._main.raise_()
        self._main.activateWindow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape stops the work, but does not throw the results away."""
        if event.key() == Qt.Key.Key_Escape and self._outbox:
            if self.is_running:
                self._run_or_cancel()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self.form.isAncestorOf(self.focusWidget()):
                self._run()
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self.form.list_searches()
            self.sheet.refresh()
        super().changeEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide and not event.spontaneous():
            self.close()
        return False

    def done(self, result: int) -> None:
        self._main.removeEventFilter(self)
        _windows.pop(self._session, None)
        self._stop()
        super().done(result)


def open_experiment(session: Session, parent: QWidget) -> ExperimentWindow:
    if session not in _windows:
        _windows[session] = ExperimentWindow(session, parent)
    _windows[session].come_forward()
    return _windows[session]
