"""Steps worth jumping to. Each is None if the recording, as far as it reaches, has none."""

from collections.abc import Callable

import numpy as np

from engine.native.kernels import Array
from engine.problems.family import by_family
from engine.recording.recording import Recording
from engine.recording.tail import Tail
from engine.search import policy
from engine.search.log import BEST, ITERATION, REDIRECTED, REOPENED
from engine.search.report import Ending

Landmark = Callable[[Recording, int], int | None]
_CHUNK = 1 << 16


def next_f(recording: Recording, step: int) -> int | None:
    """The next step that takes another f than this one does; under a rising bound, the next iteration."""
    if recording.plan.recipe.raises:
        return _next_milestone(recording, ITERATION, step)
    if step >= recording.steps:
        return None
    present = _f_taken(recording, slice(max(step, 1), max(step, 1) + 1))[0]
    for first in range(step + 1, recording.steps + 1, _CHUNK):
        others = np.flatnonzero(
            _f_taken(recording, slice(first, min(first + _CHUNK, recording.steps + 1))) != present
        )
        if len(others):
            return first + int(others[0])
    return None


def _f_taken(recording: Recording, steps: slice) -> Array:
    settings, rows = recording.plan.policy, recording.log.steps["took"][steps]
    if settings.order == policy.BY_FORMULA:
        return np.asarray(recording.log.notes["f"][rows])
    nodes = recording.log.nodes[rows]
    weights = {"g": settings.g_weight, "h": settings.h_weight, "depth": settings.depth_weight}
    return np.asarray(sum(weight * nodes[field].astype(np.int64) for field, weight in weights.items()))


def next_reopening(recording: Recording, step: int) -> int | None:
    first, end = (
        recording.revisions_before(recording.rows_at(at))
        for at in (min(step, recording.steps), recording.steps)
    )
    later = recording.revisions[first:end]
    rows = later["row"][np.isin(later["kind"], (REOPENED, REDIRECTED))]
    return recording.made_at(int(rows[0])) if len(rows) else None


def next_solution(recording: Recording, step: int) -> int | None:
    return _next_milestone(recording, BEST, step)


def _next_milestone(recording: Recording, kind: int, step: int) -> int | None:
    marks = recording.milestones
    steps = marks["step"][
        (marks["kind"] == kind) & (marks["step"] > step) & (marks["step"] <= recording.steps)
    ]
    return int(steps[0]) if len(steps) else None


def in_tail(landmark: Landmark, tail: Tail, step: int) -> int | None:
    is_goal = landmark is next_solution and tail.ending is Ending.SOLVED
    steps = tail.first_steps if landmark is next_f else (tail.steps,) * is_goal
    return next((one for one in steps if step < one <= tail.steps), None)


@by_family
def find_node(recording: Recording, text: str) -> int | None:
    """The first row of a typed state, or the row of a name such as S12."""
    problem, rows = recording.problem, recording.rows_at(recording.steps)
    name = text.strip().upper()
    if not problem.names_states and name[:1] == "S" and name[1:].isdecimal() and len(name) < 12:
        revised = recording.revisions["row"].astype(np.int64)
        row = int(name[1:]) + int(
            (revised - np.arange(len(revised))).searchsorted(int(name[1:]), side="right")
        )
        return row if row < rows else None
    typed = problem.with_texts(text, None)
    if not typed.has_pieces_of(problem):
        return None
    found = recording.rows_of(problem.pack(typed.start), rows)
    return int(found[0]) if len(found) else None
