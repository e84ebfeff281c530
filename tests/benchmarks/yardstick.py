"""The unit of speed: the time that the py-search package takes for A* on Korf's board 12."""

import timeit

from py_search.base import Node, Problem
from py_search.informed import best_first_search

BOARD = (14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15)
GOAL = tuple(range(16))
APART = [[abs(a // 4 - b // 4) + abs(a % 4 - b % 4) for b in GOAL] for a in GOAL]
PENALTY = [[0] * 16, *APART[1:]]
BESIDE = [[cell for cell in GOAL if row[cell] == 1] for row in APART]


class Tiles(Problem):
    def successors(self, node):
        gap = node.state.index(0)
        for cell in BESIDE[gap]:
            tiles = [*node.state]
            tiles[gap], tiles[cell] = tiles[cell], tiles[gap]
            yield Node(tuple(tiles), node, cell, node.cost() + 1)

    def node_value(self, node):
        return node.cost() + sum(PENALTY[tile][cell] for cell, tile in enumerate(node.state))


def seconds():
    return min(
        timeit.repeat(lambda: next(best_first_search(Tiles(BOARD, GOAL))), "gc.enable()", repeat=3, number=1)
    )
