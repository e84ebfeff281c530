"""The editor of blocks, whose goal may leave the ends of its towers open."""

from PySide6.QtWidgets import QCheckBox, QWidget

from engine.problems.blocks.goals import EXACT, Goal
from engine.problems.blocks.world import BlocksWorld
from engine.problems.problem import Problem, State
from engine.words import _
from gui.board.editor import Editor
from gui.canvases.canvas import Canvas
from gui.widgets import Label


class BlocksEditor(Editor):
    problem: BlocksWorld

    def __init__(self, world: BlocksWorld, canvas: type[Canvas], parent: QWidget) -> None:
        self.partial = QCheckBox(_("Partial goal"))
        super().__init__(world, canvas, parent)
        self.partial.clicked.connect(self._loosen)
        note = _("A * under or over a tower means that anything may be there.")
        self.options.addSpacing(12)
        self.options.addWidget(self.partial)
        self.options.addWidget(Label(note, tone="quiet", size=12))

    def _show(self, puzzle: Problem, typed: bool = False) -> None:
        super()._show(puzzle, typed)
        self.partial.setChecked(self.problem.leeway != EXACT)

    def _loosen(self, is_partial: bool) -> None:
        """The box stays ticked over a single tower, whose ends open once it is taken apart."""
        ends = range(self.problem.table * is_partial)
        self._show(self.problem.wanting(Goal(self.problem.goal).loosened(ends, ends)))
        self.partial.setChecked(is_partial)

    def _arrange_goal(self, state: State) -> None:
        """In a partial goal, the ends that were closed stay so and new ones are open."""
        world, is_partial = self.problem, self.partial.isChecked()
        ends, towers = set(range(world.table * is_partial)), world.towers(world.goal)
        grounded = {tower[0] for tower in towers if len(towers) > 1} - world.leeway.loose
        clear = {tower[-1] for tower in towers if len(towers) > 1} - world.leeway.coverable
        self._show(world.wanting(Goal(state).loosened(ends - grounded, ends - clear)))
        self.partial.setChecked(is_partial)
