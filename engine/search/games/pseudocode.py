"""A game search written out, and what it promises."""

from engine.problems.family import Family
from engine.search.games.search import prunes
from engine.search.plan import Plan
from engine.search.promises import promise, why_not_complete, why_not_optimal
from engine.search.pseudocode import Line, Part, pseudocode
from engine.words import _


@pseudocode.register(Family.GAME)
def _pseudocode(plan: Plan) -> list[Line]:
    cuts, bound = prunes(plan), plan.depth_bound
    lines = [
        (Part.BEGIN, 0, _("call value(start, −∞, ∞)") if cuts else _("call value(start)")),
        (Part.TAKE, 0, _("value(n, α, β):") if cuts else _("value(n):")),
        (Part.TEST, 1, _("if the game is over at n, return its result")),
        (
            Part.BOUND,
            1,
            _("if n is {bound} deep, return its evaluation").format(bound=bound) * (bound is not None),
        ),
        (Part.EXPAND, 1, _("v = −∞ for MAX, ∞ for MIN; for each child c:")),
        (
            Part.BACK_UP,
            2,
            _("v = the better of v and value(c, α, β)") if cuts else _("v = the better of v and value(c)"),
        ),
        (Part.NARROW, 2, _("MAX: α = max(α, v); MIN: β = min(β, v)") * cuts),
        (Part.PRUNE, 2, _("if α ≥ β, prune the other children") * cuts),
        (Part.END, 1, _("return v")),
    ]
    return [Line(*line) for line in lines if line[2]]


@why_not_optimal.register(Family.GAME)
@why_not_complete.register(Family.GAME)
def _why_not_sure(plan: Plan) -> str | None:
    if plan.depth_bound is None:
        return None
    return _("This search stops at a depth bound, so its value may be a guess.")


@promise.register(Family.GAME)
def _promise(plan: Plan) -> str:
    return _why_not_sure(plan) or _("This search finds the game's true value.")
