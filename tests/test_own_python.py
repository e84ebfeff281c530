"""A user's heuristics and problems, in guest processes."""

import json
import pickle
import textwrap

import psutil
import pytest

import main
from engine.formats.templates import heuristic_template, problem_template
from engine.problems.examples import EXAMPLES
from engine.problems.family import Family
from engine.problems.own.guest import stop_guests
from engine.problems.own.loading import heuristic_in, problem_in
from engine.recording.recording import Recording
from engine.search.plan import Plan
from engine.search.report import Ending
from engine.search.search import Search
from engine.search.spec import Spec
from engine.session.scouting import start_search
from engine.words import InputError
from tests.helpers import problem, record

MANHATTAN = """
def h(state, goal):
    side = int(len(state) ** 0.5)
    places = [divmod(goal.index(tile), side) for tile in state]
    return sum(abs(i // side - y) + abs(i % side - x) for i, (y, x) in enumerate(places) if state[i])
"""
LATTICE = """
from search import Problem

class Lattice(Problem):
    def actions(self, state):
        return [[1, 0], [0, 1], [-1, 1]]

    def result(self, state, action):
        if state == {trap}:
            raise KeyError("trap")
        return state[0] + action[0], state[1] + action[1]

    def path_cost(self, c, state1, action, state2):
        return c + (0.1 if action[0] else 0.25)

    def h(self, node):
        return max(self.goal[1] - node.state[1], 0) / 20

problem = Lattice((0, 0), (30, 30))
"""


@pytest.fixture
def save(tmp_path):
    def write(text, name="own.py"):
        (tmp_path / name).write_text(textwrap.dedent(text).lstrip("\n"), "utf-8")
        return tmp_path / name

    yield write
    stop_guests()


@pytest.fixture
def solve(capfd):
    def run(*arguments):
        status = main.run(["solve", *map(str, arguments), "--json"])
        printed = capfd.readouterr()
        return status, [json.loads(line) for line in printed.out.splitlines()], printed.err

    return run


def in_a_lane(subject, search):
    running = start_search(Plan(Spec.read(search), subject), None)
    running.run()
    return Recording.of(running)


def test_a_heuristic_file_takes_the_same_steps_as_its_built_in_twin(save, solve):
    file = save("print('loading')\n" + MANHATTAN, "my h, \uff082\uff09.PY")
    searches = ["astar:h={}", "idastar:h={},duplicates=parent", "beam:width=50,h={}", "ordered:f=d+2*h,h={}"]
    arguments = [part for one in searches for h in (file, "manhattan") for part in ("-s", one.format(h))]
    status, answers, printed = solve("fifteen", *arguments, "--limit", 20_000, "--jobs", 1)
    assert status == 1 and "loading" in printed
    for own, built_in in zip(answers[::2], answers[1::2], strict=True):
        assert not own.pop("optimal")
        assert all(own[key] == built_in[key] for key in own.keys() - {"search", "seconds"})


def test_a_lane_gets_the_same_answers_from_its_scout(save):
    own, built_in = (
        in_a_lane(problem("hardest-8"), f"astar:h={save(MANHATTAN)}"),
        record("hardest-8", "astar"),
    )
    assert own.counters(own.steps) == built_in.counters(built_in.steps) and own.steps > 5000
    assert own.plan.relay.known


def test_fractions_of_a_move_count(save):
    found = in_a_lane(problem("nilsson-8"), f"astar:h={save('h = lambda state, goal: state.index(0) / 8')}")
    assert (found.h(0), found.f(1), found.solution_cost) == (0.875, 1.75, 5)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return -1", "own.py, line 1: The heuristic gave -1 for the state 2 8 3/1 6 4/7 0 5"),
        ("return float('nan')", "gave nan for the state 2 8 3"),
        ("pass", "gave None for the state"),
        ("return '3'", "gave '3' for the state"),
    ],
)
def test_a_value_that_is_no_estimate_is_named_with_its_state(save, body, message):
    puzzle = problem("nilsson-8")
    with pytest.raises(InputError, match=message):
        heuristic_in(save(f"def h(state, goal):\n    {body}"), puzzle, 1, 99)(puzzle.start)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("def h(state, goal):\n    return [][state[0]]", "own.py, line 2: IndexError"),
        ("def h(state, goal)\n    return 0", "own.py, line 1: SyntaxError"),
        ("def h(state):\n    return 0", "own.py: It must define a function h(state, goal)."),
        ("import sys\ndef h(state, goal):\n    sys.exit(3)", "own.py, line 3: SystemExit: 3"),
        ("import os\ndef h(state, goal):\n    os._exit(7)", "own.py crashed Python (exit status 7)."),
    ],
)
def test_failures_end_in_one_line(save, solve, text, message):
    status, answers, printed = solve("nilsson-8", "-s", f"astar:h={save(text)}")
    assert (status, answers, printed.count("\n")) == (2, [], 1) and message in printed


@pytest.mark.parametrize("forever", ["while True: pass", "sum(itertools.repeat(0))"])
def test_an_endless_heuristic_meets_the_time_limit_and_the_next_search_runs(save, solve, forever):
    file = save(
        f"import itertools\ndef h(state, goal):\n    if state[0] == 0:\n        {forever}\n    return 0"
    )
    status, (stuck, after), _printed = solve(
        "nilsson-8", "-s", f"astar:h={file}", "-s", f"hill:h={file}", "--seconds", 0.3, "--jobs", 1
    )
    assert (status, stuck["status"], after["status"]) == (1, "limit", "not-found")
    assert sum(child.status() == "running" for child in psutil.Process().children()) <= 1


def test_a_problem_in_a_guest_is_searched_as_it_is_here(save, solve):
    file = save(LATTICE.format(trap=None))
    here, mirrored = problem_in(file), problem(str(file))
    for search in ("astar", "bfs"):
        one, other = record(here, search), in_a_lane(mirrored, search)
        assert one.counters(one.steps) == other.counters(other.steps) and one.steps > 1000
        assert [here.text(one.state(row)) for row in one.path(one.goal)] == [
            mirrored.text(other.state(row)) for row in other.path(other.goal)
        ]
    h = save("def h(state, goal):\n    return abs(goal[0] - state[0]) / 10", "h.py")
    _status, answers, _printed = solve(file, "-s", "ucs", "-s", f"astar:h={h}", "--start", "(28, 28)")
    assert [(one["cost"], one["h0"], one["start"]) for one in answers] == [
        (0.6, 0, "(28, 28)"),
        (0.6, 0.2, "(28, 28)"),
    ]


def test_the_steps_before_a_failure_are_kept(save):
    found = in_a_lane(problem(str(save(LATTICE.format(trap=(25, 20))))), "bfs")
    assert found.ending is Ending.FAILED and found.steps > 1000
    assert str(found.failure).endswith("own.py, line 9: KeyError: 'trap'")


def test_the_costs_that_a_class_inherits_from_the_book_count_moves(save):
    book = '''
        class Problem:
            def goal_test(self, state):
                return state == 9
            def path_cost(self, c, state1, action, state2):
                """One for each step."""
                return c + 1
        class Counting(Problem):
            initial = 0
            actions = lambda self, state: [1, 4]
            result = lambda self, state, action: state + action
        problem = Counting()
        if __name__ == "__main__":
            raise SystemExit
    '''
    counting = problem_in(save(book))
    assert counting.unit_costs and record(counting, "bfs").solution_cost == 3
    assert not problem_in(save(book.replace("c + 1", "c + 2"), "dearer.py")).unit_costs


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = 1", "It must define problem"),
        ("class P:\n    initial = 1\nproblem = P()", "The problem has no actions"),
        (LATTICE.format(trap=None).replace("(0, 0)", "[0, 0]"), "A state must be hashable"),
    ],
)
def test_a_file_that_is_no_problem(save, text, message):
    with pytest.raises(InputError, match=message):
        problem(str(save(text)))


def test_only_a_python_file_runs(save, tmp_path):
    with pytest.raises(InputError):
        problem(str(save(f"open({str(tmp_path / 'ran')!r}, 'w')", "own.txt")))
    assert not (tmp_path / "ran").exists()


def test_the_problem_template_is_the_missionaries(save):
    assert record(problem_in(save(problem_template())), "astar").solution_cost == 11


@pytest.mark.parametrize(
    "name", [name for name, one in EXAMPLES.items() if one.build().family is Family.STATES]
)
def test_the_heuristic_template_suits_every_example(save, name):
    example = EXAMPLES[name].build()
    h = heuristic_in(save(heuristic_template(example)), example, 1, 99)
    assert h(example.start) == 1
    assert Search(Plan(Spec("bfs"), pickle.loads(pickle.dumps(example)))).rows == 1


@pytest.mark.parametrize(
    ("cost", "message"),
    [
        ("max(c, 2)", "does not depend on c"),
        ("c + (3 if c > 1 else 1)", "depend on c"),
        ("c + 4e-7", "scale them up"),
    ],
)
def test_costs_that_would_give_a_false_optimum_are_refused(save, cost, message):
    text = LATTICE.format(trap=None).replace("c + (0.1 if action[0] else 0.25)", cost)
    assert message in str(record(problem_in(save(text)), "ucs").failure)


def test_the_books_other_names_and_its_own_cost_are_there(save):
    text = LATTICE.format(trap=None).replace("import Problem", "import Problem, astar_search")
    text = text.replace("c + (0.1 if action[0] else 0.25)", "super().path_cost(c, state1, action, state2)")
    assert record(problem_in(save(text)), "astar").solution_cost == 60
    with pytest.raises(InputError, match="line 19: To use astar_search, put the textbook's"):
        problem_in(save(text + "astar_search(problem)", "demo.py"))


def test_a_large_h_is_kept_or_refused_but_never_cut(save):
    file = save("def h(state, goal):\n    return 500_000")
    assert in_a_lane(problem("salesman"), f"greedy:h={file}").h(0) == 500_000
    assert "from 0 to 214,748" in str(in_a_lane(problem("nilsson-8"), f"greedy:h={file}").failure)
