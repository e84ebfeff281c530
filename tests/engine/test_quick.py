import random

import pytest

from engine.search.plan import Plan
from engine.search.spec import Spec
from engine.session.methods import solve
from tests import reference
from tests.helpers import ours, problem


def moves(puzzle, search="quick"):
    return solve(Plan(Spec(search), puzzle)).route.cost


def solved(rows, columns):
    return problem("fifteen").resized([rows, columns])


@pytest.mark.parametrize("name", ["nilsson-8", "hardest-8", "fifteen"])
def test_the_examples_take_few_more_moves_than_they_must(name):
    assert moves(problem(name)) <= moves(problem(name), "best") + 4


@pytest.mark.parametrize(("rows", "columns", "most"), [(5, 5, 150), (2, 10, 220), (10, 10, 1400)])
def test_a_shuffled_board_gets_a_short_answer(rows, columns, most):
    assert moves(solved(rows, columns).shuffled(random.Random(0))) <= most


@pytest.mark.parametrize(("rows", "columns"), [(2, 10), (9, 3), (5, 5), (10, 10)])
def test_a_board_near_its_goal_gets_no_more_moves_than_made_it(rows, columns):
    chance = random.Random(rows)
    goal = chance.sample(range(rows * columns), rows * columns)
    plain = reference.Tiles(goal, goal, columns)
    walk = [plain.start]
    for _ in range(30):
        walk.append(chance.choice([one for one, _cost in plain.successors(walk[-1]) if one not in walk[-2:]]))
    for distance in (0, 1, 12, 30):
        plain.start = walk[distance]
        assert moves(ours(plain)) <= distance


def test_three_tiles_turned_far_from_the_blank_are_fetched_directly():
    puzzle = solved(10, 10)
    tiles = list(puzzle.goal)
    tiles[0], tiles[1], tiles[10] = tiles[1], tiles[10], tiles[0]
    assert moves(puzzle.starting_at(tuple(tiles))) == 16 + 4 + 16
