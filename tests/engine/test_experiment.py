import csv
import json

import pytest

import main
from engine.lab.experiment.design import Design, each_heuristic, levels_text, read_levels, scale_named
from engine.lab.experiment.difficulty import scales_for
from engine.lab.experiment.results import GENERATED
from engine.lab.experiment.running import conduct
from engine.lab.spreadsheets import as_text
from engine.problems.examples import EXAMPLES
from engine.progress import Cancelled, listening
from engine.search.spec import Spec
from engine.words import InputError
from tests.helpers import problem, record


def design(source, searches, levels, by=None, **settings):
    subject = problem(source)
    return Design(subject, tuple(map(Spec.read, searches)), scale_named(subject, by), levels, **settings)


def results(*arguments, jobs=None, **settings):
    return [*conduct(design(*arguments, **settings), jobs)][-1]


@pytest.mark.parametrize("name", [name for name, one in EXAMPLES.items() if scales_for(one.build())])
def test_each_heuristic_suits_whatever_can_be_varied(name):
    subject = problem(name)
    plans = Design(subject, each_heuristic(subject), scale_named(subject)).plans()
    assert len(plans) >= 3 and {plan.title for plan in plans} == {"AO*" if "reduction" in name else "A*"}


def test_a_reduction_has_no_distance_in_moves():
    assert [scale.name for scale in scales_for(problem("hanoi-reduction"))] == ["size"]


def distance_by_hand(subject):
    layer, seen, depth = {subject.start}, set(), 0
    while not any(map(subject.is_goal, layer)):
        seen |= layer
        layer = {
            after for one in layer for after in subject.unpack_all(subject.successors(one).states)
        } - seen
        depth += 1
    return depth


@pytest.mark.parametrize("source", ["nilsson-8", "A B/C D", "hanoi", "grid"])
def test_distances_are_exact_and_counts_are_the_searches_own(source):
    for cell in results(source, ["astar"], (2, 5), "distance", count=4).cells:
        assert len({run.problem.start for run in cell.runs}) == len(cell.runs) > 0
        for run in cell.runs:
            alone = record(run.problem, "astar")
            assert distance_by_hand(run.problem) == cell.level
            assert run.generated == alone.counters(alone.steps).generated
            assert run.cost_ratio == 1


def test_the_seed_alone_settles_the_problems():
    def last(levels, **settings):
        cell = results("fifteen", ["astar"], levels, count=6, **settings).cells[-1]
        return [(run.problem.start, run.expanded) for run in cell.runs]

    assert last((4, 12), jobs=1) == last((12,), jobs=3) != last((12,), seed=2)


@pytest.mark.parametrize("source", ["sussman", "salesman"])
def test_the_optimum_is_found_where_no_search_proves_it(source):
    (cell,) = results(source, ["dfs"], (5,), count=5).cells
    optimal = results(source, ["ucs"], (5,), count=5).cells[0]
    assert [run.optimum for run in cell.runs] == [run.cost for run in optimal.runs]
    assert cell.summaries["cost_ratio"].mean > 1


def test_stopped_runs_stay_out_of_means_and_are_told():
    found = results("nilsson-8", ["bfs"], (10, 20), count=10, nodes=600)
    some, none = found.cells
    solved = [run.generated for run in some.runs if run.cost]
    assert 0 < len(solved) < 10
    assert some.summaries["generated"].mean == sum(solved) / len(solved)
    assert some.text(GENERATED).endswith(f"({len(solved)}/10)")
    assert (none.text(GENERATED), none.summaries) == ("hit a limit", {})
    assert f"{20 - len(solved)} of 20 runs hit a limit." in found.notes([GENERATED])


def test_cancelling_ends_a_run_that_would_take_for_ever():
    heard = []

    def hear(progress):
        heard.append(progress)
        if len(heard) > 5:
            raise Cancelled

    with listening(hear), pytest.raises(Cancelled):
        results("fifteen", ["ids"], (80,), count=2, nodes=10**15, seconds=1000)


@pytest.mark.parametrize(
    "text", ["4,6,8", " 8; 6 4,", "4-8 by 2", "4 – 9 STEP 2", "\uff14..8/2", "4 to 8 by 2, 6"]
)
def test_levels_as_people_type_them(text):
    assert read_levels(text) == (4, 6, 8) == read_levels(levels_text((4, 6, 8)))


@pytest.mark.parametrize("text", ["8-4", "4-8 by 0", "2.5", "-3", "deep", "1-999999999"])
def test_bad_levels(text):
    with pytest.raises(InputError):
        read_levels(text)


def test_text_is_never_a_formula():
    assert [as_text(text) for text in ("=A1", "\t@x", "-a b", "A B")] == ["'=A1", "'\t@x", "'-a b", "A B"]


def test_command_gives_json_and_csv_that_agree(capsys, tmp_path):
    file = tmp_path / "runs.csv"
    assert main.run(["experiment", "--levels", "12", "-n", "5", "--json", "-o", str(file)]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    rows = list(csv.DictReader(file.read_text().splitlines()))
    assert [line["book_generated"] for line in lines] == [2672, 279, 84]
    for line in lines:
        own = [int(row["generated"]) for row in rows if row["search"] == line["search"]]
        assert line["generated"]["mean"] == sum(own) / 5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["two-ply"], "gametree"),
        (["romania"], "graph"),
        (["--levels", "32"], "more than 31 moves"),
        (["fifteen", "--by", "distance"], "offers walk"),
        (["-n", "1001"], "1,000"),
        (["-o", "runs.txt"], ".csv"),
    ],
)
def test_command_refuses(arguments, cause, capsys):
    assert main.run(["experiment", *arguments]) == 2
    assert cause in capsys.readouterr().err
