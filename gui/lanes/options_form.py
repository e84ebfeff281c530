"""A lane's search and its options. The form follows from their declarations."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from engine.problems.family import Family
from engine.search.conventions import USUAL
from engine.search.families import recipe_for, suitable
from engine.search.options import OPTIONS
from engine.search.plan import Plan
from engine.search.promises import promise
from engine.search.spec import Spec
from engine.words import InputError, _
from gui.focus import hand_keys_to
from gui.programs import NEW_HEURISTIC
from gui.widgets import Label, Panel, column, discard


class OptionsForm(Panel):
    """Each change takes effect at once, so the lane behind shows what it does."""

    program_asked = Signal(bool)  # For a heuristic in Python: whether a new one.

    def __init__(self, plan: Plan, choose: Callable[[Spec], None], parent: QWidget) -> None:
        super().__init__("popup")
        self.setParent(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._plan, self._choose = plan, choose
        self.search = QComboBox()
        self.search.setAccessibleName(_("Search"))
        for recipe in suitable(plan.problem):
            if recipe.in_lanes or recipe is plan.recipe:
                self.search.addItem(_(recipe.title), recipe.name)
        self.search.setCurrentIndex(self.search.findData(plan.recipe.name))
        self.search.activated.connect(self._choose_search)
        self._summary = Label(tone="quiet", size=12, wrap=True)
        self.error = Label(tone="bad", size=12, wrap=True)
        self.promise = Label(size=12, wrap=True)
        self.search.setMaxVisibleItems(self.search.count())
        self.fields: dict[str, QComboBox] = {}
        self._rows = QWidget()
        self._column = column(
            self.search, self._summary, self._rows, self.error, self.promise, gap=8, margins=(12, 12, 12, 12)
        )
        self._column.setSizeConstraint(QFormLayout.SizeConstraint.SetFixedSize)
        self.setLayout(self._column)
        self._build()
        self.search.setFocus()

    def _build(self) -> None:
        plan = self._plan
        old, self._rows = self._rows, QWidget()
        held = next(
            (key for key, field in self.fields.items() if field.hasFocus() and key in plan.values), None
        )
        form = QFormLayout(self._rows)
        form.setContentsMargins(0, 0, 0, 0)
        self.fields = {key: self._field(key) for key in plan.values}
        for key, field in self.fields.items():
            form.addRow(
                Label(
                    _("Evaluation")
                    if key == "h" and plan.problem.family is Family.GAME
                    else _(OPTIONS[key].label)
                ),
                field,
            )
        self._column.replaceWidget(old, self._rows)
        if held:
            hand_keys_to(self.fields[held])
        discard(old)
        self._summary.setText(_(plan.recipe.summary))
        self._show_effects()

    def _field(self, key: str) -> QComboBox:
        option, value = OPTIONS[key], self._plan.values[key]
        field = QComboBox()
        field.setAccessibleName(_(option.label))
        for choice, label in self._plan.choices(key).items():
            field.addItem(label, choice)
        if key == "h" and self._plan.problem.family is Family.STATES:
            field.insertSeparator(field.count())
            field.addItem(_("From a Python file…"), False)
            field.addItem(_(NEW_HEURISTIC.command), True)
            field.setMaxVisibleItems(field.count())
        field.setCurrentIndex(field.findData(value))
        field.activated.connect(partial(self._choose_value, key))
        if option.read_other:
            field.setEditable(True)
            field.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
            field.setEditText(self._plan.choices(key).get(value, value))
            if editor := field.lineEdit():
                editor.setPlaceholderText(_(option.usage))
                editor.editingFinished.connect(partial(self._choose_value, key))
        return field

    def _choose_search(self) -> None:
        recipe = recipe_for(self.search.currentData(), self._plan.problem)
        if recipe and recipe is not self._plan.recipe:
            self._apply(Spec.for_lane(recipe, self._plan.values.get("rules", USUAL)))
            self._build()

    def _choose_value(self, key: str, _index: int = 0) -> None:
        if field := self.fields.get(key):
            named = field.findText(field.currentText())
            value = field.itemData(named) if named >= 0 else field.currentText().strip()
            if isinstance(value, bool):
                self.close()
                self.program_asked.emit(value)
                return
            spec = self._plan.spec
            self._apply(spec.under(value) if key == "rules" else spec.with_setting(key, value))
            if key == "rules":
                self._build()

    def _apply(self, spec: Spec) -> None:
        try:
            plan = Plan(spec, self._plan.problem)
        except InputError as error:
            self.error.setText(str(error))
            self.error.show()
            return
        if (plan.recipe, plan.values) != (self._plan.recipe, self._plan.values):
            self._plan = plan
            self._choose(spec)
        self._show_effects()

    def _show_effects(self) -> None:
        self.error.hide()
        self.promise.setText(promise(self._plan))
        for key, field in self.fields.items():
            field.setEnabled(key in self._plan.values and self._plan.matters(key))
