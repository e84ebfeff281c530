"""A solution graph written out as a tree, as in books: a shared subproblem stands wherever it is needed."""

from typing import NamedTuple

import numpy as np

from engine.session.reductions.frames import ReductionFrame

_MOST_NODES = 200


class SolutionTree(NamedTuple):
    rows: list[int]  # For each place.
    connectors: list[int]  # For each fork.
    links: np.ndarray  # The fork, source and end of each edge.
    points: np.ndarray  # The leaves lie 1 apart, in the order in which they are solved.


def solution_tree(frame: ReductionFrame) -> SolutionTree | None:
    """None where nothing is shared, or it would be too large."""
    known = frame.recording.journal.connectors
    chosen = {known[number].source: number for number in frame.best}
    rows, depths, connectors = [0], [0], list[int]()
    links: list[tuple[int, int, int]] = []
    for place, row in enumerate(rows):
        if row in chosen:
            if len(rows) + len(ends := known[chosen[row]].ends) > _MOST_NODES:
                return None
            links += [(len(connectors), place, len(rows) + at) for at in range(len(ends))]
            connectors.append(chosen[row])
            rows += ends
            depths += [depths[place] + 1] * len(ends)
    if len(set(rows)) == len(rows):
        return None
    leaves = np.zeros(len(rows))
    for _fork, source, end in reversed(links):
        leaves[source] += max(leaves[end], 1)
    leaves, left, used = leaves.clip(1), np.zeros(len(rows)), np.zeros(len(rows))
    for _fork, source, end in links:
        left[end] = left[source] + used[source]
        used[source] += leaves[end]
    return SolutionTree(
        rows, connectors, np.array(links), np.column_stack((left + leaves / 2, np.negative(depths)))
    )
