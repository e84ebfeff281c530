import random

import pytest

from engine.formats.problems import read_file, read_pasted, read_problems, read_text
from engine.formats.text_files import MAX_BYTES
from engine.search.plan import Plan
from engine.search.spec import Spec
from engine.words import InputError
from tests.helpers import problem

NILSSON = "2 8 3/1 6 4/7 0 5"
FIFTEEN = "0 1 2 3/4 5 6 7/8 9 10 11/12 13 14 15"


def starts(text):
    return [one.text(one.start) for one in read_text(text)]


@pytest.mark.parametrize(
    "text",
    [
        "283164705",
        "283 164 705",
        "283/164/7x5",
        "283\n164\n7_5",
        "283 164 7·5",
        "2,8,3,1,6,4,7,0,5",
        "2,8,3,1,6,4,7,,5",
        "2-8-3-1-6-4-7-0-5",
        "2 8 3 1 6 4 7 9 5",
        "2 8 3; 1 6 4; 7 B 5",
        "2,8,3|1,6,4|7,0,5",
        "2 8 3, 1 6 4, 7 0 5",
        "[[2, 8, 3], [1, 6, 4], [7, None, 5]]",
        "[[2 8 3]\n [1 6 4]\n [7 0 5]]",
        "[\n  [2, 8, 3],\n  [1, 6, 4],\n  [7, 0, 5]\n]",
        "start = (2, 8, 3, 1, 6, 4, 7, 0, 5)",
        "\uff12\uff0c\uff18\uff0c\uff13\uff0c\uff11\uff0c\uff16\uff0c\uff14\uff0c\uff17\uff0c\uff10\uff0c\uff15",
        "2;8;3\r\n1;6;4\r\n7;;5\r\n",
        ",2,8,3,\n,1,6,4,\n,,,,\n,7,,5,\n",
        '"2","8","3"\n"1","6","4"\n"7","","5"',
        "2.0\t8.0\t3.0\n1.0\t6.0\t4.0\n7.0\t0.0\t5.0",
        "Homework 2\n\n2 8 3\n\n1 6 4\n\n7 0 5\n",
        "```\n2,,8,3\n1,,6,4\n7,,0,5\n```",
        "First board: 2 8 3 1 6 4 7 0 5",
        "2 8 3/1 6 4/7 # 5",
        "2 8 3\n1 6 4\n7 – 5 # the start",
        "[2, 8, 3, 1, 6, 4, 7, -1, 5]",
        "2 8 3 1 6 4 7 0 5.",
        "3x3\n2 8 3\n1 6 4\n7 0 5",
        "3 3\n2 8 3\n1 6 4\n7 0 5",
        "8 puzzle\n2 8 3\n1 6 4\n7 0 5",
        "A,B,C\n2,8,3\n1,6,4\n7,0,5",
        "# note\n3\n02 08 03 # first\n01 06 04\n07 00 05",
        "| 2 | 8 | 3 |\n|---|---|---|\n| 1 | 6 | 4 |\n| 7 |   | 5 |",
        "2\n8\n3\n1\n6\n4\n7\n0\n5",
    ],
)
def test_boards_as_people_type_them(text):
    assert starts(text) == [NILSSON]


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        (FIFTEEN.replace("/", "\n"), [FIFTEEN]),
        ("1 2 3\n4 5 0\n6 7 8", ["1 2 3/4 5 0/6 7 8"]),
        ("1,2,3\n4,5,", ["1 2 3/4 5 0"]),
        ("3 2\n0 1\n4 5\n6 7", ["3 2/0 1/4 5/6 7"]),
        (",1\n2,3", ["0 1/2 3"]),
        ("283164705\n283164705", [NILSSON] * 2),
        ("2 8 3\n1 6 4\n7 0 5\n\n2 8 3\n1 6 4\n7 0 5", [NILSSON] * 2),
        ("First\n2 8 3\n1 6 4\n7 0 5\nSecond\n2 8 3\n1 6 4\n7 0 5", [NILSSON] * 2),
        ("\n".join(f"{number} {FIFTEEN.replace('/', ' ')}" for number in range(1, 18)), [FIFTEEN] * 17),
    ],
)
def test_other_shapes_and_many_boards(text, boards):
    assert starts(text) == boards


@pytest.mark.parametrize(
    "text",
    [
        "B A/C",
        "C / B A",
        "B,A|C",
        "[[B, A], [C]]",
        "B A\nC",
        "Sussman anomaly\n\nB A\nC\n",
        "Homework 2\nB A/C",
        "B A; C",
    ],
)
def test_towers_as_people_type_them(text):
    assert starts(text) == ["B A/C"]


def test_block_names_sort_as_people_sort_them_and_match_in_any_case():
    world = problem("b10/b2/A", "a B2 B10")
    assert (world.text(world.start), world.goal_text) == ("A/b2/b10", "A b2 b10")


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("283164705\r\nGoal: Spiral\r\n", "1 2 3/8 0 4/7 6 5"),
        ("Start: 283164705\nGoal: 123804765", "1 2 3/8 0 4/7 6 5"),
        ("START\nB A\nC\nGOAL\nA B C", "A B C"),
    ],
)
def test_a_text_may_give_its_goal(text, goal):
    assert [one.goal_text for one in read_text(text)] == [goal]


def test_a_pasted_start_keeps_the_goal_in_force():
    assert read_pasted("123804765", problem("nilsson-8"))[0].goal_name == "spiral"
    assert read_pasted(FIFTEEN, problem("nilsson-8"))[0].goal_name == "blank-last"


@pytest.mark.parametrize(
    ("source", "goal", "cause"),
    [
        ("1 2 3/4 5 5/7 8 0", None, "Tile 5 appears more than once, and tile 6 is missing"),
        ("1 2 3/4 5 0/7 8 0", None, "blank appears more than once"),
        ("1 2 3/4 5 6/7 12 0", None, "Tile 12 is too high"),
        ("1 2 3/4 5/7 8 0", None, "Row 2 has the wrong number of cells: 2"),
        ("1 2 3 4 5 6 7 0", None, "8 cells make no square"),
        ("1 1 2 3 4 5 6 7 8 0", None, "10 cells make no square"),
        ("1 2 3/4 5 6/7 8 0 please", None, "“please” is not a tile"),
        ("1 2 3/4 5 6/7 -8 0", None, "“-8” is not a tile"),
        (" ".join(map(str, range(121))), None, "2 to 10 rows"),
        ("2,N/A,3\n1,6,4\n7,0,5", None, "“n” is not a tile"),
        ("", None, "no board"),
        ("nilson-8", None, "did you mean nilsson-8"),
        ("missing.txt", None, "no file missing.txt"),
        ("nilsson-8", "spirl", "did you mean spiral"),
        ("nilsson-8", FIFTEEN, "start is 3×3, but the goal is 4×4"),
        ("B A/C", "C B Z", "block Z"),
        ("B A/C", "C B", "leaves out block A"),
        ("B A/a", None, "more than once"),
        ("/".join(f"b{number}" for number in range(101)), None, "more than 100 blocks"),
        ("missionaries", "1", "cannot be typed"),
    ],
)
def test_bad_input_names_its_cause(source, goal, cause):
    with pytest.raises(InputError, match=cause):
        read_problems(source, goal=goal)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"3\n2 8 3\n1 6 4\n7 0 5\nthanks", "board.txt, line 5"),
        (b"4\n2 8 3\n1 6 4\n7 0 5", "size is given as 4"),
        (b"2 8 3\n1 \xe9 4", "line 2: This is not UTF-8"),
        (None, "larger than 64 MB"),
    ],
)
def test_a_bad_file_names_the_file_and_the_line(tmp_path, content, cause):
    (tmp_path / "board.txt").write_bytes(content or b" " * (MAX_BYTES + 1))
    with pytest.raises(InputError, match=cause):
        read_file(tmp_path / "board.txt")


@pytest.mark.parametrize(
    ("search", "cause"),
    [
        ("astra", "did you mean astar"),
        ("bfs:h=manhattan", "bfs has no option “h”"),
        ("astar:h=manhatan", "choices are zero, misplaced"),
        ("dfs:depth=-1", "whole number"),
        ("dfs:depth", "needs a value"),
        ("astar:weight=nan", "weight must be a number"),
        ("bfs:order=LL", "LURD in any order"),
    ],
)
def test_a_bad_search_names_its_cause(search, cause):
    with pytest.raises(InputError, match=cause):
        Plan(Spec.read(search), problem("nilsson-8"))


def test_any_text_is_read_or_refused():
    chance = random.Random(0)
    pieces = [*"0123456789  ,,;;//||\n\n\n\t[]()_x-.#:AB²", "10", "goal", "start", "2 8 3", "1 0\n2 3\n"]
    outcomes = set()
    for _ in range(6000):
        try:
            outcomes.add(read_text("".join(chance.choices(pieces, k=chance.randrange(14))))[0].kind)
        except InputError:
            outcomes.add("refused")
    assert outcomes >= {"tiles", "blocks", "refused"}
