"""One verdict, with the states that bear it out."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.lab.check.findings import Witness
from engine.lab.check.wording import Verdict
from engine.problems.problem import Problem, State
from engine.words import _
from gui.kinds import canvas_class
from gui.widgets import STRETCH, Button, Label, Panel, Part, column, row

_MARKS = {True: ("✓", "good"), False: ("✗", "bad"), None: ("", "")}
_ROOM = QSizeF(104, 60)


class Thumbnail(QWidget):
    def __init__(self, problem: Problem, state: State) -> None:
        super().__init__()
        self._problem, self._state, self._canvas = problem, state, canvas_class(problem)
        size = self._canvas.picture_size(problem).scaled(_ROOM, Qt.AspectRatioMode.KeepAspectRatio)
        self.setFixedSize(size.toSize())
        self.setAccessibleName(problem.text(state))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._canvas.draw_picture(painter, QRectF(self.rect()), self._problem, self._state)


class Card(Panel):
    def __init__(self, verdict: Verdict, problem: Problem, show: Callable[[Witness], None]) -> None:
        mark, tone = _MARKS[verdict.holds]
        self.heading = Label(f"{mark} {verdict.heading}".strip(), tone, size=15, bold=True, wrap=True)
        self.reason = Label(verdict.reason, wrap=True)
        self.reason.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        body = column(self.heading, self.reason, gap=4, margins=(14, 10, 14, 11))
        super().__init__("card", body)
        if not verdict.witnesses:
            return
        pictures: list[Part] = []
        for witness in verdict.witnesses if _has_pictures(problem) else ():
            pictures += [Label("→", "quiet")] if pictures else []
            pictures.append(Thumbnail(problem, witness.state))
        self.show_button = Button(
            _("Show on the board"),
            partial(show, verdict.witnesses[0]),
            tone="small",
            tip=_("Make this state the start in the main window"),
        )
        body.addLayout(row(*pictures, STRETCH, self.show_button, margins=(0, 2, 0, 0)))


def _has_pictures(problem: Problem) -> bool:
    """The others' pictures are only their texts, which the verdict gives."""
    return not problem.names_states and problem.kind not in ("python", "grid", "tour", "rewrite", "algebra")
