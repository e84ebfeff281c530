"""Game trees in, and the answers of game searches out."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from engine.problems.games.game import numeral
from engine.problems.games.nesting import body_of, looks_nested
from engine.problems.games.tree import GameTree
from engine.problems.problem import Problem
from engine.search.spec import Spec
from engine.words import N_, InputError, _, number

HEADINGS = (N_("result"), N_("value"), N_("leaves"), N_("cut-offs"), N_("generated"), N_("seconds"))
_OUTCOMES = {"win": N_("{} (win)"), "draw": N_("{} (draw)"), "loss": N_("{} (loss)"), None: "{}"}
_LONGEST_BOARD = 200_000


def asks_for_tree(searches: Sequence[str]) -> bool:
    return any(Spec.read(text).name in ("minimax", "alphabeta") for text in searches)


def read_tree_or(other: Callable[[], list[Problem]], text: str, wants_tree: bool) -> list[Problem]:
    """Nested lists are a tree where one is wanted, or where they can be nothing else."""
    if not (looks_nested(text) or (wants_tree and text.lstrip().startswith("["))):
        return other()
    if not (wants_tree or text.startswith("[[[[")):
        try:
            return other()
        except InputError:
            if _is_nearly_a_board(text):
                raise
    return list(GameTree.read_all(text))


def _is_nearly_a_board(text: str) -> bool:
    """A slip in a board should be pointed out, and not make a tree of it."""
    if len(text) > _LONGEST_BOARD:
        return False
    body = " ".join(content for _number, content in body_of(text))
    if re.search(r"([\[({]\s*){3}", body):
        return False
    cells = re.findall(r"""[^\s,;"'\[\](){}]+""", body)
    tiles = set(cells) & set(map(str, range(len(cells) + 1)))
    is_numbers = all(re.fullmatch(r"[-+−]?[\d.]+", cell) for cell in cells)
    return not is_numbers or (len(cells) >= 4 and len(tiles) >= len(cells) - (len(cells) > 4 or "0" in tiles))


def tree_text(tree: GameTree) -> str:
    return tree.nodes.text + "\n"


def cells(one: Mapping[str, Any]) -> list[str]:
    """Those of an answer's row that follow its status."""
    value = "–" if one["value"] is None else _(_OUTCOMES[one["outcome"]]).format(numeral(one["value"]))
    return [value, *(number(one[key]) for key in ("leaves", "cutoffs", "generated")), f"{one['seconds']:.4f}"]
