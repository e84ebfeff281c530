"""The textbooks' own answers, and what each search promises."""

import pytest

from engine.formats.answers import recorded_answer
from engine.problems.rules import estimate
from engine.search.formula import Formula, evaluate
from engine.search.plan import Plan, fitted
from engine.search.promises import promise
from engine.search.spec import Spec
from engine.words import InputError
from tests.helpers import problem, record


def solve(source, search, goal=None, trace=None):
    return recorded_answer(source, search, record(source, search, goal), trace)


def took(source, search):
    return [step["took"] for step in solve(source, search, trace=100)["trace"]]


@pytest.mark.parametrize(
    ("source", "search", "cost", "optimal"),
    [
        ("highway", "astar", 13, True),
        ("highway", "bfs", 13, False),
        ("romania", "greedy", 450, False),
        ("romania", "astar:weight=2", 450, False),
        *(
            ("romania", search, 418, True)
            for search in ("ucs", "astar", "idastar", "museum", "bnb", "bidirectional", "ordered:f=2g+h")
        ),
        ("martelli", "astar:reopen=propagate", 23, True),
        ("martelli", "astar:reopen=no", 30, False),
        ("nilsson-8", "astar:h=sequence", 5, False),
        ("nilsson-8", "ids", 5, True),
    ],
)
def test_costs_and_claims(source, search, cost, optimal):
    got = solve(source, search)
    assert (got["cost"], got["optimal"]) == (cost, optimal)


def test_martelli_reopens():
    assert solve("martelli", "astar")["expanded"] == 16


@pytest.mark.parametrize(
    ("search", "lists"), [("bfs", ["A D", "D B D", "B D A E"]), ("dfs", ["A D", "B D D", "C E D D"])]
)
def test_winstons_conventions(search, lists):
    trace = solve("highway", f"{search}:rules=winston", trace=3)["trace"]
    assert [" ".join(step["open"]) for step in trace] == lists


def test_the_lecture_notes_cut_only_beyond_the_bound():
    assert (
        solve("nilsson-8", "dfs:depth=5,rules=open-closed")["steps"]
        == solve("nilsson-8", "dfs:depth=6,test=selected")["steps"]
        == 48
    )


@pytest.mark.parametrize(
    ("formula", "search"), [("d", "bfs:test=selected"), ("-d", "dfs:test=selected"), ("g", "ucs")]
)
def test_a_typed_f_gives_the_blind_searches(formula, search):
    tree = "S->A 3, S->B 1, A->C 1, A->D 5, B->E 2, B->F 9, F->G 1"
    assert took(tree, f"ordered:f={formula},ties=oldest") == took(tree, search)


def test_iterations_report_their_bounds():
    assert solve("romania", "idastar")["bounds"] == [366, 393, 413, 415, 417, 418]
    assert solve("nilsson-8", "ids")["bounds"] == [0, 1, 2, 3, 4, 5]


def test_korfs_node_count():
    got = solve(
        "14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15", "idastar:order=ULRD,duplicates=parent", "blank-first"
    )
    assert got["cost"] == 45
    assert abs(got["generated"] - 546_344) < 100


def test_nilssons_sequence_score():
    puzzle = problem("2 1 6/4 0 8/7 5 3", "spiral")
    assert estimate(puzzle.rules("sequence"), puzzle.pack(puzzle.start)) == 12 + 3 * 16
    recording = record(puzzle, "astar:h=sequence")
    for row in range(recording.rows_at(recording.steps)):
        assert recording.node(row).h == estimate(recording.rules, recording.log.states[row])


def test_decimal_costs_that_are_equal_on_paper_tie():
    graph = "S->A 0.1, A->X 0.2, S->Y 0.3, X->G 1, Y->G 1"
    assert took(graph, "ucs")[2:4] == took(graph, "ucs:ties=low-h")[2:4] == ["Y", "X"]
    assert took(graph, "ucs:ties=newest")[2:4] == ["X", "Y"]


def test_another_goal_in_romania_gets_an_admissible_h():
    for goal in problem("romania").graph.names:
        got = solve("romania", "astar", goal)
        assert (got["cost"], got["optimal"]) == (solve("romania", "ucs", goal)["cost"], True)
        assert got["h0"] > 0 or goal == "Arad"


def test_an_overestimate_is_never_trusted():
    graph = "S->A 1, A->G 1, S->G 3\nh: A 5"
    assert [(one["cost"], one["optimal"]) for one in (solve(graph, "astar"), solve(graph, "best"))] == [
        (3, False),
        (2, True),
    ]
    assert "not known to be admissible" in promise(Plan(Spec("astar"), problem(graph)))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2g + h/4", 7),
        ("-2^2", -4),
        ("2^3^2 - d", 510),
        ("min(g, h) * (d - 1)", 3),
        ("g(n) + h(n)", 7),
        ("g/0", 4e12),
    ],
)
def test_formulas(text, value):
    assert evaluate(Formula(text).program(1, 1), 3, 4, 2) / 10**6 == value


@pytest.mark.parametrize(
    ("source", "search", "cause"),
    [
        ("romania", "ordered:f=__import__('os')", "cannot have “__import__”"),
        ("romania", "ordered:f=g+", "ends too soon"),
        ("romania", "ordered:f=" + "(" * 500, "longer than 200"),
        ("romania", "astar:h=manhattan", "manhattan"),
        ("romania", "bfs:order=LURD", "order"),
        ("romania", "ucs:weight=2", "weight"),
        ("romania", "dfs:reopen=propagate", "propagate"),
        ("romania", "beam:width=0", "width"),
        ("sussman", "bfs:order=name", "order"),
        ("fifteen", "astar:h=sequence", "sequence"),
        ("missionaries", "bidirectional", "backward"),
    ],
)
def test_what_makes_no_sense_is_refused_by_name(source, search, cause):
    with pytest.raises(InputError, match=cause):
        Plan(Spec.read(search), problem(source))


def test_a_lane_that_cannot_search_backward_falls_back():
    assert fitted(Spec("bidirectional"), problem("missionaries")).name == "ucs"
