import random
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks.command_line import SEED, search_alone, whole_process


def rules(nodes, cycles):
    """A tree of two connectors to a node, in which some ends are shared, or lead back up."""
    chance, lines = random.Random(SEED), ["Reductions:"]

    def end(child):
        if chance.random() > 0.1:
            return child
        return chance.randrange(child) if cycles else min(child + chance.randrange(50), nodes - 1)

    for node in range(nodes // 4):
        for first in (4 * node + 1, 4 * node + 3):
            lines.append(f"n{node} -> n{end(first)}, n{end(first + 1)} : {chance.randint(1, 9)}")
    return "\n".join(["Start: n0", *lines])


def on_rules(benchmark, nodes, search, cycles=False):
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "rules.andor")).write_text(rules(nodes, cycles))
        return benchmark(str(file), "-s", search)


BENCHMARKS = {
    **{
        f"`solve {name}`, whole process": partial(whole_process, name, "-s", "aostar")
        for name in ("nilsson-andor", "hanoi-reduction", "cbz")
    },
    "AO* on 64 discs, whole process": partial(
        whole_process, "hanoi-reduction", "--start", "64", "-s", "aostar"
    ),
    **{
        f"{search} on an AND/OR graph of 100,000 nodes": partial(on_rules, search_alone, 100_000, search)
        for search in ("aostar", "bfs", "dfs")
    },
    "aostar on a cyclic AND/OR graph of 100,000 nodes": partial(
        on_rules, search_alone, 100_000, "aostar", True
    ),
    "`best` on 50,000 reduction rules, whole process": partial(on_rules, whole_process, 100_000, "best"),
}
