import random

import numpy as np
import pytest

from engine.native.kernels import kernel
from engine.recording import layout, solution, tables
from engine.recording.tables import Closed, open_rows
from engine.search import loop, seen
from tests import reference
from tests.helpers import ours, random_blocks, random_tiles, record


def random_search(chance, plain):
    name = chance.choice(["bfs", "dfs", "dfs", "astar", "astar", "astar"])
    tiles = isinstance(plain, reference.Tiles)
    choices = {
        "test": ["generated", "selected"],
        "duplicates": ["graph", "graph", "ancestors", "parent", "none"],
    }
    if tiles:
        choices["order"] = ["".join(chance.sample("LURD", 4))]
    if name != "bfs":
        choices["reopen"] = ["yes", "no"]
    if name == "dfs":
        choices["depth"] = range(12)
    if name == "astar":
        choices["h"] = ["zero", "misplaced", "linear-conflict" if tiles else "in-the-way"]
        choices["ties"] = ["low-h", "oldest", "newest"]
        choices["weight"] = ["0.5", "1.5", "5"]
    return name, {key: chance.choice(values) for key, values in choices.items() if chance.random() < 0.55}


def assert_same_run(plain, name, options, most_steps):
    expected = reference.search(plain, name, most_steps, **options)
    text = f"{name}:" + ",".join(f"{key}={value}" for key, value in options.items())
    recording = record(ours(plain), text, steps=most_steps)
    counters = recording.counters(recording.steps)
    entries = [
        (recording.problem.text(recording.state(row)), recording.node(row).g, recording.node(row).h)
        for row in range(counters.generated + 1)
    ]

    def described(nodes):
        return [(plain.text(node.state), node.g, node.h) for node in nodes]

    assert (counters.steps, counters.expanded, counters.generated) == (
        len(expected.steps),
        expected.expanded,
        expected.generated,
    )
    assert (recording.ending.status if recording.ending else "limit") == expected.status
    assert recording.peak_open == max([1, *(len(waiting) for _took, waiting, _closed in expected.steps)])
    for step, (took, waiting, closed) in enumerate(expected.steps, 1):
        assert [entries[recording.took(step)]] == described([took])
        assert [entries[row] for row in open_rows(recording, step)] == described(waiting)
        assert [entries[recording.took(taken)] for taken in Closed(recording, step)] == described(closed)
    if expected.goal:
        path = solution.solution(recording).rows
        assert [entries[row] for row in path] == described(expected.goal.ancestry())[::-1]


@pytest.mark.parametrize("seed", range(300))
def test_open_and_closed_at_every_past_step(seed):
    chance = random.Random(seed)
    plain = random_tiles(chance) if seed % 3 else random_blocks(chance)
    assert_same_run(
        plain, *random_search(chance, plain), most_steps=120 if len(plain.text(plain.start)) < 20 else 25
    )


@pytest.mark.parametrize("seed", range(12))
def test_uncompiled_kernels_do_the_same(seed, monkeypatch):
    for module in (loop, seen, tables, solution, layout):
        for entry in vars(module).values():
            if isinstance(entry, kernel):
                monkeypatch.setattr(entry, "native", {})
    chance = random.Random(seed)
    plain = random_tiles(chance) if seed % 3 else random_blocks(chance)
    assert_same_run(plain, *random_search(chance, plain), most_steps=12)


def test_a_recording_stays_true_while_its_search_outgrows_the_columns():
    early, late = record("fifteen", "astar", steps=300), record("fifteen", "astar")
    assert len(late.log.nodes) > len(early.log.nodes)
    assert np.array_equal(open_rows(early, 300), open_rows(late, 300))
    assert early.counters(300) == late.counters(300)
