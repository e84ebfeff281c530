"""A map: a letter for each cell, as MovingAI files have them, and what follows from the letters."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int]  # x from the left and y from the top, both from 0.
Bytes = NDArray[np.uint8]

MAX_SIDE = 4096
MAX_COST = 9
GROUND, WALL, TREE, SWAMP, WATER = b".@TSW"
LETTERS = b".G@OTSW123456789"
# An action is a place in these, clockwise from the top.
COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
STEPS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
BLOCKED, LAND, AFLOAT = range(3)  # No step leads from one realm to another.


def _table(values: Mapping[int, int], default: int) -> bytes:
    return bytes(values.get(letter, default) for letter in range(256))


_REALMS = _table({**dict.fromkeys(b"@OT", BLOCKED), WATER: AFLOAT}, LAND)
_COSTS = _table({**dict.fromkeys(b"@OT", 0), **{ord(str(cost)): cost for cost in range(1, MAX_COST + 1)}}, 1)


def letter_of_cost(cost: int) -> int:
    return GROUND if cost == 1 else ord(str(cost))


@dataclass(frozen=True)
class Terrain:
    """Bytes keep their hash and are equal to themselves at once, so many problems can share one cheaply."""

    letters: bytes = field(repr=False)
    width: int
    diagonal: bool = True  # Whether a cell has eight neighbours rather than four.

    def __reduce__(self) -> tuple[type, tuple[bytes, int, bool]]:
        """Another process works out the tables for itself."""
        return Terrain, (self.letters, self.width, self.diagonal)

    @classmethod
    def of(cls, cells: Bytes, diagonal: bool) -> Self:
        return cls(cells.tobytes(), cells.shape[1], diagonal)

    @property
    def height(self) -> int:
        return len(self.letters) // self.width

    def _shaped(self, values: bytes | bytearray) -> Bytes:
        return np.frombuffer(values, np.uint8).reshape(-1, self.width)

    @property
    def cells(self) -> Bytes:
        return self._shaped(self.letters)

    @property
    def realms(self) -> Bytes:
        return self._shaped(self.letters.translate(_REALMS))

    @cached_property
    def costs(self) -> Bytes:
        """0 for a cell that is blocked."""
        return self._shaped(bytearray(self.letters.translate(_COSTS)))

    @cached_property
    def cost_range(self) -> tuple[int, int]:
        present = [_COSTS[letter] for letter in LETTERS if _COSTS[letter] and letter in self.letters]
        return min(present, default=1), max(present, default=1)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def realm(self, cell: Cell) -> int:
        return _REALMS[self.letters[self.number(cell)]] if self.holds(cell) else BLOCKED

    def number(self, cell: Cell) -> int:
        return cell[1] * self.width + cell[0]

    def cell(self, number: int) -> Cell:
        return int(number) % self.width, int(number) // self.width

    @cached_property
    def _exits(self) -> dict[tuple[int, ...], Bytes]:
        return {}

    def exits(self, actions: tuple[int, ...]) -> Bytes:
        """For each cell, a bit for each of these actions that is legal there."""
        if actions not in self._exits:
            realms = self.realms
            around, exits = np.pad(realms, 1), np.zeros_like(realms)

            def alike(dx: int, dy: int) -> NDArray[np.bool_]:
                return np.equal(around[1 + dy :, 1 + dx :][: self.height, : self.width], realms)

            for bit, (dx, dy) in enumerate(STEPS[action] for action in actions):
                if self.diagonal or not (dx and dy):
                    exits += (alike(dx, dy) & alike(dx, 0) & alike(0, dy)) * np.uint8(1 << bit)
            self._exits[actions] = exits * (realms != BLOCKED)
        return self._exits[actions]

    @cached_property
    def regions(self) -> NDArray[np.int32]:
        """A number for each cell, the same where a way leads from one to the other; 0 if it is blocked.

        Diagonals join nothing more, since they cut no corners. Runs of cells in a row merge in rounds.
        """
        realms = self.realms
        begins = realms != BLOCKED
        begins[:, 1:] &= realms[:, 1:] != realms[:, :-1]
        runs = np.cumsum(begins, dtype=np.int32).reshape(realms.shape) * (realms != BLOCKED)
        touching = np.flatnonzero((realms[1:] == realms[:-1]) & (begins[1:] | begins[:-1]))
        upper, lower = runs.take(touching), runs.take(touching + self.width)
        leader = np.arange(runs.max() + 1, dtype=np.int32)
        while len(upper):
            np.minimum.at(leader, np.maximum(upper, lower), np.minimum(upper, lower))
            while not np.array_equal(further := leader.take(leader), leader):
                leader = further
            upper, lower = leader.take(upper), leader.take(lower)
            apart = np.flatnonzero(upper != lower)
            upper, lower = upper.take(apart), lower.take(apart)
        regions: NDArray[np.int32] = leader.take(runs)
        return regions

    @cached_property
    def mainland(self) -> NDArray[np.int32]:
        """The numbers of the cells in the largest region; on land, if there is any."""
        realms = self.realms
        counted = realms == (LAND if (realms == LAND).any() else AFLOAT)
        largest = np.bincount(self.regions[counted], minlength=1).argmax()
        return np.flatnonzero((self.regions == largest) & counted).astype(np.int32)

    def joins(self, one: Cell, other: Cell) -> bool:
        return bool(self.regions[one[::-1]] == self.regions[other[::-1]] != 0)
