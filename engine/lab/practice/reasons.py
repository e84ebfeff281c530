"""Why a step is right or wrong. Only `answer` names the node that should have been taken."""

from engine.lab import conventions
from engine.lab.practice.walk import Walk, accepts_any_tie
from engine.recording.story import ENDINGS, bound_text
from engine.search import policy, recipes
from engine.search.options import OPTIONS
from engine.search.plan import Plan
from engine.search.report import Ending
from engine.words import N_, _, number, shortened

_LONGEST_NAME = 60
_RIGHT = {
    recipes.OLDEST: N_("{name} is the oldest node on OPEN."),
    recipes.NEWEST: N_("{name} is on top of the stack."),
    recipes.BEST_OF_LEVEL: N_("{name} has {score}, the lowest on its level."),
}


def name(walk: Walk, row: int) -> str:
    return shortened(walk.plan.problem.brief(walk.recording.state(row)), _LONGEST_NAME)


def score(walk: Walk, row: int) -> str:
    """What the search goes by, with its working."""
    recording, plan = walk.recording, walk.plan
    g, h = number(recording.cost(recording.node(row).g)), number(recording.h(row))
    if plan.recipe.takes == recipes.LOWEST_G:
        return f"g = {g}"
    if plan.recipe.takes in (recipes.LOWEST_H, recipes.BEST_OF_LEVEL):
        return f"h = {h}"
    if plan.recipe.takes == recipes.FORMULA:
        return f"f = {number(recording.f(row))}"
    weight = "" if plan.weight == 1 else f"{number(float(plan.weight))} × "
    return f"f = {g} + {weight}{h} = {number(recording.f(row))}"


def _is_by_score(plan: Plan) -> bool:
    return plan.recipe.takes not in (recipes.OLDEST, recipes.NEWEST)


def why_right(walk: Walk, row: int) -> str:
    if walk.begins_iteration:
        return _("OPEN is empty, so the next iteration begins at {name}.").format(name=name(walk, row))
    message = _RIGHT.get(walk.plan.recipe.takes, N_("{name} has {score}, the lowest on OPEN."))
    return _(message).format(name=name(walk, row), score=score(walk, row))


def answer(walk: Walk) -> str:
    if _is_by_score(walk.plan):
        message = _("The search takes {name}, with {score}.")
    else:
        message = _("The search takes {name}.")
    return message.format(name=name(walk, walk.first), score=score(walk, walk.first))


def why_wrong(walk: Walk, text: str, row: int | None = None) -> str:
    """For the state with this text, or for just one row of it."""
    if walk.is_over:
        return _("The search is already over. {ending}").format(ending=ending(walk))
    if walk.begins_iteration:
        return _("OPEN is empty, so the next iteration must begin at the start.")
    root = walk.recording.iteration(walk.steps).row
    rows = [one for one in walk.rows_by_text.get(text, ()) if one >= root] if row is None else [row]
    if not rows:
        message = _("{name} is not on OPEN: it has not been generated.")
        return message.format(name=shortened(text, _LONGEST_NAME))
    if waiting := [one for one in rows if walk.is_open(one)]:
        order, log = walk.plan.policy, walk.recording.log
        return _why_not_first(walk, min(waiting, key=lambda one: policy.rank(order, log, one)))
    return _why_not_open(walk, rows[-1])


def _why_not_first(walk: Walk, row: int) -> str:
    recording, plan = walk.recording, walk.plan
    node, first = recording.node(row), recording.node(walk.first)
    if not _is_by_score(plan) and node.parent == first.parent:
        message = _("{name} must wait for a sibling that comes earlier in the order of successors.")
    elif plan.recipe.takes == recipes.OLDEST:
        message = _("{name} joined OPEN at step {step}, and an older node is still waiting.")
    elif plan.recipe.takes == recipes.NEWEST:
        message = _("{name} joined OPEN at step {step}, and a newer node lies above it on the stack.")
    elif walk.ties_with_first(row):
        message = _("{name} ties for the lowest, with {score}, but ties go to {rule}.")
        if plan.values["ties"] in ("low-h", "goal-first") and _is_level(walk, row):
            message = _("{name} ties for the lowest, with {score}, but ties go to {rule}, then the oldest.")
    elif plan.policy.width and node.depth != first.depth:
        message = _("{name} is on the next level, and this one is not finished.")
    elif plan.problem.is_goal(recording.state(row)) and not recording.is_backward(row):
        message = _("{name} is a goal, but it has {score}, and another node on OPEN has less.")
    else:
        message = _("{name} has {score}, but another node on OPEN has less.")
    rule = OPTIONS["ties"].choices(plan.problem)[plan.setting("ties")]
    return message.format(
        name=name(walk, row), score=score(walk, row), step=recording.made_at(row), rule=rule
    )


def _is_level(walk: Walk, row: int) -> bool:
    one, other = (policy.rank(walk.plan.policy, walk.recording.log, it) for it in (row, walk.first))
    return one[:2] == other[:2]


def _why_not_open(walk: Walk, row: int) -> str:
    recording, plan = walk.recording, walk.plan
    if walk.was_taken(row):
        message = _("{name} is not on OPEN: it was taken at step {step}.")
    elif plan.recipe.raises == policy.RAISE_VALUE:
        message = _("{name} is not on OPEN: it has {score}, beyond the bound {bound}.")
    elif plan.policy.climbs and recording.was_pruned_at_birth(row, walk.steps):
        message = _("{name} has {score}, which is no better than its parent's.")
    elif plan.policy.width:
        message = _("{name} has {score}, and was not among the best of its level.")
    else:
        message = _("{name} is not on OPEN: it got a better path at step {step}, but stays on CLOSED.")
    return message.format(
        name=name(walk, row),
        step=recording.node(row).left,
        score=score(walk, row),
        bound=bound_text(recording, walk.steps) if plan.recipe.raises else "",
    )


def ending(walk: Walk) -> str:
    recording = walk.recording
    assert recording.ending
    if recording.solution_cost is None:
        return _(ENDINGS.get(recording.ending, N_("The goal is out of reach, so it takes no step.")))
    if recording.ending is Ending.SOLVED and not walk.steps:
        return _("The start is already the goal.")
    if walk.plan.recipe.strategy:
        message = _("Step {step} proved that the best path costs {cost}.")
    elif walk.plan.policy.test == policy.TEST_GENERATED:
        message = _("Step {step} generated a goal, at cost {cost}, and it tests nodes as they are generated.")
    else:
        message = _("Step {step} took a goal, at cost {cost}.")
    return message.format(step=walk.steps, cost=number(recording.solution_cost))


def rules_in_force(plan: Plan) -> list[str]:
    """All that a person must know to take the steps."""
    needless = ("rules", "ties", "order") if accepts_any_tie(plan) else ("rules",)
    return conventions.rules_in_force(plan, without=needless)
