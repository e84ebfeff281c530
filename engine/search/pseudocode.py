"""A search's settings, written out as the algorithm that they make."""

import enum
from collections.abc import Iterator
from typing import NamedTuple

from engine.problems.family import by_family
from engine.search import policy, recipes
from engine.search.plan import Plan
from engine.words import N_, _, number


class Part(enum.Enum):
    BEGIN = enum.auto()
    REPEAT = enum.auto()
    TAKE = enum.auto()
    TEST = enum.auto()
    BOUND = enum.auto()
    EXPAND = enum.auto()
    BETTER_ON_OPEN = enum.auto()
    BETTER_ON_CLOSED = enum.auto()
    DROP = enum.auto()
    PRUNE = enum.auto()
    ADD = enum.auto()
    TEST_SUCCESSORS = enum.auto()
    TIDY = enum.auto()
    BACK_UP = enum.auto()
    NARROW = enum.auto()
    END = enum.auto()


class Line(NamedTuple):
    part: Part
    indent: int
    text: str


_TAKES = {
    recipes.OLDEST: N_("move n, the oldest on OPEN, to CLOSED"),
    recipes.NEWEST: N_("move n, the top of OPEN, to CLOSED"),
    recipes.LOWEST_G: N_("move n, the lowest g, to CLOSED"),
    recipes.LOWEST_H: N_("move n, the lowest h, to CLOSED"),
    recipes.LOWEST_F: N_("move n, the lowest {f}, to CLOSED"),
    recipes.FORMULA: N_("move n, the lowest {f}, to CLOSED"),
    recipes.BEST_OF_LEVEL: N_("move n, the level's lowest h, to CLOSED"),
}
_DROPS = {
    "graph": N_("if m is on OPEN or CLOSED, drop it"),
    "ancestors": N_("if m is on the path to n, drop it"),
    "parent": N_("if m is n's parent, drop it"),
}
_ADDS = {
    recipes.OLDEST: (N_("put m at the back of OPEN"), N_("else put m at the back of OPEN")),
    recipes.NEWEST: (
        N_("put m on top of OPEN, the first uppermost"),
        N_("else put m on top of OPEN, the first uppermost"),
    ),
}
_BOUNDS = {  # By whether the bound rises, and how far past it nodes are generated.
    (False, 0): N_("if n is as deep as {bound}, next n"),
    (False, 1): N_("if n is deeper than {bound}, next n"),
    (True, 0): N_("if n is as deep as the bound, next n"),
    (True, 1): N_("if n is deeper than the bound, next n"),
}
_REPLACEMENTS = (N_("if m is on OPEN at a higher g, replace it"), N_("if m is on OPEN deeper, replace it"))
_REOPENINGS = (N_("if m is on CLOSED at a higher g, reopen it"), N_("if m is on CLOSED deeper, reopen it"))


@by_family
def pseudocode(plan: Plan) -> list[Line]:
    return [
        Line(Part.BEGIN, 0, _begin(plan)),
        Line(Part.REPEAT, 0, _("while OPEN is not empty:")),
        *(Line(part, 1, text) for part, text in _before_expanding(plan)),
        *(Line(part, 2, text) for part, text in _for_each_successor(plan)),
        *(Line(part, 1, text) for part, text in _after_expanding(plan)),
        Line(Part.END, 0, _end(plan)),
    ]


def _f(plan: Plan) -> str:
    if "f" in plan.values:
        return plan.values["f"]
    return (
        "g" if not plan.informed else "g + h" if plan.weight == 1 else f"g + {number(float(plan.weight))}·h"
    )


def _begin(plan: Plan) -> str:
    if plan.recipe.strategy == policy.MEET:
        return _("put the start and the goal on OPEN")
    if plan.recipe.raises == policy.RAISE_VALUE:
        return _("put the start on OPEN; the first bound is its f")
    if plan.recipe.raises:
        return _("put the start on OPEN; the first bound is 0")
    if plan.setting("test") == "generated":
        return _("put the start on OPEN; if it is a goal, stop")
    return _("put the start on OPEN")


def _before_expanding(plan: Plan) -> Iterator[tuple[Part, str]]:
    yield Part.TAKE, _(_TAKES[plan.recipe.takes]).format(f=_f(plan))
    if "ties" in plan.values:
        yield Part.TAKE, _("(a tie goes to {rule})").format(rule=plan.choices("ties")[plan.values["ties"]])
    if plan.recipe.strategy in (policy.TRY_ALL, policy.TRY_CHEAPER):
        yield Part.TEST, _("if n is a goal, keep the best path; next n")
    elif plan.policy.test == policy.TEST_SELECTED:
        yield Part.TEST, _("if n is a goal, stop")
    if plan.recipe.strategy == policy.TRY_CHEAPER:
        yield Part.BOUND, _("if {f} cannot beat the best path, next n").format(f=_f(plan))
    elif plan.depth_bound is not None:
        yield Part.BOUND, _(_BOUNDS[bool(plan.recipe.raises), plan.overshoot]).format(bound=plan.depth_bound)
    yield (
        Part.EXPAND,
        _("for each neighbour m, away from n's end:")
        if plan.recipe.strategy == policy.MEET
        else _("for each successor m of n:"),
    )


def _for_each_successor(plan: Plan) -> Iterator[tuple[Part, str]]:
    duplicates, keeps, reopen = plan.setting("duplicates"), plan.policy.keeps, plan.setting("reopen")
    if duplicates == "graph" and keeps != policy.KEEP_FIRST:
        by_depth = keeps == policy.KEEP_SHALLOWER
        yield Part.BETTER_ON_OPEN, _(_REPLACEMENTS[by_depth])
        if reopen == "yes":
            yield Part.BETTER_ON_CLOSED, _(_REOPENINGS[by_depth])
        elif reopen == "propagate":
            yield Part.BETTER_ON_CLOSED, _("if m is on CLOSED at a higher g, redirect it")
        yield Part.DROP, _("if m is otherwise known, drop it")
    elif duplicates in _DROPS:
        yield Part.DROP, _(_DROPS[duplicates])
    if plan.recipe.raises == policy.RAISE_VALUE:
        yield Part.PRUNE, _("if its {f} is above the bound, prune it").format(f=_f(plan))
    elif plan.recipe.climbs:
        yield Part.PRUNE, _("if its h is not below n's, prune it")
    always, otherwise = _ADDS.get(plan.recipe.takes, (N_("put m on OPEN"), N_("else put m on OPEN")))
    yield Part.ADD, _(always if duplicates == "none" and not plan.recipe.raises else otherwise)


def _after_expanding(plan: Plan) -> Iterator[tuple[Part, str]]:
    if plan.policy.test == policy.TEST_GENERATED:
        yield Part.TEST_SUCCESSORS, _("if one of them is a goal, stop")
    if plan.policy.width:
        yield (
            Part.TIDY,
            _("if the level is done, keep the best {width} of the next").format(width=plan.policy.width),
        )
    elif plan.recipe.strategy == policy.MEET:
        yield Part.TIDY, _("if the best meeting costs at most twice the lowest g, stop")
    elif plan.setting("reopen") == "propagate" and plan.matters("reopen"):
        yield Part.TIDY, _("pass each saving on to the descendants")


def _end(plan: Plan) -> str:
    if plan.recipe.raises == policy.RAISE_DEPTH:
        return _("if a node met the bound, add 1 and begin again")
    if plan.recipe.raises:
        return _("raise the bound to the least f pruned; begin again")
    return (
        _("give up") if plan.recipe.strategy == policy.STOP_AT_GOAL else _("give the best path found, if any")
    )
