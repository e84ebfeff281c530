import itertools
import random
from collections import Counter

import pytest

from engine.problems.own.textbook import Source, TextbookProblem
from engine.problems.rules import estimate
from engine.problems.tiles.goals import reaches, usual_goal
from engine.session.advice import advise, shuffled_to
from engine.words import InputError
from tests import reference
from tests.helpers import ours, problem, random_blocks, random_tiles, record


@pytest.mark.parametrize("seed", range(6))
def test_heuristics_are_admissible_and_consistent(seed):
    chance = random.Random(seed)
    plain = random_tiles(chance, [(2, 3), (3, 2)]) if seed % 2 else random_blocks(chance, [5])
    puzzle, distance = ours(plain), reference.distances(plain, plain.goal)
    packed = {state: puzzle.pack(puzzle.with_texts(plain.text(state), None).start) for state in distance}
    for heuristic in puzzle.heuristics:
        rules = puzzle.rules(heuristic.name)
        h = {state: estimate(rules, words) for state, words in packed.items()}
        for state in distance:
            assert h[state] <= distance[state]
            steady = all(h[state] <= 1 + h[child] for child, _cost in plain.successors(state))
            assert steady or not heuristic.consistent


@pytest.mark.parametrize(("rows", "columns"), [(2, 2), (2, 3), (3, 2)])
def test_parity_agrees_with_exhaustion(rows, columns):
    goal = tuple(random.Random(rows).sample(range(rows * columns), rows * columns))
    reachable = reference.distances(reference.Tiles(goal, goal, columns), goal)
    for board in itertools.permutations(goal):
        assert reaches(board, goal, columns) == (board in reachable)


def test_spiral_goals():
    assert usual_goal("spiral", 3, 3) == (1, 2, 3, 8, 0, 4, 7, 6, 5)
    assert usual_goal("spiral", 4, 4) == (1, 2, 3, 4, 12, 13, 14, 5, 11, 0, 15, 6, 10, 9, 8, 7)
    assert usual_goal("spiral", 2, 3) == (1, 2, 3, 0, 5, 4)


def test_repairs_of_an_unsolvable_board():
    swap, goal = problem("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0").repairs()
    assert (swap.label, goal.label) == ("Swap 14 and 15", "Use the blank-first goal")
    assert swap.problem.is_goal(swap.problem.start)
    assert goal.problem.obstacle() is None


@pytest.mark.parametrize(("source", "others"), [("1 2/3 0", 11), ("A/B/C", 12), ("A/B/C/D", 72)])
def test_shuffles_are_even_and_solvable(source, others):
    puzzle, chance = problem(source), random.Random(1)
    drawn = Counter(puzzle.shuffled(chance).start for _ in range(150 * others))
    assert len(drawn) == others
    assert 100 < min(drawn.values()) <= max(drawn.values()) < 200


@pytest.mark.parametrize("distance", [1, 12, 30])
def test_shuffle_to_a_distance(distance):
    assert advise(shuffled_to(problem("nilsson-8"), distance, random.Random(0))).cost == distance


def test_shuffle_past_the_greatest_distance_is_refused():
    with pytest.raises(InputError, match="more than 30 moves"):
        shuffled_to(problem("nilsson-8"), 31, random.Random(0))


def test_advice_on_a_hard_board_is_a_range():
    advice = advise(problem("14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3", "blank-first"), nodes=10_000)
    assert 43 < advice.least < 57 < advice.cost == len(advice.actions)


def test_an_error_in_a_python_problem_comes_through_the_compiled_loop():
    class Faulty:
        initial = 3

        def actions(self, state):
            return [6 // state]

        def result(self, state, action):
            return state - 1

        def is_goal(self, state):
            return False

    with pytest.raises(ZeroDivisionError):
        record(TextbookProblem(3, Source(Faulty()), "faulty"), "bfs")
