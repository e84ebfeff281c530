"""How two searches of one problem differ."""

import numpy as np

from engine.native.kernels import Array
from engine.recording.recording import Recording

_CHUNK = 1 << 16


def first_difference(one: Recording, other: Recording) -> int | None:
    """The first step at which they take different states, or only one takes any. None if none is recorded."""
    shared = min(one.steps, other.steps)
    for first in range(1, shared + 1, _CHUNK):
        steps = slice(first, min(first + _CHUNK, shared + 1))
        ours, theirs = (side.log.states[side.log.steps["took"][steps]] for side in (one, other))
        if len(unlike := np.flatnonzero((ours != theirs).any(axis=1))):
            return first + int(unlike[0])
    shorter = min(one, other, key=lambda side: side.steps)
    return shared + 1 if shorter.ending and one.steps != other.steps else None


def expanded_only_by(one: Recording, other: Recording, step: int) -> tuple[Array, int]:
    """The rows expanded by `one` whose states `other` has not expanded, and how many states they are."""
    rows = _expanded(one, step)
    ours, theirs = _keys(one, rows), np.sort(_keys(other, _expanded(other, step)))
    alone = ~among(ours, theirs)
    return np.sort(rows[alone]), len(np.unique(ours[alone], return_index=True)[0])


def among(values: Array, rising: Array) -> Array:
    if not len(rising):
        return np.zeros(len(values), bool)
    places = np.minimum(rising.searchsorted(values.astype(rising.dtype)), len(rising) - 1)
    found: Array = rising[places] == values
    return found


def _expanded(recording: Recording, step: int) -> Array:
    steps = recording.log.steps[: min(step, recording.steps) + 1]
    rows: Array = steps["took"][1:][np.diff(steps["expanded"]) > 0]
    return rows


def _keys(recording: Recording, rows: Array) -> Array:
    states = recording.log.states[rows]
    return states.ravel() if states.shape[1] == 1 else states.view(f"S{8 * states.shape[1]}").ravel()
