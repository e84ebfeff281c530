"""A user's own Python, beside py-search on the very same file."""

import multiprocessing
import random
import runpy
import tempfile
import timeit
from functools import partial
from pathlib import Path

from py_search.base import Node, Problem
from py_search.informed import best_first_search
from py_search.uninformed import breadth_first_search

from tests.benchmarks import yardstick
from tests.benchmarks.command_line import SEED, run, search_alone, whole_process

FOLDER = tempfile.TemporaryDirectory()
TILES = """
class Tiles:
    initial, goal = {start}, tuple(range({side} ** 2))
    cells = range({side} ** 2)
    apart = [[abs(a // {side} - b // {side}) + abs(a % {side} - b % {side}) for b in range({side} ** 2)]
             for a in cells]
    beside = [[cell for cell, far in enumerate(row) if far == 1] for row in apart]
    penalty = [[0] * len(cells), *apart[1:]]

    def actions(self, state):
        return self.beside[state.index(0)]

    def result(self, state, cell):
        tiles, gap = [*state], state.index(0)
        tiles[gap], tiles[cell] = tiles[cell], 0
        return tuple(tiles)

    def is_goal(self, state):
        return state == self.goal

    def h(self, node):
        return sum(self.penalty[tile][cell] for cell, tile in enumerate(node.state))

problem = Tiles()
"""
PANCAKES = """
class Pancakes:
    initial, goal = {start}, tuple(sorted({start}))

    def actions(self, state):
        return range(2, len(state) + 1)

    def result(self, state, count):
        return state[count - 1 :: -1] + state[count:]

    def is_goal(self, state):
        return state == self.goal

    def h(self, node):
        return sum(abs(a - b) != 1 for a, b in zip(node.state, (*node.state[1:], len(node.state))))

problem = Pancakes()
"""
MANHATTAN = """
def h(state, goal):
    return sum(abs(i // 4 - t // 4) + abs(i % 4 - t % 4) for i, t in enumerate(state) if t)
"""


class Adapted(Problem):
    def __init__(self, problem):
        super().__init__(problem.initial, problem.goal)
        self.problem = problem

    def successors(self, node):
        for action in self.problem.actions(node.state):
            yield Node(self.problem.result(node.state, action), node, action, node.cost() + 1)

    def goal_test(self, node, goal=None):
        return self.problem.is_goal(node.state)

    def node_value(self, node):
        return node.cost() + self.problem.h(node)


def saved(text):
    path = Path(FOLDER.name, f"own{hash(text) % 10**6}.py")
    path.write_text(text)
    return str(path)


def py_search_seconds(file, search):
    theirs, problem = best_first_search if search == "astar" else breadth_first_search, runpy.run_path(file)
    return timeit.timeit(lambda: next(theirs(Adapted(problem["problem"]))), "gc.enable()", number=1)


def beside_py_search(text, search):
    """The best of three for each, every time in a new process, since fresh memory is slower than used."""
    file = saved(text)
    ours = min((run(file, "-s", search)[1][0] for _each in range(3)), key=lambda one: one["seconds"])
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        seconds = min(pool.apply(py_search_seconds, (file, search)) for _each in range(3))
    note = f"{ours['generated']:,} generated; py-search takes {seconds / ours['seconds']:.1f} times as long"
    return ours["seconds"], note


def stack(count):
    return PANCAKES.format(start=tuple(random.Random(SEED).sample(range(count), count)))


BENCHMARKS = {
    "Own problem: a small one, whole process": lambda: whole_process(saved(stack(5))),
    "Own problem: A* on Korf's board 12": partial(
        beside_py_search, TILES.format(start=yardstick.BOARD, side=4), "astar"
    ),
    "Own problem: bfs over the 8-puzzle": partial(
        beside_py_search, TILES.format(start=(8, 0, 6, 5, 4, 7, 2, 3, 1), side=3), "bfs"
    ),
    "Own problem: A* on 40 pancakes": partial(beside_py_search, stack(40), "astar"),
    "Own problem: bfs on 9 pancakes": partial(beside_py_search, stack(9), "bfs"),
    "Own heuristic: A* on Korf's board 12": lambda: search_alone(
        " ".join(map(str, yardstick.BOARD)), "--goal", "blank-first", "-s", f"astar:h={saved(MANHATTAN)}"
    ),
}
