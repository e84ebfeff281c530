"""Short guided lessons. The tests hold every figure in their texts to what the searches do."""

from typing import NamedTuple

from engine.formats.documents.document import Document, Setting
from engine.search.spec import Spec
from engine.session.work import Resumed, resume
from engine.words import N_


class Page(NamedTuple):
    example: str
    lanes: tuple[str, ...]
    text: str
    step: int = 0

    def set_up(self) -> Resumed:
        return resume(Document(Setting(tuple(map(Spec.read, self.lanes)), self.step), None, self.example))


class Lesson(NamedTuple):
    title: str
    pages: tuple[Page, ...]


LESSONS = (
    Lesson(
        N_("Blind search"),
        (
            Page(
                "highway",
                ("bfs", "dfs"),
                N_(
                    "A search takes the first node off OPEN, moves it to CLOSED, and puts its successors on "
                    "OPEN. Press Step a few times and watch where the new, blue rows land: at the bottom "
                    "for breadth-first, at the top for depth-first. That is the whole difference."
                ),
            ),
            Page(
                "nilsson-8",
                ("bfs", "dfs:depth=5"),
                N_(
                    "Press Space and watch the shapes. Breadth-first finishes each level before the next, "
                    "so its first solution has the fewest moves, but its OPEN grows to 21 nodes. "
                    "Depth-first follows one branch, and never holds more than 6."
                ),
            ),
            Page(
                "nilsson-8",
                ("dfs:depth=4", "ids"),
                N_(
                    "Depth-first needs a bound, and with a bound of 4 it cannot find this solution of 5 "
                    "moves. Iterative deepening tries 0, 1, 2 and so on. Press Space and watch it start "
                    "again: it repeats work, but needs no guess and little memory."
                ),
            ),
        ),
    ),
    Lesson(
        N_("Costs"),
        (
            Page(
                "romania",
                ("bfs", "ucs"),
                N_(
                    "Roads have lengths, so the fewest moves need not be the cheapest. Press Space. "
                    "Breadth-first reaches Bucharest by three roads, for 450. Uniform-cost always takes the "
                    "lowest g, the cost so far, and finds four roads that cost 418."
                ),
            ),
            Page(
                "romania",
                ("ucs:test=generated", "ucs"),
                N_(
                    "When should the goal be tested? Press Step: Fagaras puts Bucharest on OPEN at 450, and "
                    "the left lane stops there. The right lane waits until Bucharest is taken. Keep "
                    "stepping, and watch Pitesti give it a better path."
                ),
                step=7,
            ),
            Page(
                "grid",
                ("bfs", "ucs"),
                N_(
                    "Press Space and watch the two waves. Breadth-first spreads by moves and wades through "
                    "the swamp, for 34. Uniform-cost spreads by cost, so its wave slows in the swamp, and "
                    "it goes round for 22."
                ),
            ),
        ),
    ),
    Lesson(
        N_("Heuristics"),
        (
            Page(
                "nilsson-8",
                ("ucs", "astar:h=misplaced", "astar:h=manhattan"),
                N_(
                    "A heuristic h guesses the cost still to go, and A* takes the lowest f = g + h. Press "
                    "Space. With no guess, 45 nodes are expanded; counting the misplaced tiles, 6; adding "
                    "up their distances, 5."
                ),
            ),
            Page(
                "romania",
                ("ucs", "greedy", "astar"),
                N_(
                    "Here h is the straight line to Bucharest. Press Space. Uniform-cost looks only back, "
                    "and expands 12 cities. Greedy looks only ahead, expands 3 and pays 450. A* looks both "
                    "ways, expands 5 and pays 418."
                ),
            ),
            Page(
                "hardest-8",
                ("astar:h=misplaced", "astar:h=manhattan", "astar:h=linear-conflict"),
                N_(
                    "The harder the problem, the more a better h saves. Each of these is at least as high "
                    "as the one to its left, and none overestimates. Press End: all find 31 moves, after "
                    "121,528, 6,744 and 3,835 expansions."
                ),
            ),
        ),
    ),
    Lesson(
        N_("Admissibility"),
        (
            Page(
                "romania",
                ("astar",),
                N_(
                    "An h that never overestimates is admissible. Bucharest is on OPEN with f = 450, but "
                    "Pitesti has 417, and an admissible h means that a cheaper road may lie there. Press "
                    "Step twice. A* stops only when nothing on OPEN could beat the goal."
                ),
                step=4,
            ),
            Page(
                "romania",
                ("astar", "astar:weight=2"),
                N_(
                    "Doubled, the same h overestimates, and the heading no longer says optimal. Press Step "
                    "through the race. On the right, Rimnicu looks worse than it is and is never taken, so "
                    "the search settles for 450 instead of 418."
                ),
            ),
            Page(
                "hills",
                ("astar", "astar:weight=2"),
                N_(
                    "Overestimating can be a bargain. Press Space: the right lane expands 399 cells instead "
                    "of 1,077, for a path that costs about 119 instead of 91. To find out whether an h of "
                    "your own is admissible, choose Lab, then Check a heuristic."
                ),
            ),
        ),
    ),
    Lesson(
        N_("Reopening"),
        (
            Page(
                "martelli",
                ("astar",),
                N_(
                    "This h is admissible but not consistent: along some edges it falls by more than the "
                    "edge costs. So a node can be closed before its best path is known. Press Step: n2 "
                    "finds a cheaper way to n1, which leaves CLOSED and goes back on OPEN."
                ),
                step=2,
            ),
            Page(
                "martelli",
                ("astar", "astar:reopen=no"),
                N_(
                    "Press Space and count how often n1 is taken on the left. Reopening costs 16 expansions "
                    "on a graph of 6 nodes, and finds the cheapest path, 23. Refusing to reopen costs only "
                    "5 expansions, but ends at 30."
                ),
            ),
            Page(
                "martelli",
                ("astar", "astar:reopen=propagate"),
                N_(
                    "Nilsson's way is to redirect the closed node's pointer and pass the saving down to its "
                    "descendants, with no new expansion. Press Step and watch g fall on CLOSED on the "
                    "right. It finds 23 in 5 expansions."
                ),
            ),
        ),
    ),
    Lesson(
        N_("Problem reduction"),
        (
            Page(
                "hanoi-reduction",
                ("dfs",),
                N_(
                    "Instead of moving from state to state, split the problem. A tower moves if three "
                    "smaller problems are all solved, and an arc joins such AND branches. Press Step: 3 "
                    "expansions leave only single moves, and those 7 are the solution."
                ),
            ),
            Page(
                "nilsson-andor",
                ("aostar",),
                N_(
                    "Where a problem can be reduced in several ways, AO* marks the cheapest and expands a "
                    "tip below the marks. It now favours n1. Press Step: the cost of n1 rises from 2 to 5, "
                    "the news travels up, and the mark at n0 moves to n4 and n5."
                ),
                step=1,
            ),
            Page(
                "nilsson-andor",
                ("aostar", "aostar:h=zero"),
                N_(
                    "A solution is a graph, not a path, and all its leaves must be primitive. Press Space. "
                    "Both lanes find one that costs 5, but the estimates save work here too: 4 expansions "
                    "against 7."
                ),
            ),
        ),
    ),
    Lesson(
        N_("Games"),
        (
            Page(
                "two-ply",
                ("minimax",),
                N_(
                    "MAX picks the highest value and MIN the lowest. Press Space and watch the values rise "
                    "from the leaves: each MIN node takes the least of its children, and the root the "
                    "greatest of those, 3."
                ),
            ),
            Page(
                "two-ply",
                ("minimax", "alphabeta"),
                N_(
                    "MAX is already sure of 3 through B. Press Step: the first leaf under C is 2, so C is "
                    "worth at most 2, whatever its other leaves hold. Alpha-beta cuts them off, and still "
                    "finds the same value."
                ),
                step=6,
            ),
            Page(
                "two-ply",
                ("alphabeta:order=worst", "alphabeta:order=best"),
                N_(
                    "Cut-offs come early when good moves come first. Press Space: with the worst moves "
                    "first, alpha-beta reads 9 leaves, and with the best first, 5."
                ),
            ),
            Page(
                "tictactoe",
                ("minimax", "alphabeta"),
                N_(
                    "Press End. To learn that tic-tac-toe is a draw, minimax reads 255,168 finished games "
                    "and alpha-beta 7,330. Then click a square: the engine answers, and the lanes show why."
                ),
            ),
        ),
    ),
)
