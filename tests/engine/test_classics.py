import itertools
import random

import pytest

from engine.formats.problems import read_pasted
from engine.problems.classics.hanoi import Hanoi
from engine.problems.classics.jugs import Jugs
from engine.search.plan import Plan
from engine.search.spec import Spec
from engine.session.methods import solve
from engine.words import InputError
from tests.helpers import problem


def route(subject, search="best"):
    return solve(Plan(Spec.read(search), subject)).route


def depths(subject, start):
    found = {start: 0}
    for state in (waiting := [start]):
        for _action, child, _cost in subject.moves(state):
            if child not in found:
                found[child] = found[state] + 1
                waiting.append(child)
    return found


def true_cost(subject):
    found = depths(subject, subject.start)
    return min((depth for state, depth in found.items() if subject.reaches_goal(state)), default=None)


def random_jugs(chance):
    sizes = tuple(chance.choice([2, 3, 4, 5, 6, 8]) for _ in range(chance.choice([2, 2, 3])))
    start = tuple(chance.choice([0, 0, chance.randint(0, size)]) for size in sizes)
    goals = (tuple(chance.choice([None, *[chance.randint(0, size)] * 3]) for size in sizes) for _ in range(2))
    return Jugs(start, sizes, tuple(goals)[: chance.randint(1, 2)])


@pytest.mark.parametrize(
    ("name", "states", "cost"),
    [("jugs", 14, 6), ("hanoi", 27, 7), ("monkey", 13, 4), ("missionaries", 16, 11)],
)
def test_the_examples_have_their_states_and_answers(name, states, cost):
    subject = problem(name)
    reached = depths(subject, subject.start)
    assert (len(reached), route(subject).cost) == (states, cost)
    for state in reached:
        assert subject.with_texts(subject.text(state), None).start == state
    assert subject.with_texts(None, subject.goal_text) == subject


def test_a_copied_state_can_be_pasted_and_so_can_a_board():
    jugs = problem("jugs")
    assert read_pasted("(4, 1)", jugs) == [jugs.starting_at((4, 1))]
    assert read_pasted("(1, 2, 3, 0)", jugs)[0].kind == "tiles"


def test_the_monkey_does_as_the_book_says():
    monkey = problem("monkey")
    assert [*map(monkey.action_text, route(monkey).actions)] == ["goto(b)", "pushbox(c)", "climbbox", "grasp"]
    for state in depths(monkey, monkey.start):
        here, cost = monkey.starting_at(state), true_cost(monkey.starting_at(state))
        found = route(here, "bidirectional")
        assert (found and found.cost) == cost
        assert cost is None or monkey.h(state) == cost


@pytest.mark.parametrize("discs", [1, 2, 3, 4])
def test_hanoi_is_planned_optimally_between_any_two_arrangements(discs):
    for goal in itertools.product((1, 2, 3), repeat=discs):
        puzzle = Hanoi(goal, goal)
        for start, cost in depths(puzzle, goal).items():
            assert puzzle.estimator("misplaced")(start) <= puzzle.estimator("exact")(start) == cost
            here = puzzle.starting_at(start)
            assert len(here.replayed(next(here.planner(True)))) == cost + 1


def test_the_largest_disc_may_move_twice():
    found = route(problem("hanoi", start="1 3 3", goal="3 1 1"))
    assert found.cost == 5
    assert [peg for peg, _states in itertools.groupby(state[0] for state in found.states)] == [1, 2, 3]


def test_twelve_discs_need_no_search():
    assert route(problem("hanoi", start="12 discs")).cost == 4095


@pytest.mark.parametrize("search", ["bidirectional", "astar:h=misplaced", "astar"])
def test_searches_agree_with_the_hanoi_planner(search):
    chance = random.Random(1)
    for _ in range(10):
        puzzle = Hanoi(*(tuple(chance.choices((1, 2, 3), k=5)) for _ in range(2)))
        assert route(puzzle, search).cost == route(puzzle).cost


def test_jugs_against_brute_force():
    chance, obstacles = random.Random(2), 0
    for _ in range(80):
        jugs = random_jugs(chance)
        cost = true_cost(jugs)
        obstacles += bool(jugs.obstacle())
        assert cost is None or not jugs.obstacle()
        for search in ("best", "bidirectional"):
            found = route(jugs, search)
            assert (found and found.cost) == cost
        states = list(itertools.product(*(range(size + 1) for size in jugs.sizes)))
        forward = {(state, action, child) for state in states for action, child, _ in jugs.moves(state)}
        assert forward == {
            (before, action, state) for state in states for action, before, _ in jugs.moves_into(state)
        }
        assert all(jugs.h(state) <= 1 + jugs.h(child) for state, _action, child in forward)
        assert all(jugs.h(state) == 0 for state in jugs.goal_states)
    assert obstacles > 3


def test_the_jugs_obstacles_give_their_reasons():
    assert "multiple of 2" in problem("jugs", start="0 of 6, 0 of 4", goal="3 any").obstacle()
    assert "full or empty" in problem("jugs", goal="2 1").obstacle()


@pytest.mark.parametrize(
    ("people", "seats", "cost"), [(2, 2, 5), (4, 2, None), (4, 3, 9), (5, 3, 11), (6, 4, 9)]
)
def test_other_rivers_have_their_known_answers(people, seats, cost):
    found = route(problem("missionaries").with_parameters({"people": str(people), "seats": str(seats)}))
    assert (found and found.cost) == cost


@pytest.mark.parametrize(
    ("name", "start", "goal", "read"),
    [
        ("jugs", " [4; 0]\r\n", "2, *", "(4, 0) (2, any)"),
        ("jugs", "8/8, 0/5, 0/3", None, "(8, 0, 0) (2, any, any)"),
        ("jugs", "0 of 5, 0 of 3", "4", "(0, 0) (4, any)"),
        ("jugs", "4/3", "2", "(4, 3) 2 in any jug"),
        ("jugs", None, "1 in any jug OR 2 0", "(0, 0) (1, any) or (any, 1) or (2, 0)"),
        ("hanoi", "aabc", None, "(1, 1, 2, 3) (3, 3, 3, 3)"),
        ("hanoi", "2 Disks on peg B", "peg 1", "(2, 2) (1, 1)"),
        ("hanoi", None, "2", "(1, 1, 1) (2, 2, 2)"),
        ("monkey", "B yes b no", "a", "(b, 1, b, 0) (a, 1, a, 1)"),
        ("missionaries", "2 2 0", None, "(2, 2, 0) (0, 0, 0)"),
    ],
)
def test_states_are_read_as_people_type_them(name, start, goal, read):
    subject = problem(name, goal, start)
    assert f"{subject.text(subject.start)} {subject.goal_text}" == read


@pytest.mark.parametrize(
    ("name", "start", "goal", "cause"),
    [
        ("jugs", "5 0", None, "jug of 4 cannot hold 5"),
        ("jugs", "-1 0", None, "not a whole number"),
        ("jugs", "0 0 0", None, "each of the 2 jugs"),
        ("jugs", None, "", "each of the 2 jugs"),
        ("jugs", "0/1 " * 11, None, "2 to 10 jugs"),
        ("hanoi", "1" * 13, None, "more than 12 discs"),
        ("hanoi", "13 discs", None, "from 1 to 12"),
        ("hanoi", "1 4", None, "not a peg for each disc"),
        ("hanoi", None, "33", "not 3 and 2"),
        ("monkey", "a 1 b 0", None, "at the box's place"),
        ("monkey", "a 0 z 0", None, "no place “z”"),
        ("missionaries", "1 2 1", None, "outnumber"),
    ],
)
def test_bad_states_name_their_cause(name, start, goal, cause):
    with pytest.raises(InputError, match=cause):
        problem(name, goal, start)
