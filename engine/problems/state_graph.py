"""Every state that a small problem can reach, the moves between them, and a place for each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.native.kernels import Array
from engine.problems.graphs import placing
from engine.problems.problem import Problem, State

MAX_STATES = 2200
MAX_MOVES = 40_000
UNKNOWN = -1
_NEAREST = 8
_MOST_BENT = 150  # Edges in all.
_CLEARANCE = 0.5  # Of the least distance between nodes.


@dataclass(frozen=True, eq=False)
class StateGraph:
    """A node's number is its place in `states`."""

    problem: Problem
    states: list[State]
    words: Array
    goals: Array  # A truth for each node.
    edges: Array  # Source and target, once for each pair of neighbours.
    two_way: Array
    places: Array  # y points upward.
    bends: dict[tuple[int, int], Array]  # By its ends in order, the point that a curved edge leans toward.
    closest: Array  # Offsets between nodes that lie near each other. They settle how large a node is drawn.

    @cached_property
    def _index(self) -> tuple[Array, Array]:
        keys = _keys(self.words)
        return np.sort(keys), keys.argsort()

    def nodes(self, words: Array) -> Array:
        """For each row of packed states. A backward search meets some that are UNKNOWN."""
        keys, nodes = self._index
        found = nodes[np.minimum(keys.searchsorted(_keys(words)), len(keys) - 1)]
        return np.where((self.words[found] == words).all(axis=1), found, UNKNOWN)

    def start_of(self, problem: Problem) -> int:
        """UNKNOWN unless this is the graph of that problem, whichever of its states the start may be."""
        if type(problem) is not type(self.problem) or self.problem.starting_at(problem.start) != problem:
            return UNKNOWN
        return int(self.nodes(problem.pack(problem.start)[None])[0])


def _keys(words: Array) -> Array:
    if words.shape[1] == 1:
        return words[:, 0]
    return np.ascontiguousarray(words).view(f"S{words.itemsize * words.shape[1]}")[:, 0]


def explore(problem: Problem, pause: Callable[[], None] = lambda: None) -> StateGraph | None:
    """None past the limits. `pause` is called between states, and may raise to give up."""
    if problem.is_vast:
        return None
    words, depths = [problem.pack(problem.start)], [0]
    numbers, arcs, goals, states = {words[0].tobytes(): 0}, set[tuple[int, int]](), [], []
    for source, packed in enumerate(words):
        pause()
        states.append(problem.unpack(packed))
        goals.append(problem.is_goal(states[-1]))
        for child in problem.successors(states[-1]).states:
            if (target := numbers.setdefault(child.tobytes(), len(words))) == len(words):
                words.append(child.copy())
                depths.append(depths[source] + 1)
            arcs.add((source, target))
        if len(words) > MAX_STATES or len(arcs) > MAX_MOVES:
            return None
    pairs = [(one, other) for one, other in sorted(arcs) if one < other or (other, one) not in arcs]
    edges = np.array(pairs, np.int64).reshape(-1, 2)
    two_way = np.array([pair[::-1] in arcs for pair in pairs], bool)
    own = problem.state_places(states)
    places = placing.spaced_places(np.array(depths), edges) if own is None else np.array(own, np.float64)
    return StateGraph(
        problem,
        states,
        np.array(words),
        np.array(goals),
        edges,
        two_way,
        places,
        _bends(places, edges),
        _closest(places),
    )


def _bends(places: Array, edges: Array) -> dict[tuple[int, int], Array]:
    """An edge that would run through another node bows past it, outward by choice."""
    if len(edges) > _MOST_BENT or len(places) < 3:
        return {}
    points, share, bends = places[:, 0] + 1j * places[:, 1], np.linspace(0, 1, 40)[:, None], {}
    least = np.hypot(*_closest(places).T).min(initial=np.inf)
    for one, other in np.sort(edges).tolist():
        start, end, others = points[one], points[other], np.delete(points, [one, other])
        if start == end:
            continue
        middle, side = (start + end) / 2, 1j * least * (end - start) / abs(end - start)
        side *= 1 if abs(middle + side - points.mean()) >= abs(middle - side - points.mean()) else -1
        for bow in (0, 0.6, -0.6, 1.2, -1.2, 1.5, 1.8, -1.8):
            bend = middle + bow * side
            curve = start * (1 - share) ** 2 + 2 * bend * share * (1 - share) + end * share**2
            if np.abs(curve - others).min() >= _CLEARANCE * least:
                if bow:
                    bends[one, other] = np.array([bend.real, bend.imag])
                break
    return bends


def _closest(places: Array) -> Array:
    points, found = places[:, 0] + 1j * places[:, 1], []
    for point in points:
        offsets = points - point
        found.append(offsets[np.abs(offsets).argpartition(min(_NEAREST, len(points) - 1))[: _NEAREST + 1]])
    offsets = np.concatenate(found)
    offsets = offsets[offsets != 0]
    return np.unique(np.abs(np.column_stack((offsets.real, offsets.imag))), axis=0)
