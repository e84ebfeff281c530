import json
import os
import signal
import subprocess
import sys

import pytest

import main
from gui.system import missing_libraries


def command(*arguments, prelude="pass"):
    return [sys.executable, "-c", f"import sys, main; {prelude}; main.main()", *arguments]


def test_json_lines_come_problem_by_problem(capsys):
    status = main.run(["solve", "nilsson-8", "-s", "bfs", "sussman", "-s", "astar", "--json", "--trace", "1"])
    answers = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert status == 0
    assert [(one["problem"], one["search"], one["cost"]) for one in answers] == [
        ("nilsson-8", "bfs", 5),
        ("nilsson-8", "astar", 5),
        ("sussman", "bfs", 3),
        ("sussman", "astar", 3),
    ]
    assert answers[2]["trace"] == [
        {"took": "A C/B", "open": ["A C B", "A/B/C", "A/B C"], "closed": ["A C/B"]}
    ]


def test_the_table(capsys):
    main.run(["solve", "nilsson-8", "-s", "bfs"])
    lines = capsys.readouterr().out.splitlines()
    assert lines[3].split()[:7] == ["bfs", "solved", "5", "yes", "26", "46", "21"]
    assert lines[-1] == "bfs: U U L D R"


@pytest.mark.parametrize("bound", [["--limit", "1,000"], ["--seconds", "0.01"]])
def test_a_search_that_gives_up_ends_with_status_1(capsys, bound):
    assert main.run(["solve", "fifteen", "-s", "bfs", "--json", *bound]) == 1
    assert json.loads(capsys.readouterr().out)["status"] == "limit"


@pytest.mark.parametrize(
    "arguments",
    [
        ["solve"],
        ["solve", "nilsson-8", "1 2 3"],
        ["solve", "sussman", "--limit", "-1"],
        ["nilsson-8", "-s", "astra"],
    ],
)
def test_bad_input_is_one_line_and_status_2(capsys, arguments):
    assert main.run(arguments) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)


def test_list(capsys):
    assert main.run(["list"]) == 0
    assert {"nilsson-8", "astar", "pdb-large"} <= set(capsys.readouterr().out.replace(",", " ").split())


def test_solve_loads_no_qt():
    run = subprocess.run(
        command("solve", "sussman", prelude="sys.modules['PySide6'] = None"), capture_output=True
    )
    assert (run.returncode, run.stderr) == (0, b"")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signal")
def test_ctrl_c_stops_a_search_in_silence():
    arguments = command("solve", "nilsson-8", "fifteen", "-s", "bfs", "--json")
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(10), process.stderr.read()) == (-signal.SIGINT, b"")


def test_a_missing_system_library_is_named_by_its_package():
    assert "sudo apt install libabsent1" in missing_libraries({"libabsent.so.1": ("libabsent1", "absent")})


def test_an_export_never_replaces_its_own_problem(tmp_path, capsys):
    (file := tmp_path / "roads.dot").write_text(text := "graph { S -- G }")
    assert main.run(["export", str(file), "-s", "bfs", "-o", str(file)]) == 2
    assert file.read_text() == text and "is the problem itself" in capsys.readouterr().err


def test_an_export_states_the_rules_that_are_no_options(tmp_path):
    assert main.run(["export", "sussman", "-s", "astar", "-o", str(file := tmp_path / "steps.md")]) == 0
    assert "Then ties go to: the oldest. Order of successors: by the moved block" in file.read_text()


def test_a_game_leaf_is_graded_by_its_value_too(capsys):
    main.run(["grade", "two-ply", "-s", "alphabeta", "--json", "--took", "A", "B", "3", "12", "8"])
    assert json.loads(capsys.readouterr().out)["first_wrong_step"] is None


def test_an_example_is_never_taken_for_a_mistyped_command(capsys):
    assert main.run(["grid", "-s", "nonsense"]) == 2
    assert "no search called" in capsys.readouterr().err
    assert main.run(["grad", "romania"]) == 2
    assert "did you mean grade?" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="It has no /dev/stdin.")
def test_a_problem_can_be_piped_in():
    done = subprocess.run(
        command("solve", "/dev/stdin", "--json"), input=b"S A 1\nA G 2", capture_output=True
    )
    assert json.loads(done.stdout)["cost"] == 3


def test_an_old_python_is_told_so_before_it_meets_the_engine():
    old = "sys.version_info, sys.prefix, sys.modules['engine'] = (3, 9), '', None"
    script = f"import runpy, sys; {old}; runpy.run_path('main.py', run_name='__main__')"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stderr == "Searchscope needs Python 3.11 or later.\n"
