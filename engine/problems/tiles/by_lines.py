"""Solves any board as a person does, a line at a time. The answer is quick, and far from the shortest."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from engine.problems.tiles.goals import Tiles

_T = TypeVar("_T", bound=Hashable)


def blank_route(start: Tiles, goal: Tiles, rows: int, columns: int) -> list[int]:
    """The cells that the blank visits, from its own on. The goal must be within reach."""
    ending = _Board(goal, rows, columns)
    ending.send_blank({len(goal) - 1}, set())
    board, wanted = _Board(start, rows, columns), ending.tiles
    top = left = 0
    while rows - top > 2 or columns - left > 2:
        if rows - top >= columns - left:
            line = [top * columns + column for column in range(left, columns)]
            corner = (range(top, top + 3), range(max(left, columns - 3), columns))
            top += 1
        else:
            line = [row * columns + left for row in range(top, rows)]
            corner = (range(max(top, rows - 3), rows), range(left, left + 3))
            left += 1
        board.fill_line(line, wanted, {row * columns + column for row in corner[0] for column in corner[1]})
    last = set(range(len(goal))) - board.fixed
    board.arrange({wanted[cell]: cell for cell in last if wanted[cell]}, last)
    route: list[int] = []
    for cell in board.route + ending.route[-2::-1]:
        route.pop() if route[-2:-1] == [cell] else route.append(cell)  # There and straight back is no move.
    return route


def _shortest(start: _T, is_end: Callable[[_T], bool], following: Callable[[_T], Iterable[_T]]) -> list[_T]:
    """The way from `start`, without it."""
    ways: dict[_T, list[_T]] = {start: []}
    queue = [start]
    for here in queue:
        if is_end(here):
            return ways[here]
        for there in following(here):
            if there not in ways:
                ways[there] = [*ways[here], there]
                queue.append(there)
    raise RuntimeError("The board has no such way.")


class _Board:
    def __init__(self, tiles: Tiles, rows: int, columns: int) -> None:
        self.tiles = list(tiles)
        self.route = [tiles.index(0)]
        self.fixed: set[int] = set()
        places = [divmod(cell, columns) for cell in range(rows * columns)]
        self._near = [
            [other for other, (r, c) in enumerate(places) if abs(r - row) + abs(c - column) == 1]
            for row, column in places
        ]

    def _slide(self, cell: int) -> None:
        self.tiles[self.route[-1]], self.tiles[cell] = self.tiles[cell], 0
        self.route.append(cell)

    def _way(self, start: int, targets: set[int], avoided: set[int]) -> list[int]:
        closed = self.fixed | avoided
        return _shortest(
            start, targets.__contains__, lambda cell: (one for one in self._near[cell] if one not in closed)
        )

    def send_blank(self, targets: set[int], avoided: set[int]) -> None:
        for cell in self._way(self.route[-1], targets, avoided):
            self._slide(cell)

    def _send(self, tile: int, targets: set[int], avoided: set[int]) -> None:
        for cell in self._way(self.tiles.index(tile), targets, avoided):
            here = self.tiles.index(tile)
            self.send_blank({cell}, {here, *avoided})
            self._slide(here)

    def fill_line(self, line: list[int], wanted: list[int], corner: set[int]) -> None:
        """The last two tiles cannot go in one by one, so they are turned in together at the corner."""
        for cell in line[:-2]:
            self._send(wanted[cell], {cell}, set())
            self.fixed.add(cell)
        homes, corner = {wanted[cell]: cell for cell in line[-2:]}, corner - self.fixed
        if any(self.tiles[cell] != tile for tile, cell in homes.items()):
            first, second = homes
            self._send(first, {line[-1]}, set())
            self._send(second, corner - {line[-1]}, {line[-1]})
            self.send_blank(corner, {self.tiles.index(tile) for tile in homes})
            self.arrange(homes, corner)
        self.fixed.update(line)

    def arrange(self, homes: dict[int, int], room: set[int]) -> None:
        """Bring some tiles home by the fewest moves within `room`."""

        def following(cells: tuple[int, ...]) -> Iterable[tuple[int, ...]]:
            blank, *others = cells
            return (
                (cell, *(blank if one == cell else one for one in others))
                for cell in self._near[blank]
                if cell in room
            )

        now = (self.route[-1], *map(self.tiles.index, homes))
        for blank, *_others in _shortest(now, lambda cells: cells[1:] == tuple(homes.values()), following):
            self._slide(blank)
