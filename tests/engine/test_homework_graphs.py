import pytest

from engine.formats.problems import read_text

EDGES = "S A 1\nA G 2\n"


@pytest.mark.parametrize(
    "line",
    [
        "h: S=3 A=1.5 G=0",
        "h: S = 3  A = 1,5  G = 0",
        "h:\nS:3\tA:1.5\tG:0",
        "h(S)=3 h(A)=1.5 h(G)=0",
        "启发值\uff1aS=3\uff0cA=1.5",
        "啟發函數\uff1a\nS 3\nA 1.5",
    ],
)
def test_estimates_are_read_as_a_sheet_gives_them(line):
    nodes = read_text(EDGES + line)[0].graph.nodes
    assert {name: node.h for name, node in nodes.items()} == {"S": 3, "A": 1.5, "G": 0}
