import itertools
import random

import pytest

from engine.problems.rules import estimate
from engine.problems.tiles import patterns
from engine.recording.solution import report
from engine.search.plan import Plan
from engine.search.spec import Spec
from engine.session.methods import solve
from tests import reference
from tests.helpers import ours, problem, random_blocks, random_problem, random_search, random_tiles, record


def run(subject, search, **limits):
    return solve(Plan(Spec.read(search), subject), **limits)


@pytest.mark.parametrize("seed", range(5))
def test_unrecorded_idastar_counts_as_the_recorded_one_does(seed):
    chance = random.Random(seed)
    for _ in range(50):
        subject = ours(random_problem(chance))
        text, limit = random_search(chance, subject, ["idastar"])[2], chance.choice([30, 20_000])
        light, recorded = run(subject, text, limit=limit), report(record(subject, text, limit=limit))
        assert light._replace(seconds=0, least_cost=0) == recorded._replace(seconds=0), text


@pytest.mark.parametrize("seed", range(4))
def test_deadlocks_give_the_shortest_plan(seed):
    chance = random.Random(seed)
    for _ in range(60):
        world = ours(random_blocks(chance, range(1, 11)))
        best, quick = run(world, "best"), run(world, "quick")
        assert best.route.cost == record(world, "astar").solution_cost <= quick.route.cost
        assert (best.optimal, quick.optimal) == (True, False)


def test_a_hundred_tangled_blocks_get_a_proved_plan():
    chance, world = random.Random(0), problem("A").resized([100])
    world = world.aiming_at(world.shuffled(chance).start).shuffled(chance)
    assert world.estimate("in-the-way") <= run(world, "best").route.cost <= run(world, "quick").route.cost


@pytest.mark.parametrize("rows", range(2, 11))
def test_quick_solves_every_shape_to_any_goal(rows):
    chance = random.Random(rows)
    for columns in range(2, 11):
        for _ in range(1 + 100 // (rows * columns)):
            puzzle = ours(random_tiles(chance, [(rows, columns)])).shuffled(chance)
            assert run(puzzle, "quick").route.states[-1] == puzzle.goal


@pytest.mark.parametrize("blank", range(9))
def test_pattern_databases_lie_between_manhattan_and_the_truth(blank):
    goal = [*range(1, 9)]
    goal.insert(blank, 0)
    plain = reference.Tiles(goal, goal, 3)
    puzzle, chance = ours(plain), random.Random(blank)
    rules = puzzle.rules("pdb")
    for start in (puzzle.shuffled(chance) for _ in range(15)):
        h = estimate(rules, puzzle.pack(start.start))
        assert (
            plain.h(start.start, "manhattan")
            <= h
            <= record(start, "astar").solution_cost
            == record(start, "astar:h=pdb").solution_cost
        )


@pytest.mark.parametrize(
    ("board", "moves"),
    [("14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3", 57), ("13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6", 55)],
)
def test_best_solves_korfs_boards_under_any_turning(board, moves):
    tiles = board.split()
    for start, goal in ((tiles, range(16)), (tiles[::-1], range(15, -1, -1))):
        assert run(problem(" ".join(start), " ".join(map(str, goal))), "best").route.cost == moves


def test_a_damaged_table_is_built_again(tmp_path, monkeypatch):
    monkeypatch.setenv("SEARCHSCOPE_CACHE", str(tmp_path))
    tables = []
    for damage in itertools.chain([None], [b"", b"\1" * 131_077]):
        patterns._tables.cache_clear()
        for file in patterns.table_folder().glob("*") if damage is not None else ():
            file.write_bytes(damage)
        tables.append(patterns.patterns_for(tuple(range(9)), 3, 3).tables.tobytes())
    assert len(set(tables)) == 1
    assert [file.stat().st_size for file in patterns.table_folder().glob("*")] == [131_077]
