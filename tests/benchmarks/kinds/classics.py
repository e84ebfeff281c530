import random
import time
from functools import partial

from engine.problems.state_graph import explore
from tests.benchmarks.command_line import SEED, search_alone, whole_process
from tests.helpers import problem

TOWER = "hanoi", "--start", "12 discs"
FOUR_JUGS = "jugs", "--start", "0/47 0/31 0/23 0/13", "--goal", "20 19 7 0"


def scattered_discs():
    start, goal = map("".join, (random.Random(SEED + side).choices("123", k=12) for side in range(2)))
    return "hanoi", "--start", start, "--goal", goal


def state_graph(source, start=None):
    subject, began = problem(source, start=start), time.perf_counter()
    graph = explore(subject)
    return time.perf_counter() - began, f"{len(graph.states):,} states"


BENCHMARKS = {
    **{
        f"`solve {name}`, whole process": partial(whole_process, name)
        for name in ("jugs", "hanoi", "monkey", "missionaries")
    },
    "bfs on four jugs": partial(search_alone, *FOUR_JUGS, "-s", "bfs"),
    "`best` on 12 scattered discs, whole process": partial(whole_process, *scattered_discs()),
    "bfs on a tower of 12 discs": partial(search_alone, *TOWER, "-s", "bfs"),
    "A*, exact, on a tower of 12 discs": partial(search_alone, *TOWER, "-s", "astar"),
    "The state graph of the jugs": partial(state_graph, "jugs"),
    "The state graph of 7 discs": partial(state_graph, "hanoi", "7 discs"),
}
