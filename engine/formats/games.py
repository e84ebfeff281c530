"""Game trees in, and the answers of game searches out."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from engine.problems.games.game import numeral
from engine.problems.games.nesting import body_of, looks_nested
from engine.problems.games.tree import GameTree
from engine.problems.lines import LineError, line_at
from engine.problems.problem import Problem
from engine.search.spec import Spec
from engine.words import N_, InputError, _, number

HEADINGS = (N_("result"), N_("value"), N_("leaves"), N_("cut-offs"), N_("generated"), N_("seconds"))
_OUTCOMES = {"win": N_("{} (win)"), "draw": N_("{} (draw)"), "loss": N_("{} (loss)"), None: "{}"}
_LONGEST_BOARD = 200_000
_CELL = re.compile(r"""[^\s,;"'\[\](){}]+""")
_NAMES_A_TREE = re.compile(r"(?i)\b(game tree|minimax|alpha.?beta)\b|\btree\s*[:=]|博弈[树樹]")
_MIN_MOVES = re.compile(
    r"(?im)^\W*min\W*$|\bmin (to move|moves first|starts|at the root)|\broot\W+(is )?min\b"
)


def asks_for_tree(searches: Sequence[str]) -> bool | None:
    """None where the searches leave that open."""
    names = {Spec.read(text).name for text in searches} - {"best", "quick"}
    return bool(names & {"minimax", "alphabeta"}) if names else None


def read_tree_or(other: Callable[[], list[Problem]], text: str, wants_tree: bool | None) -> list[Problem]:
    """Nested lists are a tree where one is wanted or named, or where they can be nothing else."""
    title = text[:2000].partition("[")[0]
    if not (looks_nested(text) or (wants_tree and "[" in text[:2000] and len(title.split()) < 2)):
        return other()
    if not (wants_tree or text.startswith("[[[[") or _NAMES_A_TREE.search(title)):
        try:
            return other()
        except InputError:
            if wants_tree is False or _is_nearly_a_board(text):
                raise
    if said := _MIN_MOVES.search(title):
        message = _(
            "MAX moves at the root. To let MIN move first, put one more pair of brackets around the tree."
        )
        raise LineError(message, line_at(title, said.start()))
    return list(GameTree.read_all(text))


def _is_nearly_a_board(text: str) -> bool:
    """A slip in a board, or in one of many, should be pointed out and not make a tree of it."""
    if len(text) > _LONGEST_BOARD:
        return False
    lines = [content for _number, content in body_of(text)]
    body = " ".join(lines)
    if re.search(r"([\[({]\s*){3}", body):
        return False
    if not all(re.fullmatch(r"[-+]?[\d.]+", cell) for cell in _CELL.findall(body)):
        return True
    return any(
        _are_nearly_tiles(_CELL.findall(part))
        for part in (body, *re.findall(r"\[\s*\[(?:(?!\[\s*\[).)*?\]\s*\]", body))
    )


def _are_nearly_tiles(cells: list[str]) -> bool:
    tiles = set(cells) & set(map(str, range(len(cells) + 1)))
    slips = 2 if len(cells) > 8 else len(cells) > 4 or "0" in tiles
    return len(cells) >= 4 and len(tiles) >= len(cells) - slips


def tree_text(tree: GameTree) -> str:
    """The title keeps it from being read as a board."""
    return f"Game tree\n{tree.nodes.text}\n"


def cells(one: Mapping[str, Any]) -> list[str]:
    """Those of an answer's row that follow its status."""
    value = "–" if one["value"] is None else _(_OUTCOMES[one["outcome"]]).format(numeral(one["value"]))
    return [value, *(number(one[key]) for key in ("leaves", "cutoffs", "generated")), f"{one['seconds']:.4f}"]
