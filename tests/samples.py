"""A small valid text for every reader, and what tells two problems apart."""

import re

from engine.formats.coordinates import read_cities
from engine.formats.problems import read_file
from engine.formats.text_files import read_with
from engine.problems.tours.salesman import Salesman

MAP = "type octile\nheight 3\nwidth 4\nmap\n.@5.\n....\nT..G\n"
_NODE = "<NODE><NAME>{}</NAME><INDEX>{}</INDEX><TYPE>{}</TYPE><HEURISTICVALUE>{}</HEURISTICVALUE></NODE>\n"

FILES = {
    "board.txt": "2 8 3\n1 6 4\n7 0 5\n",
    "board.csv": "2,8,3\n1,6,4\n7,,5\n",
    "sized.txt": "3\n 1  2  3\n 4  0  5\n 7  8  6\n",
    "lists.txt": "[[2, 8, 3],\n [1, 6, 4],\n [7, -1, 5]]\n",
    "boards.txt": "1 2 3 4 5 6 7 0 8\n1 2 3 4 0 5 7 8 6\n1 2 3 4 5 0 7 8 6\n",
    "goals.txt": "Start: 2 8 3/1 6 4/7 0 5\nGoal: spiral\nStart: 1 0 2/3 4 5/6 7 8\nGoal: blank-first\n",
    "goal.txt": "Start\n2 8 3\n1 6 4\n7 0 5\nGoal\n1 2 3\n8 0 4\n7 6 5\n",
    "towers.txt": "B A\nC\nD E\n",
    "partial.txt": "Start: A C/B\nGoal: * B A *\n",
    "blocks.pddl": "(define (problem p) (:domain blocks)\n(:objects a b c - block)\n"
    "(:init (on c a) (ontable a) (ontable b)\n(clear c) (handempty))\n(:goal (and (on a b) (on b c))))\n",
    "edges.txt": "start: S\ngoal: G\nS-A 3, A-G 4.5\nS->G 9\nh: S 6, A 4\n",
    "line.txt": "S-A 3, A-G 4.5, S-G 9\n",
    "words.txt": "S A 3\nA G 4.5\nS G 9\nh(S) = 6\n",
    "roads.csv": "From,To,Cost\nS,New York,3\nNew York,G,4.5\nS,G,9\n",
    "bare.csv": "S,A,3\nA,G,4.5\nS,G,9\n",
    "graph.dot": 'digraph {\nS [start=true, h=2, pos="0,1"];\nG [goal=true];\n'
    'S -> A [label="3"];\nA -> G [weight=4.5]; S -> {G} [cost=9]\n}\n',
    "andor.dot": 'digraph {\nS -> {A B} [and="x"];\nA [primitive=true];\nB -> A [cost=2];\n}\n',
    "graph.graphml": '<?xml version="1.0"?>\n<graphml>\n<key id="d" for="edge" attr.name="weight"/>\n'
    '<graph edgedefault="undirected">\n<node id="S"/><node id="G"/>\n'
    '<edge source="S" target="G"><data key="d">3.5</data></edge>\n</graph>\n</graphml>\n',
    "aispace.xml": f"<SEARCH><GRAPH>\n{_NODE.format('S', 0, 'START', 2)}{_NODE.format('G', 1, 'GOAL', 0)}"
    "<EDGE><STARTINDEX>0</STARTINDEX><ENDINDEX>1</ENDINDEX><COST>2.5</COST></EDGE>\n</GRAPH></SEARCH>\n",
    "cities.csv": "City,X,Y\nRome,10,-20.5\nOslo,90,40\nLima,35,75\n",
    "cities.txt": "10 -20.5\n90 40\n35 75\n",
    "plane.tsp": "NAME: three\nTYPE: TSP\nDIMENSION: 3\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n"
    "1 10 -20.5\n2 90 40\n3 35 75\nEOF\n",
    "table.tsp": "TYPE: TSP\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: UPPER_ROW\n"
    "EDGE_WEIGHT_SECTION\n1 2 3\n4 5\n6\nEOF\n",
    "ends.map": MAP + "start 0,0\ngoal 3,0\nneighbours 4\n",
    "room.map.scen": "version 1\n0\troom.map\t4\t3\t0\t0\t3\t0\t4.4\n1\troom.map\t4\t3\t3\t2\t0\t1\t3.4\n",
    "tree.txt": "[[3, 12, -8],\n [2, 4.5, [6, 1]]]\n",
    "reductions.txt": "Start: C, B\nPrimitive: D, M\n"
    "C -> (D, L) | B + M : 5\nB -> M and M\nh: C = 2, B = 1\n",
    "strings.txt": "Start: MI\nGoal: MIUIU\nRules:\n1. $1I -> $1IU\n2. M$1 -> M$1$1\n",
    "algebra.txt": "Start: (A + B)/C\nGoal: B/C + A/C\nRules:\n(x + y)/z -> x/z + y/z\nx + y <-> y + x\n",
}

TYPED = [  # An example, with a start and a goal for it.
    ("nilsson-8", "1 2 3/4 0 5/7 8 6", "blank-last"),
    ("nilsson-8", "(1, 2, 3, 4, _, 5, 7, 8, 6)", "1 2 3; 4 5 6; 7 8 0"),
    ("sussman", "A, B/C", "ON(A, B), CLEAR(A)"),
    ("highway", "A", "G, F"),
    ("jugs", "8/8, 0/5, 0/3", "(4, 4, any) or (0, 5, 3)"),
    ("hanoi", "(1, 1, 3)", "3 discs on peg 2"),
    ("hanoi-reduction", "(4, 1, 3)", "2"),
    ("monkey", "(b, 0, a, 0)", "c"),
    ("missionaries", "(2, 2, 1)", "(0, 0, 0)"),
    ("salesman", "A, C, D", None),
    ("grid", "(0, 0)", "1,0"),
    ("two-ply", "[[1, -2], [3.5, 4]]", None),
    ("two-ply", "B", None),
    ("tictactoe", "X.O/.X./O_.", None),
    ("grundy", "4, 2, 1", None),
    ("cbz", "(B, M×2)", "M, D"),
    ("rewrite", "ABCBABC", "ABC"),
    ("algebra", "(AB + CD)/BC - 2", "A/C + D/B"),
]


def read_sample(folder, name, content):
    """Through a file, with a map beside it for the scenarios."""
    if not (folder / "room.map").exists():
        (folder / "room.map").write_text(MAP)
    (path := folder / name).unlink(missing_ok=True)  # Overwriting waits for the disk.
    path.write_bytes(content if isinstance(content, bytes) else content.encode(errors="surrogatepass"))
    if name.lower().startswith("cities"):
        return [Salesman((0,), read_with(read_cities, path).cities)]
    return read_file(path)


def essence(problem):
    """Graphs are equal only to themselves, so they are spelled out."""
    graph = getattr(getattr(problem, "network", problem), "graph", None)
    if graph is None:
        return problem
    connectors = [[graph.edges[number][:4] for number in numbers] for numbers in graph.connectors]
    return problem.kind, dict(graph.nodes), connectors, problem.text(problem.start), problem.goal_text


_PIECES = [
    *"0123456789  ,,;;:=//||\n\n\t\r[](){}<>\"'_x-.#*$+^\\&@SAGe²٣①ß\uff0c、→–\0\ud800\u0301",
    *(
        "",
        "",
        "",
        "->",
        "<->",
        "--",
        "1e9",
        "1e-999",
        "0.0",
        "-1",
        "9" * 30,
        "nan",
        "inf",
        "start:",
        "goal:",
        "h:",
    ),
]


def damaged(text, chance):
    """With a few slips: a character or word changed, or a line lost, repeated or from another text."""
    for _ in range(chance.choice((1, 1, 2, 4))):
        way = chance.randrange(4)
        parts = [list(text), list(text), re.findall(r"\w+|\W", text), text.splitlines(keepends=True)][
            way
        ] or [""]
        stranger = chance.choice(chance.choice(list(FILES.values())).splitlines(keepends=True))
        others = (
            ["", stranger, chance.choice(parts)]
            if way == 3
            else [*chance.choices(_PIECES, k=2), chance.choice(parts)]
        )
        at = chance.randrange(len(parts))
        parts[at : at + chance.randrange(2)] = [chance.choice(others)]
        text = "".join(parts)
    return text
