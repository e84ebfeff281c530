"""The keyboard's pointer in the graph editor. What it comes to is chosen."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent

from gui import keys
from gui.pointer import Pointer

if TYPE_CHECKING:
    from gui.maps.surface import Surface


class GraphPointer(Pointer):
    _surface: "Surface"

    def targets(self) -> dict[str | int, QPointF]:
        """Nodes by name, and edges by number."""
        scene = self._surface.scene
        nodes = [(scene.problem.text(node), scene.pixel(node)) for node in range(len(scene.places))]
        return dict([*nodes, *(() if self.is_holding else scene.edge_middles().items())])

    def home(self) -> QPointF:
        scene = self._surface.scene
        return self.targets().get(self._surface.chosen, scene.pixel(scene.problem.start))  # type: ignore[arg-type]

    @property
    def glides(self) -> bool:
        return self.is_holding and not self._surface.is_joining

    def arrive(self, target: str | int) -> None:
        self._surface.point_at(target)

    def edit(self, event: QKeyEvent) -> None:
        surface = self._surface
        if keys.CONNECT.matches(event) and (self.is_holding or surface.scene.node_at(self.at) is not None):
            self.hold(Qt.KeyboardModifier.ShiftModifier)
        elif keys.NEW.matches(event):
            self.go(self.free_spot())
            surface.add_node(self.at)
        elif keys.RENAME.matches(event) and surface.chosen is not None:
            surface.created.emit()
