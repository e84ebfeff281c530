"""Each benchmark gives its seconds and a note. It runs a real process, twice, and keeps the second."""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.helpers import problem

SEED = 2027
OWN_CACHE = tempfile.TemporaryDirectory()
EACH_SEARCH = ["dfs", "ids", "ucs", "bidirectional", "greedy", "ordered", "beam:width=1000", "museum", "bnb"]
KORF_1 = ("14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3", "--goal", "blank-first")
KORF_2 = ("13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6", "--goal", "blank-first")


def run(*arguments, **environment):
    command = [sys.executable, "-c", "import main; main.main()", "solve", *arguments, "--json"]
    began = time.perf_counter()
    done = subprocess.run(command, capture_output=True, env={**os.environ, **environment})
    assert done.returncode in (0, 1), done.stderr
    return time.perf_counter() - began, [json.loads(line) for line in done.stdout.splitlines()]


def whole_process(*arguments):
    run(*arguments)
    seconds, answers = run(*arguments)
    return seconds, f"{sum(one['seconds'] for one in answers):.3f} s of it in searches"


def search_alone(*arguments):
    run(*arguments, "--limit", "1")
    answer = run(*arguments)[1][0]
    if not answer["expanded"]:
        return answer["seconds"], f"{answer['cost']:,} moves"
    return answer["seconds"], f"{answer['expanded']:,} expanded, {answer['generated']:,} generated"


def many_boards(tables):
    """The file that SEARCHSCOPE_BOARDS names, such as Korf's 100, else 100 seeded boards."""
    named = os.environ.get("SEARCHSCOPE_BOARDS")
    boards = (named, "--goal", "blank-first") if named else shuffles("fifteen", [4, 4], 100)
    arguments = *boards, "-s", f"idastar:duplicates=parent,h={tables}"
    run(*arguments, "--limit", "1", SEARCHSCOPE_CACHE=OWN_CACHE.name)
    seconds, answers = run(*arguments, SEARCHSCOPE_CACHE=OWN_CACHE.name)
    searching, nodes = (sum(one[key] for one in answers) for key in ("seconds", "generated"))
    return seconds, f"{nodes:,} generated; the searches' times add up to {searching:.3f} s"


def building(tables):
    """In a cache of its own, so that `best` never finds large tables in the user's."""
    arguments = "fifteen", "-s", f"idastar:h={tables}", "--limit", "1"
    run("fifteen", "-s", "idastar:h=pdb", "--limit", "1", SEARCHSCOPE_CACHE=OWN_CACHE.name)
    shutil.rmtree(folder := Path(OWN_CACHE.name, "tables"))
    seconds = run(*arguments, SEARCHSCOPE_CACHE=OWN_CACHE.name)[0]
    return seconds, f"{sum(file.stat().st_size for file in folder.iterdir()) / 1e6:.0f} MB"


def first_time(*arguments):
    with tempfile.TemporaryDirectory() as cache:
        return run(*arguments, SEARCHSCOPE_CACHE=cache)[0], "with an empty cache"


def shuffles(source, sizes, count=1):
    puzzle, chance = problem(source).resized(sizes), random.Random(SEED)
    return [puzzle.text(puzzle.shuffled(chance).start) for _ in range(count)]


def blocks(count):
    start, goal = shuffles("A", [count], 2)
    return start, "--goal", goal


def large_graph(line, heading="", ending=""):
    chance = random.Random(SEED)
    edges = (
        line.format(chance.randrange(30_000), chance.randrange(30_000), chance.randrange(1, 999) / 10)
        for _ in range(100_000)
    )
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "graph")
        file.write_text("\n".join([heading, *edges, ending]))
        return whole_process(str(file), "--start", "n1", "--goal", "n2")


BENCHMARKS = {
    "`solve nilsson-8`, whole process": partial(whole_process, "nilsson-8"),
    "`solve nilsson-8`, the first time": partial(first_time, "nilsson-8"),
    "`solve nilsson-8 -s bfs`, the first time": partial(first_time, "nilsson-8", "-s", "bfs"),
    "`solve fifteen`, the first time, with its tables": partial(first_time, "fifteen"),
    "bfs over the whole 8-puzzle": partial(search_alone, "hardest-8", "-s", "bfs"),
    "A*, Manhattan, Korf's board 2, recorded": partial(search_alone, *KORF_2, "-s", "astar"),
    "IDA*, Manhattan, Korf's board 1": partial(
        search_alone, *KORF_1, "-s", "idastar:duplicates=parent,order=ULRD"
    ),
    "IDA*, Manhattan, Korf's board 1, on one core": partial(
        search_alone, *KORF_1, "-s", "idastar:duplicates=parent,order=ULRD", "--jobs", "1"
    ),
    **{
        f"`{search}` on a shuffled 15-puzzle, to 2M nodes": partial(
            search_alone, *shuffles("fifteen", [4, 4]), "-s", search, "--limit", "2000000"
        )
        for search in EACH_SEARCH
    },
    "Building `pdb`, whole process": partial(building, "pdb"),
    "100 boards with `pdb`, whole process": partial(many_boards, "pdb"),
    "Building `pdb-large`, whole process": partial(building, "pdb-large"),
    "100 boards with `pdb-large`, whole process": partial(many_boards, "pdb-large"),
    "`best` on 100 shuffled 15-puzzles, whole process": partial(
        whole_process, *shuffles("fifteen", [4, 4], 100)
    ),
    "`quick` on a shuffled 10×10": partial(search_alone, *shuffles("fifteen", [10, 10]), "-s", "quick"),
    "bfs on 9 blocks": partial(search_alone, *blocks(9), "-s", "bfs"),
    "A* with `deadlocks` on 30 blocks": partial(search_alone, *blocks(30), "-s", "astar:h=deadlocks"),
    "`best` on 50 blocks": partial(search_alone, *blocks(50)),
    "`best` on 100 blocks": partial(search_alone, *blocks(100)),
    "100,000 edges of DOT, whole process": partial(large_graph, "n{} -- n{} [weight={}];", "graph {", "}"),
    "100,000 edges of CSV, whole process": partial(large_graph, "n{},n{},{}", "from,to,cost"),
}
