"""The named searches. Each is an order for OPEN and a few defaults for the one loop."""

from dataclasses import dataclass

from engine.search.options import NO_BOUND
from engine.words import N_

DEFAULT = "default"  # As a value: whatever is usual for the problem.
STRONGEST = "strongest"


@dataclass(frozen=True)
class Recipe:
    name: str
    title: str
    summary: str
    defaults: dict[str, str]  # Its keys are the options that this search has.
    g_weight: int = 0
    h_weight: int = 0
    depth_weight: int = 0
    in_lanes: bool = True


_BLIND = {"test": "generated", "duplicates": "graph", "order": DEFAULT}
_BEST_FIRST = {"h": DEFAULT, **_BLIND, "test": "selected", "reopen": "yes", "ties": "low-h"}

RECIPES = {
    recipe.name: recipe
    for recipe in (
        Recipe("bfs", N_("Breadth-first"), N_("Takes the oldest node on OPEN."), _BLIND, depth_weight=1),
        Recipe(
            "dfs",
            N_("Depth-first"),
            N_("Takes the newest node on OPEN; of siblings, the first."),
            {"depth": NO_BOUND, **_BLIND, "reopen": "yes"},
            depth_weight=-1,
        ),
        Recipe(
            "astar",
            N_("A*"),
            N_("Takes the node with the lowest f = g + h."),
            {**_BEST_FIRST, "weight": "1"},
            g_weight=1,
            h_weight=1,
        ),
        Recipe(
            "best",
            N_("Best method"),
            N_("Finds a shortest solution by A* with the strongest heuristic."),
            {**_BEST_FIRST, "h": STRONGEST},
            g_weight=1,
            h_weight=1,
            in_lanes=False,
        ),
    )
}
