"""Places cities and sets their distances. The window's problem stays as it is until that is accepted."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from engine.formats.coordinates import Imported, read_cities
from engine.formats.text_files import read_with
from engine.formats.tsplib import tsplib_text
from engine.problems.lines import LineError
from engine.problems.problem import CHANCE
from engine.problems.tours.cities import FEWEST_CITIES, MOST_CITIES, Cities
from engine.problems.tours.metrics import TABLE
from engine.problems.tours.salesman import Salesman
from engine.problems.tours.sketch import TourSketch
from engine.words import N_, InputError, _
from gui.board.dialog import EditDialog
from gui.canvases.canvas import Canvas
from gui.keys import DELETE
from gui.saving import FileFormat, ask_which, save_as
from gui.tours.distances import DistanceTable
from gui.tours.surface import CitySurface
from gui.widgets import STRETCH, Button, Label, Panel, column, row

TSPLIB = FileFormat(N_("Save the cities as TSPLIB…"), N_("TSPLIB (*.tsp)"), "tsp", tsplib_text)


class TourEditor(EditDialog):
    def __init__(self, problem: Salesman, _canvas: type[Canvas], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Edit the cities"))
        self._saved: Salesman | None = None
        self.sketch = TourSketch(problem)
        self.surface = CitySurface(self.sketch, self._attempt)
        self.surface.name_asked.connect(self._start_naming)
        self.status = Label(size=12, wrap=True)
        save = Button(_("Save as TSPLIB…"), partial(self._finishing, self._save))
        accept = Button(_("Use these cities"), partial(self._finishing, self.accept), tone="primary")
        bottom = row(self.status, save, Button(_("Cancel"), self.reject), accept)
        bottom.setStretch(0, 1)
        advice = _("Click empty space to add a city. Drag a city to move it, or empty space to pan.")
        advice += " " + _("By keys: the arrows point, N adds, Space picks up and F2 renames.")
        self.setLayout(
            column(
                self._tools(),
                Label(advice, tone="quiet", size=12),
                row(Panel("card", row(self.surface, margins=(5, 5, 5, 5))), self._side(), gap=10),
                bottom,
                gap=8,
                margins=(14, 12, 14, 14),
            )
        )
        for keys, action in (
            ("Ctrl+Z", self._undo.click),
            ("Ctrl+Shift+Z", self._redo.click),
            ("Ctrl+Y", self._redo.click),
            ("Ctrl+V", self._paste),
            *((key, self._remove.click) for key in DELETE.keys),
        ):
            QShortcut(QKeySequence(keys), self).activated.connect(action)
        self.resize(parent.size() * 0.86)
        self._show()
        self.surface.setFocus()

    def _tools(self) -> QWidget:
        self.count = QSpinBox(minimum=FEWEST_CITIES, maximum=MOST_CITIES, value=len(self.sketch.cities))
        self.count.setAccessibleName(_("Number of random cities"))
        self._undo = Button(_("Undo"), partial(self._start_over, self.sketch.undo), "undo")
        self._redo = Button(_("Redo"), partial(self._start_over, self.sketch.redo), "redo")
        lists = _("A TSPLIB file, or lines of x and y, each perhaps after a name")
        sources = (
            row(Button(_("Random cities"), self._scatter), self.count, gap=4, margins=(0, 0, 12, 0)),
            Button(_("Paste coordinates"), self._paste, tip=lists),
            Button(_("Import…"), self._choose_file, tip=lists),
        )
        fit = Button("", self.surface.fit, "fit", tip=_("Fit the whole map"))
        return Panel("", row(*sources, STRETCH, self._undo, self._redo, fit, gap=4))

    def _side(self) -> QWidget:
        self.name = QLineEdit(placeholderText=_("Click a city to change it"))
        self.name.setAccessibleName(_("Name"))
        self.name.editingFinished.connect(self._rename)
        self.name.returnPressed.connect(self.surface.setFocus)
        self._home = Button(_("Start here"), partial(self._on_chosen, self.sketch.set_home))
        self._remove = Button(_("Remove"), partial(self._on_chosen, self._remove_city))
        self.table = DistanceTable(self.sketch, self._attempt)
        self._source = Label(tone="quiet", size=12, wrap=True)
        self._measure = Button(
            _("Measure on the map"), partial(self._start_over, self.sketch.measure), tone="small"
        )
        side = Panel(
            "card",
            column(
                Label(_("City"), size=15, bold=True),
                row(self.name, self._home, self._remove, gap=4, margins=(0, 0, 0, 8)),
                row(Label(_("Distances"), size=15, bold=True), STRETCH, self._measure),
                self._source,
                self.table,
                margins=(12, 10, 12, 12),
            ),
        )
        side.setFixedWidth(380)
        return side

    @property
    def outcome(self) -> Salesman:
        return self.sketch.problem

    @property
    def has_unsaved_work(self) -> bool:
        return self.sketch.can_undo and self._saved is not self.sketch.problem

    def _attempt(self, change: Callable[[], None]) -> bool:
        try:
            change()
        except LineError as error:
            self.status.say(_("Line {line}: {message}").format(line=error.line, message=error), "bad")
        except InputError as error:
            self.status.say(str(error), "bad")
        else:
            self._show()
            return True
        return False

    def _show(self) -> None:
        cities, chosen = self.sketch.cities, self.surface.chosen
        self.surface.scene.show(cities)
        self.surface.update()
        self.table.refresh()
        self.name.setText("" if chosen is None else cities.names[chosen])
        self.name.setEnabled(chosen is not None)
        self._remove.setEnabled(chosen is not None)
        self._home.setEnabled(chosen not in (None, self.sketch.home))
        self._undo.setEnabled(self.sketch.can_undo)
        self._redo.setEnabled(self.sketch.can_redo)
        self._measure.setVisible(cities.metric == TABLE)
        if cities.metric == TABLE:
            source = _("They are as typed here, wherever the cities lie.")
        else:
            source = _("They follow the map ({metric}), until you type over one.")
        self._source.setText(source.format(metric=cities.metric))
        self.status.say(self.sketch.problem.title, "quiet")

    def _on_chosen(self, change: Callable[[int], None]) -> None:
        if (city := self.surface.chosen) is not None:
            self._attempt(partial(change, city))

    def _start_naming(self) -> None:
        self.name.setFocus()
        self.name.selectAll()

    def _rename(self) -> None:
        if self.name.isModified():
            self._on_chosen(lambda city: self.sketch.rename(city, self.name.text()))

    def _remove_city(self, city: int) -> None:
        self.sketch.remove(city)
        self.surface.chosen = None

    def _start_over(self, change: Callable[[], None]) -> bool:
        """For a change that may renumber the cities or move them all."""
        self.surface.setFocus()
        self.surface.chosen, before = None, set(self.sketch.cities.points)
        is_made = self._attempt(change)
        if len(before & set(self.sketch.cities.points)) < max(1, len(before) - 1):
            self.surface.fit()
        return is_made

    def _scatter(self) -> None:
        self._start_over(lambda: self.sketch.replace_all(Cities.at_random(self.count.value(), CHANCE)))

    def _import(self, read: Callable[[], Imported]) -> None:
        factor = 1

        def take_over() -> None:
            nonlocal factor
            cities, factor = read()
            self.sketch.replace_all(cities)

        if self._start_over(take_over) and factor > 1:
            message = _("The coordinates were multiplied by {factor:,}, because distances are whole numbers.")
            self.status.say(message.format(factor=factor), "hint")

    def _paste(self) -> None:
        self._import(partial(read_cities, QGuiApplication.clipboard().text()))

    def _choose_file(self) -> None:
        ask_which(self, _("Import cities"), lambda path: self._import(partial(read_with, read_cities, path)))

    def _finishing(self, action: Callable[[], object]) -> None:
        """What is being typed counts. If it is bad, its message stays in view and nothing more happens."""
        was_typing = self.table.state() == self.table.State.EditingState
        self.surface.setFocus()
        if not (self.name.isModified() or (was_typing and self.status.property("tone") == "bad")):
            action()

    def _save(self) -> None:
        def report(message: str, is_good: bool) -> None:
            self._saved = self.sketch.problem if is_good else None
            self.status.say(message, "good" if is_good else "bad")

        save_as(TSPLIB, self.sketch.problem, self, report)
