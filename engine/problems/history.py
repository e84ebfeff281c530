"""Undo and redo for an editor whose every change makes a new problem."""

from typing import Generic, TypeVar

_P = TypeVar("_P")


class History(Generic[_P]):
    def __init__(self, problem: _P) -> None:
        self._history = [problem]
        self._place = 0

    @property
    def problem(self) -> _P:
        return self._history[self._place]

    @property
    def can_undo(self) -> bool:
        return self._place > 0

    @property
    def can_redo(self) -> bool:
        return self._place < len(self._history) - 1

    def undo(self) -> None:
        self._place -= self.can_undo

    def redo(self) -> None:
        self._place += self.can_redo

    def record(self, problem: _P) -> None:
        self._history[self._place + 1 :] = [problem]
        self._place += 1
