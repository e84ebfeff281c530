"""The keyboard's pointer on a game tree whose nodes can be clicked."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QWidget

from engine.problems.games.tree import node_name
from gui.pointer import Pointer


class NodePointer(Pointer):
    def __init__(self, surface: QWidget, places: Callable[[], Mapping[int, QPointF]]) -> None:
        super().__init__(surface)
        self._places = places

    def targets(self) -> Mapping[int, QPointF]:
        return self._places()

    def arrive(self, target: int) -> None:
        self._surface.setAccessibleDescription(node_name(target))
