import gc
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.problems.rules import estimate, expand
from engine.search.plan import Plan
from engine.search.spec import Spec
from engine.session.methods import solve
from tests import reference
from tests.helpers import ours, problem, record


def tangled(count, seed):
    chance, world = random.Random(seed), problem("A").resized([count])
    return world.aiming_at(world.shuffled(chance).start).shuffled(chance)


def children(world, rules, words):
    out = world.room_for_successors()
    count = expand(rules, words, estimate(rules, words), 0, out)
    assert (out.moves["cost"][:count] == 1).all()
    return dict(zip(map(world.unpack, out.states[:count]), out.moves["h"][:count].tolist(), strict=True))


@pytest.mark.parametrize("goal", ["A", "BA", "A CB", "DCBA", "EDCBA", "AC EBD", "A B C D E", "AD BE FC"])
def test_h_is_the_true_distance_of_every_state_and_successor(goal):
    plain = reference.Blocks(goal.split(), goal.split())
    world = ours(plain)
    rules = world.rules("deadlocks")
    truth = {
        world.with_texts(plain.text(state), None).start: distance
        for state, distance in reference.distances(plain, plain.goal).items()
    }
    for state, distance in truth.items():
        assert estimate(rules, world.pack(state)) == distance
        assert all(h == truth[child] for child, h in children(world, rules, world.pack(state)).items())


@pytest.mark.parametrize("count", [12, 16, 17, 30, 45, 70])
def test_the_h_of_a_successor_is_its_h_from_nothing(count):
    for seed in range(200 // count):
        world = tangled(count, seed)
        rules = world.rules("deadlocks")
        for child, h in children(world, rules, world.pack(world.start)).items():
            assert h == estimate(rules, world.pack(child))


@pytest.mark.parametrize("search", ["astar", "idastar", "greedy", "hill", "beam:width=1"])
def test_informed_searches_go_straight_to_the_goal(search):
    world = tangled(30, 1)
    found = solve(Plan(Spec.read(search).with_setting("h", "deadlocks"), world))
    assert found.route.cost == found.h0 == solve(Plan(Spec("best"), world)).route.cost
    assert found.h0 > world.estimate("in-the-way")


def test_astar_expands_only_the_solution():
    recording = record(tangled(50, 0), "astar:h=deadlocks")
    assert recording.steps == recording.solution_cost + 1


def test_only_best_takes_it_unasked():
    world = problem("sussman")
    chosen = [Plan(Spec(name), world).heuristic.name for name in ("astar", "quick", "best")]
    assert chosen == ["in-the-way", "in-the-way", "deadlocks"]


def test_threads_share_rules_that_outlive_their_problem():
    world, chance = tangled(25, 2), random.Random(0)
    states = [world.pack(world.shuffled(chance).start) for _ in range(40)]
    shared = tangled(25, 2).rules("deadlocks")
    gc.collect()
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda words: children(world, shared, words), states))
    assert together == [children(world, world.rules("deadlocks"), words) for words in states]
