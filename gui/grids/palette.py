"""The colours of terrain, and of a search that lies over it."""

import functools
from typing import NamedTuple

from PySide6.QtGui import QColor

from engine.problems.grids.terrain import MAX_COST, SWAMP, TREE, WALL, WATER, letter_of_cost
from engine.session import spread
from gui import theme
from gui.theme import Theme

_AFTERGLOW = 7  # For this many ages, a CLOSED cell keeps some of the colour that it had on OPEN.


class Land(NamedTuple):
    floor: str
    wall: str
    tree: str
    water: str
    marsh: str
    mud: str  # The dearest ground.
    on_mud: str


_DAY = Land("#fcfcfd", "#2b3a56", "#2f4a52", "#bfe3ee", "#e3ebd3", "#8f9147", "#474a17")
_NIGHT = Land("#353f52", "#0b0e14", "#0b1416", "#1d4a5c", "#34412f", "#6f7238", "#dfe2b0")


def land(colours: Theme) -> Land:
    return _NIGHT if colours is theme.DARK else _DAY


def _mixed(one: str, other: str, share: float, opacity: float = 1) -> int:
    first, second = (QColor(name).rgb().to_bytes(4)[1:] for name in (one, other))
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return QColor(red, green, blue, round(255 * opacity)).rgba()


@functools.cache
def terrain_table(colours: Theme, is_far: bool = False) -> list[int]:
    """By letter. Walls that are finer than the eye are paler, or they would drown all else."""
    floor, wall, tree, water, marsh, mud, _ink = land(colours)
    table, strength = [QColor(floor).rgba()] * 256, 0.62 if is_far and colours is not theme.DARK else 1
    for letter, name in ((WALL, wall), (ord("O"), wall), (TREE, tree)):
        table[letter] = _mixed(floor, name, strength)
    table[WATER], table[SWAMP] = QColor(water).rgba(), QColor(marsh).rgba()
    for cost in range(2, MAX_COST + 1):
        table[letter_of_cost(cost)] = _mixed(floor, mud, 0.12 + 0.088 * cost)
    return table


def backward(colours: Theme) -> str:
    """The side of a search that comes from the goal."""
    return colours.lanes[0]


@functools.lru_cache(maxsize=64)
def search_table(colours: Theme, lane: str, age: int, is_near: bool, is_fine: bool) -> list[int]:
    """By `Spread` code. Near at hand the fills are light, to be written on; a fine frontier is bold."""

    def tint(name: str, near: float, far: float) -> int:
        return theme.colour(name, near if is_near else far).rgba()

    table = [0] * 256
    for then in range(spread.AGES):
        glow = 0 if is_near else max(0, 1 - abs(age - then) / _AFTERGLOW)
        opacity = 0.26 if is_near else 0.34 + 0.16 * glow * is_fine
        table[spread.CLOSED + then] = _mixed(colours.closed, colours.open, 0.7 * glow, opacity)
        table[spread.CLOSED_BACKWARD + then] = _mixed(
            colours.closed, backward(colours), 0.5 + glow / 2, opacity
        )
    table[spread.PRUNED] = tint(colours.error, 0.12, 0.3)
    table[spread.EXCLUSIVE] = tint(lane, 0.4, 0.62)
    table[spread.OPEN] = tint(colours.open, 0.12, 1 if is_fine else 0.62)
    table[spread.OPEN_BACKWARD] = tint(backward(colours), 0.12, 1 if is_fine else 0.62)
    table[spread.ON_PATH] = tint(colours.current, 0.3, 0.85)
    table[spread.SOLUTION] = tint(colours.solution, 0.24, 0.9)
    table[spread.SELECTED] = tint(colours.selected, 0.3, 0.9)
    return table
