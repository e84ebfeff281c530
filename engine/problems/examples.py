"""The built-in problems."""

from collections.abc import Callable
from typing import NamedTuple

from engine.problems.blocks.text import read_towers
from engine.problems.blocks.world import BlocksWorld
from engine.problems.classics.hanoi import Hanoi
from engine.problems.classics.jugs import Jugs
from engine.problems.classics.monkey import Monkey, Scene
from engine.problems.games.game import Game
from engine.problems.games.grundy import Grundy
from engine.problems.games.tictactoe import TicTacToe
from engine.problems.games.tree import GameTree
from engine.problems.graphs import examples as graphs
from engine.problems.grids import examples as grids
from engine.problems.missionaries import river
from engine.problems.problem import Problem
from engine.problems.productions import kinds as productions
from engine.problems.reductions import examples as reductions
from engine.problems.reductions.reduction import Reduction
from engine.problems.reductions.towers import HanoiReduction
from engine.problems.tiles.puzzle import TilePuzzle
from engine.problems.tiles.text import read_board
from engine.problems.tours.salesman import five_cities
from engine.words import N_, _

USUAL_SEARCHES = ("bfs", "dfs:depth=auto", "astar")
GAME_SEARCHES = ("minimax", "alphabeta")


def usual_searches(problem: Problem) -> tuple[str, ...]:
    """On a large grid a bounded depth-first search would reopen cells without end."""
    if isinstance(problem, Reduction):
        return reductions.SEARCHES
    if isinstance(problem, Game):
        return GAME_SEARCHES
    return ("ucs", "greedy", "astar") if problem.kind == "grid" else USUAL_SEARCHES


class Example(NamedTuple):
    title: str
    teaches: str
    build: Callable[[], Problem]
    searches: tuple[str, ...] = USUAL_SEARCHES


def _tiles(start: str, goal: str) -> Callable[[], Problem]:
    return lambda: TilePuzzle.of(read_board(start), goal)


def _blocks(start: str, goal: str) -> Callable[[], Problem]:
    return lambda: BlocksWorld.of(read_towers(start), read_towers(goal))


EXAMPLES = {
    "nilsson-8": Example(
        N_("Nilsson's 8-puzzle"),
        N_("Five moves from the goal: see how much a little knowledge saves."),
        _tiles("2 8 3/1 6 4/7 0 5", "spiral"),
        ("bfs", "dfs:depth=auto", "astar:h=misplaced"),
    ),
    "hardest-8": Example(
        N_("The hardest 8-puzzle"),
        N_("Breadth-first must visit nearly every board there is."),
        _tiles("8 6 7/2 5 4/3 0 1", "blank-last"),
    ),
    "fifteen": Example(
        N_("A 15-puzzle of 41 moves"),
        N_("Blind search explodes, and only a good heuristic gets through."),
        _tiles("11 9 4 15/1 3 0 12/7 5 8 6/13 2 10 14", "blank-last"),
    ),
    "three-blocks": Example(
        N_("Three blocks"), N_("One operator, and a search small enough to trace."), _blocks("B A/C", "C B A")
    ),
    "sussman": Example(
        N_("The Sussman anomaly"),
        N_("Two goals that cannot be met one at a time."),
        _blocks("A C/B", "C B A"),
    ),
    "highway": Example(
        N_("Winston's highway map"),
        N_("A queue, a stack and a heuristic on eight towns."),
        graphs.highway,
        ("bfs", "dfs", "astar"),
    ),
    "romania": Example(
        N_("The roads of Romania"),
        N_("Greedy is quick but goes wrong; A* finds the cheapest road."),
        graphs.romania,
        ("ucs", "greedy", "astar"),
    ),
    "martelli": Example(
        N_("Martelli's reopenings"),
        N_("An admissible but inconsistent h makes A* reopen nodes."),
        graphs.martelli,
        ("astar", "astar:reopen=propagate"),
    ),
    "salesman": Example(
        N_("The travelling salesman"),
        N_("Five cities make 24 tours; a good bound need not try them all."),
        five_cities,
        ("museum", "ucs", "astar"),
    ),
    "rewrite": Example(
        N_("String rewriting"),
        N_("Four productions make an infinite space; write your own."),
        productions.rewrite,
        ("bfs", "ids", "astar:h=difference"),
    ),
    "algebra": Example(
        N_("Algebraic simplification"),
        N_("Rules rewrite any subterm, and many orders lead to one result."),
        productions.algebra,
        ("bfs", "dfs:depth=auto", "astar:h=difference"),
    ),
    "grid": Example(
        N_("A trap and a swamp"),
        N_("Greedy runs into the trap, and breadth-first wades through the swamp."),
        grids.trap_and_swamp,
        ("bfs", "greedy", "astar"),
    ),
    "hills": Example(
        N_("Across the hills"),
        N_("One wave, two waves that meet, and a wave that leans toward the goal."),
        grids.hill_country,
        ("ucs", "bidirectional", "astar"),
    ),
    "missionaries": Example(
        N_("Missionaries and cannibals"), N_("Few moves are safe, and some must go backward."), river
    ),
    "jugs": Example(
        N_("Water jugs"),
        N_("Only 14 states, and some moves cannot be taken back."),
        lambda: Jugs((0, 0), (4, 3), ((2, None),)),
    ),
    "hanoi": Example(
        N_("The Tower of Hanoi"),
        N_("Each disc triples the states, and a weak heuristic hardly helps."),
        lambda: Hanoi.of(3),
        ("bfs", "astar:h=misplaced", "astar:h=exact"),
    ),
    "monkey": Example(
        N_("Monkey and bananas"),
        N_("An operator applies only where its precondition holds."),
        lambda: Monkey(Scene("a", 0, "b", 0), ("a", "b", "c"), "c"),
    ),
    "nilsson-andor": Example(
        N_("Nilsson's AND/OR graph"),
        N_("AO* changes its mind as costs are revised upward."),
        reductions.nilsson,
        reductions.SEARCHES,
    ),
    "hanoi-reduction": Example(
        N_("Hanoi by reduction"),
        N_("One tower is two smaller towers and a move between them."),
        lambda: HanoiReduction.of(3),
        ("dfs", "aostar"),
    ),
    "cbz": Example(
        N_("Rewriting (C, B, Z)"),
        N_("Each symbol is a subproblem of its own; write your own rules."),
        reductions.cbz,
        reductions.SEARCHES,
    ),
    "two-ply": Example(
        N_("A two-ply game tree"),
        N_("Alpha-beta finds minimax's value without reading every leaf."),
        lambda: GameTree.read("[[3,12,8],[2,4,6],[14,5,2]]"),
        GAME_SEARCHES,
    ),
    "tictactoe": Example(
        N_("Tic-tac-toe"), N_("Play the engine, and see why it makes each move."), TicTacToe, GAME_SEARCHES
    ),
    "grundy": Example(
        N_("Grundy's game"),
        N_("Split a pile unequally; from seven, the first player loses."),
        Grundy,
        GAME_SEARCHES,
    ),
}
FIRST_EXAMPLE = "nilsson-8"


def example_titled(title: str) -> str:
    """The name of the example that has this title in the present language, if any has."""
    return next((name for name, example in EXAMPLES.items() if _(example.title) == title), "")
