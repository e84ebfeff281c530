"""A search fitted to a problem: every option settled, and what follows from them."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import NoReturn

from engine.files import is_file
from engine.native.kernels import Array
from engine.problems.callbacks import Hook, raise_failure
from engine.problems.family import Family
from engine.problems.own.guest import is_guest
from engine.problems.own.loading import heuristic_in, is_program
from engine.problems.own.mirror import MirroredProblem
from engine.problems.problem import ZERO, Heuristic, Problem, State
from engine.problems.rules import Rules, estimate
from engine.search import policy, recipes
from engine.search.conventions import CONVENTIONS, USUAL
from engine.search.families import FAMILY_RECIPES, recipe_for, suitable
from engine.search.formula import Formula, Program
from engine.search.options import AUTO, NO_BOUND, OPTIONS
from engine.search.policy import asked_h
from engine.search.recipes import DEFAULT, STRONGEST, Recipe
from engine.search.relay import Relay
from engine.search.spec import Spec
from engine.words import InputError, _, listed

_CODES = {
    "test": {"generated": policy.TEST_GENERATED, "selected": policy.TEST_SELECTED},
    "reopen": {"no": policy.REOPEN_NO, "yes": policy.REOPEN_YES, "propagate": policy.REOPEN_PROPAGATE},
    "duplicates": {
        "graph": policy.DROP_KNOWN,
        "ancestors": policy.DROP_ANCESTORS,
        "parent": policy.DROP_PARENT,
        "none": policy.DROP_NONE,
    },
    "ties": {
        "oldest": policy.TIE_OLDEST,
        "low-h": policy.TIE_LOW_H,
        "newest": policy.TIE_NEWEST,
        "name": policy.TIE_NAME,
        "goal-first": policy.TIE_GOAL_FIRST,
    },
}
_FINE_SCALE = 10_000
_ROOMY_H = 2**40
_WITHOUT_THE_OPTION = {"test": "selected", "reopen": "no", "duplicates": "graph", "ties": "oldest"}


def fitted(spec: Spec, problem: Problem) -> Spec:
    """Without what means nothing for this problem."""
    if not recipe_for(spec.name, problem):
        return Spec("ucs")
    kept = Spec(spec.name)
    for key, value in spec.settings.items():
        try:
            kept = Plan(kept.with_setting(key, value), problem).spec
        except InputError:
            continue
    return kept


def _refuse(name: str, problem: Problem) -> NoReturn:
    if name in FAMILY_RECIPES[problem.family]:
        message = _("{search} needs a problem that can be searched backward from its goal.")
    else:
        message = _("{search} does not suit this kind of problem; its searches are {names}.")
    raise InputError(message.format(search=name, names=listed([one.name for one in suitable(problem)])))


class Plan:
    def __init__(self, spec: Spec, problem: Problem) -> None:
        self.spec, self.problem = spec, problem
        self.recipe: Recipe = recipe_for(spec.name, problem) or _refuse(spec.name, problem)
        self.met_limits = False  # Whether its search has ended with the problem's limits in its way.
        keys = [key for key in OPTIONS if key in self.recipe.defaults and OPTIONS[key].suits(problem)]
        chosen = {}
        for key, text in spec.settings.items():
            if key not in keys:
                raise InputError(
                    _("The option {key} means nothing for this kind of problem.").format(key=key)
                )
            if key == "ties" and text.lower() == "low-h" and "low-h" not in self.choices(key):
                text = "oldest"  # With no h to tell them apart, that is what the usual rule comes to.
            if key == "h" and is_program(text):
                if problem.family is not Family.STATES:
                    raise InputError(_("This kind of problem takes no heuristic in Python."))
                if not is_file(text):
                    raise InputError(_("There is no file {name}.").format(name=text))
                chosen[key] = text
            elif text.lower() != DEFAULT:
                chosen[key] = OPTIONS[key].read(text, self.choices(key))
        course = CONVENTIONS[chosen.get("rules", USUAL)].defaults(spec.name)
        self.defaults = {key: course.get(key) or self._default(key) for key in keys}
        self.values = {**self.defaults, **chosen}
        if spec.settings.get("h", "").lower() == DEFAULT:
            self.values["h"] = problem.usual_heuristic.name
        if (self.weight.numerator + self.weight.denominator) * problem.cost_ceiling >= policy.UNBOUNDED:
            raise InputError(_("This weight has too many digits for costs as large as this problem's."))

    def _default(self, key: str) -> str:
        value = self.recipe.defaults[key]
        if value == STRONGEST:
            return [h.name for h in self.problem.heuristics if h.admissible and not h.on_request][-1]
        if value == DEFAULT:
            return self.problem.usual_heuristic.name if key == "h" else next(iter(self.problem.orders))
        return value

    def choices(self, key: str) -> dict[str, str]:
        """The named values that make sense for this search, with their labels."""
        senseless = {
            ("reopen", "propagate"): self.recipe.takes == recipes.NEWEST,
            ("ties", "low-h"): "h" not in self.recipe.defaults or self.recipe.takes == recipes.BEST_OF_LEVEL,
            ("duplicates", "graph"): self.recipe.strategy in (policy.TRY_ALL, policy.TRY_CHEAPER),
        }
        named = OPTIONS[key].choices(self.problem)
        if key == "h" and self.h_file:
            named[self.spec.settings["h"]] = self.h_file.name
        return {value: label for value, label in named.items() if not senseless.get((key, value))}

    def setting(self, key: str) -> str:
        """An option's value, or how a search without that option behaves."""
        return self.values.get(key) or _WITHOUT_THE_OPTION[key]

    @property
    def needs_depth(self) -> bool:
        """The depth bound is left to suit the problem, and must be found before the search can run."""
        return self.values.get("depth") == AUTO

    def with_depth(self, depth: int) -> "Plan":
        return Plan(self.spec.with_setting("depth", str(depth)), self.problem)

    @property
    def informed(self) -> bool:
        """Whether h, and so f, is worth showing."""
        return "h" in self.values and not (
            self.recipe.strategy == policy.TRY_CHEAPER and self.heuristic is ZERO
        )

    @property
    def h_file(self) -> Path | None:
        return Path(program) if (program := self.spec.program) else None

    @cached_property
    def heuristic(self) -> Heuristic:
        if self.h_file:
            return Heuristic(self.values["h"], self.h_file.name, admissible=False, consistent=False)
        return next((h for h in self.problem.heuristics if h.name == self.values.get("h")), ZERO)

    @cached_property
    def weight(self) -> Fraction:
        return Fraction(self.values.get("weight", 1))

    @cached_property
    def formula(self) -> Formula:
        return Formula(self.values.get("f", "0"))

    def program(self) -> Program:
        return self.formula.program(self.problem.scale, self.problem.scale * self.fineness)

    def rules(self) -> Rules:
        """A heuristic's tables may have to be loaded or built first."""
        return self.problem.rules(
            ZERO.name if self.hook else self.heuristic.name, self.values.get("order", "")
        )

    @cached_property
    def relay(self) -> Relay | None:
        """The way to the user's Python, if the search needs any that is in another process."""
        is_elsewhere = isinstance(self.problem, MirroredProblem) or (self.h_file and not is_guest())
        return Relay(self.problem, self.h_file, Plan, self.spec) if is_elsewhere else None

    @cached_property
    def estimator(self) -> Callable[[State], int] | None:
        """An h that is written in Python. For a file, this runs it."""
        if self.h_file:
            return heuristic_in(
                self.h_file, self.problem, self.problem.scale * self.fineness, self._h_ceiling - 1
            )
        return self.problem.estimator(self.heuristic.name)

    @cached_property
    def hook(self) -> Hook | None:
        """How the loops ask for such an h."""
        if self.relay:
            return None if self.heuristic is ZERO else Hook(self.relay.h)
        if not (h := self.estimator):
            return None
        state_at = self.problem.state_reader()
        return Hook(lambda argument: h(state_at(argument)))

    @cached_property
    def fineness(self) -> int:
        """h counts this many parts of the problem's least cost, since a user's h may be any number."""
        room = (
            policy.UNBOUNDED // (self.weight.numerator + self.weight.denominator) // self.problem.cost_ceiling
        )
        fineness = 1
        while self.h_file and fineness * self.problem.scale < _FINE_SCALE and fineness * 10 < room:
            fineness *= 10
        return fineness

    @property
    def _h_ceiling(self) -> int:
        if self.problem.counts_moves or not self.h_file:
            return self.problem.cost_ceiling
        return max(self.problem.cost_ceiling * self.fineness, _ROOMY_H)

    def estimate(self, rules: Rules, state: Array) -> int:
        h = asked_h(self.policy, state) if self.hook else estimate(rules, state)
        raise_failure()
        return int(h)

    def unscaled_h(self, h: int) -> float:
        whole, part = divmod(int(h), self.fineness)
        return int(h) / (self.problem.scale * self.fineness) if part else self.problem.unscaled(whole)

    @property
    def depth_bound(self) -> int | None:
        """The bound, or the first of a rising series."""
        depth = self.values.get("depth", "0" if self.recipe.raises == policy.RAISE_DEPTH else NO_BOUND)
        return None if depth in (NO_BOUND, AUTO) else int(depth)

    @property
    def overshoot(self) -> int:
        """How far past the depth bound nodes are still generated."""
        return int(self.values.get("cut") == "beyond")

    def stated_bound(self, bound: int) -> float:
        """An iteration's bound as a person set it or would say it: on f, or else on the depth."""
        if self.recipe.raises == policy.RAISE_VALUE:
            return self.unscaled_h(bound) / self.weight.denominator
        return int(bound) - self.overshoot

    @cached_property
    def policy(self) -> policy.Policy:
        recipe, bound = self.recipe, self.depth_bound
        codes = {key: table[self.setting(key)] for key, table in _CODES.items()}
        if recipe.strategy == policy.MEET:
            codes["test"] = policy.TEST_NEVER
        level_weight = {recipes.OLDEST: 1, recipes.BEST_OF_LEVEL: self._h_ceiling}.get(recipe.takes, 0)
        order = {recipes.NEWEST: policy.BY_STACK, recipes.FORMULA: policy.BY_FORMULA}.get(
            recipe.takes, policy.BY_VALUE
        )
        if bound is not None:
            keeps = policy.KEEP_SHALLOWER
        elif level_weight or recipe.name == "dfs":
            keeps = policy.KEEP_FIRST
        else:
            keeps = policy.KEEP_CHEAPER
        return policy.Policy(
            g_weight=0
            if level_weight or recipe.takes == recipes.LOWEST_H
            else self.weight.denominator * self.fineness,
            h_weight=self.weight.numerator,
            depth_weight=level_weight,
            order=order,
            keeps=keeps,
            depth_bound=policy.UNBOUNDED if bound is None else bound + self.overshoot,
            raises=recipe.raises,
            strategy=recipe.strategy,
            width=int(self.values.get("width", recipe.climbs)),
            climbs=recipe.climbs,
            takes_notes=(
                order == policy.BY_FORMULA
                or recipe.strategy == policy.MEET
                or codes["ties"] >= policy.TIE_NAME
                or codes["reopen"] == policy.REOPEN_PROPAGATE
            ),
            ask_h=self.hook.address if self.hook else 0,
            **codes,
        )

    def matters(self, key: str) -> bool:
        """Whether an option has any effect, given the others."""
        unbounded = self.values.get("depth") == NO_BOUND
        if key == "reopen":
            return not unbounded and self.values["duplicates"] == "graph"
        return not (key in ("cut", "h") and unbounded)

    @property
    def title(self) -> str:
        if self.spec.name == "astar" and self.weight != 1:
            return _("Weighted A*")
        return _(self.recipe.title)

    @property
    def subtitle(self) -> str:
        """The heuristic, the bound and whatever differs from the defaults, in words."""
        phrases = []
        for key, value in self.values.items():
            option = OPTIONS[key]
            if key == "depth" and self.depth_bound is None:
                phrases.append(_("no depth bound") if value == NO_BOUND else _("choosing a bound"))
            elif (option.always_shown or value != self.defaults[key]) and self.matters(key):
                label = value if key == "f" else self.choices(key).get(value, value)
                phrases += [_(option.summary).format(label)] * (key != "h" or self.informed)
        return " · ".join(phrases)
