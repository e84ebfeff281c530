"""What became of each successor of a step. Expanding again finds those that got no row."""

import enum
from typing import NamedTuple

from engine.native.kernels import Array
from engine.problems.family import by_family
from engine.recording.recording import Recording
from engine.search import log
from engine.search.log import NONE
from engine.search.policy import DROP_KNOWN

MOST_OUTCOMES = 200


class Fate(enum.Enum):
    NEW = enum.auto()
    ADDED_AGAIN = enum.auto()  # Known, but the settings keep it.
    PRUNED = enum.auto()
    REPLACES = enum.auto()
    REOPENS = enum.auto()
    REDIRECTS = enum.auto()
    REPEATS_OPEN = enum.auto()
    REPEATS_CLOSED = enum.auto()
    REPEATS_ANCESTOR = enum.auto()


class Outcome(NamedTuple):
    words: Array
    g: int
    fate: Fate
    row: int  # NONE if it was dropped.
    known: int  # The row that already held its state, or NONE.
    rows: int  # How many rows there were once it had been dealt with.


_REVISIONS = {log.REPLACED: Fate.REPLACES, log.REOPENED: Fate.REOPENS, log.REDIRECTED: Fate.REDIRECTS}


@by_family
def outcomes(recording: Recording, step: int) -> list[Outcome]:
    if not recording.was_expanded(step):
        return []
    parent, made = recording.took(step), recording.made_by(step)
    node, states, out = recording.node(parent), recording.log.states, recording.expand(parent)
    found, row = [], max(made.start, parent + 1)
    for words, cost in zip(out.states[:MOST_OUTCOMES], out.moves["cost"].tolist(), strict=False):
        g = int(node.g) + cost
        if (
            row in made
            and (recording.node(row).parent, recording.node(row).g) == (parent, g)
            and (states[row] == words).all()
        ):
            found.append(Outcome(words, g, *_kept(recording, step, row), row + 1))
            row += 1
        else:
            fate, known = _dropped(recording, step, words, row)
            found.append(Outcome(words, g, fate, NONE, known, row))
    return found


def _kept(recording: Recording, step: int, row: int) -> tuple[Fate, int, int]:
    if (revision := recording.revision(row)) is not None:
        return _REVISIONS[revision.kind], row, int(revision.old)
    if recording.was_pruned_at_birth(row, step):
        return Fate.PRUNED, row, NONE
    if recording.plan.policy.duplicates != DROP_KNOWN:
        earlier = recording.rows_of(recording.log.states[row], row, int(recording.iteration(step).row))
        if len(earlier):
            return Fate.ADDED_AGAIN, row, int(earlier[-1])
    return Fate.NEW, row, NONE


def _dropped(recording: Recording, step: int, words: Array, rows: int) -> tuple[Fate, int]:
    parent = recording.took(step)
    if recording.plan.policy.duplicates != DROP_KNOWN:
        path = recording.path(parent)
        return Fate.REPEATS_ANCESTOR, int(path[(recording.log.states[path] == words).all(axis=1)][-1])
    alike = recording.rows_of(words, rows, int(recording.iteration(step).row)).tolist()
    known = next(
        row for row in reversed(alike) if recording.is_backward(row) == recording.is_backward(parent)
    )
    revision = recording.revision(known)
    closed = (
        recording.node(known).left < step
        or known == parent
        or (revision is not None and revision.kind == log.REDIRECTED)
    )
    return Fate.REPEATS_CLOSED if closed else Fate.REPEATS_OPEN, known
