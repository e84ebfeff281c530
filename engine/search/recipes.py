"""The named searches. Each is an order for OPEN and a few defaults for the one loop."""

from dataclasses import dataclass, field

from engine.search import policy
from engine.search.conventions import USUAL
from engine.search.options import AUTO, NO_BOUND
from engine.words import N_

DEFAULT = "default"  # As a value: whatever is usual for the problem.
STRONGEST = "strongest"

# What a search takes next.
OLDEST, NEWEST, LOWEST_G, LOWEST_H, LOWEST_F, FORMULA, BEST_OF_LEVEL = range(7)


@dataclass(frozen=True)
class Recipe:
    name: str
    title: str
    summary: str
    takes: int
    defaults: dict[str, str]  # Its keys are the options that this search has.
    raises: int = policy.RAISE_NOTHING
    strategy: int = policy.STOP_AT_GOAL
    climbs: bool = False
    in_lanes: bool = True
    lane_settings: dict[str, str] = field(default_factory=dict)  # What a new lane starts with.


_COMMON = {"rules": USUAL, "order": DEFAULT}
_BLIND = {**_COMMON, "test": "generated", "duplicates": "graph"}
_CHEAPEST = {**_BLIND, "test": "selected", "reopen": "yes", "ties": "low-h"}
_INFORMED = {**_CHEAPEST, "h": DEFAULT}
_LOCAL = {**_BLIND, "test": "selected", "h": DEFAULT, "ties": "oldest"}
_PATHS = {**_COMMON, "duplicates": "ancestors"}

RECIPES = {
    recipe.name: recipe
    for recipe in (
        Recipe("bfs", N_("Breadth-first"), N_("Takes the oldest node on OPEN."), OLDEST, _BLIND),
        Recipe(
            "dfs",
            N_("Depth-first"),
            N_("Takes the newest node on OPEN; of siblings, the first."),
            NEWEST,
            {**_BLIND, "depth": NO_BOUND, "cut": "at", "reopen": "yes"},
            lane_settings={"depth": AUTO},
        ),
        Recipe(
            "ids",
            N_("Iterative deepening"),
            N_("Searches depth-first to the bounds 0, 1, 2 and so on."),
            NEWEST,
            {**_BLIND, **_PATHS, "cut": "at", "reopen": "yes"},
            raises=policy.RAISE_DEPTH,
        ),
        Recipe(
            "ucs",
            N_("Uniform cost"),
            N_("Takes the node with the lowest g."),
            LOWEST_G,
            {**_CHEAPEST, "ties": "oldest"},
        ),
        Recipe(
            "bidirectional",
            N_("Bidirectional"),
            N_("Takes the lowest g from either end, until the best meeting is proved."),
            LOWEST_G,
            {**_COMMON, "ties": "oldest"},
            strategy=policy.MEET,
        ),
        Recipe(
            "greedy",
            N_("Greedy"),
            N_("Takes the node with the lowest h."),
            LOWEST_H,
            {**_INFORMED, "reopen": "no"},
        ),
        Recipe(
            "astar",
            N_("A*"),
            N_("Takes the node with the lowest f = g + h."),
            LOWEST_F,
            {**_INFORMED, "weight": "1"},
        ),
        Recipe(
            "idastar",
            N_("IDA*"),
            N_("Searches depth-first under a rising bound on f = g + h."),
            NEWEST,
            {**_PATHS, "h": DEFAULT, "weight": "1", "test": "selected", "reopen": "yes"},
            raises=policy.RAISE_VALUE,
        ),
        Recipe(
            "ordered",
            N_("Your own f"),
            N_("Takes the node with the lowest f, a formula over g, h and the depth d."),
            FORMULA,
            {**_INFORMED, "f": "g+h"},
            lane_settings={"ties": "oldest"},
        ),
        Recipe(
            "hill",
            N_("Hill climbing"),
            N_("Moves to the best successor, if it lowers h."),
            BEST_OF_LEVEL,
            _LOCAL,
            climbs=True,
        ),
        Recipe(
            "beam",
            N_("Beam"),
            N_("Keeps only the few nodes with the lowest h on each level."),
            BEST_OF_LEVEL,
            {**_LOCAL, "width": "3"},
        ),
        Recipe(
            "museum",
            N_("British Museum"),
            N_("Tries every loop-free path, and keeps the cheapest."),
            NEWEST,
            _PATHS,
            strategy=policy.TRY_ALL,
        ),
        Recipe(
            "bnb",
            N_("Branch and bound"),
            N_("Tries every loop-free path that could still beat the best so far."),
            NEWEST,
            {**_PATHS, "h": "zero"},
            strategy=policy.TRY_CHEAPER,
        ),
        Recipe(
            "best",
            N_("Best method"),
            N_("Finds a cheapest solution by the fastest method for the problem."),
            LOWEST_F,
            {**_INFORMED, "h": STRONGEST},
            in_lanes=False,
        ),
        Recipe(
            "quick",
            N_("Quick method"),
            N_("Finds some solution at once; it may not be the shortest."),
            LOWEST_F,
            {**_INFORMED, "weight": "3", "reopen": "no"},
            in_lanes=False,
        ),
    )
}
