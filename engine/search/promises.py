"""What a search's settings guarantee on its problem. Spaces are taken to be finite."""

import math
from fractions import Fraction

from engine.problems.family import by_family
from engine.search import policy, recipes
from engine.search.plan import Plan
from engine.words import _


@by_family
def why_not_optimal(plan: Plan) -> str | None:
    """None where a solution is proved to be a cheapest one."""
    recipe, heuristic = plan.recipe, plan.heuristic
    if plan.met_limits:
        return _("It is not sure to be optimal: a cheaper way may lie beyond the problem's limits.")
    drops_known = plan.setting("duplicates") == "graph"
    never_reopens = drops_known and plan.setting("reopen") == "no"
    if recipe.takes == recipes.OLDEST or recipe.raises == policy.RAISE_DEPTH:
        if not plan.problem.equal_costs:
            return _("It is not sure to be optimal: it counts moves, not their costs.")
        if recipe.raises and never_reopens:
            return _("It is not sure to be optimal: it ignores a shorter path to a CLOSED state.")
        return None
    share = _share_of_h(plan)
    if share is None:
        return _("It is not sure to be optimal: it does not go by the cost so far.")
    if share > 1:
        return _("It is not sure to be optimal: h weighs more than g.")
    if share and not heuristic.admissible:
        return _("It is not sure to be optimal: its h is not known to be admissible.")
    if plan.setting("test") == "generated":
        return _("It is not sure to be optimal: it stops at the first goal that it generates.")
    in_order_of_f = recipe.takes != recipes.NEWEST and (heuristic.consistent or not share)
    if never_reopens and not in_order_of_f:
        return _("It is not sure to be optimal: it ignores a cheaper path to a CLOSED state.")
    return None


def _share_of_h(plan: Plan) -> Fraction | None:
    """The w in f = g + w·h, if the search goes by such an f."""
    recipe = plan.recipe
    if recipe.takes == recipes.FORMULA:
        weights = plan.formula.weights()
        if weights is None or (weights[3] and not plan.problem.unit_costs):
            return None
        cost, h = weights[1] + weights[3], weights[2]
        return h / cost if cost > 0 and h >= 0 else None
    by_cost = recipe.takes in (recipes.LOWEST_G, recipes.LOWEST_F)
    if by_cost or recipe.raises or recipe.strategy != policy.STOP_AT_GOAL:
        return plan.weight
    return None


@by_family
def why_not_complete(plan: Plan) -> str | None:
    """None where it is sure to find a solution if there is one."""
    recipe = plan.recipe
    if recipe.takes == recipes.BEST_OF_LEVEL:
        return _("This search is not complete: it throws nodes away.")
    if plan.met_limits:
        return _("This search is not complete: it left out moves beyond the problem's limits.")
    if plan.values.get("depth", "none") != "none":
        return _("This search is not complete: a solution may lie beyond its bound.")
    if plan.setting("duplicates") in ("graph", "ancestors"):
        return None
    by_depth = recipe.takes == recipes.OLDEST or recipe.raises == policy.RAISE_DEPTH
    by_cost = _share_of_h(plan) is not None and recipe.strategy == policy.STOP_AT_GOAL
    return (
        None
        if by_depth or (by_cost and not plan.problem.has_free_moves)
        else _("This search is not complete: it can go round in circles.")
    )


def is_optimal(plan: Plan) -> bool:
    return why_not_optimal(plan) is None


def heed_limits(plan: Plan, cost: float = math.inf) -> bool:
    """For a search that found nothing cheaper than `cost`: whether the problem's limits spoil that proof."""
    if cost == math.inf or is_optimal(plan):
        plan.met_limits = plan.problem.least_possible(cost) < cost
    return plan.met_limits


@by_family
def promise(plan: Plan) -> str:
    incomplete, suboptimal = why_not_complete(plan), why_not_optimal(plan)
    if not (incomplete or suboptimal):
        return _("This search is complete and optimal.")
    return " ".join((incomplete or _("This search is complete."), suboptimal or _("It is optimal.")))
