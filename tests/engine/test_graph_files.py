import random
from decimal import Decimal

import numpy as np
import pytest

import main
from engine.formats.graphs.dot import dot_text
from engine.formats.problems import read_text
from engine.problems.graphs.graph import Edge, Graph, Node
from engine.problems.graphs.route import RouteProblem
from engine.problems.graphs.sketch import Sketch
from engine.words import InputError
from tests.helpers import problem


def edges(text):
    return [f"{edge} {edge.cost.normalize():f}" for edge in read_text(text)[0].graph.edges]


@pytest.mark.parametrize(
    "text",
    [
        "S-A 3.5, A-G 4",
        "S - A: 3.5\nA - G: 4",
        "S A 3.5\nA G 4",
        "S A 3.5; A G 4",
        "S,A,3.5\nA,G,4",
        "My roads\n\nS\tA\t3.5\n\nA\tG\t4\n",
        "From;To;Cost\r\nS;A;3,5\r\n;;\r\nA;G;4\r\n",
        'Homework, part 2\n,Distance (km),SOURCE,Target,Note\n,"3,5",S,A,x\n,4,A,G,',
        "| from | to | weight |\n|---|---|---|\n| S | A | 3.5 |\n| A | G | 4 |",
        "graph { S -- A [weight=3.5]; A -- G [label=4] }",
        '/* roads */\nSTRICT Graph "x" {\n edge [cost=4] // all\n'
        ' S -- A; "A":n -- G\n S -- A [Weight="3.5"] }',
        "Title\ndigraph { S -> A [dir=both, label=<<b>3.5</b>>];"
        'subgraph s { A -> {G} [dir=none cost=4 label="fast"] } }',
        '<graphml><key id="d" for="edge" attr.name="Weight"><default>4</default></key>'
        '<graph edgedefault="undirected"><edge source="S" target="A"><data key="d">3.5</data></edge>'
        '<edge source="A" target="G"/></graph></graphml>',
    ],
)
def test_graphs_as_people_write_them(text):
    assert edges(text) == ["S – A 3.5", "A – G 4"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 -> 2 5\n2 -> 3 1", ["1 → 2 5", "2 → 3 1"]),
        ("S->A 1  # cheap\nG<-A 2", ["S → A 1", "A → G 2"]),
        ("S->A,5\nA -> n1, 6\nn1->G (cost 2.5)", ["S → A 5", "A → n1 6", "n1 → G 2.5"]),
        ("from,to,cost,directed\nG,S,1,Y\nS,G,9,no", ["G → S 1", "S – G 9"]),
        ('digraph { S->G [label="0,2"] }', ["S → G 0.2"]),
        ("source,target\n1,2\n2,3", ["1 – 2 1", "2 – 3 1"]),
        ("one-way\nS A 1\nA G 2", ["S → A 1", "A → G 2"]),
        ("Cluj-Napoca,New York,7\nNew York,Oslo,2", ["Cluj-Napoca – New York 7", "New York – Oslo 2"]),
        ("New York -- Cluj-Napoca 7", ["New York – Cluj-Napoca 7"]),
        (
            "digraph { {a b} -> c -> c [label=road]; d -> a [dir=back] }",
            ["a → c 1", "b → c 1", "c → c 1", "a → d 1"],
        ),
    ],
)
def test_other_forms(text, expected):
    assert edges(text) == expected


def test_numbered_nodes_are_a_graph_when_the_start_names_one():
    assert problem("1 2 5\n2 3 4", start="1", goal="3").kind == "graph"


def test_a_typed_graph_may_give_start_goals_and_h():
    route = read_text("start: a\ngoals: B, C\nA-B 1, A-C 2.5\nh: A 0.9, B=0")[0]
    assert (route.text(route.start), route.goal_text, route.graph.nodes["A"].h) == (
        "A",
        "B, C",
        Decimal("0.9"),
    )


@pytest.mark.parametrize(
    "h", ["h(S) = 3\nh(A)=2", "h(S)=3, h(A)=2", "h:\nS 3\nA 2\nG 0", "Heuristics:\nS: 3\nA: 2"]
)
def test_h_as_people_write_it(h):
    assert read_text(f"S-A 1\nA-G 2\n{h}")[0].graph.h.tolist() == [2, 0, 3]


def test_aispace_edges_name_nodes_by_index():
    node = "<NODE><NAME>{}</NAME><INDEX>{}</INDEX><TYPE>{}</TYPE><HEURISTICVALUE>{}</HEURISTICVALUE></NODE>"
    edge = "<EDGE><STARTINDEX>7</STARTINDEX><ENDINDEX>3</ENDINDEX><COST>2.5</COST></EDGE>"
    nodes = node.format("Far", 3, "GOAL", 0) + node.format("Home", 7, "START", 2)
    text = f"<SEARCH><GRAPH>{nodes}{edge}</GRAPH></SEARCH>"
    route = read_text(text)[0]
    assert (edges(text), route.text(route.start), route.goal_text) == (["Home → Far 2.5"], "Home", "Far")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("digraph {\nS -> G [weight=-1] }", "edge “S → G” has the negative cost"),
        ("S-A 3, A-G -4", "edge “A – G” has the negative cost"),
        ("from,to,cost\nS,G,nan", "not a number"),
        ("from,to,cost\nS,G,", "has no cost"),
        ("from;to;cost\nS;G;1,234", "decimals or thousands"),
        ("from;to;cost\nS;A;3,5\nS;G;1.200", "could mark thousands"),
        ("S->A 1\nA->G 2 km", "Some edges end in a cost"),
        ("S -> A 1, B 4", "“B 4” is not an edge"),
        ("from,to,cost,h\nS,G,1,0", "column of h"),
        ("from,to,cost,directed\nS,G,1,maybe", "write yes or no"),
        ("S,A,1\nA,G,2\nA,B,3\nthanks", "“thanks” is not an edge"),
        ("graph { S [h=-1] }", "negative h"),
        ("graph { S -> G }", "mixes them"),
        ("graph { S -- G", "ends too soon"),
        ("graph {" + "{" * 500, "nested more than 100"),
        ("graph { }", "no nodes"),
        ("<graphml><graph>", "damaged"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><graphml/>', "entities"),
        ("<html></html>", "neither"),
    ],
)
def test_a_bad_graph_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_text(text)


def test_solve_does_not_guess_where_to_search(capsys):
    assert main.run(["solve", "A-B 1, B-C 2"]) == 2
    assert "--start NODE --goal NODE" in capsys.readouterr().err


def test_dot_is_read_back_as_it_was_written():
    names = ['say "hi"', "back\\", "台北", "<b>&", "node", "a -> b"]
    nodes = {name: Node(Decimal(place) / 4, (place, -place * 1.5)) for place, name in enumerate(names)}
    links = tuple(
        Edge(name, names[0], Decimal("0.10") * place, bool(place % 2)) for place, name in enumerate(names)
    )
    route = RouteProblem.of(Graph(nodes, links), names[2], names[:2])
    back = read_text(dot_text(route))[0]
    assert (back.graph.nodes, back.graph.edges, back.start, back.goals) == (
        nodes,
        links,
        route.start,
        route.goals,
    )


@pytest.mark.parametrize("count", [1, 2, 9, 400])
def test_automatic_layout_keeps_nodes_apart_and_neighbours_near(count):
    route = problem("graph {" + " ".join(f"n{n} -- n{(n + 1) % count}" for n in range(count)) + " alone }")
    places, ends = route.places, route.graph.ends
    assert len(np.unique(places.round(1), axis=0)) == count + 1
    assert np.hypot(*(places[ends[:, 0]] - places[ends[:, 1]]).T).max() < 400


def test_a_sketch_refuses_what_would_break_it_and_undoes_the_rest():
    sketch = Sketch(problem("highway"))
    for change in (
        lambda: sketch.delete_node("S"),
        lambda: sketch.delete_node("G"),
        lambda: sketch.rename("A", "B"),
    ):
        with pytest.raises(InputError):
            change()
    assert not sketch.can_undo
    sketch.rename("G", "Z")
    sketch.delete_node("D")
    assert (sketch.goals, len(sketch.edges)) == ({"Z"}, 6)
    sketch.undo()
    assert len(sketch.edges) == 9


def test_any_damage_to_a_graph_file_is_read_or_refused():
    chance, outcomes = random.Random(0), set()
    samples = [
        dot_text(problem("martelli")),
        "from;to;cost\nS;A;3,5\nA;G;4\nh: S 1",
        "S-A 3, A->G 4\nstart: S",
    ]
    for _ in range(3000):
        letters = list(chance.choice(samples))
        for _ in range(3):
            letters[chance.randrange(len(letters))] = chance.choice(['"', "", "\n", *"{}[];,-<>=\\e9 \0"])
        try:
            outcomes.add(read_text("".join(letters))[0].kind)
        except InputError:
            outcomes.add("refused")
    assert outcomes >= {"graph", "refused"}
