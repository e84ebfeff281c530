"""What makes a problem harder, and how problems of a given difficulty are drawn."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from engine.problems.blocks.goals import EXACT
from engine.problems.blocks.world import BlocksWorld
from engine.problems.classics.hanoi import Hanoi
from engine.problems.family import Family
from engine.problems.grids.walk import GridProblem
from engine.problems.problem import Problem, Puzzle
from engine.problems.tiles.puzzle import TilePuzzle
from engine.problems.tours.cities import FEWEST_CITIES, MOST_CITIES, Cities
from engine.problems.tours.salesman import Salesman
from engine.progress import Progress, report
from engine.session.methods import Runner
from engine.session.rings import Rings
from engine.words import N_

_MOST_LISTED_CELLS, _MOST_LISTED_BLOCKS = 9, 8
_FEW_BLOCKS = 5
_USUAL_LEVELS = 12


class Scale(NamedTuple):
    """A meaning of difficulty. That of an exact distance has no usual levels until the space is known."""

    name: str
    label: str
    allowed: range
    usual: Sequence[int] = ()


DISTANCE = Scale("distance", N_("Fewest moves to the goal"), range(1, 1_000_001))
WALK = Scale("walk", N_("Length of a random walk"), range(1, 1001), range(5, 31, 5))
_CITIES = Scale("size", N_("Number of cities"), range(FEWEST_CITIES, MOST_CITIES + 1), range(4, 11))


def _sizes(puzzle: Puzzle, label: str) -> Scale:
    return Scale("size", label, range(2, puzzle.dimensions()[0].most + 1), range(3, 9))


def scales_for(problem: Problem) -> list[Scale]:
    """The usual one first; none where a problem has no others like it."""
    if isinstance(problem, TilePuzzle):
        return [DISTANCE, WALK] if len(problem.start) <= _MOST_LISTED_CELLS else [WALK]
    if isinstance(problem, BlocksWorld):
        size = _sizes(problem, N_("Number of blocks"))
        if problem.table > _MOST_LISTED_BLOCKS or problem.leeway != EXACT:
            return [size]
        return [size, DISTANCE] if problem.table <= _FEW_BLOCKS else [DISTANCE, size]
    if isinstance(problem, Hanoi):
        size = _sizes(problem, N_("Number of discs"))
        return [DISTANCE, size] if problem.family is Family.STATES else [size]  # A reduction lists no states.
    if isinstance(problem, Salesman):
        return [_CITIES]
    return [DISTANCE] if isinstance(problem, GridProblem) else []


class Source:
    """Draws problems like a given one. For exact distances it first lists the whole space, once."""

    def __init__(self, problem: Problem, scale: Scale, run: Runner) -> None:
        self._problem, self._scale = problem, scale
        self._rings = Rings(problem, run) if scale is DISTANCE else None

    def levels(self, asked: Sequence[int]) -> Sequence[int]:
        """Those asked for, or else the usual ones."""
        if not (rings := self._rings):
            return asked or self._scale.usual
        rings.refuse_beyond(max(asked, default=1))
        step = max(1, rings.farthest // _USUAL_LEVELS)
        return asked or range(step, rings.farthest + 1, step)

    def draw(self, level: int, count: int, seed: int, progress: Progress) -> list[Problem]:
        """No state at a distance is drawn twice, so there may be fewer than `count`."""
        chance = random.Random(f"{seed}/{level}")  # A level's problems do not depend on the other levels.
        if self._rings:
            return list(map(self._problem.starting_at, self._rings.draw(level, count, chance)))
        make = self._walked if self._scale is WALK else self._sized
        problems = []
        for _place in range(count):
            report(progress)
            problems.append(make(level, chance))
        return problems

    def _walked(self, moves: int, chance: random.Random) -> Problem:
        """It never takes back the move before."""
        problem = self._problem
        before = state = problem.goal_states[0]
        for _move in range(moves):
            onward = [one for one in problem.unpack_all(problem.successors(state).states) if one != before]
            before, state = state, chance.choice(onward)
        return problem.starting_at(state)

    def _sized(self, size: int, chance: random.Random) -> Problem:
        if isinstance(self._problem, Puzzle):
            return self._problem.resized([size]).shuffled(chance)
        return Salesman((0,), Cities.at_random(size, chance))
