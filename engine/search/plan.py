"""A search fitted to a problem: every option settled, and what follows from them."""

from fractions import Fraction
from functools import cached_property

from engine.problems.problem import ZERO, Heuristic, Problem
from engine.search import policy
from engine.search.options import AUTO, NO_BOUND, OPTIONS
from engine.search.recipes import DEFAULT, STRONGEST
from engine.search.spec import Spec
from engine.words import InputError, _

_TESTS = {"generated": policy.TEST_GENERATED, "selected": policy.TEST_SELECTED}
_TIES = {"oldest": policy.TIE_OLDEST, "low-h": policy.TIE_LOW_H, "newest": policy.TIE_NEWEST}
_DUPLICATES = {
    "graph": policy.DROP_KNOWN,
    "ancestors": policy.DROP_ANCESTORS,
    "parent": policy.DROP_PARENT,
    "none": policy.DROP_NONE,
}


class Plan:
    def __init__(self, spec: Spec, problem: Problem) -> None:
        self.spec = spec
        self.problem = problem
        self.recipe = spec.recipe
        keys = [key for key in OPTIONS if key in self.recipe.defaults and OPTIONS[key].suits(problem)]
        self.defaults = {key: self._default(key) for key in keys}
        self.values = dict(self.defaults)
        for key, text in spec.settings.items():
            if key not in keys:
                raise InputError(
                    _("The option {key} means nothing for this kind of problem.").format(key=key)
                )
            if text.lower() != DEFAULT:
                self.values[key] = OPTIONS[key].read(text, problem)

    def _default(self, key: str) -> str:
        value = self.recipe.defaults[key]
        if value == STRONGEST:
            return [heuristic.name for heuristic in self.problem.heuristics if heuristic.admissible][-1]
        if value == DEFAULT:
            return self.problem.usual_heuristic.name if key == "h" else self.problem.move_letters
        return value

    @property
    def needs_depth(self) -> bool:
        """The depth bound is left to suit the problem, and must be found before the search can run."""
        return self.values.get("depth") == AUTO

    def with_depth(self, depth: int) -> "Plan":
        return Plan(self.spec.with_setting("depth", str(depth)), self.problem)

    @property
    def informed(self) -> bool:
        return "h" in self.values

    @cached_property
    def heuristic(self) -> Heuristic:
        return next((h for h in self.problem.heuristics if h.name == self.values.get("h")), ZERO)

    @cached_property
    def weight(self) -> Fraction:
        return Fraction(self.values.get("weight", 1))

    @property
    def depth_bound(self) -> int | None:
        depth = self.values.get("depth", NO_BOUND)
        return None if depth in (NO_BOUND, AUTO) else int(depth)

    @cached_property
    def policy(self) -> policy.Policy:
        recipe, values, bound = self.recipe, self.values, self.depth_bound
        blind_keeps = policy.KEEP_FIRST if bound is None else policy.KEEP_SHALLOWER
        return policy.Policy(
            g_weight=recipe.g_weight * self.weight.denominator,
            h_weight=recipe.h_weight * self.weight.numerator,
            depth_weight=recipe.depth_weight,
            ties=_TIES[values.get("ties", "oldest")],
            test=_TESTS[values["test"]],
            duplicates=_DUPLICATES[values["duplicates"]],
            keeps=blind_keeps if recipe.depth_weight else policy.KEEP_CHEAPER,
            reopens=values.get("reopen") == "yes",
            depth_bound=policy.UNBOUNDED if bound is None else bound,
        )

    @property
    def optimal(self) -> bool:
        """Whether these settings prove a solution to be a cheapest one."""
        if not self.informed:
            return self.recipe.depth_weight > 0 and self.problem.unit_costs
        never_needs_reopening = self.heuristic.consistent or self.values["duplicates"] != "graph"
        return (
            self.heuristic.admissible
            and self.weight <= 1
            and self.values["test"] == "selected"
            and (self.policy.reopens or never_needs_reopening)
        )

    def matters(self, key: str) -> bool:
        """Whether an option has any effect, given the others."""
        if key == "reopen":
            keeps_better = self.informed or self.values.get("depth") != NO_BOUND
            return keeps_better and self.values["duplicates"] == "graph"
        return True

    @property
    def title(self) -> str:
        return _(self.recipe.title)

    @property
    def subtitle(self) -> str:
        """The heuristic, the bound and whatever differs from the defaults, in words."""
        phrases = []
        for key, value in self.values.items():
            label = OPTIONS[key].value_label(value, self.problem)
            if key == "depth" and self.depth_bound is None:
                phrases.append(_("no depth bound") if value == NO_BOUND else _("choosing a bound"))
            elif key == "h" or (value != self.defaults[key] and self.matters(key)):
                phrases.append(_(OPTIONS[key].summary).format(label))
        return " · ".join(phrases)
