"""Maps made by chance, in a few moments at any size."""

import random

import numpy as np

from engine.problems.grids.terrain import GROUND, WALL, Bytes, letter_of_cost

_WALL_SHARE = 0.27
_MOST_MAZE_SIDE = 256  # Beyond it, corridors and walls grow thicker.
_HILL_COSTS = {0.5: 1, 0.65: 2, 0.8: 4, 0.92: 7}  # Up to each share of the cells; the rest are walls.


def open_ground(width: int, height: int, _chance: random.Random) -> Bytes:
    return np.full((height, width), GROUND, np.uint8)


def scattered_walls(width: int, height: int, chance: random.Random) -> Bytes:
    draws = np.frombuffer(chance.randbytes(width * height), np.uint8).reshape(height, width)
    return np.where(draws < 256 * _WALL_SHARE, np.uint8(WALL), np.uint8(GROUND))


def maze(width: int, height: int, chance: random.Random) -> Bytes:
    """Dug by a depth-first search, so one way joins any two cells of a thin one."""
    thickness = -(-max(width, height) // _MOST_MAZE_SIDE)
    columns, rows = -(-width // thickness), -(-height // thickness)
    cells = np.full((rows, columns), WALL, np.uint8)
    unvisited = {(x, y) for x in range(0, columns, 2) for y in range(0, rows, 2)} - {(0, 0)}
    cells[::2, ::2], path = GROUND, [(0, 0)]
    while path:
        x, y = path[-1]
        if ahead := [room for room in ((x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)) if room in unvisited]:
            path.append(room := chance.choice(ahead))
            unvisited.remove(room)
            cells[(y + room[1]) // 2, (x + room[0]) // 2] = GROUND
        else:
            path.pop()
    return cells.repeat(thickness, 0).repeat(thickness, 1)[:height, :width]


def hills(width: int, height: int, chance: random.Random) -> Bytes:
    """A sum of waves: the higher, the dearer, and the peaks are walls."""
    side, level = max(width, height), np.zeros((height, width), np.float32)
    x, y = (np.arange(count, dtype=np.float32) / side for count in (width, height))
    for pace in (9, 11, 14, 18, 23, 30, 41, 57):
        across, down = (np.sin(way * chance.gauss(pace, pace / 4) + chance.uniform(0, 7)) for way in (x, y))
        level += np.outer(down / pace, across)
    stride = 1 + side // 256
    letters = np.array([*map(letter_of_cost, _HILL_COSTS.values()), WALL], np.uint8)
    steps = np.zeros(level.shape, np.uint8)
    for contour in np.quantile(level[::stride, ::stride], list(_HILL_COSTS)).tolist():
        steps += level > contour
    return letters[steps]
