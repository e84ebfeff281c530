"""The top bar's way into the lab. Its windows are imported when they are opened, to keep the launch quick."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QMenu, QWidget

from engine.problems.family import Family
from engine.session.lane import Lane
from engine.session.session import Session
from engine.words import N_, _
from gui.lanes.verdict import lane_names
from gui.widgets import add_choice, add_heading


class Tool(NamedTuple):
    label: str
    open: Callable[[Session, QWidget], object]
    families: tuple[Family, ...] = tuple(Family)


def _practise(session: Session, parent: QWidget) -> None:
    from gui.lab.practice.window import PracticeWindow

    PracticeWindow(session, parent).open()


def _export(session: Session, parent: QWidget) -> None:
    from gui.lab.export.window import ExportWindow

    ExportWindow(session, parent).open()


def _copy_picture(session: Session, parent: QWidget, lane: Lane | None = None) -> None:
    from gui.lab.export.clipboard import Copying

    Copying(session, parent, [lane] if lane else session.race.lanes)


def _open_experiment(session: Session, parent: QWidget) -> object:
    from gui.lab.experiment.window import open_experiment

    return open_experiment(session, parent)


def _open_check(session: Session, parent: QWidget) -> object:
    from gui.lab.check.window import open_check

    return open_check(session, parent)


EXPORT = Tool(N_("Export…"), _export)
TOOLS: list[Tool] = [
    Tool(N_("Check a heuristic…"), _open_check, (Family.STATES,)),
    Tool(N_("Run an experiment…"), _open_experiment),
    Tool(N_("Practise…"), _practise),
    EXPORT,
    Tool(N_("Copy as a picture"), _copy_picture),
]


def fill_lab(session: Session, parent: QWidget, menu: QMenu) -> None:
    for tool in TOOLS:
        if session.problem.family in tool.families:
            add_choice(menu, _(tool.label), partial(tool.open, session, parent.window()))
    if len(lanes := session.race.lanes) > 1:
        add_heading(menu, _("Copy one lane as a picture"))
        for lane, name in lane_names(lanes).items():
            add_choice(menu, name, partial(_copy_picture, session, parent.window(), lane))
