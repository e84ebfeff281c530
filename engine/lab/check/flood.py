"""Collects states and the moves between them, by the same rules that the searches run."""

import math
import random
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.problems.callbacks import raise_failure
from engine.problems.problem import Problem, State
from engine.problems.rules import MOVE, Successors, expand
from engine.progress import Progress, report
from engine.words import _

Array = NDArray[Any]
Prepare = Callable[[str], None]  # It returns once the compiled code with this name can be run.

MOST_MOVES = 8_000_000
_UNCOMPILED_STATES = 1000
_NEAR_SHARE = 0.8  # Of a sample. The rest is spent on random walks that lead far away.
_WALKERS = 24
_MOVES_A_BATCH = 8192
_SLOW_BATCH = 64


class Effort(NamedTuple):
    """How much may go into collecting states."""

    states: int
    seconds: float = math.inf  # Without the wait for compiled code.


class Flood(NamedTuple):
    """A state's number is its row in `words`. The roots come first."""

    words: Array
    is_expanded: Array  # Whether all its moves are here.
    nears: Array  # For each move: the state that was expanded, the state that this gave, and the cost.
    fars: Array
    costs: Array
    parents: Array  # For each state after the roots: which state first gave it, and as which successor.
    turns: Array
    backward: bool

    def way_to(self, number: int) -> list[int]:
        """Which successor to take at each step from a root."""
        roots, way = len(self.words) - len(self.parents), []
        while number >= roots:
            way.append(int(self.turns[number - roots]))
            number = self.parents[number - roots]
        return way[::-1]


def flood(
    problem: Problem, roots: Sequence[State], backward: bool, effort: Effort, prepare: Prepare
) -> Flood:
    """Breadth-first, and near the limit by seeded random walks."""
    limit, spent = effort.states, 0.0
    words = [problem.pack(root) for root in roots[:limit]]
    numbers = {key: number for number, key in enumerate(_keys(np.array(words)))}
    expander, chance = _Expander(problem, backward), random.Random(0)
    store, is_expanded = np.array(words), np.zeros(len(words), bool)
    moves: list[tuple[Array, Array, Array]] = []
    origins: list[tuple[Array, Array]] = []
    newest, oldest, move_count, expansions = range(0), 0, 0, 0
    while len(numbers) <= limit and move_count < MOST_MOVES and spent < effort.seconds:
        known = len(numbers)
        report(Progress(_("Finding true costs: {count:,} states so far.").format(count=known)))
        if known > _UNCOMPILED_STATES or problem.is_slow_uncompiled:
            prepare(problem.code)
        began = time.monotonic()
        while oldest < known and is_expanded[oldest]:
            oldest += 1
        if oldest == known:
            break
        if newest and (known > limit * _NEAR_SHARE or move_count > MOST_MOVES * _NEAR_SHARE):
            # Few enough to go the whole way, since a tour's cost is known only at its end.
            walk = max(1, problem.ample_depth * move_count / expansions)
            walkers = min(_WALKERS, len(newest), max(1, int((limit - known) / walk)))
            batch = np.array(sorted(chance.sample(newest, walkers)))
        else:
            size = min(expander.most, max(1, limit // 50))
            batch = oldest + np.flatnonzero(~is_expanded[oldest : min(known, oldest + size)])
        counts, children, costs = expander.successors(store[batch])
        batch = batch[: len(counts)]
        fars = np.array([numbers.setdefault(key, len(numbers)) for key in _keys(children)], np.int32)
        nears = batch.repeat(counts).astype(np.int32)
        met, firsts = np.unique(fars, return_index=True)
        firsts = firsts[(met >= known) & (met < limit)]
        newest = range(known, known + len(firsts))
        if newest.stop > len(store):
            store = np.pad(store, ((0, newest.stop), (0, 0)))
            is_expanded = np.pad(is_expanded, (0, newest.stop))
        store[known : newest.stop] = children[firsts]
        is_expanded[batch] = True
        is_expanded[nears[fars >= limit]] = False
        origins.append((nears[firsts], firsts - (counts.cumsum() - counts).repeat(counts)[firsts]))
        moves.append((nears[fars < limit], fars[fars < limit], costs[fars < limit]))
        move_count, expansions = move_count + len(fars), expansions + len(batch)
        spent += time.monotonic() - began
    count = min(len(numbers), limit)
    nears, fars, costs = map(np.concatenate, zip(*moves, strict=True))
    parents, turns = map(np.concatenate, zip(*origins, strict=True))
    return Flood(store[:count], is_expanded[:count], nears, fars, costs, parents, turns, backward)


def _keys(words: Array) -> list[Any]:
    whole = words[:, 0] if words.shape[1] == 1 else words.view(f"V{8 * words.shape[1]}")[:, 0]
    return list(whole.tolist())


class _Expander:
    """Writes the successors of many states end to end."""

    def __init__(self, problem: Problem, backward: bool) -> None:
        self._rules, self._backward = problem.rules(), int(backward)
        self.most = min(problem.steps_at_once, _SLOW_BATCH if problem.bytes_per_state else _MOVES_A_BATCH)
        room = _MOVES_A_BATCH + problem.branching
        self._states = np.zeros((room, len(problem.pack(problem.start))), np.int64)
        self._moves = np.zeros(room, MOVE)

    def successors(self, batch: Array) -> tuple[Array, Array, Array]:
        """How many each state has, as far as there is room; then their words and costs."""
        counts, end = [], 0
        for words in batch:
            out = Successors(self._states[end:], self._moves[end:])
            counts.append(count := expand(self._rules, words, 0, self._backward, out))
            end += count
            if count < 0 or end > _MOVES_A_BATCH:
                break
        raise_failure()
        return np.array(counts), self._states[:end], self._moves["cost"][:end]
