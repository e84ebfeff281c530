import functools
import random

import numpy as np
import pytest

from engine.problems.tours.cities import Cities
from engine.problems.tours.salesman import Salesman
from engine.problems.tours.sketch import TourSketch
from engine.problems.tours.solver import Solver
from engine.search.plan import Plan
from engine.search.spec import Spec
from engine.session.advice import advise
from engine.session.methods import solve
from engine.words import InputError
from tests.helpers import problem


def solved(subject, search="best", limit=None):
    return solve(Plan(Spec.read(search), subject), limit=limit)


def random_salesman(chance, count):
    """On a map, or with any distances at all: tied, zero, decimal or huge."""
    cities = Cities.at_random(count, chance)
    if amounts := chance.choice([None, range(3), range(100), range(10**9), [0.1, 0.2, 0.3, 2.25]]):
        upper = np.triu([[chance.choice(amounts) for _ in range(count)] for _ in range(count)], 1)
        cities = Cities.from_table(cities.names, upper + upper.T)
    return Salesman(
        tuple(chance.sample(range(count), chance.choice([1, 1, chance.randint(1, count)]))), cities
    )


def true_costs(subject):
    costs, home = subject.cities.costs.tolist(), subject.start[0]

    @functools.cache
    def rest(here, left):
        return min(
            (costs[here][city] + rest(city, left - {city}) for city in left), default=costs[here][home]
        )

    return lambda state: rest(state[-1], frozenset(range(len(costs))) - set(state))


def test_the_textbook_example():
    five = problem("salesman")
    for search in ("ucs", "astar", "astar:h=held-karp", "museum", "bnb", "idastar", "best"):
        found = solved(five, search)
        assert (found.route.cost, found.optimal) == (34, True)
    assert solved(five, "museum").generated == 4 + 12 + 24 + 24 + 24
    assert five.text(solved(five, "dfs:order=nearest").route.states[-1]) == "A C D E B A"
    assert five.estimate("spanning-tree") == (5 + 6 + 7) + 6 + 7


@pytest.mark.parametrize("seed", range(6))
def test_best_finds_the_optimum_from_any_state(seed):
    chance = random.Random(seed)
    for _ in range(25):
        subject = random_salesman(chance, chance.randint(2, 11))
        least = subject.unscaled(true_costs(subject)(subject.start))
        found = solved(subject)
        assert (found.route.cost, found.optimal) == (least, True)
        assert solved(subject, "quick").route.cost >= least


def test_branching_finds_the_optimum_without_a_good_tour_to_start_from():
    chance = random.Random(1)
    for _ in range(40):
        subject = random_salesman(chance, chance.randint(6, 12)).starting_at((0,))
        solver, least = Solver(subject.cities.costs), true_costs(subject)((0,))
        assert all(effort.least_cost <= least for effort in solver.prove())
        assert subject.length([*solver.tour, solver.tour[0]]) == subject.unscaled(least)


def test_the_heuristics_keep_their_promises():
    chance = random.Random(2)
    for _ in range(30):
        subject = random_salesman(chance, chance.randint(2, 8))
        rest, state = true_costs(subject), subject.start
        while not subject.is_goal(state):
            after, cost = subject.result(state, chance.choice(subject.choices(state)))
            for heuristic in subject.heuristics:
                h, next_h = (subject.starting_at(one).estimate(heuristic.name) for one in (state, after))
                assert h <= subject.unscaled(rest(state))
                assert not heuristic.consistent or h <= subject.unscaled(cost) + next_h + 1e-9
            assert subject.with_texts(subject.text(after), None).start == after
            state = after
        assert solved(subject, "astar:h=held-karp").route.cost == subject.unscaled(rest(subject.start))


def test_cities_in_tight_clusters_are_proved_with_little_work():
    chance = random.Random(3)
    centres = [(chance.randrange(10_000), chance.randrange(10_000)) for _ in range(5)]
    points = tuple((x + chance.randrange(300), y + chance.randrange(300)) for x, y in centres * 8)
    assert solved(Salesman((0,), Cities(tuple(map(str, range(40))), points)), limit=50_000).route


def test_the_largest_problem_stops_at_a_limit_and_gets_a_close_range():
    subject = Salesman((0,), Cities.at_random(250, random.Random(4)))
    stopped = solved(subject, limit=500)
    assert stopped.ending.status == "limit" and 0 < stopped.generated <= 500
    advice = advise(subject)
    assert advice.least < advice.cost < 1.03 * advice.least
    assert subject.length((0, *advice.actions)) == advice.cost


@pytest.mark.parametrize("text", ["A C D", "acd", "A, C, D", "A-C-D", "A → C → D"])
def test_a_start_is_typed_in_any_usual_way(text):
    assert problem("salesman", start=text).start == (0, 2, 3)


@pytest.mark.parametrize(
    ("text", "reason"),
    [("A C B C", "C has been"), ("A B A", "every other city"), ("A X", "no city “X”"), ("", "no city")],
)
def test_an_impossible_start_is_refused(text, reason):
    with pytest.raises(InputError, match=reason):
        problem("salesman", start=text)


def test_a_derived_map_follows_the_table_and_parts_cities_that_coincide():
    table = np.array([[0, 30, 40, 0], [30, 0, 50, 30], [40, 50, 0, 40], [0, 30, 40, 0]])
    for distances in (table, 0 * table):
        places = Cities.from_table("ABCD", distances).places
        drawn = np.linalg.norm(places[:, None] - places, axis=2)
        assert drawn[0, 3] > 0 and np.allclose(drawn, distances, atol=2)


def test_a_sketch_keeps_its_table_and_its_home():
    sketch = TourSketch(problem("salesman"))
    sketch.set_home(2)
    sketch.remove(0)
    sketch.set_distance(0, 1, "2,5")
    sketch.rename(3, "New  York")
    added = sketch.add(sketch.cities.points[0])
    assert sketch.cities.names == ("B", "C", "D", "New York", "A")
    assert sketch.cities.distances[0].tolist() == [0, 2.5, 10, 10, 0]
    subject = sketch.problem.with_texts("C, new york, A", None)
    assert (sketch.home, subject.start) == (1, (1, 3, added))
    for _ in range(5):
        sketch.undo()
    assert sketch.problem == problem("salesman")
