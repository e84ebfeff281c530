"""What `searchscope grade` answers."""

import json
from collections.abc import Sequence

from engine.formats.problems import Named
from engine.lab.practice.grading import alternatives, grade, verdict_text
from engine.lab.practice.order import read_order
from engine.lab.practice.walk import refuse_unsuited
from engine.search.plan import Plan
from engine.search.spec import Spec
from engine.session import warmup
from engine.session.advice import suitable_depth
from engine.words import InputError, _

_MOST_UNCOMPILED_STEPS = 2000


def graded(
    problems: Sequence[Named], searches: Sequence[str], took: Sequence[str], limit: int | None, as_json: bool
) -> tuple[str, int]:
    """The text to print, and the exit status."""
    if len(searches) != 1:
        raise InputError(_("Name the one search that the order follows, as in -s astar."))
    if len(problems) != 1:
        message = _("{file} holds {count:,} problems, and grade takes one.")
        raise InputError(message.format(file=problems[0].name, count=len(problems)))
    name, problem = problems[0]
    if question := problem.unstated():
        raise InputError(question)
    refuse_unsuited(plan := Plan(Spec.read(searches[0]), problem))
    order = read_order(problem, took)
    if plan.needs_depth or problem.is_slow_uncompiled or len(order) > _MOST_UNCOMPILED_STEPS:
        warmup.rehearse(problem.code, warmup.SEARCHES)
    if plan.needs_depth:
        warmup.rehearse(problem.code, warmup.DEEPENING)
        plan = plan.with_depth(suitable_depth(problem))
    found = grade(plan, order, limit)
    others = alternatives(plan, order, found, limit)
    fields = {
        "problem": name,
        "search": searches[0],
        "correct": found.correct,
        "first_wrong_step": found.first_wrong_step,
        "reason": found.reason,
        "right_under": [str(other.spec) for other in others],
    }
    offer = _("The order would be right with -s {search} ({words}).")
    lines = [verdict_text(found), *(offer.format(search=other.spec, words=other.words) for other in others)]
    return json.dumps(fields) if as_json else "\n".join(lines), int(found.hit_limit)
