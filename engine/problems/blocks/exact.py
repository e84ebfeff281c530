"""Lets the compiled rules ask the deadlock solver for h, once for all the successors of a state."""

import ctypes
import functools
import itertools
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from engine.native.instructions import Callback
from engine.native.kernels import Array
from engine.problems.blocks.deadlocks import Deadlocks
from engine.problems.blocks.goals import Goal, Supports
from engine.problems.blocks.rules import TARGETS
from engine.problems.packing import Packing, unpack
from engine.problems.rules import MOVE

NO_CALLBACK = np.zeros(0, np.int64)
_REMEMBERED_STATES = 256  # A solution's states are expanded again to name its moves.


def callbacks(packing: Packing, goal: Goal) -> tuple[Array, Array]:
    """For `BlockRules.ask_distance` and `ask_distances`."""

    def state_at(address: int) -> Supports:
        return unpack(packing, _array_at(address, np.int64, packing.words))

    @functools.lru_cache(_REMEMBERED_STATES)
    def distances(state: Supports, actions: bytes) -> Array:
        deadlocks, found = Deadlocks(state, goal), []
        for block, moves in itertools.groupby(
            np.frombuffer(actions, np.int64).tolist(), lambda a: a // TARGETS
        ):
            found += deadlocks.distances_after(block, [action % TARGETS for action in moves])
        return np.array(found, np.int16)

    def distance(address: int) -> int:
        return Deadlocks(state_at(address), goal).distance

    def fill_in(address: int) -> int:
        """Write each move's h. The first brings their number as its cost and the state's address as h."""
        first = _array_at(address, MOVE, 1)[0]
        moves = _array_at(address, MOVE, first.cost)
        moves["h"] = distances(state_at(int(first.h)), moves["action"].tobytes())
        first.cost = 1
        return len(moves)

    # Such an array holds the callback's address, and keeps the callback alive.
    return _viewed(Callback(distance), np.int64), _viewed(Callback(fill_in), np.int64)


def _array_at(address: int, dtype: DTypeLike, count: int) -> Array:
    return _viewed((ctypes.c_char * (np.dtype(dtype).itemsize * int(count))).from_address(address), dtype)


def _viewed(memory: Any, dtype: DTypeLike) -> Array:
    return np.frombuffer(memory, dtype)
