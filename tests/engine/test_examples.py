import pytest

from engine.formats.answers import recorded_answer
from engine.recording.solution import branching_factor
from engine.recording.story import STRONG_END, STRONG_START, story
from engine.recording.tables import Closed, open_rows
from tests.helpers import record


def solve(source, search, goal=None, **limits):
    return recorded_answer(source, search, record(source, search, goal, **limits))


@pytest.mark.parametrize(
    ("search", "steps", "expanded", "generated", "optimal"),
    [
        ("bfs", 26, 26, 46, True),
        ("dfs:depth=5", 30, 18, 34, False),
        ("astar:h=misplaced", 7, 6, 13, True),
        ("astar", 6, 5, 11, True),
    ],
)
def test_nilsson_8(search, steps, expanded, generated, optimal):
    got = solve("nilsson-8", search)
    assert (got["steps"], got["expanded"], got["generated"], got["optimal"]) == (
        steps,
        expanded,
        generated,
        optimal,
    )
    assert got["actions"] == list("UULDR")


@pytest.mark.parametrize(
    ("name", "cost"), [("fifteen", 41), ("hardest-8", 31), ("sussman", 3), ("missionaries", 11)]
)
def test_best_finds_the_known_optimum(name, cost):
    got = solve(name, "best")
    assert (got["cost"], got["optimal"], len(got["states"])) == (cost, True, cost + 1)


@pytest.mark.parametrize("search", ["bfs", "dfs", "astar"])
def test_a_problem_in_plain_python_runs_through_the_same_loop(search):
    got = solve("missionaries", search)
    assert (got["cost"], got["states"][0], got["states"][-1]) == (11, "(3, 3, 1)", "(0, 0, 0)")


def test_three_blocks_names_its_nodes_as_the_textbook_does():
    recording = record("three-blocks", "bfs")
    assert [recording.name(row) for row in open_rows(recording, 6)] == ["S6", "S7", "S8", "S9", "S10"]
    assert [recording.name(recording.took(step)) for step in Closed(recording, 6)] == [
        f"S{n}" for n in range(6)
    ]
    assert recording.name(recording.goal) == "S10"
    assert solve("three-blocks", "bfs")["actions"][0] == "MOVE(A, Table)"


def test_a_state_keeps_its_name_when_a_better_path_is_found():
    recording = record("hardest-8", "dfs:depth=16")
    names = {}
    for row in range(recording.rows_at(recording.steps)):
        assert names.setdefault(recording.state(row), f"S{len(names)}") == recording.name(row)
    assert len(recording.revisions) > 100


@pytest.mark.parametrize(
    ("source", "search", "status"),
    [
        ("283164705", "astar", "unsolvable"),
        ("nilsson-8", "dfs:depth=4", "not-found"),
        ("123456780", "dfs", "solved"),
    ],
)
def test_statuses(source, search, status):
    assert solve(source, search)["status"] == status


@pytest.mark.parametrize("search", ["astar:weight=1.5", "astar:test=generated", "dfs:depth=5"])
def test_a_shortest_answer_is_not_called_optimal_without_proof(search):
    got = solve("nilsson-8", search)
    assert (got["cost"], got["optimal"]) == (5, False)


def test_the_limit_is_never_passed_and_never_stops_a_search_that_fits():
    assert solve("nilsson-8", "bfs", limit=46)["status"] == "solved"
    for limit in range(46):
        got = solve("nilsson-8", "bfs", limit=limit)
        assert got["status"] == "limit"
        assert limit - 3 < got["generated"] <= limit


def test_a_search_stops_when_its_memory_is_used():
    recording = record("fifteen", "bfs", memory=2**20)
    assert recording.ending.name == "MEMORY_LIMIT"
    assert 10_000 < recording.rows_at(recording.steps) < 2**20 / 28


def test_an_exhaustive_search_visits_half_of_all_boards():
    recording = record("283164705", "bfs", exhaustive=True)
    assert (recording.ending.name, recording.steps) == ("EXHAUSTED", 181_440)


def test_a_hundred_blocks():
    names = [f"b{number}" for number in range(100)]
    got = solve(" ".join(names), "best", goal=" ".join(reversed(names)))
    assert (got["cost"], got["actions"][:2]) == (100, ["MOVE(b99, Table)", "MOVE(b98, b99)"])
    flat = record("/".join(names), "bfs", steps=1)
    assert flat.counters(1).generated == 100 * 99


def test_effective_branching_factor():
    assert branching_factor(52, 5) == pytest.approx(1.92, abs=0.005)
    assert branching_factor(106_000, 57_329) == pytest.approx(1, abs=0.001)
    assert branching_factor(0, 0) is None


@pytest.mark.parametrize(
    ("search", "step", "sentence"),
    [
        ("bfs", 7, "Took S6, the oldest node on OPEN. S13 and S14 join the back of the queue."),
        (
            "dfs:depth=5",
            7,
            "Took S9 from the top of the stack. It lies at the depth bound, 5, so it is not expanded.",
        ),
        ("astar:h=misplaced", 7, "It is the goal. The blank goes up, up, left, down, right."),
    ],
)
def test_sentences(search, step, sentence):
    told = story(record("nilsson-8", search), step)
    assert told.replace(STRONG_START, "").replace(STRONG_END, "").endswith(sentence)
