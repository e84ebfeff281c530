"""The versions of something that is being edited."""

from typing import Generic, TypeVar

_T = TypeVar("_T")


class Undoable(Generic[_T]):
    def __init__(self, first: _T) -> None:
        self._history = [first]
        self._place = 0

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
