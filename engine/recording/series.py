"""What the charts plot against the step."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.native.kernels import Array
from engine.problems.family import by_family
from engine.problems.problem import Problem
from engine.recording.recording import Recording
from engine.words import N_

_POINTS = 160
NO_POINTS: tuple[Array, Array] = np.empty(0), np.empty(0)


class Measure(NamedTuple):
    label: str
    values: Callable[[Recording, Array], Array]
    first_step: int = 0
    needs_heuristic: bool = False


def _taken(recording: Recording, steps: Array) -> Array:
    nodes: Array = recording.log.nodes[recording.log.steps["took"][steps]]
    return nodes


def _f(recording: Recording, steps: Array) -> Array:
    return np.array([recording.f(recording.took(step)) for step in steps.tolist()]).clip(-1e12, 1e12)


MEASURES = {
    "open": Measure(N_("Size of OPEN"), lambda recording, steps: recording.log.steps["open"][steps]),
    "generated": Measure(
        N_("Nodes generated"), lambda recording, steps: recording.log.steps["generated"][steps]
    ),
    "depth": Measure(
        N_("Depth of the node taken"), lambda recording, steps: _taken(recording, steps)["depth"], 1
    ),
    "f": Measure(N_("f of the node taken"), _f, 1, needs_heuristic=True),
}


@by_family
def measures(problem: Problem) -> dict[str, Measure]:
    """Every family has "open" and "depth", with which the charts begin."""
    return MEASURES


def series(measure: Measure, recording: Recording, step: int) -> tuple[Array, Array]:
    """Steps and values up to `step`. The stride is a power of two, so points stay put as the line grows."""
    if step < measure.first_step or (measure.needs_heuristic and not recording.plan.informed):
        return NO_POINTS
    stride = 1 << (step // _POINTS).bit_length()
    steps = np.append(np.arange(measure.first_step, step, stride), step)
    return steps, measure.values(recording, steps)
