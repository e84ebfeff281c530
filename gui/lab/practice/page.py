"""What both kinds of practice share: a heading, a verdict, and the buttons that help."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QSpinBox, QWidget

from engine.words import _, ngettext
from gui.lab.practice.jobs import Jobs
from gui.widgets import Button, Label, Panel, Part, ShrinkingLabel, column, row

_MOST_SEED = 999_999


class Page(QWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.jobs = jobs
        self.title = ShrinkingLabel(size=17, bold=True)
        self.rules = Label(tone="quiet", size=12, wrap=True)
        self.question = Label(size=15, bold=True)
        self.verdict = Label(size=14, wrap=True)
        self.verdict.setMinimumHeight(40)
        self.mistakes = Label(tone="quiet")
        self.seed = QSpinBox(minimum=1, maximum=_MOST_SEED, prefix=_("No. "))
        self.seed.setKeyboardTracking(False)
        self.seed.setToolTip(_("The same number always gives the same exercise."))
        self.seed.setAccessibleName(_("Number of the exercise"))
        self.reveal_button = Button(_("Show me"), self.reveal)
        self.undo_button = Button(_("Undo"), self.undo, "undo")
        self.undo_button.setShortcut(QKeySequence.StandardKey.Undo)
        jobs.refused.connect(lambda message: self.say(message, False))

    def reveal(self) -> None:
        raise NotImplementedError

    def undo(self) -> None:
        raise NotImplementedError

    def restart(self) -> None:
        raise NotImplementedError

    def lay_out(self, tools: list[Part], body: Part, *answers: Button) -> None:
        heading = row(self.title, *tools)
        heading.setStretch(0, 1)
        again = Button(_("Start again"), self.restart, "restart")
        asking = row(
            self.question, self.mistakes, *answers, self.reveal_button, self.undo_button, again, gap=8
        )
        asking.setStretch(0, 1)
        self.foot = Panel("card", column(asking, self.verdict, gap=2, margins=(14, 10, 10, 8)))
        whole = column(heading, self.rules, self.jobs, body, self.foot, gap=8, margins=(12, 10, 12, 12))
        whole.setStretch(3, 1)
        self.setLayout(whole)

    def say(self, sentence: str, is_right: bool | None) -> None:
        self.verdict.say(sentence, {True: "good", False: "bad", None: ""}[is_right])

    def show_standing(self, mistakes: int, has_begun: bool, is_over: bool) -> None:
        self.mistakes.setText(
            ngettext("{count} mistake", "{count} mistakes", mistakes).format(count=mistakes)
        )
        self.undo_button.setEnabled(has_begun)
        self.reveal_button.setEnabled(not is_over)

    def next_seed(self, make: Callable[[], None]) -> None:
        """The first exercise is number 1, and each later one takes the next number."""
        self.seed.blockSignals(True)
        self.seed.setValue(self.seed.value() % _MOST_SEED + 1 if self.seed.isVisible() else 1)
        self.seed.blockSignals(False)
        self.seed.show()
        make()
