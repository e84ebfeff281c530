"""Checks a whole order of steps."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.lab.conventions import option_text
from engine.lab.practice import reasons
from engine.lab.practice.spelling import NODE_NAME, can_be_typed, loosely, squeezed, subproblem_named
from engine.lab.practice.tips import TipWalk
from engine.lab.practice.walk import Walk, refuse_unsuited
from engine.problems.family import Family
from engine.progress import Progress, report
from engine.recording.games.recording import GameRecording
from engine.recording.games.story import cut_reason
from engine.recording.story import plain
from engine.search.conventions import CONVENTIONS
from engine.search.games.search import GameSearch
from engine.search.plan import Plan
from engine.search.report import Ending
from engine.search.spec import Spec
from engine.words import InputError, _, ngettext, shortened

_MOST_REPLAYED_STEPS = 20_000  # In trying other paths to a state that is on OPEN twice.
_MOST_TRIED_STEPS = 10_000  # In looking for other conventions.
_MOST_OFFERED = 4
_VARIED = ("test", "duplicates", "reopen", "cut", "ties", "order")


class Grade(NamedTuple):
    correct: bool
    first_wrong_step: int | None
    reason: str
    hit_limit: bool = False


class Alternative(NamedTuple):
    """Settings under which an order is right."""

    spec: Spec
    words: str


def grade(plan: Plan, order: Sequence[str], limit: int | None = None) -> Grade:
    refuse_unsuited(plan)
    if plan.problem.family is Family.GAME:
        return _grade_game(plan, order, limit)
    if plan.problem.family is Family.REDUCTION:
        return _grade_tips(TipWalk(plan, limit), order)
    walk = follow(plan, order, limit)
    if walk.is_stuck:
        return _stuck(walk.steps)
    if walk.steps < len(order):
        text = order[walk.steps]
        text = next((walk.texts[row] for row in _rows_meant(walk, text)), text)
        reason = reasons.why_wrong(walk, text)
        return Grade(False, walk.steps + 1, reason if walk.is_over else f"{reason} {reasons.answer(walk)}")
    return _right_so_far(walk.steps, reasons.ending(walk) if walk.is_over else None)


def _stuck(steps: int) -> Grade:
    message = _("The search reached a limit after step {step:,}; the order is right that far.")
    return Grade(False, None, message.format(step=steps), hit_limit=True)


def _right_so_far(steps: int, ending: str | None) -> Grade:
    if ending is not None:
        return Grade(True, None, " ".join((_("Every step is right."), ending)).strip())
    message = ngettext(
        "The {count:,} step is right, but the search is not finished.",
        "All {count:,} steps are right, but the search is not finished.",
        steps,
    )
    return Grade(False, None, message.format(count=steps))


def follow(plan: Plan, order: Sequence[str], limit: int | None = None) -> Walk:
    """As far as the order is right. Where a state is on OPEN by several tied paths, any may be meant."""
    walk = best = Walk(plan, limit)
    untried: list[tuple[int, int]] = []  # A step, and another row that it might have taken.
    spent = 0
    while True:
        while walk.steps < len(order) and (
            rows := [row for row in _rows_meant(walk, order[walk.steps]) if walk.allows(row)]
        ):
            report(Progress(_("Checking the order…"), walk.steps / len(order)))
            rows.sort(key=lambda row: row != walk.first)
            untried += [(walk.steps, row) for row in rows[:0:-1]]
            walk.take(rows[0])
        best = max(best, walk, key=lambda one: (one.steps, one.is_over))
        spent += walk.steps + 10
        if (best.steps == len(order) and best.is_over) or not untried or spent > _MOST_REPLAYED_STEPS:
            return best
        step, row = untried.pop()
        walk = Walk(plan, limit, [*walk.picks[:step], row])


def _rows_meant(walk: Walk, text: str) -> list[int]:
    if text in walk.rows_by_text:
        return walk.rows_by_text[text]
    problem, rows = walk.plan.problem, range(len(walk.texts))
    if not problem.names_states and NODE_NAME.fullmatch(text):
        if walk.begins_iteration and int(text[1:]) in (0, len(rows)):
            return [0]
        return [row for row in rows[int(text[1:]) :] if walk.recording.name(row) == text.upper()]
    return [] if can_be_typed(problem) else [row for row in rows if loosely(walk.texts[row]) == loosely(text)]


def _grade_tips(walk: TipWalk, order: Sequence[str]) -> Grade:
    for step, text in enumerate(order, 1):
        report(Progress(_("Checking the order…"), walk.steps / len(order)))
        node = subproblem_named(walk.problem, text)
        assert node is not None
        if not walk.allows(row := walk.row_of(node)):
            reason = walk.why_wrong(node)
            return Grade(False, step, reason if walk.is_over else f"{reason} {walk.answer()}")
        walk.take(row)
        if walk.is_stuck:
            return _stuck(walk.steps)
    return _right_so_far(walk.steps, walk.ending() if walk.is_over else None)


def _grade_game(plan: Plan, order: Sequence[str], limit: int | None) -> Grade:
    """Children come in order, so a game search has no ties."""
    search = GameSearch(plan, limit)
    search.run(len(order))
    recording = GameRecording.of_game(search)

    def means(text: str, row: int) -> bool:
        spellings = (recording.name(row), recording.text(row), recording.problem.brief(recording.state(row)))
        return any(squeezed(text) == squeezed(one) for one in spellings)

    for step, text in enumerate(order[: recording.steps], 1):
        if not means(text, row := recording.took(step)):
            cuts = map(recording.cut, range(recording.moment(step - 1).cuts))
            causes = [cut for cut in cuts if any(means(text, pruned) for pruned in cut.pruned)]
            message = _("The search takes {name} here, not {text}.")
            shown = recording.name(row) if plan.problem.kind == "gametree" else recording.text(row)
            reason = message.format(name=shown, text=shortened(text, 60))
            return Grade(
                False, step, f"{reason} {plain(cut_reason(recording, causes[-1]))}" if causes else reason
            )
    if recording.ending not in (None, Ending.SOLVED):
        return _stuck(recording.steps)
    if recording.steps < len(order):
        return Grade(False, recording.steps + 1, _("The search is already over: the root has its value."))
    return _right_so_far(recording.steps, "" if recording.ending else None)


def alternatives(
    plan: Plan, order: Sequence[str], found: Grade, limit: int | None = None
) -> list[Alternative]:
    """The least changes that make the order right and complete; failing that, right as far as it goes."""
    if found.correct or found.hit_limit or plan.problem.family is not Family.STATES:
        return []
    whole: list[Alternative] = []
    unfinished: list[Alternative] = []
    spent = 0
    for changes in _changes(plan):
        for change in changes:
            if spent > _MOST_TRIED_STEPS:
                break
            try:
                other = Plan(change, plan.problem)
            except InputError:
                continue
            if other.values == plan.values and "ties" in change.settings:
                continue
            walk = follow(other, order, limit)
            spent += walk.steps + 50
            if walk.steps == len(order):
                (whole if walk.is_over else unfinished).append(Alternative(change, _words(plan, other)))
        if whole or unfinished or not found.first_wrong_step:
            break
    return (whole or (unfinished if found.first_wrong_step else []))[:_MOST_OFFERED]


def _changes(plan: Plan) -> Iterator[list[Spec]]:
    """First a course's conventions or one option, then two options."""
    spec = plan.spec
    settings = [
        (key, value)
        for key in _VARIED
        if key in plan.values and (key != "ties" or key in spec.settings)
        for value in plan.choices(key)
        if value != plan.values[key]
    ]
    courses = [spec.under(name) for name in CONVENTIONS if name != plan.values["rules"]]
    yield [*(spec.with_setting(*one) for one in settings), *courses]
    pairs = itertools.combinations(settings, 2)
    yield [spec.with_setting(*one).with_setting(*other) for one, other in pairs if one[0] != other[0]]


def _words(plan: Plan, other: Plan) -> str:
    changed = [key for key, value in other.values.items() if value != plan.values[key]]
    return "; ".join(option_text(other, key) for key in (["rules"] if "rules" in changed else changed))


def verdict_text(found: Grade) -> str:
    if found.first_wrong_step is None:
        return found.reason
    return _("Step {step:,} is wrong. {reason}").format(step=found.first_wrong_step, reason=found.reason)
