"""The results of a finished race, in one table."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QGridLayout, QWidget

from engine.problems.family import by_family
from engine.recording.solution import branching_factor
from engine.search.promises import is_optimal
from engine.search.report import Ending
from engine.session.frames import Frame
from engine.session.race import Race
from engine.words import N_, _
from gui import drawing, theme
from gui.lanes.verdict import outcome
from gui.widgets import Button, Label, Panel, ShrinkingLabel, column, empty


class Figure(NamedTuple):
    heading: str
    value: Callable[[Frame], float | None]  # Lower is better.
    text: Callable[[float], str]
    tip: str
    noise: float = 0  # A lead no greater than this means nothing.


def _branching(frame: Frame) -> float | None:
    moves = sum(len(path) - 1 for path in frame.best_paths)
    return branching_factor(frame.counters.generated, moves) if frame.ending is Ending.SOLVED else None


def _duration(seconds: float) -> str:
    if seconds >= 1:
        return _("{seconds:.2f} s").format(seconds=seconds)
    return _("{milliseconds} ms").format(milliseconds=f"{seconds * 1000:.{2 if seconds < 0.001 else 1}f}")


_FIGURES = (
    Figure(
        N_("Expanded"),
        lambda frame: frame.counters.expanded,
        "{:,}".format,
        N_("Nodes whose successors were made."),
    ),
    Figure(
        N_("Generated"),
        lambda frame: frame.counters.generated,
        "{:,}".format,
        N_("Entries put on OPEN, without the start."),
    ),
    Figure(
        N_("Peak OPEN"),
        lambda frame: frame.recording.peak_open,
        "{:,}".format,
        N_("The most nodes on OPEN at once."),
    ),
    Figure(
        N_("Effective branching"),
        _branching,
        "{:.2f}".format,
        N_("The branching of a uniform tree that is as deep as the solution and has as many nodes."),
        noise=math.inf,  # A long detour lowers it, so the lowest is no winner.
    ),
    Figure(
        N_("Time"),
        lambda frame: frame.recording.seconds,
        _duration,
        N_("The engine's own time, without drawing."),
        noise=0.001,
    ),
)


@by_family
def figures(frame: Frame) -> Sequence[Figure]:
    return _FIGURES


@by_family
def result_headings(frame: Frame) -> list[str]:
    return [_("Solution"), _("Optimal")]


@by_family
def result_cells(frame: Frame, solved: list[Frame]) -> list[Label]:
    return [Label(outcome(frame)), _optimality(frame, solved)]


class Comparison(Panel):
    def __init__(self, race: Race) -> None:
        super().__init__()
        self._race = race
        self._shown: tuple[object, ...] = ()
        self._box = column(margins=(12, 6, 4, 8))
        self.cells: list[list[Label]] = []
        self.setLayout(self._box)
        self.setAccessibleName(_("Comparison"))
        self.hide()
        race.frames_changed.connect(self.refresh)
        race.lanes_changed.connect(self.refresh)

    def refresh(self) -> None:
        race = self._race
        frames = [race.frames[lane] for lane in race.lanes] if race.finished else []
        if not any(frame.step for frame in frames):
            self._shown = ()
            self.hide()
        elif (
            shown := (theme.current(), *((frame.recording.plan, frame.recording.seconds) for frame in frames))
        ) != self._shown:
            self._shown = shown
            self._build(frames)
            self.show()

    def _build(self, frames: list[Frame]) -> None:
        empty(self._box)
        table = QWidget()
        grid = QGridLayout(table)
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(2)
        grid.setContentsMargins(0, 0, 0, 0)
        headings = [
            Label(text, tone="quiet", size=12)
            for text in (*result_headings(frames[0]), *(_(one.heading) for one in figures(frames[0])))
        ]
        for heading, figure in zip(headings[::-1], figures(frames[0])[::-1], strict=False):
            heading.setToolTip(_(figure.tip))
        self.cells = [
            [Label(_("How they compare") if len(frames) > 1 else _("Result"), bold=True), *headings]
        ]
        self.cells += [self._cells(frame, frames, place) for place, frame in enumerate(frames)]
        for line, cells in enumerate(self.cells):
            for place, cell in enumerate(cells):
                cell.setAlignment(drawing.RIGHT if place else drawing.LEFT)
                cell.setProperty("type_size", 11)  # In a presentation, all its columns must still fit.
                grid.addWidget(cell, line, place)
                grid.setColumnStretch(place, 1 if place else 4)
        grid.addWidget(
            Button("", self.hide, "close", "flat", _("Hide the comparison")), 0, len(self.cells[0])
        )
        self._box.addWidget(table)

    def _cells(self, frame: Frame, frames: list[Frame], place: int) -> list[Label]:
        plan = frame.recording.plan
        name = ShrinkingLabel(" · ".join(filter(None, (plan.title, plan.subtitle))), bold=True)
        name.setStyleSheet(f"color: {theme.current().lanes[place]}")
        solved = [one for one in frames if one.ending is Ending.SOLVED]
        cells = [name, *result_cells(frame, solved)]
        for figure in figures(frame):
            value = figure.value(frame)
            rivals = [figure.value(one) or 0 for one in solved]
            is_best = frame in solved and value == min(rivals) < max(rivals) - figure.noise
            cells.append(
                Label("–" if value is None else figure.text(value), "good" if is_best else "", bold=is_best)
            )
        return cells


def _optimality(frame: Frame, solved: list[Frame]) -> Label:
    """A search that proves nothing itself can still be judged by the others."""
    if frame not in solved:
        return Label("–")
    if is_optimal(frame.recording.plan):
        return Label(_("yes"), "good")
    costs = {one: one.recording.solution_cost or 0 for one in solved}
    if costs[frame] > min(costs.values()):
        return Label(_("no"))
    return Label(
        _("yes, but not proved") if any(is_optimal(one.recording.plan) for one in solved) else _("not proved")
    )
