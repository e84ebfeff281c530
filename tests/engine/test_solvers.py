import math
import random
from collections import deque

import numpy as np
import pytest

from engine.problems.rules import estimate
from engine.problems.tiles import pattern_store, patterns
from engine.problems.tiles.pattern_builder import fill, place_in_table, set_ranks
from engine.progress import Cancelled, listening
from engine.recording.solution import report
from engine.search import deepening
from engine.search.foresight import foresight_pays
from engine.search.plan import Plan
from engine.search.search import Search
from engine.search.spec import Spec
from engine.session.methods import lend_cores, run_to_end, solve
from tests import reference
from tests.helpers import ours, problem, random_blocks, random_problem, random_search, random_tiles, record


def run(subject, search, **limits):
    return solve(Plan(Spec.read(search), subject), **limits)


@pytest.mark.parametrize("seed", range(5))
def test_unrecorded_deepening_counts_as_the_recorded_one_does(seed):
    chance = random.Random(seed)
    for _ in range(80):
        subject = ours(random_problem(chance))
        text, limit = random_search(chance, subject, ["idastar", "ids"])[2], chance.choice([30, 20_000])
        light, recorded = run(subject, text, limit=limit), report(record(subject, text, limit=limit))
        assert light._replace(seconds=0, least_cost=0) == recorded._replace(seconds=0), text


@pytest.mark.parametrize(
    ("search", "formula"), [("astar", "g+h"), ("astar:weight=0.5", "g+0.5*h"), ("ucs", "g,ties=oldest")]
)
def test_foresight_changes_no_step_of_a_large_search(search, formula):
    subject = problem("13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6", "blank-first")
    searches = [Search(Plan(Spec.read(text), subject), 700_000) for text in (search, f"ordered:f={formula}")]
    for one in searches:  # A formula is not the plain case, and so goes without.
        one.run()
    foreseen, unforeseen = (one.space.log.steps[: one.steps + 1] for one in searches)
    assert foresight_pays(searches[0].space) and np.array_equal(foreseen, unforeseen)


@pytest.mark.parametrize("seed", range(4))
def test_several_cores_count_as_one_does(seed, monkeypatch):
    monkeypatch.setattr(deepening, "_LONGEST_TURN", 40)  # So small searches are shared too.
    monkeypatch.setattr(deepening, "_TURN_SECONDS", 1e-9)
    chance = random.Random(seed)

    def on_three_cores(method):
        lend_cores(method, 3)
        run_to_end(method)

    for _ in range(20):
        subject = ours(chance.choice([random_tiles, random_problem])(chance))
        text, limit = random_search(chance, subject, ["idastar", "ids"])[2], chance.randrange(6000)
        shared, recorded = (
            run(subject, text, run=on_three_cores, limit=limit),
            record(subject, text, limit=limit),
        )
        assert shared._replace(seconds=0, least_cost=0) == report(recorded)._replace(seconds=0), text


@pytest.mark.parametrize("h", ["manhattan", "pdb"])
def test_the_loop_compiled_for_the_fifteen_puzzle_counts_as_the_recorded_one_does(h):
    text = f"idastar:h={h},duplicates=parent"
    light, recorded = run(problem("fifteen"), text), report(record("fifteen", text))
    assert light._replace(seconds=0, least_cost=0) == recorded._replace(seconds=0)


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
def test_quick_solves_any_shape_to_any_goal(rows):
    chance = random.Random(rows)
    for columns in (2, 3, 12 - rows):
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


@pytest.mark.parametrize(
    ("rows", "columns", "blank", "homes"), [(3, 3, 4, [0, 5, 7]), (2, 4, 0, [1, 2, 6, 7])]
)
def test_a_table_holds_the_fewest_moves_of_its_own_tiles(rows, columns, blank, homes):
    fewest, queue, seen = {}, deque([(0, blank, tuple(homes))]), set()
    while queue:
        moves, gap, cells = queue.popleft()
        if (gap, cells) not in seen:
            seen.add((gap, cells))
            fewest.setdefault(cells, moves)
            for cell in range(rows * columns):
                if abs(cell // columns - gap // columns) + abs(cell % columns - gap % columns) == 1:
                    after = tuple(gap if one == cell else one for one in cells)
                    queue.appendleft((moves, cell, cells)) if after == cells else queue.append(
                        (moves + 1, cell, after)
                    )
    table, ranks = np.zeros(math.perm(rows * columns, len(homes)), np.uint8), set_ranks()
    list(fill(table, rows, columns, blank, homes))
    for cells, moves in fewest.items():
        code = sum(cell << 4 * tile for tile, cell in enumerate(cells))
        assert table[place_in_table(ranks, code, len(homes), math.factorial(len(homes)))] == moves


def test_large_tables_give_the_same_h_as_small_ones_for_the_same_groups(monkeypatch, own_tables):
    puzzle, chance = problem("fifteen"), random.Random(0)
    monkeypatch.setattr(patterns, "_LARGE", ((1, 2, 3, 4), (8, 9, 10, 12, 13), ()))
    monkeypatch.setattr(patterns, "_SMALL", patterns._LARGE)
    boards, found = [puzzle.pack(puzzle.shuffled(chance).start) for _ in range(50)], []
    for most_by_code in (6, 4):
        monkeypatch.setattr(pattern_store, "_MOST_TILES_BY_CODE", most_by_code)
        own_tables()
        rules = puzzle.rules("pdb-large")
        found.append([estimate(rules, board) for board in boards])
        assert bool(len(rules.patterns.ranks)) == (most_by_code == 4)
    assert found[0] == found[1] and min(found[0]) > 10


@pytest.fixture
def own_tables(tmp_path, monkeypatch):
    def forget():
        pattern_store.remove_tables()
        patterns.recipe_for.cache_clear()
        patterns._without_tables.cache_clear()

    monkeypatch.setenv("SEARCHSCOPE_CACHE", str(tmp_path))
    forget()
    yield forget
    forget()


def test_a_damaged_table_is_built_again(own_tables):
    tables = []
    for damage in (None, b"", b"\1" * 131_077):
        pattern_store._loaded.clear()
        for file in pattern_store.table_folder().glob("*") if damage is not None else ():
            file.write_bytes(damage)
        tables.append(patterns.patterns_for(tuple(range(9)), 3, 3).tables.tobytes())
    assert len(set(tables)) == 1
    assert pattern_store.stored_bytes() == 131_077


def test_a_cancelled_build_leaves_nothing_behind(own_tables):
    def cancel_midway(progress):
        if progress.share > 0.01:
            raise Cancelled

    with pytest.raises(Cancelled), listening(cancel_midway):
        problem("fifteen").rules("pdb")
    assert pattern_store.stored_bytes() == 0
    assert run(problem("fifteen"), "idastar:h=pdb").route.cost == 41
