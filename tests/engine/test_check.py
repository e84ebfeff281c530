import itertools
import json
import math
import random

import pytest

import main
from engine.lab.check.checker import Checker
from engine.lab.check.region import survey
from engine.lab.check.wording import as_json, as_text
from engine.problems.examples import EXAMPLES
from engine.problems.family import Family
from tests.helpers import problem

SMALL = "1 2 3/4 0 5"
COUNTS_THE_BLANK = "def h(state, goal):\n    return sum(a != b for a, b in zip(state, goal))\n"
ROADS = """
class Roads:
    initial = 0
    def actions(self, state): return [(end, cost) for start, end, cost in {edges} if start == state]
    def result(self, state, action): return action[0]
    def action_cost(self, state, action, result): return action[1]
    def is_goal(self, state): return state in {goals}
    def h(self, node): return {h}[node.state]
problem = Roads()
"""


@pytest.fixture
def written(tmp_path):
    def write(text, name="h.py"):
        (tmp_path / name).write_text(text)
        return str(tmp_path / name)

    return write


def check(source, heuristic="default", against=None, limit=None, goal=None):
    return as_json(Checker(problem(source, goal), limit).check(heuristic, against))


def test_the_whole_eight_puzzle():
    checker = Checker(problem("nilsson-8"))
    found = checker.check("manhattan", "misplaced")
    assert (found.states, found.moves, found.cloud.costs.max()) == (181_440, 483_840, 30)
    assert found.admissible and found.consistent and found.dominates


def test_nilssons_sequence_score_overestimates():
    found = check("nilsson-8", "sequence", limit=500)
    assert (found["admissible"], found["consistent"], found["states"]) == (False, False, 500)
    assert found["counterexample"]["true_cost"] == 1 < found["counterexample"]["h"]


def test_counting_the_blank_is_caught_one_move_from_the_goal(written, capsys):
    assert main.run(["check", SMALL, "--h", written(COUNTS_THE_BLANK), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["admissible"], found["consistent"], found["states"]) == (False, False, 360)
    assert (found["counterexample"]["h"], found["counterexample"]["true_cost"]) == (2, 1)


def test_martellis_h_is_admissible_and_inconsistent():
    found = check("martelli")
    assert (found["admissible"], found["consistent"], found["counterexample"]) == (True, False, None)
    move = found["inconsistent_move"]
    assert (move["from"]["state"], move["to"]["state"], move["cost"]) == ("n2", "n1", 1)


def test_misplaced_does_not_dominate_manhattan():
    found = check(SMALL, "misplaced", "manhattan")
    assert (found["dominates"], found["higher"]) == (False, 0)
    assert found["lower_at"]["h"] < found["lower_at"]["other_h"]


def test_a_sample_proves_nothing():
    found = check("fifteen", "manhattan", "misplaced", limit=900)
    assert [found[key] for key in ("admissible", "consistent", "dominates", "states")] == [None] * 3 + [900]
    assert check(SMALL, limit=360)["admissible"] is True
    assert check(SMALL, limit=359)["admissible"] is None


@pytest.mark.parametrize("source", [SMALL, "grid", "salesman", "jugs", "hanoi", "A B/C D", "romania"])
def test_what_a_sample_calls_exact_is_exact(source):
    subject = problem(source)
    whole = survey(subject, None, lambda _code: None)
    truth = dict(zip(map(bytes, whole.words), whole.costs, strict=True))
    for limit in (1, 2, 9, len(truth) // 2, len(truth) - 1):
        part = survey(subject, limit, lambda _code: None)
        assert len(part.words) == limit and not part.is_whole
        for words, cost, is_exact in zip(part.words, part.costs, part.is_exact, strict=True):
            assert cost == truth[bytes(words)] if is_exact else cost >= truth[bytes(words)]


@pytest.mark.parametrize("name", [name for name in EXAMPLES if name != "hills"])
def test_built_in_heuristics_keep_their_promises(name):
    subject = EXAMPLES[name].build()
    checker = Checker(subject, 200)
    for one in subject.heuristics if subject.family is Family.STATES else ():
        if not (one.on_request or one.name == "pdb"):
            found = checker.check(one.name)
            assert not (one.admissible and found.admissible is False), as_text(name, found)
            assert not (one.consistent and found.consistent is False), as_text(name, found)


def random_roads(chance):
    count = chance.randint(3, 7)
    pairs = [pair for pair in itertools.permutations(range(count), 2) if chance.random() < 0.3]
    edges = [(*pair, chance.randint(0, 6)) for pair in pairs]
    goals = chance.sample(range(count), chance.randint(1, 2))
    costs = [0 if node in goals else math.inf for node in range(count)]
    for start, end, cost in edges * count:
        costs[start] = min(costs[start], cost + costs[end])
    h = [max(0, min(cost, 12) + chance.choice([0, 0, 0, 0, -1, -3, 1])) for cost in costs]
    return edges, goals, costs, h


def assert_agrees(found, nodes, edges, costs, h):
    over = [costs[node] for node in nodes if h[node] > costs[node]]
    drops = [1 for start, end, cost in edges if start in nodes and h[start] > cost + h[end]]
    assert (found["states"], found["overestimates"]) == (len(nodes), len(over))
    assert (found["admissible"], found["consistent"]) == (not over, not (over or drops))
    assert found["dead_ends"] == sum(costs[node] == math.inf for node in nodes)
    assert (found["counterexample"] or {}).get("true_cost") == min(over, default=None)


def test_one_way_graphs_with_dead_ends_against_brute_force(written):
    for seed in range(120):
        edges, goals, costs, h = random_roads(random.Random(seed))
        lines = [f"n{node} [h={value}]" for node, value in enumerate(h)]
        lines += [f"n{start} -> n{end} [weight={cost}]" for start, end, cost in edges]
        file = written("digraph {\n" + "\n".join(lines) + "\n}", "roads.dot")
        found = check(file, goal=",".join(f"n{goal}" for goal in goals))
        assert_agrees(found, range(len(h)), edges, costs, h)


def test_a_problem_in_python_against_brute_force(written):
    edges, goals = [(0, 1, 2), (1, 2, 3), (0, 2, 9), (0, 3, 1), (3, 4, 1), (1, 5, 4), (6, 0, 1)], [2, 5]
    costs, h = [5, 3, 0, math.inf, math.inf, 0, 6], [6, 3, 0, 50, 1, 0, 99]
    checker = Checker(problem(written(ROADS.format(edges=edges, goals=goals, h=h), "roads.py")))
    found = checker.check("own", "zero")
    assert_agrees(as_json(found), range(6), edges, costs, h)
    shown = checker.starting_at(found.drop.after)
    assert shown.text(shown.start) == found.drop.after.text == "1"


def test_rounded_costs_do_not_condemn_an_exact_h(written):
    edges, h = [(node, node + 1, 1 / 3) for node in range(9)], [(9 - node) / 3 for node in range(10)]
    found = check(written(ROADS.format(edges=edges, goals=[9], h=h), "thirds.py"))
    assert found["admissible"] and found["consistent"]


def test_an_infinite_h_is_valid_json(written):
    found = check("martelli", written("def h(state, goal):\n    return 0 if state == goal else 1e999\n"))
    assert found["counterexample"] == {"state": "n1", "h": "infinity", "true_cost": 19}


@pytest.mark.parametrize(
    ("source", "code", "message"),
    [
        (SMALL, "def h(state, goal):\n    return 1 // state[0]\n", "h.py, line 2: ZeroDivisionError"),
        (SMALL, "def h(state, goal):\n    return -1\n", "h.py, line 1: The heuristic gave -1"),
        ("two-ply", COUNTS_THE_BLANK, "check is for state-space problems"),
    ],
)
def test_failures_end_with_status_2(source, code, message, written, capsys):
    assert main.run(["check", source, "--h", written(code)]) == 2
    assert message in capsys.readouterr().err
