"""A search as it is typed: `name` or `name:key=value,key=value`."""

import unicodedata
from dataclasses import dataclass, field
from typing import Self

from engine.problems.problem import Problem
from engine.search.options import AUTO, OPTIONS
from engine.search.recipes import DEFAULT, RECIPES, Recipe
from engine.words import InputError, _, closest, listed, quoted


@dataclass(frozen=True)
class Spec:
    name: str
    settings: dict[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, text: str) -> Self:
        """Checks the names. Values depend on the problem, so `Plan` checks those."""
        typed, _colon, rest = unicodedata.normalize("NFKC", text).partition(":")
        recipe = _recipe(typed.strip().lower().replace("*", "star"))
        settings: dict[str, str] = {}
        for part in filter(str.strip, rest.split(",")):
            key, equals, value = (piece.strip() for piece in part.partition("="))
            key = key.lower()
            if not equals:
                message = _("The option {key} needs a value, written as key=value.")
            elif key not in recipe.defaults:
                message = _("{search} has no option {key}; its options are {options}.")
            elif key in settings:
                message = _("The option {key} is given more than once.")
            else:
                settings[key] = value
                continue
            raise InputError(
                message.format(search=recipe.name, key=quoted(key), options=listed(list(recipe.defaults)))
            )
        return cls(recipe.name, settings)

    @classmethod
    def for_lane(cls, name: str) -> Self:
        """A new lane's depth bound suits the problem, so that the lane is worth watching."""
        return cls(name, {"depth": AUTO} if "depth" in RECIPES[name].defaults else {})

    def __str__(self) -> str:
        settings = ",".join(f"{key}={value}" for key, value in self.settings.items())
        return f"{self.name}:{settings}" if settings else self.name

    @property
    def recipe(self) -> Recipe:
        return RECIPES[self.name]

    def with_setting(self, key: str, value: str) -> Self:
        return type(self)(self.name, {**self.settings, key: value})

    def fitted_to(self, problem: Problem) -> Self:
        """Without the settings that mean nothing for this problem."""
        kept = {key: value for key, value in self.settings.items() if _fits(key, value, problem)}
        return type(self)(self.name, kept)


def _fits(key: str, value: str, problem: Problem) -> bool:
    try:
        return value == DEFAULT or bool(OPTIONS[key].read(value, problem))
    except InputError:
        return False


def _recipe(name: str) -> Recipe:
    if name in RECIPES:
        return RECIPES[name]
    if guess := closest(name, RECIPES):
        message = _("There is no search called {name}; did you mean {guess}?")
    else:
        message = _("There is no search called {name}; the searches are {names}.")
    raise InputError(message.format(name=quoted(name), guess=guess, names=listed(list(RECIPES))))
