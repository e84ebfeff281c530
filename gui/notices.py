"""One-line notices above the lanes."""

import time
from collections.abc import Callable

from PySide6.QtCore import QTimer, QUrl
from PySide6.QtGui import QDesktopServices

from engine.recording.recording import Recording
from engine.session.lane import Lane
from engine.session.race import Race
from engine.session.session import Session
from engine.words import _, listed, ngettext
from gui.lanes.verdict import lane_names
from gui.widgets import STRETCH, Button, Label, Panel, ProgressBar, ShrinkingLabel, row

_WATCH_MS = 300


class StaleNotice(Panel):
    """A move by hand leaves a race that is being studied as it is, and says so."""

    def __init__(self, session: Session) -> None:
        text = Label(wrap=True)
        self.restart = Button(_("Search from your board"), session.search_from_board, tone="small")
        super().__init__("notice", parts := row(text, self.restart, gap=12, margins=(12, 4, 4, 4)))
        parts.setStretch(0, 1)
        session.board_changed.connect(lambda: self.setVisible(session.race_is_stale))
        session.board_changed.connect(lambda: text.setText(_staleness(session)))
        self.hide()


def _staleness(session: Session) -> str:
    if session.opponent.is_in_lanes:
        return _("{reason} The lanes show that search.").format(reason=session.opponent.reason)
    return _("These searches began from another board than yours.")


class Message(Panel):
    """Something to read once: why a file could not be used, or where two searches differ."""

    def __init__(self, session: Session) -> None:
        self.text = Label(wrap=True)
        super().__init__()
        self._act: Callable[[], object] = self.hide
        self.offered = Button("", lambda: self._act(), tone="small")
        dismiss = Button("", self.hide, "close", "flat", _("Dismiss"))
        layout = row(self.text, self.offered, dismiss, margins=(12, 5, 4, 5))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        session.complained.connect(lambda message: self.say(message, False))
        session.race.difference_found.connect(
            lambda *found: self.say(_difference(session.race, *found), True)
        )
        session.race.lanes_changed.connect(self.hide)
        self.hide()

    def say(self, message: str, is_good: bool) -> None:
        self.text.say(message, "" if is_good else "bad")
        self.offered.hide()
        self.show()

    def offer(self, message: str, label: str, act: Callable[[], object]) -> None:
        self.say(message, True)
        self._act = act
        self.offered.setText(label)
        self.offered.show()


def _difference(race: Race, compared: dict[Lane, Recording], step: int | None) -> str:
    first, second = map(lane_names(race.lanes).get, compared)
    one, other = compared.values()
    if step is None:
        if one.ending and other.ending:
            return _("{one} and {other} take the same states at every step.").format(one=first, other=second)
        return _("{one} and {other} agree as far as they have searched.").format(one=first, other=second)
    this, that = (None if step > side.steps else side.text(side.took(step)) for side in (one, other))
    if this is None:
        message = _("They first differ at step {step:,}: {one} has stopped, and {other} takes {that}.")
    elif that is None:
        message = _("They first differ at step {step:,}: {one} takes {this}, and {other} has stopped.")
    else:
        message = _("They first differ at step {step:,}: {one} takes {this}, and {other} takes {that}.")
    return message.format(step=step, one=first, this=this, other=second, that=that)


class ProgramNotice(Panel):
    """Stays for as long as a user's file is running, and watches for it to be saved."""

    def __init__(self, session: Session) -> None:
        self._programs = session.programs
        self.text = ShrinkingLabel()
        buttons = (
            Button(_("Show the folder"), self._show_folder, tone="small"),
            Button(_("Run again"), session.programs.reload, tone="small"),
        )
        layout = row(self.text, *buttons, margins=(12, 4, 4, 4))
        layout.setStretch(0, 1)
        super().__init__("notice", layout)
        self._watch = QTimer(self, interval=_WATCH_MS)
        self._watch.timeout.connect(session.programs.reload_if_saved)
        session.race.lanes_changed.connect(self._refresh)
        session.programs.changed.connect(self._refresh)
        self.hide()
        QTimer.singleShot(0, self, self._refresh)

    def _refresh(self) -> None:
        files = self._programs.files
        message = ngettext(
            "{files} is running as a program. Edit and save it, and it runs again.",
            "{files} are running as programs. Edit and save one, and it runs again.",
            len(files),
        )
        self.text.setText(message.format(files=listed([path.name for path in files])))
        self.setVisible(bool(files))
        self._watch.start() if files else self._watch.stop()

    def _show_folder(self) -> None:
        """Opening the file itself would run it, on some systems."""
        QDesktopServices.openUrl(QUrl.fromLocalFile(self._programs.files[0].absolute().parent))


class RivalNotice(Panel):
    """Says what the rings mean while two lanes are compared."""

    def __init__(self, race: Race) -> None:
        self._race = race
        self.text = ShrinkingLabel()
        layout = row(
            self.text,
            Button(_("Stop marking"), lambda: race.compare(None), tone="small"),
            margins=(12, 4, 4, 4),
        )
        layout.setStretch(0, 1)
        super().__init__("notice", layout)
        race.frames_changed.connect(self._refresh)
        race.lanes_changed.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        race = self._race
        self.setVisible(race.rivals is not None)
        counts = [
            frame.exclusive[1]
            for lane in race.rivals or ()
            if (frame := race.frames.get(lane)) and frame.exclusive
        ]
        if not race.rivals or len(counts) < 2:
            self.text.setText(_("The nodes that only one lane has expanded are marked when the race slows."))
            return
        names = lane_names(race.lanes)
        (fewer, one), (more, other) = sorted(zip(counts, map(names.__getitem__, race.rivals), strict=True))
        if not more:
            message = _("So far, {one} and {other} have expanded the same states.")
        elif not fewer:
            message = _(
                "So far {one} has expanded a subset: {other} has {more:,} more, marked in its colour."
            )
        else:
            message = _("Marked so far: {fewer:,} expanded only by {one}, and {more:,} only by {other}.")
        self.text.setText(message.format(one=one, other=other, fewer=fewer, more=more))


class ProgressNotice(Panel):
    def __init__(self, session: Session) -> None:
        self._session = session
        self.text = Label()
        self.bar = ProgressBar()
        self.bar.setFixedSize(180, 8)
        self.cancel = Button(_("Cancel"), session.preparation.cancel, tone="small")
        super().__init__(
            "notice", row(self.text, self.bar, self.cancel, STRETCH, gap=12, margins=(12, 4, 4, 4))
        )
        self.setMinimumHeight(31)
        self._reading_since: float | None = None
        self.hide()

    def refresh(self) -> None:
        """Work that is over in a blink is not worth a notice."""
        session, now, progress = self._session, time.monotonic(), self._session.progress
        self._reading_since = (self._reading_since or now) if session.reading else None
        if progress:
            self.text.setText(progress.sentence)
            self.bar.show_share(progress.share or 0)
        elif self._reading_since and now - self._reading_since > 0.3:
            self.text.setText(_("Reading… Choose another problem to cancel."))
        else:
            self.text.setText(
                _("Compiling the engine, this once. You can play meanwhile.")
                if session.preparation.compiling
                else ""
            )
        self.bar.setVisible(progress is not None and progress.share is not None)
        self.cancel.setVisible(progress is not None)
        self.setVisible(bool(self.text.text()))
