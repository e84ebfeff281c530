"""Draws and changes a graph. The window's problem stays as it is until the drawing is accepted."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QWidget

from engine.formats.graphs.dot import dot_text
from engine.problems.graphs.route import GIVEN, RouteProblem
from engine.problems.graphs.sketch import MAX_EDITABLE_EDGES, Sketch
from engine.problems.reductions.and_or import AndOrGraph
from engine.words import N_, _
from gui.board.dialog import EditDialog
from gui.board.form_editor import FormEditor
from gui.canvases.canvas import Canvas
from gui.keys import DELETE
from gui.maps.ends_editor import EndsEditor
from gui.maps.inspector import Inspector
from gui.maps.surface import Surface, Tool
from gui.saving import FileFormat, save_as
from gui.widgets import STRETCH, Button, Label, Panel, column, row

_TOOLS = {
    Tool.MOVE: (
        N_("Select and move"),
        N_("Drag a node to move it, or onto another to join them. Drag empty space to pan; the wheel zooms."),
    ),
    Tool.NODE: (N_("Add nodes"), N_("Click empty space to add a node.")),
    Tool.EDGE: (N_("Add edges"), N_("Drag from one node to another, and then type the cost.")),
    Tool.AND: (
        N_("Join with AND"),
        N_("Click edges that leave one node, in turn, to join them with an arc. Click one again to part it."),
    ),
}


DOT = FileFormat(N_("Save the graph as DOT…"), N_("Graphviz DOT (*.dot *.gv)"), "dot", dot_text)


def graph_editor(problem: RouteProblem | AndOrGraph, canvas: type[Canvas], parent: QWidget) -> EditDialog:
    if len(_drawing(problem).graph.edges) <= MAX_EDITABLE_EDGES:
        return GraphEditor(problem, parent)
    return (
        EndsEditor(problem, parent)
        if isinstance(problem, RouteProblem)
        else FormEditor(problem, canvas, parent)
    )


def _drawing(problem: RouteProblem | AndOrGraph) -> RouteProblem:
    return problem if isinstance(problem, RouteProblem) else problem.drawing


class GraphEditor(EditDialog):
    def __init__(self, problem: RouteProblem | AndOrGraph, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Edit the graph"))
        self._original = problem
        self.saved: RouteProblem | None = None
        self.sketch = Sketch(_drawing(problem))
        self.surface = Surface(self.sketch)
        self.inspector = Inspector(self.surface)
        self.surface.changed.connect(self._show)
        self.surface.created.connect(self.inspector.start_typing)
        self.inspector.changed.connect(self._show)
        self._tools = {
            tool: Button(_(label), partial(self._choose, tool)) for tool, (label, _help) in _TOOLS.items()
        }
        for button in self._tools.values():
            button.setCheckable(True)
        self.is_and_or = QCheckBox(_("AND/OR graph"))
        self.is_and_or.setToolTip(_("Solve it by reduction to primitive problems, not by finding a route"))
        self.is_and_or.clicked.connect(lambda on: self._travel(partial(self.sketch.set_and_or, on)))
        self._advice = Label(tone="quiet", size=12)
        self._undo = Button(_("Undo"), partial(self._travel, self.sketch.undo), "undo")
        self._redo = Button(_("Redo"), partial(self._travel, self.sketch.redo), "redo")
        self.status = Label(size=12, wrap=True)
        for keys, action in (
            ("Ctrl+Z", self._undo.click),
            ("Ctrl+Shift+Z", self._redo.click),
            ("Ctrl+Y", self._redo.click),
            *((key, self.inspector.delete) for key in DELETE.keys),
        ):
            QShortcut(QKeySequence(keys), self).activated.connect(action)
        arrange = Button(_("Arrange"), self._arrange, tip=_("Lay the nodes out automatically"))
        fit = Button("", self.surface.fit, "fit", tip=_("Fit the whole graph"))
        save = Button(
            _("Save as DOT…"),
            lambda: self._finishing(lambda: save_as(DOT, self.sketch.problem, self, self._report_saving)),
        )
        self.accept_button = Button(_("Use this graph"), lambda: self._finishing(self.accept), tone="primary")
        bottom = row(self.status, save, Button(_("Cancel"), self.reject), self.accept_button)
        bottom.setStretch(0, 1)
        self.setLayout(
            column(
                row(
                    *self._tools.values(),
                    row(self.is_and_or, margins=(10, 0, 0, 0)),
                    STRETCH,
                    self._undo,
                    self._redo,
                    arrange,
                    fit,
                    gap=4,
                ),
                self._advice,
                row(Panel("card", row(self.surface, margins=(5, 5, 5, 5))), self.inspector, gap=10),
                bottom,
                gap=8,
                margins=(14, 12, 14, 14),
            )
        )
        self.resize(parent.size() * 0.86)
        self._choose(Tool.MOVE)
        self._show()
        self.surface.setFocus()

    @property
    def outcome(self) -> RouteProblem | AndOrGraph:
        return self._drawn if self.sketch.can_undo else self._original

    @property
    def has_unsaved_work(self) -> bool:
        return self.sketch.can_undo and self.saved is not self.sketch.problem

    def _finishing(self, action: Callable[[], object]) -> None:
        """What is being typed counts. If it is bad, its message stays in view and nothing more happens."""
        self.surface.setFocus()
        if not self.inspector.has_bad_entry:
            action()

    def _choose(self, tool: Tool) -> None:
        self.surface.tool = tool
        if tool is Tool.AND:
            self._travel(lambda: None)  # The first click begins a connector, whatever was chosen.
        self._advice.setText(_(_TOOLS[tool][1]))
        for other, button in self._tools.items():
            button.setChecked(other is tool)

    def _travel(self, through_history: Callable[[], None]) -> None:
        self.surface.setFocus()
        self.surface.chosen = None
        through_history()
        self._show()

    def _arrange(self) -> None:
        self._travel(self.sketch.arrange)
        self.surface.fit()

    def _show(self) -> None:
        problem = self.sketch.problem
        self._drawn: RouteProblem | AndOrGraph = (
            AndOrGraph.drawn(problem) if self.sketch.is_and_or else problem
        )
        self.is_and_or.setChecked(self.sketch.is_and_or)
        self.surface.scene.show(problem)
        self.surface.update()
        self.inspector.show_choice()
        self._undo.setEnabled(self.sketch.can_undo)
        self._redo.setEnabled(self.sketch.can_redo)
        given = next((one for one in self._drawn.heuristics if one.name == GIVEN), None)
        if given is None:
            self._report("", True)
        elif given.admissible:
            self._report(
                _("h is admissible and consistent.")
                if given.consistent
                else _("h is admissible, but not consistent."),
                True,
            )
        elif self.sketch.is_and_or:
            self._report(_("h overestimates somewhere, so AO* may miss the cheapest solution."), False)
        else:
            self._report(_("h overestimates somewhere, so A* may miss the cheapest route."), False)

    def _report_saving(self, message: str, is_good: bool) -> None:
        self.saved = self.sketch.problem if is_good else None
        self._report(message, is_good)

    def _report(self, message: str, is_good: bool) -> None:
        self.status.say(message, "good" if is_good else "bad")
