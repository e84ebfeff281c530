"""Texts that could be misread: each gives what was meant, or a message with its cause and line."""

import pytest

from engine.formats.graphs.dot import dot_text
from engine.formats.problems import read_text
from engine.words import InputError
from tests.helpers import problem
from tests.samples import essence, read_sample

BOARD, BOARDS = "2 8 3/1 6 4/7 0 5", "283164705\n283164750"
SPIRAL = f"Start: {BOARD}\nGoal: 1 2 3/8 0 4/7 6 5"
ROADS = "S-A 3, A-G 4"


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("2 8 3\n1 6 4\n7   5", BOARD),
        ("2 8 3 / 1 6 4 / 7   5", BOARD),
        ("283/164/7 5", BOARD),
        ("2 8 3\n1 6 4\n  7 5", "283164075"),
        ("2 8 3\n1 6 4\n7 5  ", "283164750"),
        (" 1  2  3  4\n 5  6  7  8\n 9 10    11\n13 14 15 12", "1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12"),
        ("│ 1 │ 2 │\n├───┼───┤\n│ 3 │   │", "1 2/3 0"),
        ("2024-03-01\n2 8 3 // top row\n1 6 4\n7 0 5", BOARD),
        ("id,board\n1,283164705\n2,283164750", BOARDS),
        ("easy,2,8,3,1,6,4,7,0,5\nhard,2,8,3,1,6,4,7,5,0", BOARDS),
        ("## Start\n283164705\n## Goal\n123804765", SPIRAL),
        ('{"start": [2,8,3,1,6,4,7,0,5], "goal": [1,2,3,8,0,4,7,6,5]}', SPIRAL),
        ("初始状态:2、8、3;1、6、4;7、空、5。\n目标状态:Spiral", SPIRAL),
        ("1. B A/C\n2. A/B/C", "B A/C\nA/B/C"),
        ("B A\nC\n\nA B\nC", "B A/C\nA B/C"),
        ("作业\nB A/C", "B A/C"),
        ("Start: A C/B, Goal: ON(A, B), ON(B, C)", "A C/B"),
        ("Edges: S -A 3, A- G 4.", ROADS),
        ("1. S-A 3\n2. A-G 4", ROADS),
        ("[('S', 'A', 3),\n ('A', 'G', 4)]", ROADS),
        ("start,A\ngoal,S\nS,A,3\nA,G,4", f"start: A, goal: S\n{ROADS}"),
        (f"{ROADS}\nNode,h\nS,3", f"{ROADS}\nh: S 3"),
        ("digraph { S → A [label=“3”]; A –> G [weight=4e-0] }", "S->A 3, A->G 4"),
        ("Start: −AB\nRules:\nx − y −> y", "Start: A - B\nRules:\nx - y -> y"),
        ("[[3,12],[2,4]]。", "[[3,12],[2,4]]"),
    ],
)
def test_what_was_meant_is_read(typed, clean):
    assert list(map(essence, read_text(typed))) == list(map(essence, read_text(clean)))


def test_a_star_after_a_heading_is_a_goal_and_two_are_bold_type():
    assert read_text("**Start:**\nB A/C\nGoal: *")[0].goal_text == "*"


def test_each_start_keeps_its_own_named_goal():
    problems = read_text(f"Start: {BOARD}\nGoal: spiral\nStart: {BOARD}\nGoal: blank-first")
    assert [one.goal_name for one in problems] == ["spiral", "blank-first"]


def test_a_name_in_quotes_keeps_its_characters_and_is_found_without_them():
    route = problem('graph { "北京\uff08西\uff09" -- "a\uff0cb" }', start="北京(西)", goal="A,B")
    assert (route.text(route.start), route.goal_text) == ("北京\uff08西\uff09", "a\uff0cb")


@pytest.mark.parametrize("typed", ["X|O| \n-+-+-\n |X| \n-+-+-\n | |O", "x,o,\r\n,x,\r\n,,o", "X,O,,,X,,,,O"])
def test_tic_tac_toe_as_it_is_drawn(typed):
    assert problem("tictactoe", start=typed).start == "XO..X...O"


def test_cities_under_a_heading_are_a_tour(tmp_path):
    (tour,) = read_sample(tmp_path, "trip.csv", "City,X,Y\nRome,0,0\nOslo,60,80\nTotal,60,80")
    assert (tour.cities.names, tour.cities.distances[0, 1]) == (("Rome", "Oslo"), 100)


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("a.TSP", "\ufeff\r\n", "a.TSP: The file is empty"),
        ("a.TSP", "NAME: a\nDIMENSION: 3", "not a TSPLIB file"),
        ("a.pddl", "(:init (on a b) (on b c))", "not a PDDL file"),
        ("a", "2 8 3\n1 6 4\n7 5", "line 3: .* type 0 for the blank"),
        ("a", "1 2 3 4 5 6 7  8", "8 cells make no square"),
        ("a", "n/a 8 3\n1 6 4\n7 0 5", "line 1: “n” is not a tile"),
        ("a", "123456780\nl 2 3 4 0 5 7 8 6\n123456708", "line 2: “l” is not a tile"),
        ("a", f"{BOARD}\nGoal: spiral!\n{BOARD}", "line 2: There is no goal called"),
        ("a", f"Start: {BOARD}\nGaol: spiral\nStart: {BOARD}", "line 2: “spiral” is not a tile"),
        ("a", "B A/C\nthanks", "line 2: “thanks” is not a set of towers"),
        ("a", "Start: B A/C\nGoal: A B Z", "line 2: The goal names block Z"),
        ("a", "ON(A, B)", "Only a goal may be facts"),
        ("a", "S,A,3,5\nA,G,4", "line 1: “5” stands after the cost"),
        ("a", "S,A,n/a\nA,G,2\nA,B,1", "line 1: .* is not an edge"),
        ("a", "S,A 3\nA G 2\nA B 1", "line 1: .* is not an edge"),
        ("a", "S: A 3, B 4\nA: G 2", "line 1: .* is not an edge"),
        ("a", "strat: S\nS-A 3\nA-G 4", "line 1: .* is not an edge"),
        ("a", "S-A 3km\nA-G 4km", "line 1: .* is not an edge"),
        ("a", "S-A 1 000\nA-G 2", "line 1: .* is not an edge"),
        ("a", "S-A 2\nA-G 1,000", "line 2: .* decimals or thousands"),
        ("a", "S-A 2\nA G –3", "line 2: .* negative cost"),
        ("a", "S-A 3\nstart: X", "line 2: The graph has no node “X”"),
        ("a", "S-A 3\nh: X 1", "line 2: There is an h for “X”"),
        ("a", "graph {\rS -- A [weight=3,5] }", "line 2: “5” stands alone"),
        ("a", "graph {\ngoal=X\nS -- A }", "line 2: The graph has no node “X”"),
        (
            "a",
            '\n<graphml><graph>\n<edge source="S" target="A" weight="x"/></graph></graphml>',
            "line 3: .* costs",
        ),
        ("a", "Game tree\n[[1,000],[2,500]]", "line 2: .* thousands"),
        ("a", "Primitive: D\nC -> D and", "line 2: “and” cannot be a name"),
        ("a", "Start: A\n1. Goal: B$1 -> $1", "line 2: .* a line of their own"),
        ("a", "x,y\n0.1,0.2\n0.9,0.4", "multiply their coordinates by 100"),
    ],
)
def test_what_is_in_doubt_is_refused(tmp_path, name, text, complaint):
    with pytest.raises(InputError, match=complaint):
        read_sample(tmp_path, name, text)


def test_a_tiny_cost_can_be_saved():
    route = problem("S-G 1e-999")
    assert read_text(dot_text(route))[0].graph.edges == route.graph.edges
