"""Rules that a person needs in order to repeat a search, but that are none of its options."""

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


def fixed_order(plan: Plan) -> list[str]:
    order = _ORDERS.get(plan.problem.kind)
    return [_("Order of successors: {order}").format(order=_(order))] if order else []


def further_ties(plan: Plan) -> list[str]:
    return [_("Then ties go to: the oldest")] * (plan.values.get("ties") in ("low-h", "goal-first"))
