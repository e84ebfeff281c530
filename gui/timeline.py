"""The one timeline under all lanes."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QMenu

from engine.session.cursor import END, FLAT_OUT, GATHERING
from engine.session.session import Session
from engine.words import _, ngettext, number
from gui import theme
from gui.commands import Commands
from gui.drawing import text_width
from gui.scrubber import Scrubber
from gui.widgets import STRETCH, Label, MenuButton, Panel, ShrinkingLabel, add_choice, row

SPEEDS = (0.5, 1, 2, 5, 10, 30, 100, 1_000, 10_000, 100_000, FLAT_OUT)
_MOST_AHEAD = 50


def speed_label(speed: float) -> str:
    if speed == GATHERING:
        return _("Slow, then faster")
    if speed == FLAT_OUT:
        return _("Flat out")
    if speed < 1:
        return _("A step every {seconds} s").format(seconds=number(1 / speed))
    return ngettext("{count} step a second", "{count} steps a second", 1 if speed == 1 else 2).format(
        count=number(speed)
    )


class Timeline(Panel):
    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__("bottom")
        self._race, self._commands = session.race, commands
        race, cursor = session.race, session.race.cursor
        commands.bind(
            play=session.toggle_race,
            step=self._step,
            fine_step=partial(self._step_finely, True),
            fine_back=partial(self._step_finely, False),
            back=self._step_back,
            first=lambda: race.seek(0),
            last=lambda: race.seek(END),
            faster=lambda: self.set_speed(next((speed for speed in SPEEDS if speed > cursor.pace), FLAT_OUT)),
            slower=lambda: self.set_speed(
                next((speed for speed in SPEEDS[::-1] if speed < cursor.pace), SPEEDS[0])
            ),
        )
        self.play = commands.button("play", tone="primary")
        self.play.setFont(theme.font(13, bold=True))
        step = commands.button("step")
        step.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        fine_step = commands.button("fine_step")
        fine_step.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        fine = Panel(
            "", row(commands.button("fine_back", labelled=False), fine_step, gap=2, margins=(8, 0, 0, 0))
        )
        fine.hide()
        commands.bind_switch("pseudocode", fine.setVisible)
        self.position, self.extent = Label(bold=True), ShrinkingLabel(tone="quiet")
        self._where = Panel("", row(self.position, self.extent, STRETCH, gap=4, margins=(8, 0, 0, 0)))
        self.scrubber = Scrubber()
        self.scrubber.sought.connect(race.seek)
        self.speed = MenuButton(speed_label(cursor.speed), self._fill_speeds, tip=_("Speed ([ and ])"))
        self.speed.setMinimumWidth(150)
        first, last = (commands.button(name, labelled=False) for name in ("first", "last"))
        parts = (
            first,
            commands.button("back"),
            self.play,
            step,
            last,
            fine,
            self._where,
            self.scrubber,
            self.speed,
        )
        self.parts = row(*parts, margins=(10, 5, 10, 4))
        self.setLayout(self.parts)
        race.cursor_moved.connect(self._show_cursor)
        self._show_cursor()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange and self.isVisible():
            self._show_cursor()
        super().changeEvent(event)

    def _step(self) -> None:
        """In the middle of a step, this finishes it."""
        race, cursor = self._race, self._race.cursor
        if any(not frame.whole for frame in race.frames.values()) and race.fine is not None:
            race.seek(cursor.step)
        else:
            race.seek((cursor.step if cursor.playing else min(cursor.wanted, cursor.step + _MOST_AHEAD)) + 1)

    def _step_back(self) -> None:
        """A clicker may be quicker than the search, so it counts from the step that was last asked for."""
        cursor = self._race.cursor
        is_on_its_way = not cursor.playing and cursor.step < cursor.wanted <= cursor.step + _MOST_AHEAD
        self._race.seek((cursor.wanted if is_on_its_way else cursor.step) - 1)

    def _step_finely(self, forward: bool) -> None:
        self._commands.switch_on("pseudocode")
        self._race.step_finely(forward)

    def set_speed(self, speed: float) -> None:
        self._race.cursor.set_speed(speed)
        self.speed.set_label(speed_label(speed))

    def _fill_speeds(self, menu: QMenu) -> None:
        for speed in (GATHERING, *SPEEDS):
            add_choice(
                menu, speed_label(speed), partial(self.set_speed, speed), speed == self._race.cursor.speed
            )

    def _show_cursor(self) -> None:
        race, cursor = self._race, self._race.cursor
        reach, complete = race.extent()
        self.play.setText(_("Pause") if cursor.moving else _("Play"))
        self.play.set_symbol("pause" if cursor.moving else "play")
        self.position.setText(_("Step {step:,}").format(step=cursor.step))
        self.extent.setText(
            _("of {steps:,}").format(steps=reach) if complete else _("of many") if reach > 1000 else ""
        )
        finishes = [
            (lane.steps, place) for place, lane in enumerate(race.lanes) if lane.ending and lane.steps
        ]
        self.scrubber.show_steps(cursor.step, max([reach, *(step for step, _place in finishes)]), finishes)
        widest = "".join(
            "0" if letter.isdigit() else letter for letter in _("Step {step:,}").format(step=reach)
        )
        room = text_width(widest, theme.large(13), True) + text_width(self.extent.text(), theme.large(13))
        self._where.setFixedWidth(round(room) + 22)
        self.play.setMinimumWidth(theme.large(88))
        at_end = complete and cursor.step >= reach and race.fine is None
        for name, possible in (
            ("back", cursor.step > 0 or cursor.moving),
            ("first", cursor.step > 0 or cursor.moving),
            ("step", not at_end),
            ("last", not at_end),
        ):
            self._commands.enable(name, possible)
