"""What a student needs beside the board to do a worksheet: the problem's moves, and its heuristic."""

from collections.abc import Iterator

from engine.lab.export.captions import one_line
from engine.problems.family import Family
from engine.problems.graphs.route import RouteProblem
from engine.problems.grids.walk import GridProblem
from engine.problems.missionaries import Missionaries
from engine.problems.problem import ZERO, Problem
from engine.session.frames import Frame
from engine.words import N_, _, name_order, number, shortened

_MOST_NODES = 100  # Of a graph whose every h is given.
_MOST_VALUES, _LONGEST_NAME = 400, 80
_REWRITING = N_("A move applies one rule at one place, and costs 1.")
_REDUCING = N_("A node is solved if it is primitive, or if all the ends of one of its connectors are solved.")
_MOVES = {
    "tiles": N_("A move slides the blank, 0, by one cell, and costs 1. Boards are written row by row."),
    "blocks": N_(
        "A move puts a clear block on the table or on another clear block, and costs 1."
        " Towers are written from the bottom up."
    ),
    "hanoi": N_(
        "A move puts a top disc on an empty peg or a larger disc, and costs 1."
        " A state gives each disc's peg, the largest first."
    ),
    "jugs": N_(
        "A move fills a jug, empties it, or pours it into another until one is empty or full, and costs 1."
        " A state gives the amount in each jug."
    ),
    "monkey": N_(
        "A move costs 1. A state gives the monkey's place, whether it is on the box, the box's place,"
        " and whether it has the bananas."
    ),
    "missionaries": N_(
        "The boat holds {seats}, and a crossing costs 1. Cannibals may nowhere outnumber missionaries."
        " A state counts the missionaries, cannibals and boats on the left bank."
    ),
    "tour": N_("A state lists the cities so far. A move goes to a new city, or at last back to the first."),
    "grid": N_(
        "A cell is written x,y, counted from 0 at the top left."
        " A step costs its length, times any factor in the cell that it enters."
    ),
    "rewrite": _REWRITING,
    "algebra": _REWRITING,
    "andor": _REDUCING,
    "decomposition": _REDUCING,
    "hanoi-reduction": N_(
        "(n, from, to) reduces to (n−1, from, spare), (1, from, to) and (n−1, spare, to)."
        " Moving one disc is primitive."
    ),
    "gametree": N_("The nodes are named A, B, C and so on, level by level, from the left."),
    "tictactoe": N_("X is MAX. A win for X is worth 1, a draw 0, and a loss −1."),
    "grundy": N_(
        "A move splits a pile into two unequal ones, and whoever cannot move loses."
        " MAX moves when the number of piles is odd. A win for MAX is worth 1, and a loss −1."
    ),
}
_SYMBOLS = N_("h is the fewest symbols to strike out and write in, to turn the state into the goal.")
_HEURISTICS = {  # Only those that can be worked out by hand. The rest are given as values.
    ("tiles", "misplaced"): N_(
        "h is the number of tiles that are off their goal cells; the blank does not count."
    ),
    ("tiles", "manhattan"): N_(
        "h is the sum, over the tiles but not the blank, of the rows and columns between a tile"
        " and its goal cell."
    ),
    ("tiles", "linear-conflict"): N_(
        "h is the sum of the rows and columns between each tile and its goal cell, plus 2 for each of the"
        " fewest tiles that must leave their goal row or column to let the others in it pass."
    ),
    ("tiles", "sequence"): N_(
        "h is P + 3S. P is the sum of the rows and columns between each tile and its goal cell."
        " S is 2 for each tile on the rim whose next cell clockwise lacks the tile that follows it"
        " in the goal, and 1 for a tile in the centre."
    ),
    ("blocks", "misplaced"): N_(
        "h is the number of blocks that must move, because they or something beneath them stands wrongly."
    ),
    ("blocks", "in-the-way"): N_(
        "h is 1 for each block that must move, because it or something beneath it stands wrongly,"
        " and 1 more if it stands over a block that is beneath it in the goal."
    ),
    ("hanoi", "misplaced"): N_("h is the number of discs that are not on their goal pegs."),
    ("hanoi-reduction", "discs"): N_("h is the number of discs that a subproblem must move."),
    ("tour", "spanning-tree"): N_(
        "h is the cost of a minimum spanning tree of the cities not yet visited, plus the cheapest pair"
        " of links from the present city and from home to two different ones, or to the only one."
        " With none left, it is the link home."
    ),
    ("jugs", "wrong"): N_(
        "Of the jugs that differ from the goal, count those that must end partly full, and count half"
        " of them all, rounded up. h is the larger count; with several goals, the least such h."
    ),
    ("monkey", "undone"): N_(
        "h counts which of these are false: the monkey is at the box, the box is under the bananas,"
        " the monkey is on the box, it has the bananas."
    ),
    ("missionaries", "own"): N_(
        "h is the number of people on the left bank, divided by {seats} and rounded up."
    ),
    ("grid", "manhattan"): N_("With the goal dx columns and dy rows away, h = dx + dy."),
    ("grid", "euclidean"): N_("With the goal dx columns and dy rows away, h = √(dx² + dy²)."),
    ("grid", "octile"): N_(
        "With the goal dx columns and dy rows away, h = max(dx, dy) + (√2 − 1) min(dx, dy)."
    ),
    ("rewrite", "difference"): _SYMBOLS,
    ("algebra", "difference"): _SYMBOLS,
    ("gametree", "mean"): N_(
        "A node at the depth bound is worth the mean of the leaves below it, to two decimals."
    ),
    ("tictactoe", "open-lines"): N_(
        "A board at the depth bound is worth the lines that X could still complete, less those that O could."
        " A win outranks every such value."
    ),
    ("grundy", "nim-sum"): N_(
        "A position at the depth bound is worth 1 if MAX wins it with best play, and −1 if not."
    ),
}


def givens(frame: Frame) -> Iterator[str]:
    """A paragraph of moves and one of h, where there is something to say."""
    problem, plan = frame.problem, frame.recording.plan
    if problem.kind in _MOVES:
        yield " ".join([_filled(_MOVES[problem.kind], problem), *_neighbours(problem)])
    if plan.informed and plan.matters("h") and plan.heuristic.name != ZERO.name:
        if definition := _HEURISTICS.get((problem.kind, plan.heuristic.name)):
            yield _filled(definition, problem)
        else:
            yield _values(frame)


def _filled(sentence: str, problem: Problem) -> str:
    return _(sentence).format(seats=problem.seats) if isinstance(problem, Missionaries) else _(sentence)


def _neighbours(problem: Problem) -> Iterator[str]:
    if isinstance(problem, GridProblem):
        yield (
            _("A diagonal step has length √2, and needs both cells beside it free.")
            if problem.terrain.diagonal
            else _("There are no diagonal steps.")
        )


def _values(frame: Frame) -> str:
    """In the order of their names, which tells nothing of the search."""
    recording, problem, plan = frame.recording, frame.problem, frame.recording.plan
    if isinstance(problem, RouteProblem) and len(problem.graph.names) <= _MOST_NODES and not plan.h_file:
        estimates = map(problem.unscaled, problem.estimates(plan.heuristic.name).tolist())
        values, is_cut = dict(zip(problem.graph.names, estimates, strict=True)), False
    else:
        name = recording.name if problem.family is Family.REDUCTION else recording.text
        values = {name(row): recording.h(row) for row in range(min(frame.rows, _MOST_VALUES))}
        is_cut = frame.rows > _MOST_VALUES
    pairs = (_value(name, values[name]) for name in sorted(values, key=name_order))
    text = _("Given: {values}.").format(values=_(", ").join(pairs))
    if is_cut:
        text += " " + _("Only the first {count} nodes have their h given.").format(count=_MOST_VALUES)
    return text


def _value(name: str, h: float) -> str:
    name = one_line(shortened(name, _LONGEST_NAME))
    argument = name if name[:1] + name[-1:] == "()" else f"({name})"
    return f"h{argument} = {number(h)}".replace(" ", "\u00a0")
