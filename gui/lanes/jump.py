"""A lane's way to a state, or to the next step of interest."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QLineEdit, QMenu, QWidgetAction

from engine.problems.family import by_family
from engine.recording import landmarks
from engine.recording.recording import Recording
from engine.search import policy, recipes
from engine.search.plan import Plan
from engine.session.session import Session
from engine.words import _
from gui.widgets import add_choice


def fill_jumps(session: Session, recording: Recording, menu: QMenu) -> None:
    def find() -> None:
        session.browser.find(recording, field.text())
        menu.close()

    field = QLineEdit(placeholderText=_("Find a state or a node's name"))
    field.setAccessibleName(field.placeholderText())
    field.setMinimumWidth(220)
    field.returnPressed.connect(find)
    entry = QWidgetAction(menu)
    entry.setDefaultWidget(field)
    menu.addAction(entry)
    field.setFocus()
    for label, landmark in jumps(recording.plan):
        if label:
            add_choice(menu, label, partial(session.browser.jump, recording, landmark))


@by_family
def jumps(plan: Plan) -> Sequence[tuple[str, landmarks.Landmark]]:
    labels = {
        recipes.OLDEST: _("To the next level"),
        recipes.LOWEST_G: _("To the next value of g"),
        recipes.NEWEST: "",
    }
    return (
        (
            _("To the next iteration")
            if plan.recipe.raises
            else labels.get(plan.recipe.takes, _("To the next value of f")),
            landmarks.next_f,
        ),
        (
            _("To the next reopening") * (plan.policy.reopen != policy.REOPEN_NO and plan.matters("reopen")),
            landmarks.next_reopening,
        ),
        (_("To the goal"), landmarks.next_solution),
    )
