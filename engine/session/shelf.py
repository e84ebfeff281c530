"""The problems that a person can go back to."""

from typing import NamedTuple

from engine.problems.problem import Problem

_REMEMBERED = 8


class Titled(NamedTuple):
    title: str
    problem: Problem


class Shelf:
    def __init__(self, from_file: list[Problem]) -> None:
        self.from_file = from_file
        self.earlier: list[Titled] = []
        self.unsaved: list[Problem] = []  # What has been drawn or written, and is in no file.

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

    def note_saved(self, problem: Problem) -> None:
        self.unsaved = [one for one in self.unsaved if not one.has_pieces_of(problem)]
