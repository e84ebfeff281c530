"""A sliding-tile puzzle on any rectangle, with any goal."""

import itertools
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import ClassVar, Self

import numpy as np

from engine.problems.packing import Packing, packing_for
from engine.problems.problem import CHANCE, ZERO, Dimension, Heuristic, Puzzle, Repair
from engine.problems.tiles.board import MAX_SIDE, Board
from engine.problems.tiles.by_lines import blank_route
from engine.problems.tiles.goals import GOAL_LABELS, Tiles, goal_key, reaches, swapped, usual_goal
from engine.problems.tiles.pattern_store import is_at_hand
from engine.problems.tiles.patterns import MOST_CELLS, NO_PATTERNS, patterns_for, recipe_for
from engine.problems.tiles.rules import CENTRE, DOWN, LEFT, OFF_BOARD, RIGHT, RIM, UP, TileRules
from engine.problems.tiles.text import read_board
from engine.words import N_, InputError, _, closest, listed, quoted

MISPLACED = Heuristic("misplaced", N_("misplaced tiles"))
MANHATTAN = Heuristic("manhattan", N_("Manhattan distance"))
LINEAR_CONFLICT = Heuristic("linear-conflict", N_("linear conflict"))

PATTERNS = Heuristic("pdb", N_("pattern databases"), consistent=False)
LARGE_PATTERNS = Heuristic("pdb-large", N_("large pattern databases"), consistent=False, on_request=True)
_UNBUILT = LARGE_PATTERNS._replace(label=N_("large pattern databases (577 MB, about 15 s to build)"))
SEQUENCE = Heuristic("sequence", N_("Nilsson's P + 3S"), admissible=False, consistent=False)

MOVE_LETTERS = "LURD"
DIRECTIONS = (N_("left"), N_("up"), N_("right"), N_("down"))
_HINTS = (
    N_("Slide {tile} right."),
    N_("Slide {tile} down."),
    N_("Slide {tile} left."),
    N_("Slide {tile} up."),
)
_GOAL_OFFERS = {
    "blank-last": N_("Use the blank-last goal"),
    "blank-first": N_("Use the blank-first goal"),
    "spiral": N_("Use the spiral goal"),
}
_HARDEST = {4: 6, 6: 21, 8: 36, 9: 31, 10: 55, 16: 80}  # Moves that the hardest board needs, by cells.


@dataclass(frozen=True)
class TilePuzzle(Puzzle):
    kind: ClassVar[str] = "tiles"

    rows: int
    columns: int

    @classmethod
    def of(cls, board: Board, goal: str = "blank-last") -> Self:
        return cls(board.tiles, _read_goal(goal, board), board.rows, board.columns)

    @property
    def title(self) -> str:
        if self.rows == self.columns:
            return _("{tiles}-puzzle").format(tiles=len(self.start) - 1)
        return _("{rows}×{columns} puzzle").format(rows=self.rows, columns=self.columns)

    @property
    def heuristics(self) -> tuple[Heuristic, ...]:
        has_rim = (self.rows, self.columns) == (3, 3) and self.goal[CENTRE] == 0
        return (
            ZERO,
            MISPLACED,
            MANHATTAN,
            LINEAR_CONFLICT,
            *[PATTERNS] * (len(self.start) <= MOST_CELLS),
            *[LARGE_PATTERNS if self.has_large_tables else _UNBUILT] * self.is_fifteen,
            *[SEQUENCE] * has_rim,
        )

    @property
    def heuristics_to_deepen(self) -> tuple[str, ...]:
        """A larger board is left to A*, which at least ends when memory does."""
        if len(self.start) <= 9:
            return (LINEAR_CONFLICT.name,)
        if len(self.start) > MOST_CELLS:
            return ()
        return LINEAR_CONFLICT.name, PATTERNS.name, *[LARGE_PATTERNS.name] * self.has_large_tables

    @property
    def is_fifteen(self) -> bool:
        return self.rows == self.columns == 4

    @property
    def has_large_tables(self) -> bool:
        return self.is_fifteen and is_at_hand(recipe_for(self.goal, self.rows, self.columns, large=True))

    def planner(self, shortest: bool) -> Iterator[list[int] | None] | None:
        return None if shortest else self._solve_by_lines()

    def _solve_by_lines(self) -> Iterator[list[int]]:
        ways = {-1: LEFT, -self.columns: UP, 1: RIGHT, self.columns: DOWN}
        route = blank_route(self.start, self.goal, self.rows, self.columns)
        yield [ways[there - here] for here, there in itertools.pairwise(route)]

    @property
    def orders(self) -> dict[str, str]:
        letters, words = (itertools.permutations(ways) for ways in (MOVE_LETTERS, map(_, DIRECTIONS)))
        return dict(zip(map("".join, letters), map(_(", ").join, words), strict=True))

    @property
    def sorts_by_name(self) -> bool:
        return len(self.start) <= 16

    @property
    def usual_heuristic(self) -> Heuristic:
        return MANHATTAN

    @property
    def is_vast(self) -> bool:
        return len(self.goal) > 6

    @property
    def branching(self) -> int:
        return 4

    @property
    def ample_depth(self) -> int:
        return _HARDEST.get(len(self.start), len(self.start) * (self.rows + self.columns))

    @cached_property
    def packing(self) -> Packing:
        return packing_for(len(self.start), len(self.start) - 1)

    @property
    def goal_name(self) -> str | None:
        """Which usual goal is in force, if any."""
        return next((name for name in GOAL_LABELS if self.named_goal(name) == self.goal), None)

    def named_goal(self, name: str) -> Tiles:
        return usual_goal(name, self.rows, self.columns)

    def named_goals(self) -> dict[str, Tiles]:
        return {_(label): self.named_goal(name) for name, label in GOAL_LABELS.items()}

    def dimensions(self) -> list[Dimension]:
        return [
            Dimension(_("Rows"), self.rows, 2, MAX_SIDE),
            Dimension(_("Columns"), self.columns, 2, MAX_SIDE),
        ]

    def resized(self, sizes: Sequence[int]) -> Self:
        rows, columns = sizes
        goal = usual_goal(self.goal_name or "blank-last", rows, columns)
        return type(self)(goal, goal, rows, columns)

    def neighbour(self, cell: int, action: int) -> int:
        row, column = divmod(cell, self.columns)
        row += (action == DOWN) - (action == UP)
        column += (action == RIGHT) - (action == LEFT)
        return (
            row * self.columns + column if 0 <= row < self.rows and 0 <= column < self.columns else OFF_BOARD
        )

    def push(self, state: Tiles, cell: int) -> list[int]:
        """The moves that slide the tile on `cell` toward the blank, with any tiles in between."""
        row, column = divmod(cell, self.columns)
        blank_row, blank_column = divmod(state.index(0), self.columns)
        if row == blank_row:
            return [LEFT if column < blank_column else RIGHT] * abs(column - blank_column)
        if column == blank_column:
            return [UP if row < blank_row else DOWN] * abs(row - blank_row)
        return []

    def rules(self, heuristic: str = ZERO.name, order: str = "") -> TileRules:
        rules = _rules_without_patterns(self.starting_at(self.goal), heuristic, order)
        if heuristic not in (PATTERNS.name, LARGE_PATTERNS.name):
            return rules
        large = heuristic == LARGE_PATTERNS.name
        return rules._replace(patterns=patterns_for(self.goal, self.rows, self.columns, large))

    def text(self, state: Tiles) -> str:
        return self._pattern.format(*state)

    @cached_property
    def _pattern(self) -> str:
        return "/".join([" ".join(["{}"] * self.columns)] * self.rows)

    def brief(self, state: Tiles) -> str:
        spaced = self._pattern.format(*(tile or "·" for tile in state))
        return spaced.replace(" ", "").replace("/", " ") if len(state) <= 10 else spaced

    def action_text(self, action: int) -> str:
        return MOVE_LETTERS[action]

    def hint(self, state: Tiles, action: int) -> str:
        return _(_HINTS[action]).format(tile=state[self.neighbour(state.index(0), action)])

    def route(self, actions: Sequence[int]) -> str:
        return _("The blank goes {ways}.").format(ways=_(", ").join(_(DIRECTIONS[way]) for way in actions))

    def refusal(self, state: Tiles, action: int) -> str:
        return _("No tile can slide that way.")

    def obstacle(self) -> str | None:
        if reaches(self.start, self.goal, self.columns):
            return None
        return _(
            "This board cannot reach the goal: it is off by one swap of two tiles, which sliding never makes."
        )

    def repairs(self) -> list[Repair]:
        if not self.obstacle():
            return []
        one, other = self._most_helpful_swap()
        swap = _("Swap {one} and {other}").format(one=one, other=other)
        repairs = [Repair(swap, self.starting_at(swapped(self.start, one, other)))]
        for name, offer in _GOAL_OFFERS.items():
            if reaches(self.start, self.named_goal(name), self.columns):
                return [*repairs, Repair(_(offer), self.aiming_at(self.named_goal(name)))]
        return repairs

    def _most_helpful_swap(self) -> tuple[int, int]:
        """Any swap mends the parity. This one brings the tiles nearest home, so it likely undoes a slip."""
        distance = self.rules(MANHATTAN.name).penalty[:, np.argsort(self.start)].tolist()

        def change(pair: tuple[int, int]) -> int:
            a, b = pair
            return int(distance[a][b] + distance[b][a] - distance[a][a] - distance[b][b])

        return min(itertools.combinations(range(1, len(self.start)), 2), key=change)

    def with_texts(self, start: str | None, goal: str | None) -> Self:
        present = Board(self.start, self.rows, self.columns)
        board = present if start is None else read_board(start, like=present)
        if goal is None:
            same_shape = (board.rows, board.columns) == (self.rows, self.columns)
            goal = self.goal_text if same_shape else self.goal_name or "blank-last"
        return self.of(board, goal)

    def shuffled(self, chance: random.Random = CHANCE) -> Self:
        while True:
            tiles = tuple(chance.sample(self.goal, len(self.goal)))
            if tiles != self.goal and reaches(tiles, self.goal, self.columns):
                return self.starting_at(tiles)


@lru_cache(maxsize=32)
def _rules_without_patterns(puzzle: TilePuzzle, heuristic: str, order: str) -> TileRules:
    cells, ways = range(len(puzzle.goal)), [MOVE_LETTERS.index(move) for move in order or MOVE_LETTERS]
    place = np.array([divmod(cell, puzzle.columns) for cell in cells], np.int64)
    home = place[np.argsort(puzzle.goal)]
    distance = np.abs(home[:, None] - place[None, :]).sum(axis=2)
    penalty = np.minimum(distance, {ZERO.name: 0, MISPLACED.name: 1}.get(heuristic, distance))
    penalty[0], home[0] = 0, OFF_BOARD
    follower = np.zeros(9 if heuristic == SEQUENCE.name else 0, np.int64)
    if len(follower):
        rim = [puzzle.goal[cell] for cell in RIM]
        follower[rim] = rim[1:] + rim[:1]
    neighbour = np.array([[puzzle.neighbour(cell, way) for way in ways] for cell in cells])
    return TileRules(
        packing=puzzle.packing,
        rows=puzzle.rows,
        columns=puzzle.columns,
        goal=puzzle.pack(puzzle.goal),
        order=np.array(ways, np.int64),
        neighbour=np.where(neighbour == OFF_BOARD, np.array(cells)[:, None], neighbour).astype(np.uint8),
        penalty=penalty,
        place=place,
        home=home,
        counts_conflicts=heuristic == LINEAR_CONFLICT.name,
        follower=follower,
        patterns=NO_PATTERNS,
    )


def _read_goal(text: str, start: Board) -> Tiles:
    name = goal_key(text)
    if name in GOAL_LABELS:
        return usual_goal(name, start.rows, start.columns)
    if name and not any(map(str.isdigit, name)):
        if guess := closest(name, GOAL_LABELS):
            raise InputError(
                _("There is no goal called {name}; did you mean {guess}?").format(
                    name=quoted(text), guess=guess
                )
            )
        message = _("The goal {name} is not a board, and the named goals are {names}.")
        raise InputError(message.format(name=quoted(text), names=listed(list(GOAL_LABELS))))
    goal = read_board(text, like=start)
    if (goal.rows, goal.columns) != (start.rows, start.columns):
        message = _("The start is {start.rows}×{start.columns}, but the goal is {goal.rows}×{goal.columns}.")
        raise InputError(message.format(start=start, goal=goal))
    return goal.tiles
