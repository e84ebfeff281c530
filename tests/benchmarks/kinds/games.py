import random
import tempfile
from functools import partial
from pathlib import Path

from engine.formats.games import tree_text
from engine.problems.games.tree import GameTree
from tests.benchmarks.command_line import SEED, first_time, search_alone, whole_process


def on_tree(measure, branching, depth, *arguments):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "tree.txt")
        file.write_text(tree_text(GameTree.at_random(branching, depth, random.Random(SEED))))
        return measure(str(file), *arguments)


BENCHMARKS = {
    "`solve two-ply`, the first time": partial(first_time, "two-ply"),
    "`solve two-ply`, whole process": partial(whole_process, "two-ply"),
    "`minimax` on tic-tac-toe": partial(search_alone, "tictactoe", "-s", "minimax"),
    "`alphabeta` on tic-tac-toe": partial(search_alone, "tictactoe", "-s", "alphabeta"),
    "`best` on Grundy's game of 20": partial(search_alone, "grundy", "--start", "20"),
    "`alphabeta` on a tree of 797,161 nodes": partial(on_tree, search_alone, 3, 12, "-s", "alphabeta"),
    "`minimax` on that tree's file, whole process": partial(on_tree, whole_process, 3, 12, "-s", "minimax"),
}
