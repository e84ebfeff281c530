"""The rules that a person needs in order to repeat a search."""

from collections.abc import Collection

from engine.problems.family import Family
from engine.search.options import OPTIONS
from engine.search.plan import Plan
from engine.words import N_, _

_BY_RULE = N_("rule by rule, as the board lists them")
_ORDERS = {
    "blocks": N_("by the moved block's name, to the table first, then by the target's name"),
    "jugs": N_("fill, then empty, then pour, each by the jugs' names"),
    "hanoi": N_("by the peg that the disc leaves, then the peg that it reaches"),
    "monkey": N_("goto, pushbox, climbbox, grasp"),
    "missionaries": N_("missionaries alone, then cannibals alone, then both; the fewest first"),
    "rewrite": _BY_RULE,
    "algebra": _BY_RULE,
    "python": N_("as actions gives them"),
}


def option_text(plan: Plan, key: str) -> str:
    value, is_evaluation = plan.values[key], key == "h" and plan.problem.family is Family.GAME
    return _("{option}: {value}").format(
        option=_("Evaluation") if is_evaluation else _(OPTIONS[key].label),
        value=value if key == "f" else plan.choices(key).get(value, value),
    )


def rules_in_force(plan: Plan, without: Collection[str] = ()) -> list[str]:
    """Every option that has an effect, at its default or not, and the rules that are no options."""
    keys = (
        key for key, value in plan.values.items() if plan.matters(key) and (key, value) != ("weight", "1")
    )
    rules = [(key, option_text(plan, key)) for key in keys]
    if plan.values.get("ties") in ("low-h", "goal-first"):
        rules.insert(list(dict(rules)).index("ties") + 1, ("ties", _("Then ties go to: the oldest")))
    if order := _ORDERS.get(plan.problem.kind):
        rules.append(("order", _("Order of successors: {order}").format(order=_(order))))
    return [text for key, text in rules if key not in without]
