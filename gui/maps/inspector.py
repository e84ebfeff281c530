"""The fields of the node or edge chosen in the graph editor."""

from collections.abc import Callable
from decimal import Decimal

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit

from engine.problems.graphs.graph import amount_text
from engine.words import N_, InputError, _, listed, shortened
from gui.maps.surface import Surface
from gui.widgets import STRETCH, Button, Label, Panel, column

_HELP = (
    N_("Click a node or an edge to change it."),
    N_("Double-click empty space to add a node."),
    N_("Drag one node onto another to join them."),
    N_("By keys: the arrows point, N adds, C connects, Space picks up and puts down, and F2 renames."),
)


class Inspector(Panel):
    changed = Signal()

    def __init__(self, surface: Surface) -> None:
        super().__init__()
        self._surface, self._sketch = surface, surface.sketch
        self.name, self.h, self.cost = QLineEdit(), QLineEdit(), QLineEdit()
        self.is_start, self.is_goal, self.direction = (
            QCheckBox(_("The start")),
            QCheckBox(_("A goal")),
            QComboBox(),
        )
        for field, label in (
            (self.name, _("Name")),
            (self.h, "h"),
            (self.cost, _("Cost")),
            (self.direction, _("Direction")),
        ):
            field.setAccessibleName(label)
        self.name.editingFinished.connect(lambda: self._on_node(self._rename))
        self.h.editingFinished.connect(
            lambda: self._on_node(lambda name: self._sketch.set_h(name, self.h.text()))
        )
        self.is_start.clicked.connect(lambda: self._on_node(self._sketch.set_start))
        self.is_goal.clicked.connect(lambda on: self._on_node(lambda name: self._sketch.set_goal(name, on)))
        self.cost.editingFinished.connect(
            lambda: self._on_edge(lambda edge: self._sketch.set_cost(edge, self.cost.text()))
        )
        self.direction.activated.connect(lambda _index: self._on_edge(self._turn))
        self.has_bad_entry = False
        for entry in (self.name, self.h, self.cost):
            entry.installEventFilter(self)
            entry.returnPressed.connect(lambda: QTimer.singleShot(0, self, self._give_back_keys))
        self._title = Label(size=15, bold=True, wrap=True)
        self._node = Panel(
            "",
            column(
                Label(_("Name")),
                self.name,
                Label(_("h, its estimate of the cost to a goal"), wrap=True),
                self.h,
                self.is_start,
                self.is_goal,
            ),
        )
        self._connector = Label(tone="quiet", size=12, wrap=True)
        self.part = Button(_("Part from its connector"), lambda: self._on_edge(self._sketch.part))
        self._edge = Panel(
            "",
            column(
                Label(_("Cost")), self.cost, Label(_("Direction")), self.direction, self._connector, self.part
            ),
        )
        self._help = Label(
            "\n\n".join(map(_, _HELP)),
            tone="quiet",
            wrap=True,
        )
        self.error = Label(tone="bad", size=12, wrap=True)
        self._delete = Button(_("Delete"), self.delete)
        self.setLayout(
            column(
                self._title,
                self._help,
                self._node,
                self._edge,
                self.error,
                STRETCH,
                self._delete,
                gap=10,
                margins=(12, 10, 12, 12),
            )
        )
        self.setFixedWidth(220)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Until something is typed in a field, undo belongs to the drawing."""
        untouched = isinstance(watched, QLineEdit) and not watched.isModified()
        if untouched and isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            return event.matches(QKeySequence.StandardKey.Undo) or event.matches(
                QKeySequence.StandardKey.Redo
            )
        return False

    def show_choice(self) -> None:
        chosen, sketch = self._surface.chosen, self._sketch
        self.error.clear()
        self.has_bad_entry = False
        if isinstance(chosen, str):
            self._title.setText(_("Node"))
            self.name.setText(chosen)
            self.h.setText(amount_text(sketch.nodes[chosen].h))
            self._show_roles(chosen)
        elif isinstance(chosen, int):
            edge = sketch.edges[chosen]
            self._title.setText(str(edge))
            self.cost.setText(amount_text(edge.cost))
            self.direction.clear()
            self.direction.addItems(
                [_("Both ways")] * (not sketch.is_and_or)
                + [f"{edge.source} → {edge.target}", f"{edge.target} → {edge.source}"]
            )
            self.direction.setCurrentIndex(int(not (edge.two_way or sketch.is_and_or)))
            self._show_connector(chosen)
        else:
            self._title.setText(_("Draw a graph"))
        self._node.setVisible(isinstance(chosen, str))
        self._edge.setVisible(isinstance(chosen, int))
        self._help.setVisible(chosen is None)
        self._delete.setVisible(chosen is not None)

    def _show_connector(self, number: int) -> None:
        edges = [self._sketch.edges[one] for one in self._sketch.partners(number)]
        message = _("Its connector needs {ends}, and costs the sum of its edges: {cost}.")
        cost = amount_text(sum((edge.cost for edge in edges), Decimal(0)))
        self._connector.setText(
            message.format(ends=shortened(listed([edge.target for edge in edges]), 80), cost=cost)
        )
        for part in (self._connector, self.part):
            part.setVisible(len(edges) > 1)

    def _show_roles(self, name: str) -> None:
        self.is_goal.setText(_("Primitive (solved)") if self._sketch.is_and_or else _("A goal"))
        self.is_start.setChecked(name == self._sketch.start)
        self.is_goal.setChecked(name in self._sketch.goals)

    def start_typing(self) -> None:
        field = self.name if isinstance(self._surface.chosen, str) else self.cost
        field.setFocus()
        field.selectAll()

    def _give_back_keys(self) -> None:
        if self._surface.pointer.isVisible() and not self.has_bad_entry:
            self._surface.setFocus()

    def delete(self) -> None:
        def remove(chosen: str | int) -> None:
            self._sketch.delete_node(chosen) if isinstance(chosen, str) else self._sketch.replace_edge(chosen)
            self._surface.chosen = None

        if (chosen := self._surface.chosen) is not None:
            self._attempt(lambda: remove(chosen))

    def _rename(self, name: str) -> None:
        self._sketch.rename(name, self.name.text().strip())
        self._surface.chosen = self.name.text().strip()

    def _turn(self, number: int) -> None:
        edge, way = self._sketch.edges[number], self.direction.currentIndex() + self._sketch.is_and_or
        turned = edge._replace(source=edge.target, target=edge.source, connector="") if way == 2 else edge
        self._sketch.replace_edge(number, turned._replace(two_way=way == 0))

    def _on_node(self, change: Callable[[str], None]) -> None:
        name = self._surface.chosen
        if isinstance(name, str) and not self._attempt(lambda: change(name)):
            self._show_roles(name)

    def _on_edge(self, change: Callable[[int], None]) -> None:
        if isinstance(number := self._surface.chosen, int):
            self._attempt(lambda: change(number))

    def _attempt(self, change: Callable[[], None]) -> bool:
        try:
            change()
        except InputError as error:
            self.error.setText(str(error))
            self.has_bad_entry = any(field.isModified() for field in (self.name, self.h, self.cost))
            self._surface.ignores_click = self.has_bad_entry and self._surface.hasFocus()
            return False
        self.changed.emit()
        return True
