"""Paints and changes a grid. The window's problem stays as it is until the painting is accepted."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from engine.formats.movingai import map_text
from engine.problems.grids import landscapes
from engine.problems.grids.sketch import GridSketch
from engine.problems.grids.terrain import MAX_COST, MAX_SIDE
from engine.problems.grids.walk import GridProblem, read_cell
from engine.words import N_, InputError, _
from gui.board.dialog import EditDialog
from gui.canvases.canvas import Canvas
from gui.grids.surface import GridSurface, Tool
from gui.saving import FileFormat, save_as
from gui.widgets import STRETCH, Button, Label, Panel, ShrinkingLabel, column, row

MAP = FileFormat(N_("Save the grid as a map…"), N_("Grid maps (*.map)"), "map", map_text)

_TOOLS = {
    Tool.WALL: (N_("Walls"), N_("Drag to paint walls; the right button erases. Drag S or G to move it.")),
    Tool.COST: (
        N_("Costs"),
        N_("Drag to paint dear ground. A step into it costs that many times its length."),
    ),
    Tool.ERASE: (N_("Erase"), N_("Drag to make plain ground.")),
    Tool.START: (N_("Start"), N_("Click a free cell to put the start there.")),
    Tool.GOAL: (N_("Goal"), N_("Click a free cell to put the goal there.")),
    Tool.PAN: (N_("Pan"), N_("Drag to move the view, as the middle button always does. The wheel zooms.")),
}
_FILLS = {
    N_("Clear"): landscapes.open_ground,
    N_("Random walls"): landscapes.scattered_walls,
    N_("Maze"): landscapes.maze,
    N_("Hills"): landscapes.hills,
}
_MOST_CELLS_CHECKED = 1_100_000  # For a way from the start to the goal, after each stroke.


def _spin_box(name: str, numbers: range, value: int, changed: Callable[[int], object]) -> QSpinBox:
    box = QSpinBox(minimum=numbers[0], maximum=numbers[-1])
    box.setKeyboardTracking(False)
    box.setAccessibleName(name)
    box.setValue(value)
    box.valueChanged.connect(changed)
    return box


def _switch(text: str, chosen: Callable[[], object]) -> Button:
    button = Button(text, chosen)
    button.setCheckable(True)
    return button


class GridEditor(EditDialog):
    def __init__(self, problem: GridProblem, _canvas: type[Canvas], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Edit the grid"))
        self._original = self._saved = problem
        self.sketch = GridSketch(problem)
        self.surface = GridSurface(self.sketch)
        self.surface.changed.connect(self._show)
        self.status, self._advice = Label(size=12, wrap=True), ShrinkingLabel(tone="quiet", size=12)
        pointer = Label(tone="quiet", size=12)
        self.surface.pointed.connect(pointer.setText)
        save = Button(_("Save as…"), partial(self._if_typed_well, self._save))
        self.accept_button = Button(
            _("Use this grid"), partial(self._if_typed_well, self.accept), tone="primary"
        )
        advice = row(self._advice, pointer, self.surface.zoom_tools())
        middle = row(Panel("card", row(self.surface, margins=(5, 5, 5, 5))), self._side_panel(), gap=10)
        bottom = row(self.status, save, Button(_("Cancel"), self.reject), self.accept_button)
        for line in (advice, middle, bottom):
            line.setStretch(0, 1)
        whole = column(self._tool_bar(), advice, middle, bottom, gap=8, margins=(14, 12, 14, 14))
        whole.setStretch(2, 1)
        self.setLayout(whole)
        self.resize(parent.size() * 0.86)
        self._choose(Tool.WALL)
        self._show()
        self.surface.setFocus()

    def _tool_bar(self) -> QWidget:
        surface = self.surface
        self._tools = {
            tool: _switch(_(texts[0]), partial(self._choose, tool)) for tool, texts in _TOOLS.items()
        }
        self.cost = _spin_box(_("Cost"), range(2, MAX_COST + 1), surface.cost, self._choose_cost)
        self.brush = _spin_box(_("Brush"), range(1, 100), surface.brush, partial(setattr, surface, "brush"))
        self._undo = Button(_("Undo"), partial(self._change, self.sketch.undo), "undo")
        self._redo = Button(_("Redo"), partial(self._change, self.sketch.redo), "redo")
        for keys, button in (("Ctrl+Z", self._undo), ("Ctrl+Shift+Z", self._redo), ("Ctrl+Y", self._redo)):
            QShortcut(QKeySequence(keys), self).activated.connect(button.click)
        sizes = row(Label(_("Cost")), self.cost, Label(_("Brush")), self.brush, margins=(14, 0, 0, 0))
        return Panel("", row(*self._tools.values(), sizes, STRETCH, self._undo, self._redo, gap=4))

    def _side_panel(self) -> QWidget:
        terrain, sketch = self.sketch.problem.terrain, self.sketch
        self.sides = [
            _spin_box(name, range(1, MAX_SIDE + 1), value, lambda _value: self._resize())
            for name, value in ((_("Width"), terrain.width), (_("Height"), terrain.height))
        ]
        self._neighbours = {
            diagonal: _switch(text, partial(self._change, partial(sketch.allow_diagonals, diagonal)))
            for diagonal, text in ((False, _("Four")), (True, _("Eight")))
        }
        self.ends = {"start": QLineEdit(), "goal": QLineEdit()}
        for field, name in zip(self.ends.values(), (_("Start"), _("Goal")), strict=True):
            field.setAccessibleName(name)
            field.editingFinished.connect(self._read_ends)
        fills = [
            Button(_(text), partial(self._change, partial(sketch.fill, way))) for text, way in _FILLS.items()
        ]
        sections = {
            _("Width and height"): row(*self.sides),
            _("Neighbours"): row(*self._neighbours.values()),
            _("Start and goal, as x,y"): row(*self.ends.values()),
            _("Begin again with"): column(*fills, gap=4),
        }
        parts = (column(Label(title, bold=True), part) for title, part in sections.items())
        panel = Panel("card", column(*parts, STRETCH, gap=14, margins=(12, 12, 12, 12)))
        panel.setFixedWidth(210)
        return panel

    @property
    def outcome(self) -> GridProblem:
        return self.sketch.problem if self.sketch.can_undo else self._original

    @property
    def has_unsaved_work(self) -> bool:
        return not any(self.sketch.problem.has_pieces_of(kept) for kept in (self._original, self._saved))

    def _choose(self, tool: Tool) -> None:
        self.surface.tool = tool
        self._advice.setText(_(_TOOLS[tool][1]))
        for other, button in self._tools.items():
            button.setChecked(other is tool)

    def _choose_cost(self, cost: int) -> None:
        self.surface.cost = cost
        self._choose(Tool.COST)

    def _resize(self) -> None:
        self.sketch.resize(*(box.value() for box in self.sides))
        self._show()

    def _change(self, change: Callable[[], None]) -> None:
        self.surface.setFocus()  # What is being typed comes first.
        change()
        self._show()

    def _read_ends(self) -> bool:
        try:
            cells = {
                part: read_cell(field.text(), self.sketch.problem.terrain)
                for part, field in self.ends.items()
            }
        except InputError as error:
            self.status.say(str(error), "bad")
            return False
        for part, cell in cells.items():
            self.sketch.move_end(part, cell)
        self._show()
        return True

    def _if_typed_well(self, action: Callable[[], object]) -> None:
        self.surface.setFocus()
        if self._read_ends():
            action()

    def _show(self) -> None:
        self.sketch.commit()
        problem, terrain = self.sketch.problem, self.sketch.problem.terrain
        self.surface.show_problem(problem)
        self._undo.setEnabled(self.sketch.can_undo)
        self._redo.setEnabled(self.sketch.can_redo)
        for box, value in zip(self.sides, (terrain.width, terrain.height), strict=True):
            with QSignalBlocker(box):
                box.setValue(value)
        for diagonal, button in self._neighbours.items():
            button.setChecked(diagonal == terrain.diagonal)
        for field, cell in zip(self.ends.values(), (problem.start, problem.goal), strict=True):
            field.setText(problem.text(cell))
        if len(terrain.letters) > _MOST_CELLS_CHECKED:
            self.status.clear()
        elif terrain.joins(problem.start, problem.goal):
            self.status.say(_("The goal can be reached."), "good")
        else:
            self.status.say(_("No way leads from the start to the goal."), "bad")

    def _save(self) -> None:
        def report(message: str, is_good: bool) -> None:
            self._saved = self.sketch.problem if is_good else self._saved
            self.status.say(message, "good" if is_good else "bad")

        save_as(MAP, self.sketch.problem, self, report)
