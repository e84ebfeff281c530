"""A person picks the nodes of a search. Each move gives a `Turn`, which is all that a window may show."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from engine.lab.practice import reasons
from engine.lab.practice.walk import Walk
from engine.problems.problem import State
from engine.problems.reductions.reduction import Connector
from engine.search.log import NONE
from engine.search.plan import Plan
from engine.search.reductions.explored import Change
from engine.words import _, name_order, ngettext, number

MOST_CHOICES = 300


class Choice(NamedTuple):
    row: int
    state: State
    name: str
    origin: str
    values: str


class Chart(NamedTuple):
    """An AND/OR graph to draw: all of a small one, else what has been met. It bears no marks."""

    places: Mapping[int, tuple[float, float]]  # By node.
    is_layered: bool
    connectors: list[Connector]
    h: Mapping[int, str]
    met: Mapping[int, Change]
    solution: set[Connector]  # Empty until the start is solved.


class Turn(NamedTuple):
    choices: list[Choice]  # By name, which says nothing of their place on OPEN.
    taken: list[Choice]
    closed: list[State]
    path: list[State]  # The solution, once there is one.
    is_over: bool
    mistakes: int
    sentence: str
    is_right: bool | None  # None where nothing was judged.
    refused: Choice | None
    chart: Chart | None = None


def by_name(choices: Iterable[Choice]) -> list[Choice]:
    return sorted(choices, key=lambda one: (name_order(one.name), one.origin))


def too_many() -> str:
    return _("OPEN has grown past {most} nodes, too many to choose from.").format(most=MOST_CHOICES)


def on_taking(opening: str, reason: str, rivals: int) -> str:
    """`rivals` counts the other picks that would have been right."""
    ties = ngettext("It ties with {count} other.", "It ties with {count} others.", rivals)
    return " ".join(filter(None, (opening, reason, ties.format(count=rivals) if rivals else "")))


class Quiz:
    def __init__(self, plan: Plan) -> None:
        self._walk = Walk(plan)
        self._mistakes = 0

    def turn(self, sentence: str = "", is_right: bool | None = None, refused: int = NONE) -> Turn:
        walk, recording = self._walk, self._walk.recording
        waiting, root = walk.waiting(), recording.iteration(walk.steps).row
        is_over = walk.is_over or len(waiting) > MOST_CHOICES
        if walk.is_over:
            sentence = f"{sentence} {reasons.ending(walk)}".strip()
        elif is_over:
            waiting, sentence = [], too_many()
        return Turn(
            by_name(map(self._choice, waiting)),
            [self._choice(row) for row in walk.picks],
            []
            if walk.begins_iteration
            else [
                recording.state(row) for row in map(recording.took, range(1, walk.steps + 1)) if row >= root
            ],
            [recording.state(row) for row in recording.path(recording.goal).tolist()],
            is_over,
            self._mistakes,
            sentence,
            is_right,
            None if refused == NONE else self._choice(refused),
        )

    def _choice(self, row: int) -> Choice:
        recording, plan = self._walk.recording, self._walk.plan
        node = recording.node(row)
        if node.parent == NONE:
            origin = _("the goal") if recording.is_backward(row) else _("the start")
        elif plan.problem.names_states:
            origin = _("from {name}").format(name=reasons.name(self._walk, node.parent))
        else:
            origin = _("from step {step}").format(step=recording.made_at(row))
        values = f"g {number(recording.cost(node.g))}" + f" · h {number(recording.h(row))}" * plan.informed
        return Choice(row, recording.state(row), reasons.name(self._walk, row), origin, values)

    def pick(self, row: int) -> Turn:
        walk = self._walk
        if row not in walk.waiting():  # A second click on a card that has just gone.
            return self.turn()
        if walk.allows(row):
            return self._take(row, _("Right."), True)
        self._mistakes += 1
        return self.turn(reasons.why_wrong(walk, walk.texts[row], row), False, row)

    def pick_state(self, state: State) -> Turn:
        """For a click on a map, where a state may be on OPEN by several paths, or by none."""
        walk, text = self._walk, self._walk.plan.problem.text(state)
        if walk.is_over:
            return self.turn()
        rows = [row for row in walk.rows_by_text.get(text, ()) if walk.allows(row)]
        if rows:
            return self.pick(walk.first if walk.first in rows else rows[0])
        self._mistakes += 1
        waiting = [row for row in walk.waiting() if walk.texts[row] == text]
        return self.turn(reasons.why_wrong(walk, text), False, waiting[0] if waiting else NONE)

    def reveal(self) -> Turn:
        return self.turn() if self._walk.is_over else self._take(self._walk.first, "", None)

    def undo(self) -> Turn:
        self._walk.replay(self._walk.picks[:-1])
        return self.turn()

    def _take(self, row: int, opening: str, is_right: bool | None) -> Turn:
        walk = self._walk
        rivals = sum(map(walk.allows, walk.waiting())) - 1
        sentence = on_taking(opening, reasons.why_right(walk, row), rivals)
        walk.take(row)
        return self.turn(sentence, is_right)
