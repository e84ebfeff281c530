import random
from fractions import Fraction

import numpy as np
import pytest

from engine.native.kernels import kernel
from engine.recording import layout, solution, tables
from engine.recording.tables import Closed, open_rows
from engine.search import loop, seen
from engine.search.promises import is_optimal, why_not_complete
from engine.search.recipes import RECIPES
from tests import reference
from tests.helpers import ours, random_graph, random_problem, random_search, random_tiles, record


def assert_same_run(chance, most_steps, plain=None, text=None):
    plain = plain or random_problem(chance)
    subject = ours(plain)
    name, options, text = text or random_search(chance, subject)
    most_steps //= 5 if len(plain.text(plain.start)) > 20 else 1
    expected = reference.Search(plain, name, **options).go(most_steps)
    recording = record(subject, text, steps=most_steps)
    counters = recording.counters(recording.steps)
    entries = [
        (
            subject.text(recording.state(row)),
            *(Fraction(int(recording.node(row)[key]), subject.scale) for key in "gh"),
        )
        for row in range(recording.rows_at(recording.steps))
    ]
    for step, (took, waiting, closed) in enumerate(expected.steps, 1):
        table = Closed(recording, step)
        assert [entries[recording.took(step)]] == took, text
        assert [entries[row] for row in open_rows(recording, step)] == waiting, text
        assert [entries[table.row_at(place)] for place in range(len(table))] == closed, text
        assert [table.place_of(table.row_at(place)) for place in range(len(table))] == list(range(len(table)))
    assert counters[:3] == (len(expected.steps), expected.expanded, expected.generated), text
    assert (recording.ending.status if recording.ending else "limit") == expected.status, text
    assert recording.peak_open == max([1, *(len(waiting) for _took, waiting, _closed in expected.steps)])
    if expected.status == "solved":
        path = [plain.text(node.state) for node in expected.goal.ancestry()][::-1]
        assert [entries[row][0] for row in solution.solution(recording).rows] == path
    return recording


@pytest.mark.parametrize("seed", range(40))
def test_open_and_closed_at_every_past_step(seed):
    chance = random.Random(seed)
    for _ in range(25):
        assert_same_run(chance, most_steps=60)


@pytest.mark.parametrize("reopen", ["yes", "propagate", "no"])
def test_better_paths_to_closed_states(reopen):
    chance, revised = random.Random(0), set()
    for _ in range(250):
        plain = random_graph(chance)
        plain.goals = {"n99"}
        plain.estimates = {name: chance.randrange(40) for name in [*plain.estimates, "n99"]}
        ties = chance.choice(["low-h", "oldest", "newest"])
        search = "astar", {"reopen": reopen, "ties": ties}, f"astar:reopen={reopen},ties={ties}"
        revised |= set(assert_same_run(chance, 200, plain, search).revisions["kind"].tolist())
    assert revised == {"yes": {0, 1}, "propagate": {0, 2, 3}, "no": {0}}[reopen]


def test_uncompiled_kernels_do_the_same(monkeypatch):
    for module in (loop, seen, tables, solution, layout):
        for entry in vars(module).values():
            if isinstance(entry, kernel):
                monkeypatch.setattr(entry, "native", {})
    chance = random.Random(0)
    for _ in range(60):
        assert_same_run(chance, most_steps=15)


@pytest.mark.parametrize("seed", range(10))
def test_every_promise_is_kept(seed):
    chance, kept = random.Random(seed), 0
    for _ in range(120):
        plain = random_graph(chance)
        subject, cheapest = ours(plain), plain.cheapest(plain.start)
        text = random_search(chance, subject, list(RECIPES))[2]
        recording = record(subject, text, limit=20_000)
        status, found = recording.ending.status, solution.solution(recording)
        assert status != "unsolvable" or cheapest is None, text
        if cheapest is not None and not why_not_complete(recording.plan):
            assert status != "not-found", text
        if found and is_optimal(recording.plan):
            assert found.cost == float(cheapest), text
            kept += 1
    assert kept > 10


@pytest.mark.parametrize("seed", range(5))
def test_bidirectional_search_is_optimal(seed):
    chance = random.Random(seed)
    for _ in range(100):
        plain = random_graph(chance)
        found, cheapest = solution.solution(record(ours(plain), "bidirectional")), plain.cheapest(plain.start)
        assert (found and found.cost) == (None if cheapest is None else float(cheapest))
    puzzle = ours(random_tiles(chance, [(3, 3)]))
    assert record(puzzle, "bidirectional").solution_cost == record(puzzle, "best").solution_cost


@pytest.mark.parametrize(
    ("search", "cost"),
    [
        ("ids:duplicates=graph", 31),
        ("idastar", 31),
        ("bidirectional", 31),
        ("astar:weight=9,reopen=propagate,h=misplaced", None),
        ("beam:width=3000", 31),
    ],
)
def test_searches_that_outgrow_their_first_columns(search, cost):
    recording = record("hardest-8", search)
    assert recording.rows_at(recording.steps) > 2000
    assert solution.solution(recording).cost == (cost or recording.solution_cost)


def test_a_recording_stays_true_while_its_search_outgrows_the_columns():
    early, late = record("fifteen", "astar", steps=300), record("fifteen", "astar")
    assert len(late.log.nodes) > len(early.log.nodes)
    assert np.array_equal(open_rows(early, 300), open_rows(late, 300))
    assert early.counters(300) == late.counters(300)


def test_a_very_long_path_still_knows_its_ancestors():
    found = record("fifteen", "dfs:duplicates=ancestors", limit=200_000)
    path = found.log.states[found.path(found.took(found.steps)), 0].tolist()
    assert len(set(path)) == len(path) > 80_000
    rows, on_path = found.path(found.took(found.steps))[-2000:].tolist(), set(path[:-2000])
    for row in rows:
        on_path.add(int(found.log.states[row, 0]))
        fresh = [word for word in found.expand(row).states[:, 0].tolist() if word not in on_path]
        assert found.log.states[found.made_by(found.node(row).left), 0].tolist() == fresh
