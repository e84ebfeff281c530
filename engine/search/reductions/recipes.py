"""The named searches of this family."""

from engine.search.recipes import Recipe

RECIPES: dict[str, Recipe] = {}
