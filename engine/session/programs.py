"""Looks after the user's own Python in a session: reads it again when it is saved, and asks it for moves."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from engine.formats.documents.moves import followed
from engine.problems.own.guest import Guest
from engine.problems.own.mirror import MirroredProblem
from engine.problems.problem import Problem
from engine.search.relay import forget_heuristics
from engine.session.events import Event
from engine.session.play import Play
from engine.session.worker import Worker
from engine.words import InputError

if TYPE_CHECKING:
    from engine.session.session import Session

_T = TypeVar("_T")


class Programs:
    def __init__(self, session: "Session") -> None:
        self._session = session
        self.changed: Event[[]] = Event()
        self.worker = Worker("programs")
        self._loading: Guest | None = None  # A problem's file that is being read, or has failed to be.
        self._moves: tuple[Play, list[int], list[str]] | None = None  # A game as replayed, and all its moves.
        session.problem_changed.connect(self._give_up_loading)

    @property
    def files(self) -> list[Path]:
        """Those in use."""
        session = self._session
        own = [self._loading.path] if self._loading else []
        own += [session.problem.guest.path] if isinstance(session.problem, MirroredProblem) else []
        return list(
            dict.fromkeys([*own, *(one.plan.h_file for one in session.race.lanes if one.plan.h_file)])
        )

    def open(self, path: Path) -> None:
        def finish(problem: Problem) -> None:
            self._session.shelf.from_file = [problem]
            self._session.load(problem)

        self.load(path, MirroredProblem.read, finish)

    def reload_if_saved(self) -> None:
        lanes = self._session.race.lanes
        guests = [self._loading, *(lane.plan.relay.guest for lane in lanes if lane.plan.relay)]
        if any([guest.notice_changes() for guest in guests if guest]):  # noqa: C419  Each must take note.
            self.reload()

    def reload(self) -> None:
        """The race comes back to its step, and the moves that were played are made again."""
        session, old = self._session, self._session.problem
        forget_heuristics()
        if not isinstance(old, MirroredProblem):
            session.race.run_again(session.race.problem, only_programs=True)
        if self._loading and not (isinstance(old, MirroredProblem) and old.guest.path == self._loading.path):
            self.open(self._loading.path)
        elif isinstance(old, MirroredProblem):
            moves = self._moves_played()

            def finish(game: Play) -> None:
                old.guest.stop()
                self._moves = game, game.actions, moves
                session.take_over(game)

            self.load(old.guest.path, partial(_played_again, old, moves), finish)

    def _moves_played(self) -> list[str]:
        """A slip in the file may have cut the game short. Its moves are kept until the person plays on."""
        game = self._session.play
        if self._moves and self._moves[:2] == (game, game.actions):
            return self._moves[2]
        return [game.problem.action_text(action) for action in game.actions]

    def load(self, path: Path, job: Callable[[Guest], _T], finish: Callable[[_T], None]) -> None:
        self._give_up_loading()
        self.worker.cancel()
        self._loading = guest = Guest(path)

        def done(result: _T) -> None:
            if self._loading is guest:
                self._loading = None
                finish(result)

        def refused(message: str) -> None:
            if self._loading is guest:
                self._session.complained.emit(message)

        self.worker.attempt("load", partial(job, guest), done, refused)
        self.changed.emit()
        self._session.stirred.emit()

    def _give_up_loading(self) -> None:
        if self._loading:
            self._loading.stop()
            self._loading = None
            self.changed.emit()

    def fetch_moves(self) -> None:
        """For the state on show, if the user's code has yet to give them."""
        session = self._session
        problem, state = session.problem, session.browser.shown_state
        if not problem.is_at_hand(state):

            def refused(message: str) -> None:
                if session.problem is problem:
                    session.complained.emit(message)

            job = partial(problem.successors, state)
            self.worker.attempt("moves", job, lambda _moves: session.board_changed.emit(), refused)
            session.stirred.emit()


def _played_again(old: MirroredProblem, moves: list[str], guest: Guest) -> Play:
    """As far as the moves are still legal."""
    problem: Problem = MirroredProblem.read(guest)
    if old.start:
        with suppress(InputError):
            problem = problem.with_texts(old.text(old.start), None)
    game = Play(problem)
    with suppress(InputError):
        for action, _state in followed(problem, moves):
            game.make([action])
    return game
