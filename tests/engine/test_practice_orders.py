import json
import random

import pytest

import main
from engine.lab.practice.exercises import POINTS, exercise
from engine.lab.practice.grading import grade
from engine.lab.practice.order import read_order
from engine.lab.practice.tips import TipWalk
from engine.problems.reductions.decomposition import Decomposition
from engine.problems.reductions.rule_text import Rulebook
from engine.search.plan import Plan
from engine.search.spec import Spec
from engine.words import InputError
from tests.helpers import problem

TOWNS = ["New York", "St. Louis", "York", "New", "Winston-Salem", "Paris, TX"]
ROADS = "digraph { " + " -> ".join(f'"{town}"' for town in TOWNS) + " }"
ORDERS = [
    (ROADS, ["New York", "St. Louis", "York", "Winston-Salem", "Paris, TX"]),
    ("salesman", ["A", "A B", "A C", "A B C D E", "A B C D E A"]),
    ("nilsson-8", ["2 8 3/1 6 4/7 0 5", "2 8 3/1 0 4/7 6 5"]),
    ("sussman", ["A C/B", "A/B/C", "A/B C"]),
    ("rewrite", ["ABCBABC", "ABCBBC"]),
    ("tictactoe", [".../.../...", "X../.../..."]),
    ("grundy", ["7", "6 1", "5 1 1"]),
    ("hanoi-reduction", ["(3, 1, 3)", "(2, 1, 2)"]),
    ("cbz", ["(C, B, Z)", "C", "B"]),
]


@pytest.mark.parametrize(("source", "order"), ORDERS)
def test_states_that_hold_their_own_separators(source, order):
    subject = problem(source)
    for between in (" ", ", ", ",", " -> ", "→", "; ", "\r\n"):
        assert read_order(subject, [between.join(order)]) == order
        assert read_order(subject, [between.join(f'"{state}"' for state in order)]) == order
    assert read_order(subject, order) == read_order(subject, [json.dumps(order)]) == order


@pytest.mark.parametrize(
    ("source", "texts", "order"),
    [
        ("romania", ["Sibiu", "Rimnicu", "Vilcea"], ["Sibiu", "Rimnicu"]),
        ("romania", ["1. Arad (366) 2. Sibiu (393)"], ["Arad", "Sibiu"]),
        ("salesman", ["A, A, B, A, B, C"], ["A", "A B", "A B C"]),
        ("salesman", ["A->B, A->B->C"], ["A B", "A B C"]),
        ("sussman", ["A", "C/B", "A/B/C"], ["A C/B", "A/B/C"]),
        ("jugs", ["S0 (4, 0)"], ["S0", "(4, 0)"]),
        ("two-ply", ["a b E 3, 12"], ["A", "B", "E", "12"]),
    ],
)
def test_other_spellings(source, texts, order):
    assert read_order(problem(source), texts) == order


@pytest.mark.parametrize(
    ("source", "text", "blamed"),
    [
        ("two-ply", "A Z", "Z"),
        ("two-ply", "A 99", "99"),
        ("tictactoe", "XXX/.../...", "XXX"),
        ("grundy", "7, 9", "9"),
        ("nilsson-andor", "n0 n9", "n9"),
        (ROADS, "New York, St. Luis", "St. Luis"),
    ],
)
def test_what_is_no_state_is_refused(source, text, blamed):
    with pytest.raises(InputError, match=f"“{blamed}"):
        read_order(problem(source), [text])


@pytest.mark.parametrize(
    ("search", "text", "step", "words"),
    [
        ("aostar", "n0 n1 n5 n4", None, "solved, at cost 5"),
        ("aostar", "n0 n1 n4 n5", None, "solved, at cost 5"),
        ("aostar", "n0 n1 n3", 3, "n1 costs 1 + 5 = 6"),
        ("aostar", "n0 n7", 2, "primitive"),
        ("aostar", "n0 n0", 2, "expanded at step 1"),
        ("bfs", "n0 n4", 2, "sibling"),
        ("dfs", "n0 n1 n4", 3, "newer tip"),
    ],
)
def test_nilssons_and_or_graph(search, text, step, words):
    subject = problem("nilsson-andor")
    found = grade(Plan(Spec(search), subject), read_order(subject, [text]))
    assert (found.correct, found.first_wrong_step) == (step is None, step)
    assert words in found.reason


@pytest.mark.parametrize("seed", range(60))
def test_any_legal_tips_lead_to_the_cheapest_solution(seed):
    chance, names = random.Random(seed), "ABCDEFGP"
    rules = [
        f"{name} -> {', '.join(chance.choices(names, k=chance.randint(1, 2)))} : {chance.randint(1, 2)}"
        for name in names[:-1]
        for _rule in range(chance.randint(1, 3))
    ]
    graph = Rulebook(list(enumerate([*rules, "G -> P : 3"], 1))).graph()
    walk = TipWalk(Plan(Spec("aostar"), subject := Decomposition.of(graph, "A", ["P"])))
    while not walk.is_over:
        legal = walk.legal()
        assert walk.first in legal
        assert all(walk.why_wrong(walk.journal.nodes[row]) for row in walk.waiting() if row not in legal)
        walk.take(chance.choice(legal))
    best = subject.best_moves()
    assert walk.ending() == (
        f"The start is solved, at cost {best[0]}." if best else "The start is unsolvable."
    )


@pytest.mark.parametrize("point", POINTS)
def test_an_exercise_is_a_file_that_commands_read(point, tmp_path, capsys):
    file, made = tmp_path / "mine.dot", exercise(point, 5)
    assert main.run(["exercise", point.upper(), "--seed", "5", "-o", str(file)]) == 0
    assert made.lesson in capsys.readouterr().out and made.lesson not in file.read_text()
    read = problem(str(file))
    assert (read.graph.edges, list(read.graph.h)) == (made.problem.graph.edges, list(made.problem.graph.h))
    assert (read.text(read.start), read.goal_text) == ("S", "G")


def test_a_tree_of_cut_offs_and_refusals(tmp_path, capsys):
    assert main.run(["exercise", "cutoffs"]) == 0
    assert main.run(["grade", capsys.readouterr().out, "-s", "alphabeta", "--took", "A", "B"]) == 0
    assert "not finished" in capsys.readouterr().out
    assert (
        main.run(["exercise", "gredy"])
        == main.run(["exercise", "greedy", "-o", str(tmp_path / "a.pdf")])
        == 2
    )


def test_limits_reach_the_exit_status(tmp_path, capsys):
    assert main.run(["check", "hanoi", "--seconds", "0.000001", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["admissible"], answer["complete"]) == (None, False)
    assert main.run(["experiment", "hanoi", "--levels", "7", "-n", "1", "--limit", "3"]) == 1
