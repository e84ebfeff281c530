import time
from functools import partial

from engine.formats.problems import read_problems
from engine.lab.practice.command import graded
from engine.lab.practice.exercises import POINTS, exercise
from engine.session import warmup
from tests.benchmarks.command_line import KORF_1, SEED
from tests.helpers import record


def grading(search, steps, last_is_wrong=False):
    """The order follows another rule for ties, so nearly every step is moved to the front."""
    problems = read_problems(KORF_1[0], goal=KORF_1[2])
    warmup.rehearse("tiles", warmup.SEARCHES)
    recording = record(problems[0].problem, f"{search}:ties=newest", steps=steps)
    order = [recording.text(recording.took(step)) for step in range(1, steps + 1)]
    began = time.perf_counter()
    text, _status = graded(problems, [search], order + order[:1] * last_is_wrong, None, False)
    return time.perf_counter() - began, text[:60]


def exercises():
    began = time.perf_counter()
    made = [exercise(point, SEED + number) for point in POINTS for number in range(5)]
    return time.perf_counter() - began, f"{len(made)} exercises"


BENCHMARKS = {
    "`grade` of 20 steps of A*": partial(grading, "astar", 20),
    "`grade` of 5,000 steps of A*": partial(grading, "astar", 5000),
    "`grade` of 200 steps, the last wrong": partial(grading, "astar", 200, True),
    "Five exercises of each kind": exercises,
}
