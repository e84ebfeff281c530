"""A problem's states by their distance from the goal, for drawing starts of a known difficulty."""

import random

from engine.problems.problem import Problem, State
from engine.recording.recording import Recording
from engine.search.plan import Plan
from engine.search.report import Ending
from engine.search.search import Search
from engine.search.spec import Spec
from engine.session.methods import Runner
from engine.words import InputError, _


class Rings:
    """The search starts at the goal, so moves must be reversible."""

    def __init__(self, problem: Problem, run: Runner) -> None:
        run(search := Search(Plan(Spec("bfs"), problem.starting_at(problem.goal_states[0])), exhaustive=True))
        if search.ending is Ending.MEMORY_LIMIT:
            raise InputError(_("There is too little memory to list every state of this problem."))
        self._space = Recording.of(search)
        self._firsts = [*self._space.first_at_depth.tolist(), search.rows]
        self.farthest = len(self._firsts) - 2

    def refuse_beyond(self, distance: int) -> None:
        if distance > self.farthest:
            message = _("No state is more than {most} moves from this goal.")
            raise InputError(message.format(most=self.farthest))

    def draw(self, distance: int, count: int, chance: random.Random) -> list[State]:
        """Evenly and none twice, so there may be fewer than `count`."""
        self.refuse_beyond(distance)
        rows = range(self._firsts[distance], self._firsts[distance + 1])
        return [self._space.state(row) for row in chance.sample(rows, min(count, len(rows)))]
