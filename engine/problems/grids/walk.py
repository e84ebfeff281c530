"""Walking from one cell of a map to another."""

import dataclasses
import functools
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from engine.problems.grids import landmarks, rules
from engine.problems.grids.rules import DIAGONAL, STRAIGHT, GridRules
from engine.problems.grids.terrain import AFLOAT, BLOCKED, COMPASS, STEPS, Cell, Terrain
from engine.problems.keyboards import plain
from engine.problems.lines import PADDING
from engine.problems.problem import CHANCE, ZERO, Heuristic, Problem
from engine.words import N_, InputError, _, quoted

_EUCLIDEAN = Heuristic("euclidean", N_("straight-line distance"))
_OCTILE = Heuristic("octile", N_("octile distance"))
_MANHATTAN = Heuristic("manhattan", N_("Manhattan distance"))
_LANDMARKS = Heuristic("landmarks", N_("distances from landmarks"), on_request=True)
_NO_LANDMARKS = np.empty((0, rules.LANDMARKS), np.int64)
_METRICS = {_EUCLIDEAN.name: rules.EUCLIDEAN, _OCTILE.name: rules.OCTILE, _MANHATTAN.name: rules.MANHATTAN}
_ORDERS = {
    "clockwise": (N_("clockwise from north"), (0, 1, 2, 3, 4, 5, 6, 7)),
    "anticlockwise": (N_("anticlockwise from north"), (0, 7, 6, 5, 4, 3, 2, 1)),
    "rows": (N_("row by row"), (7, 0, 1, 6, 2, 5, 4, 3)),
    "name": (N_("by x, then y"), (7, 6, 5, 0, 4, 1, 2, 3)),
}
_HINTS = (
    N_("Go up."),
    N_("Go up and right."),
    N_("Go right."),
    N_("Go down and right."),
    N_("Go down."),
    N_("Go down and left."),
    N_("Go left."),
    N_("Go up and left."),
)
_CELL = re.compile(r"(?i)[(\[]? ?(?:x ?[=:] ?)?(-?\d{1,9}) ?[,;/ ] ?(?:y ?[=:] ?)?(-?\d{1,9}) ?[)\]]?")


@dataclass(frozen=True)
class GridProblem(Problem):
    kind: ClassVar[str] = "grid"
    counts_moves: ClassVar[bool] = False
    can_shuffle: ClassVar[bool] = True

    start: Cell
    goal: Cell
    terrain: Terrain
    guessed: frozenset[str] = frozenset()  # "start" and "goal", where the source named none.

    @classmethod
    def across(cls, terrain: Terrain) -> Self:
        """From the first cell of the largest region to its last."""
        if not len(terrain.mainland):
            raise InputError(_("Every cell of the map is blocked."))
        return cls(terrain.cell(terrain.mainland[0]), terrain.cell(terrain.mainland[-1]), terrain)

    @property
    def title(self) -> str:
        return _("A grid of {width}×{height}").format(width=self.terrain.width, height=self.terrain.height)

    @property
    def heuristics(self) -> tuple[Heuristic, ...]:
        """Manhattan counts 2 for a diagonal step, which is too much unless every cell is dear."""
        is_safe = not self.terrain.diagonal or self.terrain.cost_range[0] > 1
        plain = ZERO, _EUCLIDEAN, _OCTILE, _MANHATTAN._replace(admissible=is_safe, consistent=is_safe)
        return (*plain, _LANDMARKS) if self.heuristic_for_many else plain

    @property
    def heuristic_for_many(self) -> str | None:
        return _LANDMARKS.name if len(self.terrain.letters) <= landmarks.MOST_CELLS else None

    @property
    def usual_heuristic(self) -> Heuristic:
        return _OCTILE if self.terrain.diagonal else _MANHATTAN

    @property
    def orders(self) -> dict[str, str]:
        return {name: _(label) for name, (label, _actions) in _ORDERS.items()}

    @property
    def sorts_by_name(self) -> bool:
        return True

    @property
    def scale(self) -> int:
        return STRAIGHT

    @property
    def cost_ceiling(self) -> int:
        return len(self.terrain.letters) * self.terrain.cost_range[1] * DIAGONAL

    @property
    def unit_costs(self) -> bool:
        return self.equal_costs and self.terrain.cost_range[0] == 1

    @property
    def equal_costs(self) -> bool:
        least, most = self.terrain.cost_range
        return least == most and not self.terrain.diagonal

    @property
    def goal_states(self) -> Sequence[Cell]:
        return (self.goal,)

    @property
    def branching(self) -> int:
        return 8 if self.terrain.diagonal else 4

    @property
    def ample_depth(self) -> int:
        return len(self.terrain.letters)

    @property
    def goal_text(self) -> str:
        return self.text(self.goal)

    def rules(self, heuristic: str = ZERO.name, order: str = "") -> GridRules:
        terrain, actions = self.terrain, _ORDERS[order or "clockwise"][1]
        if heuristic == _LANDMARKS.name:
            usual = self.rules(self.usual_heuristic.name, order)
            return usual._replace(landmarks=landmarks.landmark_distances(terrain, usual))
        metric = _METRICS.get(heuristic, rules.NO_METRIC)
        exits, costs = terrain.exits(actions).ravel(), terrain.costs.ravel()
        return GridRules(terrain.width, *self.goal, metric, _ways(actions), exits, costs, _NO_LANDMARKS)

    def pack(self, state: Cell) -> NDArray[np.int64]:
        return np.array([self.terrain.number(state)], np.int64)

    def unpack(self, words: NDArray[np.int64]) -> Cell:
        return self.terrain.cell(words[0])

    def unpack_all(self, states: NDArray[np.int64]) -> list[Cell]:
        y, x = np.divmod(states[:, 0], self.terrain.width)
        return list(zip(x.tolist(), y.tolist(), strict=True))

    def text(self, state: Cell) -> str:
        return f"{state[0]},{state[1]}"

    def action_text(self, action: int) -> str:
        return COMPASS[action]

    def hint(self, state: Cell, action: int) -> str:
        return _(_HINTS[action])

    def refusal(self, state: Cell, action: int) -> str:
        terrain, (dx, dy) = self.terrain, STEPS[action]
        there = state[0] + dx, state[1] + dy
        if not terrain.holds(there):
            return _("The map ends here.")
        if terrain.realm(there) == BLOCKED:
            return _("That cell is blocked.")
        if terrain.realm(there) != terrain.realm(state):
            is_afloat = terrain.realm(state) == AFLOAT
            return _("No step leads from water to land.") if is_afloat else _("No step leads into water.")
        if not terrain.diagonal:
            return _("This grid has no diagonal steps.")
        return _("A diagonal step may not cut a corner.")

    def unstated(self) -> str | None:
        if not self.guessed:
            return None
        options = " ".join(f"--{part} X,Y" for part in ("start", "goal") if part in self.guessed)
        return _("The map does not say where to search; add {options}.").format(options=options)

    def prepare_views(self) -> None:
        self.rules()
        assert len(self.terrain.mainland)

    def has_pieces_of(self, other: Problem) -> bool:
        return isinstance(other, GridProblem) and other.terrain == self.terrain

    def with_texts(self, start: str | None, goal: str | None) -> Self:
        texts = {"start": start, "goal": goal}
        ends: dict[str, Any] = {
            part: read_cell(text, self.terrain) for part, text in texts.items() if text is not None
        }
        return dataclasses.replace(self, **ends, guessed=self.guessed.difference(ends))

    def shuffled(self, chance: random.Random = CHANCE) -> Self:
        """Two cells of the largest region."""
        cells = self.terrain.mainland
        places = chance.sample(range(len(cells)), min(2, len(cells)))
        start, goal = (self.terrain.cell(cells[place]) for place in (places[0], places[-1]))
        return type(self)(start, goal, self.terrain)


def read_cell(text: str, terrain: Terrain) -> Cell:
    if not (found := _CELL.fullmatch(" ".join(plain(text).split()).strip(PADDING))):
        raise InputError(_("{text} is not a cell; write x,y as in 3,5.").format(text=quoted(text)))
    return free_cell((int(found[1]), int(found[2])), terrain)


def free_cell(cell: Cell, terrain: Terrain) -> Cell:
    if terrain.realm(cell) != BLOCKED:
        return cell
    if terrain.holds(cell):
        message = _("The cell {x},{y} is blocked; x counts from the left and y from the top, both from 0.")
    else:
        message = _("The cell {x},{y} is off the map, which runs from 0,0 to {right},{bottom}.")
    raise InputError(message.format(x=cell[0], y=cell[1], right=terrain.width - 1, bottom=terrain.height - 1))


@functools.cache
def _ways(actions: tuple[int, ...]) -> NDArray[Any]:
    ways = [(action, *STEPS[action], DIAGONAL if all(STEPS[action]) else STRAIGHT) for action in actions]
    return np.array(ways, rules.WAY)
