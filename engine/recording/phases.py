"""A step taken apart: take, test, expand and each successor, with the line of pseudocode that does it."""

from collections.abc import Callable
from typing import NamedTuple

from engine.problems.family import by_family
from engine.recording.outcomes import Fate, Outcome, outcomes
from engine.recording.recording import Recording
from engine.recording.story import aftermath, choice, story, strong, took_a_goal, why_not_expanded
from engine.search import policy
from engine.search.log import NONE
from engine.search.pseudocode import Part
from engine.search.report import Ending
from engine.words import N_, _, ngettext, number

# For each fate: its line, its sentence, and a few words for a list.
_FATES = {
    Fate.NEW: (Part.ADD, N_("{name} is new, so it goes on OPEN with g = {g}."), N_("{name} is new")),
    Fate.PRUNED: (
        Part.PRUNE,
        N_("{name} has f = {f}, which is above the bound, so it is pruned."),
        N_("{name} is pruned"),
    ),
    Fate.ADDED_AGAIN: (
        Part.ADD,
        N_("{name} has been met before, but these rules keep it: it goes on OPEN with g = {g}."),
        N_("{name} is known: added again"),
    ),
    Fate.REPLACES: (
        Part.BETTER_ON_OPEN,
        N_("{name} is already on OPEN with g = {old}. This path is better, with g = {g}, and replaces it."),
        N_("{name} is on OPEN: replaced"),
    ),
    Fate.REOPENS: (
        Part.BETTER_ON_CLOSED,
        N_("{name} is already on CLOSED with g = {old}. A better path, with g = {g}, reopens it."),
        N_("{name} is on CLOSED: reopened"),
    ),
    Fate.REDIRECTS: (
        Part.BETTER_ON_CLOSED,
        N_("{name} is already on CLOSED with g = {old}. It stays there, now with g = {g}."),
        N_("{name} is on CLOSED: redirected"),
    ),
    Fate.REPEATS_OPEN: (
        Part.DROP,
        N_("{name} is already on OPEN with g = {old}, so this path, with g = {g}, is dropped."),
        N_("{name} is on OPEN: dropped"),
    ),
    Fate.REPEATS_CLOSED: (
        Part.DROP,
        N_("{name} is already on CLOSED with g = {old}, so this path, with g = {g}, is dropped."),
        N_("{name} is on CLOSED: dropped"),
    ),
    Fate.REPEATS_ANCESTOR: (
        Part.DROP,
        N_("{name} is already on the path that leads here, so it is dropped."),
        N_("{name} is an ancestor: dropped"),
    ),
}


class Phase(NamedTuple):
    part: Part
    rows: int  # How many rows have been made by its end.
    successors: int  # How many have been dealt with.
    sentence: str


@by_family
def phases(recording: Recording, step: int, found: list[Outcome] | None = None) -> list[Phase]:
    """The last phase leaves things as the whole step does."""
    if step == 0:
        return [Phase(Part.BEGIN, recording.rows_at(0), 0, story(recording, 0))]
    found = outcomes(recording, step) if found is None else found
    plan, taken = recording.plan, recording.took(step)
    name, rows = strong(recording.name(taken)), max(recording.made_by(step).start, taken + 1)
    parts = [Phase(Part.TAKE, rows, 0, choice(recording, step))]
    if plan.policy.test == policy.TEST_SELECTED and not took_a_goal(recording, step):
        parts.append(Phase(Part.TEST, rows, 0, _("{name} is not a goal.").format(name=name)))
    if not recording.was_expanded(step):
        part = Part.TEST if took_a_goal(recording, step) else Part.BOUND
        parts.append(Phase(part, rows, 0, why_not_expanded(recording, step)))
    else:
        message = ngettext("{name} has {count} successor.", "{name} has {count} successors.", len(found))
        parts.append(Phase(Part.EXPAND, rows, 0, message.format(name=name, count=len(found))))
        for count, outcome in enumerate(found, 1):
            part, sentence, _words = _FATES[outcome.fate]
            if outcome.fate is Fate.PRUNED and plan.recipe.climbs:
                sentence = N_("{name} has h = {f}, which is no lower, so it is pruned.")
            parts.append(Phase(part, outcome.rows, count, _filled(recording, outcome, _(sentence), strong)))
    return parts + _closing(recording, step, len(found))


def _closing(recording: Recording, step: int, successors: int) -> list[Phase]:
    plan, rows, ending = (
        recording.plan,
        recording.rows_at(step),
        recording.ending if step == recording.steps else None,
    )
    parts = []
    if plan.policy.test == policy.TEST_GENERATED and recording.was_expanded(step):
        sentence = story(recording, step) if ending is Ending.SOLVED else _("None of them is a goal.")
        parts.append(Phase(Part.TEST_SUCCESSORS, rows, successors, sentence))
    if plan.recipe.strategy == policy.MEET and ending is Ending.SOLVED:
        return [Phase(Part.TIDY, rows, successors, story(recording, step))]
    if sentences := aftermath(recording, step):
        parts.append(Phase(Part.TIDY, rows, successors, " ".join(sentences)))
    if recording.counters(step).open == 0 and not (
        ending is Ending.SOLVED and plan.recipe.strategy == policy.STOP_AT_GOAL
    ):
        sentence = story(recording, step) if ending else _("OPEN is empty, so this iteration is over.")
        parts.append(Phase(Part.END, rows, successors, sentence))
    return parts


def few_words(recording: Recording, outcome: Outcome) -> str:
    return _filled(recording, outcome, _(_FATES[outcome.fate][2]), str)


def _filled(recording: Recording, outcome: Outcome, message: str, style: Callable[[str], str]) -> str:
    node = recording.node(outcome.row if outcome.known == NONE else outcome.known)
    return message.format(
        name=style(recording.name(max(outcome.row, outcome.known))),
        g=number(recording.cost(outcome.g)),
        old=number(recording.cost(node.g)),
        f=number(recording.f(max(outcome.row, outcome.known))),
    )
