import json
import random
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.benchmarks.command_line import SEED


def checking(*arguments):
    command = [sys.executable, "-c", "import main; main.main()", "check", *arguments, "--json"]
    for _run in range(2):
        began = time.perf_counter()
        found = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return time.perf_counter() - began, f"{found['states']:,} states, {found['moves']:,} moves"


def with_file(name, text, *arguments):
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, name)).write_text(text)
        return checking(*arguments, str(file))


def random_graph(count):
    chance = random.Random(SEED)
    edges = (
        f"{node % count} -> {chance.randrange(count)} [weight={chance.randint(1, 9)}]"
        for node in range(3 * count)
    )
    nodes = (f"{node} [h={chance.randrange(20)}]" for node in range(count))
    return with_file("graph.dot", "\n".join(["digraph {", *nodes, *edges, "}"]), "--goal", "0")


BENCHMARKS = {
    "`check martelli`, whole process": partial(checking, "martelli"),
    "`check` on the whole 8-puzzle": partial(checking, "hardest-8"),
    "`check` on the whole 8-puzzle, h in Python": partial(
        with_file,
        "h.py",
        "def h(state, goal):\n    return sum(map(int.__ne__, state, goal))\n",
        "hardest-8",
        "--h",
    ),
    "`check` on a sample of the 15-puzzle": partial(checking, "fifteen"),
    "`check` on a graph of 50,000 nodes": partial(random_graph, 50_000),
}
