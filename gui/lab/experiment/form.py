"""Where a person sets up an experiment."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QMenu, QSizePolicy, QSpinBox, QWidget

from engine.lab.experiment import design as designs
from engine.lab.experiment.design import Design, each_heuristic, levels_text, read_levels
from engine.lab.experiment.difficulty import scales_for
from engine.problems.examples import EXAMPLES, usual_searches
from engine.problems.problem import Problem
from engine.search.families import suitable
from engine.search.plan import Plan, fitted
from engine.search.spec import Spec
from engine.words import N_, _
from gui.lab.experiment.plots import ink_of
from gui.lanes.options_form import OptionsForm
from gui.programs import ask_for_heuristic
from gui.widgets import STRETCH, Button, Label, MenuButton, ShrinkingLabel, add_choice, column, empty, row

_EXAMPLES = {
    "fifteen": N_("15-puzzle"),
    "sussman": N_("Blocks"),
    "hanoi": N_("The Tower of Hanoi"),
    "salesman": N_("The travelling salesman"),
    "hills": N_("Across the hills"),
}
_LARGEST = 2_000_000_000


def _spin(least: int, most: int, value: int) -> QSpinBox:
    box = QSpinBox(minimum=least, maximum=most, value=value)
    box.setGroupSeparatorShown(True)
    return box


class Form(QWidget):
    reported = Signal(str, bool)

    def __init__(self, present: Problem, lanes: Sequence[Spec]) -> None:
        super().__init__()
        is_suited = bool(scales_for(present))
        others = [designs.textbook().problem, *(EXAMPLES[name].build() for name in _EXAMPLES)]
        self._problems = [present] * is_suited + others
        self.specs: list[Spec] = []
        self.problem, self.scale, self.levels = QComboBox(), QComboBox(), QLineEdit()
        self.problem.addItems([_("{title} (yours)").format(title=present.title)] * is_suited)
        self.problem.addItems([others[0].title, *map(_, _EXAMPLES.values())])
        self.levels.setToolTip(_("As in 4, 8, 12 or 6-28 by 2. Leave it empty for the usual ones."))
        self.count = _spin(1, designs.MOST_PROBLEMS, designs.USUAL_COUNT)
        self.seed = _spin(0, _LARGEST, designs.USUAL_SEED)
        self.nodes = _spin(1, _LARGEST, designs.USUAL_NODES)
        self.seconds = _spin(1, 3600, designs.USUAL_SECONDS)
        fields = QFormLayout(settings := QWidget())
        fields.setContentsMargins(0, 0, 0, 0)
        for label, field in (
            (_("Problem"), self.problem),
            (_("Difficulty"), self.scale),
            (_("Values"), self.levels),
            (_("Problems each"), self.count),
            (_("Seed"), self.seed),
            (_("Node limit"), self.nodes),
            (_("Seconds limit"), self.seconds),
        ):
            field.setAccessibleName(label)
            field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            fields.addRow(Label(label, tone="quiet"), field)
        self._list = column(gap=0)
        self.add = MenuButton(_("Add"), self._fill_searches, tone="small")
        self.setLayout(column(settings, row(Label(_("Searches"), bold=True), STRETCH, self.add), self._list))
        self.problem.activated.connect(self._choose_problem)
        self.scale.activated.connect(self._choose_scale)
        self._choose_problem()
        if is_suited:
            self._set_specs(lanes)

    @property
    def _chosen(self) -> Problem:
        return self._problems[self.problem.currentIndex()]

    def design(self) -> Design:
        return Design(
            self._chosen,
            tuple(self.specs),
            scales_for(self._chosen)[self.scale.currentIndex()],
            read_levels(self.levels.text()),
            self.count.value(),
            self.seed.value(),
            self.nodes.value(),
            self.seconds.value(),
        )

    def show_design(self, design: Design) -> None:
        """Of a problem in the list."""
        self.problem.setCurrentIndex(self._problems.index(design.problem))
        self._choose_problem()
        self.scale.setCurrentIndex(scales_for(design.problem).index(design.scale))
        self.levels.setText(levels_text(design.levels))
        values = design.count, design.seed, design.nodes, int(design.seconds)
        for box, value in zip((self.count, self.seed, self.nodes, self.seconds), values, strict=True):
            box.setValue(value)
        self._set_specs(design.specs)

    def _choose_problem(self) -> None:
        problem = self._chosen
        self.scale.clear()
        self.scale.addItems([_(scale.label) for scale in scales_for(problem)])
        self._choose_scale()
        kept = [fitted(spec, problem) for spec in self.specs or map(Spec.read, usual_searches(problem))]
        self._set_specs(list({str(spec): spec for spec in kept}.values()))

    def _choose_scale(self) -> None:
        usual = scales_for(self._chosen)[self.scale.currentIndex()].usual
        self.levels.clear()
        self.levels.setPlaceholderText(levels_text(tuple(usual)) or _("near to far"))

    def _fill_searches(self, menu: QMenu) -> None:
        informed = each_heuristic(self._chosen)
        label = _("Only {search}, once with each heuristic").format(
            search=Plan(informed[0], self._chosen).title
        )
        add_choice(menu, label, partial(self._set_specs, informed))
        menu.addSeparator()
        for recipe in suitable(self._chosen):
            if recipe.in_lanes:
                added = [*self.specs, Spec.for_lane(recipe)]
                choice = add_choice(menu, _(recipe.title), partial(self._set_specs, added))
                choice.setEnabled(len(added) <= designs.MOST_SEARCHES)

    def _set_specs(self, specs: Sequence[Spec]) -> None:
        self.specs = list(specs)
        self.list_searches()

    def list_searches(self) -> None:
        empty(self._list)
        for place, spec in enumerate(self.specs):
            name = designs.search_name(Plan(spec, self._chosen))
            dot = Label("●")
            dot.setStyleSheet(f"color: {ink_of(place)}")
            options = Button("▾", partial(self._edit, place), tone="flat", tip=_("Change this search"))
            rest = [*self.specs[:place], *self.specs[place + 1 :]]
            remove = Button("", partial(self._set_specs, rest), "close", "flat", _("Remove this search"))
            remove.setEnabled(bool(rest))
            line = QWidget()
            line.setLayout(parts := row(dot, label := ShrinkingLabel(name), options, remove, gap=4))
            parts.setStretchFactor(label, 1)
            self._list.addWidget(line)

    def _edit(self, place: int) -> None:
        def choose(spec: Spec) -> None:
            self._set_specs([*self.specs[:place], spec, *self.specs[place + 1 :]])

        def ask(is_new: bool) -> None:
            ask_for_heuristic(Plan(self.specs[place], self._chosen), choose, self, self.reported.emit, is_new)

        popup = OptionsForm(Plan(self.specs[place], self._chosen), choose, self)
        popup.program_asked.connect(ask)
        popup.move(self.mapToGlobal(QPoint(self.width(), 0)))
        popup.show()
