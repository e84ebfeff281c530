"""The built-in graphs."""

from decimal import Decimal

from engine.problems.graphs.graph import Edge, Graph, Node
from engine.problems.graphs.route import RouteProblem


def _route(start: str, goal: str, nodes: str, edges: str, two_way: bool = True) -> RouteProblem:
    """A node is "name h x y" and an edge is "source target cost"."""
    graph = Graph(
        {name: Node(Decimal(h), (float(x), float(y))) for name, h, x, y in map(str.split, nodes.split(","))},
        tuple(
            Edge(source, target, Decimal(cost), two_way)
            for source, target, cost in map(str.split, edges.split(","))
        ),
    )
    return RouteProblem.of(graph, start, [goal])


def highway() -> RouteProblem:
    """After Winston."""
    nodes = "S 11 0 6, A 10.4 7 13, B 6.7 19 13, C 4 31 13, D 8.9 9 0, E 6.9 18 0, F 3 29 0, G 0 36 6"
    return _route("S", "G", nodes, "S A 3, S D 4, A B 4, A D 5, B C 4, B E 5, D E 2, E F 4, F G 3")


def romania() -> RouteProblem:
    """After Russell and Norvig."""
    cities = """
        Arad 366 91 492, Bucharest 0 400 327, Craiova 160 253 288, Drobeta 242 165 299, Eforie 161 562 293,
        Fagaras 176 305 449, Giurgiu 77 375 270, Hirsova 151 534 350, Iasi 226 473 506, Lugoj 244 165 379,
        Mehadia 241 168 339, Neamt 234 406 537, Oradea 380 131 571, Pitesti 100 320 368, Rimnicu 193 233 410,
        Sibiu 253 207 457, Timisoara 329 94 410, Urziceni 80 456 350, Vaslui 199 509 444, Zerind 374 108 531
    """
    roads = """
        Arad Zerind 75, Arad Sibiu 140, Arad Timisoara 118, Zerind Oradea 71, Oradea Sibiu 151,
        Timisoara Lugoj 111, Lugoj Mehadia 70, Mehadia Drobeta 75, Drobeta Craiova 120, Craiova Rimnicu 146,
        Craiova Pitesti 138, Sibiu Rimnicu 80, Sibiu Fagaras 99, Rimnicu Pitesti 97, Fagaras Bucharest 211,
        Pitesti Bucharest 101, Bucharest Giurgiu 90, Bucharest Urziceni 85, Urziceni Hirsova 98,
        Hirsova Eforie 86, Urziceni Vaslui 142, Vaslui Iasi 92, Iasi Neamt 87
    """
    return _route("Arad", "Bucharest", cities, roads)


def martelli() -> RouteProblem:
    """After Martelli. Its h is admissible but not consistent, so A* reopens nodes again and again."""
    nodes = "n5 23 0 110, n4 13 90 220, n3 7 230 220, n2 3 270 90, n1 0 130 0, n0 0 320 0"
    arcs = (
        "n5 n4 1, n5 n3 6, n5 n2 9, n5 n1 11, n4 n3 1, n4 n2 4, n4 n1 6, n3 n2 1, n3 n1 3, n2 n1 1, n1 n0 19"
    )
    return _route("n5", "n0", nodes, arcs, two_way=False)


def blank() -> RouteProblem:
    """Something to start drawing from."""
    graph = Graph({"S": Node(place=(0, 0)), "G": Node(place=(400, 0))}, ())
    return RouteProblem.of(graph, "S", ["G"])
