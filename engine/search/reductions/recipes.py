"""The named searches of AND/OR graphs."""

from engine.search.options import NO_BOUND
from engine.search.recipes import DEFAULT, LOWEST_F, NEWEST, OLDEST, STRONGEST, Recipe
from engine.words import N_

RECIPES = {
    recipe.name: recipe
    for recipe in (
        Recipe("bfs", N_("Breadth-first"), N_("Expands the oldest tip that still matters."), OLDEST, {}),
        Recipe(
            "dfs",
            N_("Depth-first"),
            N_("Expands the newest tip that still matters; of siblings, the first."),
            NEWEST,
            {"depth": NO_BOUND},
        ),
        Recipe(
            "aostar",
            N_("AO*"),
            N_("Expands a tip of an AND/OR graph's best partial solution, and revises costs upward."),
            LOWEST_F,
            {"h": DEFAULT},
        ),
        Recipe(
            "best",
            N_("Best method"),
            N_("Works out every node's true cost from the bottom up, and follows those."),
            LOWEST_F,
            {"h": STRONGEST},
            in_lanes=False,
        ),
        Recipe(
            "quick",
            N_("Quick method"),
            N_("Finds some solution at once; it may not be the cheapest."),
            NEWEST,
            {},
            in_lanes=False,
        ),
    )
}
