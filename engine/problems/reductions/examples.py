"""The built-in AND/OR graphs."""

from decimal import Decimal

from engine.problems.graphs.graph import Graph, Node
from engine.problems.reductions.and_or import AndOrGraph
from engine.problems.reductions.decomposition import Decomposition
from engine.problems.reductions.rule_text import Rulebook

SEARCHES = ("bfs", "dfs", "aostar")


def nilsson() -> AndOrGraph:
    """After Nilsson. Each node is "name h x y"."""
    rules = (
        "n0 {n1} {n4 n5}; n1 {n2} {n3}; n2 {n3} {n4 n5}; n3 {n5 n6}; "
        "n4 {n5} {n8}; n5 {n6} {n7 n8}; n6 {n7 n8}"
    )
    nodes = """
        n0 0 170 400, n1 2 20 345, n2 4 110 260, n3 4 0 175, n4 1 290 255, n5 1 185 165, n6 2 50 85,
        n7 0 110 0, n8 0 290 0
    """
    placed = {
        name: Node(Decimal(h), (float(x), float(y))) for name, h, x, y in map(str.split, nodes.split(","))
    }
    return AndOrGraph.of(
        Graph(placed, Rulebook([(1, rules)]).graph().edges, is_and_or=True), "n0", ["n7", "n8"]
    )


def cbz() -> Decomposition:
    """After Nilsson."""
    book = Rulebook([(1, "C -> D, L; C -> B, M; B -> M, M; Z -> B, B, M")])
    return Decomposition.of(book.graph(), "C, B, Z", ["M"])
