"""The engine as a player. It thinks off the window's thread, and leaves its search in the lanes."""

from __future__ import annotations

import time
from functools import partial
from typing import TYPE_CHECKING

from engine.problems.games.game import Game
from engine.problems.problem import ZERO, State
from engine.search.games.search import moves_of
from engine.search.options import NO_BOUND
from engine.search.plan import Plan
from engine.session.games.choice import choose, explained
from engine.session.worker import Worker

if TYPE_CHECKING:
    from engine.session.session import Session

_PAUSE_SECONDS = 0.25  # So that a person sees their own move before the answer.


class Opponent:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.worker = Worker("opponent")
        self.plays_max: bool | None = None  # None while the person plays both sides.
        self.depth: int | None = None
        self.evaluation = ZERO.name
        self._kind = ""
        self._asked: tuple[object, ...] = ()
        self._reason: tuple[Game, State, str] | None = None  # Where it chose, where that led, and why.
        session.problem_changed.connect(self._sit_down)
        session.board_changed.connect(self._think)
        self._sit_down()

    @property
    def reason(self) -> str:
        """Why it made the move that led to the board as it stands."""
        return self._reason[2] if self._reason and self._reason[1] == self._session.play.state else ""

    @property
    def is_in_lanes(self) -> bool:
        """Whether the lanes show the search for that move."""
        return bool(self._reason and self.reason and self._reason[0] is self._session.race.problem)

    def has_turn(self, state: State) -> bool:
        game = self._session.problem
        return isinstance(game, Game) and game.max_moves(state) == self.plays_max and not game.is_goal(state)

    def set_up(self, plays_max: bool | None, depth: int | None, evaluation: str) -> None:
        self.plays_max, self.depth, self.evaluation = plays_max, depth, evaluation
        self._session.browser.deselect()

    def _sit_down(self) -> None:
        """The person has the first move of a new game."""
        game, self._reason, self._asked = self._session.problem, None, ()
        if isinstance(game, Game):
            self._session.play.awaits_reply = self.has_turn
            self.plays_max = not game.max_moves(game.start)
            if game.kind != self._kind:
                self._kind, self.depth, self.evaluation = game.kind, None, game.usual_heuristic.name

    def _think(self) -> None:
        play, depth, evaluation = self._session.play, self.depth, self.evaluation
        question = (play, play.state, depth, evaluation) if self.has_turn(play.state) else ()
        if question == self._asked:
            return
        self._asked, game = question, play.position
        if question and isinstance(game, Game):

            def decide() -> tuple[int, str]:
                time.sleep(_PAUSE_SECONDS)
                choice = choose(game, depth, evaluation)
                return choice.action, explained(game, choice, depth)

            self.worker.submit("move", decide, partial(self._reply, question, game))
            self._session.stirred.emit()

    def _reply(self, question: tuple[object, ...], game: Game, decision: tuple[int, str]) -> None:
        if question is self._asked:
            action, reason = decision
            self._reason = game, game.moves(game.start)[action], reason
            depth = NO_BOUND if self.depth is None else str(self.depth)
            self._session.reply(action, game, {"depth": depth, "h": self.evaluation})
            if game.is_won_or_lost and self.depth != 1:
                for lane in self._session.race.lanes:
                    lane.folds = _root_moves(game, lane.plan)


def _root_moves(game: Game, plan: Plan) -> frozenset[int]:
    """Their rows. Folded, they stand side by side with their values, which is the reason for the choice."""
    moves, root = moves_of(plan), game.number(game.start)
    children = moves.targets[moves.first[root] : moves.first[root + 1]]
    return frozenset(row for row, child in enumerate(children, 1) if game.table.counts[child])
