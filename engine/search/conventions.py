"""The conventions of some courses. Each changes the defaults of the searches that have its options."""

from typing import NamedTuple

from engine.words import N_

USUAL = "nilsson"
KEYS = ("rules", "cut", "test", "duplicates", "reopen", "ties")


class Conventions(NamedTuple):
    label: str
    summary: str
    for_all: dict[str, str]
    by_search: dict[str, dict[str, str]]

    def defaults(self, search: str) -> dict[str, str]:
        return {**self.for_all, **self.by_search.get(search, {})}


_TREE_LIKE = {"test": "selected", "duplicates": "ancestors"}

CONVENTIONS = {
    USUAL: Conventions(
        N_("Nilsson"),
        N_("Known states are dropped, and blind searches test nodes as they are generated."),
        {},
        {},
    ),
    "russell-norvig": Conventions(
        N_("Russell and Norvig"),
        N_("Only breadth-first tests early, depth-first checks for cycles, and a cheaper path reopens."),
        {"ties": "oldest", "reopen": "yes"},
        {"dfs": _TREE_LIKE, "ids": _TREE_LIKE},
    ),
    "winston": Conventions(
        N_("Winston"),
        N_("Only ancestors are dropped, and a node is tested when it is taken."),
        {"test": "selected", "duplicates": "ancestors"},
        {},
    ),
    "open-closed": Conventions(
        N_("OPEN/CLOSED lecture notes"),
        N_("A node is tested when it is taken, and cut only when it is deeper than the bound."),
        {"test": "selected", "cut": "beyond"},
        {},
    ),
}
