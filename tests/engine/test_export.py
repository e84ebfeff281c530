import csv
import json
import pickle
import random
import re

import pytest

import main
from engine.lab.export import steps
from engine.lab.export.captions import problem_caption
from engine.lab.export.cutting import Room, cut_to
from engine.lab.export.givens import givens
from engine.lab.export.orders import portable
from engine.lab.export.runs import Run, Wish
from engine.problems.examples import EXAMPLES
from engine.problems.own.guest import Guest, stop_guests
from engine.problems.own.mirror import MirroredProblem
from engine.recording.layout import Layout
from tests.helpers import dot, random_graph, record

NAMES = r'digraph { "=1+1" -> "<b>&amp;|_\N%" -> "é中" }'


@pytest.fixture
def export(tmp_path):
    def run(suffix, *arguments, status=0):
        file = tmp_path / f"out.{suffix}"
        assert main.run(["export", *arguments, "-o", str(file)]) == status
        return file.read_text("utf-8-sig")

    return run


def rows_of(text):
    return list(csv.DictReader(text.splitlines()))


def test_the_textbooks_table(export):
    rows = rows_of(export("csv", "romania", "-s", "astar"))
    assert [row["Taken"] for row in rows] == [
        "",
        "Arad",
        "Sibiu",
        "Rimnicu",
        "Fagaras",
        "Pitesti",
        "Bucharest",
    ]
    assert rows[1]["OPEN"] == "Sibiu (393), Timisoara (447), Zerind (449)"
    assert "Ties go to: the lowest h." in rows[0]["Conventions"]
    assert "cost 418" in rows[-1]["Note"]
    assert len(rows_of(export("csv", "romania", "-s", "astar", "-s", "bfs", "--step", "2"))) == 6


@pytest.mark.parametrize("search", ["bfs", "dfs", "ids", "ucs", "astar"])
def test_tables_agree_with_the_trace(search, tmp_path, capsys):
    chance, file = random.Random(search), tmp_path / "steps.csv"
    for _round in range(5):
        graph = tmp_path / "graph.dot"
        graph.write_text(dot(random_graph(chance)))
        status = main.run(["solve", str(graph), "-s", search, "--trace", "1000", "--json"])
        trace = json.loads(capsys.readouterr().out)["trace"]
        assert main.run(["export", str(graph), "-s", search, "-o", str(file)]) == status
        for row, step in zip(rows_of(file.read_text("utf-8-sig"))[1:], trace, strict=True):
            assert row["Taken"] == step["took"]
            assert re.sub(r" \(.*?\)", "", row["OPEN"]) == ", ".join(step["open"])
            assert row["CLOSED"] == ", ".join(step["closed"])


def test_the_other_families(export):
    assert "| 7 | H | leaf | 3 | ∞ | A ≥3, C ≤2, H 2 |" in export("md", "two-ply", "-s", "alphabeta")
    assert [row["Cost"] for row in rows_of(export("csv", "nilsson-andor", "-s", "aostar"))] == list("03445")
    assert export("dot", "two-ply", "-s", "alphabeta").count("dotted") == 2
    assert "shape=point" in export("dot", "nilsson-andor", "-s", "aostar")


def test_names_stay_text(export, tmp_path):
    (graph := tmp_path / "names.dot").write_text(NAMES, "utf-8")
    arguments = str(graph), "--start", "=1+1", "--goal", "é中", "-s", "bfs"
    rows = rows_of(export("csv", *arguments))
    assert rows[1]["Taken"] == "'=1+1"
    assert not any(cell.startswith("=") for row in rows for cell in row.values())
    assert r"| &lt;b&gt;&amp;amp;\|\_\\N% |" in export("md", *arguments)
    assert r'label="<b>&amp;amp;|_\\N%\ng=1"' in export("dot", *arguments)
    latex = export("tex", *arguments)
    assert r"\textless{}b\textgreater{}\&amp;\textbar{}\_\textbackslash{}N\%" in latex
    assert r"\'{e}" in latex and "[U+4E2D]" in latex


def test_only_a_long_latex_table_comes_in_pieces(export):
    short = export("tex", "nilsson-8", "-s", "astar")
    assert short.count(r"\begin{tabular}") == 1 and r"\mbox{2 8 3/1 6 4/7 0 5}" in short
    pieces = export("tex", "hardest-8", "-s", "bfs", "--step", "120").split(r"\end{tabular}")
    assert len(pieces) > 120 and max(len(re.findall(r"S\d+", piece)) for piece in pieces) < 150


@pytest.mark.parametrize(
    ("name", "search", "words"),
    [
        ("nilsson-8", "astar:h=misplaced", "the blank does not count"),
        ("missionaries", "astar", "divided by 2 and rounded up"),
        ("romania", "astar", "h(Zerind) = 374"),
        ("hanoi", "astar:h=exact", "h(1, 1, 1) = 7"),
    ],
)
def test_a_worksheet_defines_its_heuristic_or_gives_its_values(name, search, words):
    recording = record(name, search, steps=2)
    frame = Run(recording, 2, Wish(recording.plan.spec)).frame(None)
    assert words in " ".join(givens(frame)).replace("\u00a0", " ")


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_reaches_another_process(name):
    problem = EXAMPLES[name].build()
    copy = pickle.loads(pickle.dumps(portable(problem)))()
    assert problem_caption(copy) == problem_caption(problem)


def test_a_start_that_cannot_be_typed_reaches_another_process(tmp_path):
    (file := tmp_path / "sets.py").write_text(
        "class Sets:\n"
        "    initial = frozenset()\n"
        "    def actions(self, state): return [1, 2]\n"
        "    def result(self, state, action): return state | {action}\n"
        "    def is_goal(self, state): return len(state) == 2\n"
        "problem = Sets()\n"
    )
    problem = MirroredProblem.read(Guest(file))
    played = problem.starting_at(problem.unpack(problem.successors(problem.start).states[1]))
    copy = pickle.loads(pickle.dumps(portable(played)))()
    assert copy.text(copy.start) == played.text(played.start) != problem.text(problem.start)
    stop_guests()


def test_a_long_table_says_that_it_is_cut():
    recording = record("hardest-8", "bfs", steps=150)
    table = steps.step_table(Run(recording, 150, Wish(recording.plan.spec)), most=120)
    assert len(table.rows) == 121
    assert table.rows[-1][table.headings.index("CLOSED")].startswith("…, S20, ")
    assert "cut after 120 of 150 steps" in table.notes[-1] and "Lists are cut" in table.notes[-2]


@pytest.mark.parametrize("search", ["bfs", "dfs", "ids", "astar"])
def test_a_cut_shows_what_its_folds_leave(search):
    recording = record("hardest-8", search, steps=150)
    cut = cut_to(Run(recording, 150, Wish(recording.plan.spec)), Room(60, 40, 10))
    layout = Layout.of(recording, 150, cut.folds)
    assert sorted(layout.order.tolist()) == cut.rows.tolist()
    assert 10 < len(cut.rows) <= 40 and layout.levels <= 10


def test_a_search_that_gives_up_is_written(export):
    assert "stopped at its limit" in export("md", "nilsson-8", "-s", "bfs", "--limit", "5", status=1)


@pytest.mark.parametrize(
    ("name", "more", "cause"),
    [("a.docx", [], ".png"), ("no/a.csv", [], "no folder"), ("a.csv", ["--worksheet"], ".pdf")],
)
def test_refusals(name, more, cause, tmp_path, capsys):
    assert main.run(["export", "romania", *more, "-o", str(tmp_path / name)]) == 2
    assert cause in capsys.readouterr().err and not list(tmp_path.iterdir())
