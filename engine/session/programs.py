"""Looks after the user's own Python in a session: reads it again when it is saved, and asks it for moves."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from engine.problems.own.mirror import MirroredProblem
from engine.problems.problem import Problem
from engine.search.relay import forget_heuristics
from engine.session.play import Play
from engine.session.worker import Worker
from engine.words import InputError

if TYPE_CHECKING:
    from engine.session.session import Session

_T = TypeVar("_T")


class Programs:
    def __init__(self, session: "Session") -> None:
        self._session = session
        self.worker = Worker("programs")
        self._stamps: dict[Path, object] = {}

    @property
    def files(self) -> list[Path]:
        """Those in use."""
        problem, lanes = self._session.problem, self._session.race.lanes
        own = [problem.guest.path] if isinstance(problem, MirroredProblem) else []
        return list(dict.fromkeys([*own, *(lane.plan.h_file for lane in lanes if lane.plan.h_file)]))

    def note_files(self) -> None:
        self._stamps = {path: self._stamps.get(path) or _stamp(path) for path in self.files}

    def reload_if_saved(self) -> None:
        """A file that is missing is being replaced, as many editors save."""
        stamps = {path: _stamp(path) or stamp for path, stamp in self._stamps.items()}
        if stamps != self._stamps:
            self._stamps = stamps
            self.reload()

    def reload(self) -> None:
        """The race comes back to its step, and the moves that were played are made again."""
        session = self._session
        game, old = session.play, session.problem
        self.worker.cancel()
        forget_heuristics()
        if not isinstance(old, MirroredProblem):
            session.race.run_again(session.race.problem, only_programs=True)
            return
        if old.guest.is_stuck:
            old.guest.stop()
        moves = [old.action_text(action) for action in game.actions]

        def finish(again: Play) -> None:
            if session.play is game:
                old.guest.stop()
                session.take_over(again)

        self._attempt("reload", partial(_played_again, old, moves), finish)

    def fetch_moves(self) -> None:
        """For the state on show, if the user's code has yet to give them."""
        session = self._session
        problem, state = session.problem, session.shown_state
        if not problem.is_at_hand(state):
            job = partial(problem.successors, state)
            self._attempt("moves", job, lambda _moves: session.board_changed.emit())

    def _attempt(self, key: str, job: Callable[[], _T], finish: Callable[[_T], None]) -> None:
        self.worker.attempt(key, job, finish, self._session.complained.emit)
        self._session.stirred.emit()


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _played_again(old: MirroredProblem, moves: list[str]) -> Play:
    """As far as the moves are still legal."""
    problem: Problem = MirroredProblem.read(old.guest.path)
    if old.start:
        with suppress(InputError):
            problem = problem.with_texts(old.text(old.start), None)
    game = Play(problem)
    with suppress(InputError):
        for move in moves:
            actions = problem.successors(game.state).moves["action"].tolist()
            if not (alike := [action for action in actions if problem.action_text(action) == move]):
                break
            game.make(alike[:1])
    return game
