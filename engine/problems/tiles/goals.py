"""The usual goals, and which boards can reach which."""

from engine.problems.keyboards import name_key
from engine.problems.lines import PADDING
from engine.words import N_

Tiles = tuple[int, ...]

GOAL_LABELS = {"blank-last": N_("Blank last"), "blank-first": N_("Blank first"), "spiral": N_("Spiral")}


def goal_key(text: str) -> str:
    """A typed name, spelled as GOAL_LABELS has it."""
    return "-".join(name_key(text).strip(PADDING + "'.").replace("_", " ").split())


def usual_goal(name: str, rows: int, columns: int) -> Tiles:
    cells = rows * columns
    if name == "blank-first":
        return tuple(range(cells))
    walk = _spiral(rows, columns) if name == "spiral" else range(cells)
    tile_on = {cell: (count + 1) % cells for count, cell in enumerate(walk)}
    return tuple(tile_on[cell] for cell in range(cells))


def _spiral(rows: int, columns: int) -> list[int]:
    """Peel off the top row, turn the rest anticlockwise, and repeat."""
    grid = [tuple(range(row * columns, (row + 1) * columns)) for row in range(rows)]
    walk: list[int] = []
    while grid:
        walk += grid[0]
        grid = list(zip(*grid[1:], strict=True))[::-1]
    return walk


def reaches(start: Tiles, goal: Tiles, columns: int) -> bool:
    """Each move is one swap and takes the blank one cell, so the two counts keep the same parity."""
    home = {tile: cell for cell, tile in enumerate(goal)}
    targets = [home[tile] for tile in start]
    swaps = 0
    for cell in range(len(targets)):
        while (target := targets[cell]) != cell:
            targets[cell], targets[target] = targets[target], target
            swaps += 1
    here, there = divmod(start.index(0), columns), divmod(home[0], columns)
    return (swaps + sum(here) + sum(there)) % 2 == 0


def swapped(tiles: Tiles, one: int, other: int) -> Tiles:
    """The board with two tiles in each other's cells."""
    return tuple(other if tile == one else one if tile == other else tile for tile in tiles)
