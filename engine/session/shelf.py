"""The problems that a person can go back to."""

from typing import NamedTuple

from engine.problems.problem import Problem
from engine.session.work import Origin, Resumed

_REMEMBERED = 8


class Titled(NamedTuple):
    title: str
    problem: Problem


class SetAside(NamedTuple):
    """A document with changes that are not saved."""

    resumed: Resumed
    origin: Origin


class Shelf:
    def __init__(self, from_file: list[Problem]) -> None:
        self.from_file = from_file
        self.earlier: list[Titled] = []
        self.unsaved: list[Problem] = []  # What has been drawn or written, and is in no file.
        self.documents: list[SetAside] = []

    def put(self, left_behind: Titled, taken: Problem | None = None) -> None:
        """What is unsaved stays, however old."""
        kept = [one for one in self.earlier if one.problem not in (left_behind.problem, taken)]
        self.earlier = [
            one
            for place, one in enumerate([left_behind, *kept])
            if place < _REMEMBERED or self.is_unsaved(one.problem)
        ]

    def is_unsaved(self, problem: Problem) -> bool:
        return any(map(problem.has_pieces_of, self.unsaved))

    def unsaved_apart_from(self, shown: Problem | None) -> list[Problem]:
        """Those that belong neither to the problem on show nor to a document that was set aside."""
        held = [one.resumed.play.problem for one in self.documents] + ([shown] if shown else [])
        return [one for one in self.unsaved if not any(map(one.has_pieces_of, held))]

    def note_saved(self, problem: Problem) -> None:
        self.unsaved = [one for one in self.unsaved if not one.has_pieces_of(problem)]
