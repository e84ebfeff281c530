"""Walks a tree with the arrow keys."""

import numpy as np

_LEFT, _UP, _RIGHT, _DOWN = range(4)


def relative(parents: np.ndarray, node: int, arrow: int) -> int:
    """The parent, the first child, or the sibling on one side; else the node itself. Roots are siblings."""
    if arrow == _UP:
        return int(parents[node]) if parents[node] >= 0 else node
    family = np.flatnonzero(parents == (node if arrow == _DOWN else parents[node]))
    if arrow != _DOWN:
        family = family[family > node] if arrow == _RIGHT else family[family < node][::-1]
    return int(family[0]) if len(family) else node
