"""A heuristic in Python that is chosen in the lab, and that no lane need have."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.search.plan import Plan
from engine.search.relay import forget_heuristic, guest_for
from engine.search.spec import Spec
from engine.session.session import Session
from engine.words import InputError
from gui.programs import NEW_HEURISTIC, choose_heuristic, start_from_template
from gui.saving import Report


def ask_for_heuristic(
    plan: Plan, choose: Callable[[Spec], None], parent: QWidget, report: Report, is_new: bool
) -> None:
    def use(path: Path) -> None:
        try:
            choose(Plan(plan.spec.with_setting("h", str(path)), plan.problem).spec)
        except InputError as error:
            report(str(error), False)

    if is_new:
        start_from_template(NEW_HEURISTIC, plan.problem, parent, report, use)
    else:
        choose_heuristic(parent, use)


def read_afresh(plans: Iterable[Plan], session: Session) -> None:
    """For plans that are made after this. The session watches its lanes' files, but no others."""
    for plan in plans:
        if plan.h_file and (plan.h_file not in session.programs.files or guest_for(plan.h_file).failure):
            forget_heuristic(plan.h_file)
