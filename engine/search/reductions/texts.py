"""What the searches of AND/OR graphs promise, and their pseudocode."""

from engine.problems.family import Family
from engine.search import recipes
from engine.search.options import NO_BOUND
from engine.search.plan import Plan
from engine.search.promises import why_not_complete, why_not_optimal
from engine.search.pseudocode import Line, Part, pseudocode
from engine.words import _

# The lines that have no namesake in a search of states.
REVISE, SOLVE, GIVE_UP = Part.BETTER_ON_CLOSED, Part.TEST, Part.PRUNE


@why_not_optimal.register(Family.REDUCTION)
def _why_not_optimal(plan: Plan) -> str | None:
    if not plan.informed:
        return _("It is not sure to be optimal: it keeps the first solution of each subproblem.")
    if not plan.heuristic.admissible:
        return _("It is not sure to be optimal: its h overestimates somewhere.")
    return None


@why_not_complete.register(Family.REDUCTION)
def _why_not_complete(plan: Plan) -> str | None:
    if plan.values.get("depth", NO_BOUND) != NO_BOUND:
        return _("This search is not complete: a solution may lie beyond its bound.")
    return None


@pseudocode.register(Family.REDUCTION)
def _pseudocode(plan: Plan) -> list[Line]:
    loop = Line(Part.REPEAT, 0, _("until the start is solved or unsolvable:"))
    if plan.informed:
        return [
            Line(Part.BEGIN, 0, _("the start is the only tip, and costs its h")),
            loop,
            Line(Part.TAKE, 1, _("follow the marks to the leftmost tip, n")),
            Line(Part.EXPAND, 1, _("expand n; a new node costs its h")),
            Line(Part.TIDY, 1, _("for n and each m above that it affects:")),
            Line(REVISE, 2, _("mark m's cheapest connector; take its cost")),
            Line(SOLVE, 2, _("if all its ends are solved, so is m")),
            Line(GIVE_UP, 2, _("if none can succeed, m is unsolvable")),
            Line(Part.END, 0, _("if it is solved, the marks are the solution")),
        ]
    is_stack = plan.recipe.takes == recipes.NEWEST
    bound = _("hold back tips as deep as {bound}").format(bound=plan.depth_bound)
    return [
        Line(Part.BEGIN, 0, _("put the start on OPEN")),
        loop,
        Line(Part.TAKE, 1, _("take n, the top of OPEN") if is_stack else _("take n, the oldest on OPEN")),
        Line(Part.EXPAND, 1, _("expand n; new nodes go on OPEN")),
        Line(Part.TIDY, 1, _("for n and each m above that it affects:")),
        Line(SOLVE, 2, _("if a connector's ends are solved, so is m")),
        Line(GIVE_UP, 2, _("if none can succeed, m is unsolvable")),
        Line(Part.DROP, 1, _("keep on OPEN just the tips that matter")),
        *[Line(Part.BOUND, 1, bound)] * (plan.depth_bound is not None),
        Line(Part.END, 0, _("if it is solved, report its solution graph")),
    ]
