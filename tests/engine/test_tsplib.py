import pytest

from engine.formats.coordinates import read_cities
from engine.formats.problems import read_text
from engine.formats.tsplib import tsplib_text
from engine.problems.lines import LineError
from engine.problems.tours.sketch import TourSketch
from tests.helpers import problem

TABLE = [[0, 1, 2, 3], [1, 0, 4, 5], [2, 4, 0, 6], [3, 5, 6, 0]]
PLANE = """NAME: three
TYPE: TSP
DIMENSION: 3
EDGE_WEIGHT_TYPE: EUC_2D
NODE_COORD_SECTION
1 0 0
2 2.5 0
3 10 21
EOF
"""


def cities(text):
    return read_text(text)[0].cities


def explicit(form, numbers):
    heading = f"DIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {form}"
    return f"{heading}\nEDGE_WEIGHT_SECTION\n{numbers}"


@pytest.mark.parametrize(
    ("metric", "row"), [("EUC_2D", [0, 3, 23]), ("CEIL_2D", [0, 3, 24]), ("ATT", [0, 1, 8])]
)
def test_distances_are_rounded_as_prescribed(metric, row):
    assert cities(PLANE.replace("EUC_2D", metric)).distances[0].tolist() == row


def test_geo_reads_degrees_and_minutes_on_both_sides_of_zero():
    """A degree of the equator is 111.32 km, and 0.30 is half of one."""
    text = PLANE.replace("EUC_2D", "GEO").replace("2.5 0", "0 0.30").replace("10 21", "0 -1.30")
    assert cities(text).distances.tolist() == [[0, 56, 167], [56, 0, 223], [167, 223, 0]]


@pytest.mark.parametrize(
    ("forms", "numbers"),
    [
        ("FULL_MATRIX", "9999 1 2 3\n1 9999 4 5\n2 4 9999 6\n3 5 6 9999"),
        ("UPPER_ROW LOWER_COL", "1 2 3\n4 5\n6"),
        ("LOWER_ROW UPPER_COL", "1,2,4,3,5,6"),
        ("UPPER_DIAG_ROW LOWER_DIAG_COL", "0 1 2 3 0 4\n5 0 6 0"),
        ("LOWER_DIAG_ROW UPPER_DIAG_COL", "0\n1\n0\n2\n4\n0\n3\n5\n6\n0"),
    ],
)
def test_every_layout_of_a_table(forms, numbers):
    for form in forms.split():
        assert cities(explicit(form, numbers)).distances.tolist() == TABLE


@pytest.mark.parametrize(
    "text",
    [
        PLANE.lower(),
        PLANE.replace("\n", " \r\n\r\n"),
        PLANE.replace(": ", " : ").replace("SECTION", "SECTION:"),
        PLANE.replace(": ", " ").replace("EOF", ""),
        PLANE.replace(": ", ":").replace(" ", ","),
        PLANE.replace(": ", ":").replace(" ", ";").replace("2.5", "2,5"),
        PLANE.replace("TSP", "TSP (M.~Hofmeister)").replace("2.5", "2.50e+00"),
        PLANE.replace("DIMENSION: 3", "COMMENT: a: b\nCOMMENT: c"),
        "Homework 3\n# by hand\n" + PLANE.replace("1 0 0\n2 2.5 0", "2 2.5 0\n1 0 0 # home"),
    ],
)
def test_sloppy_spellings(text):
    assert cities(text) == cities(PLANE)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (PLANE.replace("TSP", "ATSP"), 2, "ATSP"),
        (PLANE.replace("TSP", "CVRP"), 2, "CVRP"),
        (PLANE.replace("EUC_2D", "EUC_3D"), 4, "EUC_3D"),
        (PLANE.replace(": 3", ": 1002"), 3, "250 cities, not 1,002"),
        (PLANE.replace(": 3", ": 4"), 3, "lists 3 cities"),
        (PLANE.replace("2.5", "nan"), 7, "not a number"),
        (PLANE.replace("3 10", "2 10"), 8, "twice"),
        (PLANE.replace("EOF", "FIXED_EDGES_SECTION\n1 2\n-1"), 9, "FIXED_EDGES_SECTION"),
        (PLANE + PLANE, 10, "one problem"),
        (explicit("UPPER_ROW", "1 2 3"), 3, "needs 6"),
        (explicit("UPPER_ROW", "1 2 3\n4 -5 6"), 6, "negative"),
        (explicit("FULL_MATRIX", "0 1 2 3\n7 0 4 5 2 4 0 6 3 5 6 0"), 6, "1 and 2"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(text, line, cause):
    with pytest.raises(LineError, match=cause) as caught:
        read_text(text)
    assert caught.value.line == line


def test_what_is_saved_reads_back():
    sketch = TourSketch(problem("salesman"))
    sketch.rename(4, "Washington D.C.")
    sketch.set_distance(1, 2, "0.1")
    for subject in (sketch.problem, *read_text(PLANE), *read_text(explicit("UPPER_ROW", "1 2 3 4 5 6"))):
        assert read_text(tsplib_text(subject)) == [subject]
    sketch.set_home(2)
    moved = cities(tsplib_text(sketch.problem))
    assert (moved.names[0], moved.distances[0].tolist()) == ("C", [0, 6, 0.1, 5, 9])


@pytest.mark.parametrize(
    "text",
    [
        "Old Town 0 0\nPort 30.5 400",
        "My trip\r\nname,x,y\r\nOld Town,0,0\r\n,,\r\nPort,30.5,400",
        '"Old Town";0;0\n"Port";30,5;400',
        "y\tnote\tCity\tx\n0\t\tOld Town\t0\n400\tfar\tPort\t30.5",
        "Old Town: (0, 0)\nPort: (30.5, 400)",
    ],
)
def test_a_plain_list(text):
    found = read_cities(text).cities
    assert (found.names, found.points) == (("Old Town", "Port"), ((0, 0), (30.5, 400)))


def test_a_small_map_is_magnified_so_that_rounding_keeps_it():
    found = read_cities("0 0\n0.3 0.4")
    assert (found.magnified, found.cities.distances[0, 1]) == (1000, 500)


@pytest.mark.parametrize(
    ("text", "line"),
    [("0 0\n1 1\nthe end", 3), ("A,n/a,1\nB,2,2\nC,3,3", 1), ("A;1;1\nB;1 300;2", 2), ("A 1 1\nB 2 2 2", 2)],
)
def test_no_line_of_a_list_is_dropped_or_guessed(text, line):
    with pytest.raises(LineError, match="Expected x and y") as caught:
        read_cities(text)
    assert caught.value.line == line
