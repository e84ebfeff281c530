"""Changes a game tree by hand, by typing or by chance."""

import random
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from engine.formats.games import tree_text
from engine.problems.games.game import numeral
from engine.problems.games.nesting import read_value
from engine.problems.games.tree import GameTree, node_name
from engine.problems.history import History
from engine.words import N_, InputError, _
from gui import theme
from gui.board.dialog import EditDialog
from gui.canvases.canvas import Canvas
from gui.games.surface import TreeSurface
from gui.saving import FileFormat, save_as
from gui.widgets import STRETCH, Button, Label, Panel, column, row

TREE = FileFormat(N_("Save the tree…"), N_("Game trees (*.txt)"), "txt", tree_text)
MOST_EDITED = 20_000  # Nodes. Each change reads the whole tree again, on the window's thread.


def _spin(name: str, least: int, most: int, value: int) -> QSpinBox:
    box = QSpinBox(minimum=least, maximum=most, value=value)
    box.setAccessibleName(name)
    return box


class TreeEditor(EditDialog):
    def __init__(self, problem: GameTree, _canvas: type[Canvas], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Edit the game tree"))
        self._original, self._history = problem, History(problem.starting_at(0))
        self._saved, self._is_mistyped = self._history.problem, False
        self.surface = TreeSurface(self._saved)
        self.surface.picked.connect(self._choose)
        self._name, self.message = Label(bold=True), Label(size=12, wrap=True)
        self._name.setMinimumWidth(76)
        self.value = QLineEdit(placeholderText=_("value"))
        self.value.setAccessibleName(_("The leaf's value"))
        self.value.setFixedWidth(90)
        self.value.textEdited.connect(self._type_value)
        self.text = QPlainTextEdit(tabChangesFocus=True, undoRedoEnabled=False)
        self.text.setAccessibleName(_("The tree as nested lists"))
        self.text.setFont(theme.font(13, fixed=True))
        self.text.setFixedHeight(64)
        self.text.textChanged.connect(
            lambda: self._change(lambda: self._read(self.text.toPlainText()), self.text)
        )
        self.branching, self.plies = _spin(_("Branching"), 1, 20, 3), _spin(_("Depth"), 1, 14, 3)
        self.seed = _spin(_("Seed"), 0, 999_999, 1)
        self._remove = Button(_("Remove"), self._remove_node)
        self._undo = Button("", partial(self._travel, self._history.undo), "undo", "flat", _("Undo"))
        self._redo = Button("", partial(self._travel, self._history.redo), "redo", "flat", _("Redo"))
        QShortcut(QKeySequence.StandardKey.Undo, self, self._undo.click)
        QShortcut(QKeySequence("Ctrl+Shift+Z"), self, self._redo.click)
        self.accept_button = Button(_("Use this tree"), self.accept, tone="primary")
        self._lay_out()
        self.resize(min(980, parent.width() - 40), min(620, parent.height() - 40))
        self._show()
        self.value.returnPressed.connect(self._next_leaf)
        self.surface.walked.connect(partial(self._choose, types=False))
        self.surface.child_asked.connect(self._add_child)
        self.surface.removal_asked.connect(self._remove.click)
        self.surface.setFocus()

    def _lay_out(self) -> None:
        node = row(self._name, self.value, Button(_("Add a child"), self._add_child), self._remove, STRETCH)
        for part in (Label(_("Reorder"), tone="quiet"), *self._orderings(), self._undo, self._redo):
            node.addWidget(part)
        boxes = (self.branching, self.plies, self.seed)
        named = (part for box in boxes for part in (Label(box.accessibleName(), tone="quiet"), box))
        chance = row(*named, Button(_("Draw at random"), self._draw_at_random), STRETCH, gap=8)
        buttons = row(
            self.message,
            Button(_(TREE.command), self._save),
            Button(_("Cancel"), self.reject),
            self.accept_button,
        )
        buttons.setStretch(0, 1)
        whole = column(
            node,
            Panel("card", row(self.surface)),
            self.text,
            chance,
            buttons,
            gap=8,
            margins=(14, 12, 14, 14),
        )
        whole.setStretch(1, 1)
        self.setLayout(whole)

    def _orderings(self) -> list[Button]:
        def reorder(best_first: bool) -> None:
            self._change(partial(self.tree.reordered, best_first))

        return [
            Button(_("Best first"), partial(reorder, True)),
            Button(_("Worst first"), partial(reorder, False)),
        ]

    @property
    def tree(self) -> GameTree:
        return self._history.problem

    @property
    def outcome(self) -> GameTree:
        return self._original if self.tree.nodes == self._original.nodes else self.tree

    @property
    def has_unsaved_work(self) -> bool:
        return self.tree != self._saved

    @property
    def _would_lose_work(self) -> bool:
        return self.has_unsaved_work or self._is_mistyped

    def _read(self, text: str) -> GameTree:
        self._check_size(max(text.count(","), len(text.split())))
        return GameTree.read(text)

    def _check_size(self, nodes: int) -> None:
        if nodes > MOST_EDITED:
            raise InputError(_("The editor changes trees of up to {most:,} nodes.").format(most=MOST_EDITED))

    def _change(self, make: Callable[[], GameTree], typed_in: QWidget | None = None) -> None:
        try:
            self._check_size(len(self.tree.states))
            tree = make()
        except InputError as error:
            self.message.say(str(error), "bad")
            if typed_in:
                self._is_mistyped = typed_in is self.text
                self.accept_button.setEnabled(False)
        else:
            if tree != self.tree:
                self._history.record(tree)
            self._show(typed_in)

    def _show(self, typed_in: QWidget | None = None) -> None:
        tree, surface = self.tree, self.surface
        surface.tree, surface.chosen = tree, surface.chosen if surface.chosen in tree.states else 0
        node, is_leaf = surface.chosen, tree.is_goal(surface.chosen)
        self._name.setText((_("Leaf {name}") if is_leaf else _("Node {name}")).format(name=node_name(node)))
        self.value.setEnabled(is_leaf)
        surface.setAccessibleDescription(self._name.text())
        if typed_in is not self.value:
            self.value.setText(numeral(tree.table.results[node]) if is_leaf else "")
        if typed_in is not self.text:
            is_large = len(tree.states) > MOST_EDITED
            with QSignalBlocker(self.text):
                self.text.setPlainText(tree.brief(0) if is_large else tree.nodes.text)
                self.text.setReadOnly(is_large)
        self._remove.setEnabled(node != 0)
        self._undo.setEnabled(self._history.can_undo)
        self._redo.setEnabled(self._history.can_redo)
        self._is_mistyped = False
        self.accept_button.setEnabled(True)
        message = _("{leaves:,} leaves. Click a node to change it; Enter goes on to the next leaf.")
        self.message.say(message.format(leaves=len(tree.leaves)), "quiet")
        surface.update()

    def _choose(self, node: int, types: bool = True) -> None:
        if self._is_mistyped:  # Showing the node would wipe out what has been typed.
            return
        self.surface.chosen = node
        self._show()
        if types and self.value.isEnabled():
            self.value.setFocus()
            self.value.selectAll()

    def _next_leaf(self) -> None:
        if self.accept_button.isEnabled():
            leaves = self.tree.leaves[self.tree.nodes.begins[self.tree.leaves].argsort()].tolist()
            self._choose(leaves[(leaves.index(self.surface.chosen) + 1) % len(leaves)])

    def _type_value(self, text: str) -> None:
        self._change(lambda: self.tree.with_value(self.surface.chosen, read_value(text.strip())), self.value)

    def _add_child(self) -> None:
        self._change(partial(self.tree.with_child, self.surface.chosen))

    def _remove_node(self) -> None:
        node = self.surface.chosen
        self.surface.chosen = int(self.tree.nodes.parents[node])
        self._change(partial(self.tree.without, node))
        self.surface.update()

    def _draw_at_random(self) -> None:
        """A seed that has been used gives way to the next, so each press draws another tree."""

        def draw() -> GameTree:
            branching, depth = self.branching.value(), self.plies.value()
            self._check_size(sum(branching**level for level in range(depth + 1)))
            tree = GameTree.at_random(branching, depth, random.Random(self.seed.value()))
            if tree == self.tree:
                self.seed.stepUp()
                tree = GameTree.at_random(branching, depth, random.Random(self.seed.value()))
            return tree

        self.surface.chosen = 0
        self._change(draw)

    def _travel(self, step: Callable[[], None]) -> None:
        step()
        self._show()

    def _save(self) -> None:
        def report(message: str, is_good: bool) -> None:
            self._saved = tree if is_good else self._saved
            self.message.say(message, "good" if is_good else "bad")

        save_as(TREE, tree := self.tree, self, report)
