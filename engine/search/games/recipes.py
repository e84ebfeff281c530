"""The searches of a game."""

from engine.problems.games.game import BEST_FIRST
from engine.search.options import NO_BOUND
from engine.search.recipes import DEFAULT, NEWEST, Recipe
from engine.words import N_

_OPTIONS = {"depth": NO_BOUND, "h": DEFAULT, "order": DEFAULT}
_ORDERED = {**_OPTIONS, "order": BEST_FIRST}

RECIPES = {
    recipe.name: recipe
    for recipe in (
        Recipe(
            "minimax",
            N_("Minimax"),
            N_("Reads every leaf of a game's tree, and backs values up."),
            NEWEST,
            _OPTIONS,
        ),
        Recipe(
            "alphabeta",
            N_("Alpha-beta"),
            N_("Finds the minimax value, but cuts off a node once α ≥ β."),
            NEWEST,
            _OPTIONS,
        ),
        Recipe(
            "best",
            N_("Best method"),
            N_("Alpha-beta with the best moves first."),
            NEWEST,
            _ORDERED,
            in_lanes=False,
        ),
        Recipe(
            "quick",
            N_("Quick method"),
            N_("Alpha-beta with the best moves first."),
            NEWEST,
            _ORDERED,
            in_lanes=False,
        ),
    )
}
