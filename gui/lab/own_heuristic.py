"""A heuristic in Python that is chosen in the lab, and that no lane need have."""

from collections.abc import Iterable

from engine.search.plan import Plan
from engine.search.relay import forget_heuristic, guest_for
from engine.session.session import Session


def read_afresh(plans: Iterable[Plan], session: Session) -> None:
    """For plans that are made after this. The session watches its lanes' files, but no others."""
    for plan in plans:
        if plan.h_file and (plan.h_file not in session.programs.files or guest_for(plan.h_file).failure):
            forget_heuristic(plan.h_file)
