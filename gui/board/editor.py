"""Edits the start and the goal, by dragging, typing or pasting. Nothing changes until it is accepted."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLineEdit, QMenu, QSpinBox, QWidget

from engine.problems.problem import Problem, Puzzle, State
from engine.words import InputError, _
from gui import theme
from gui.board.dialog import EditDialog
from gui.board.reach import ReachNotice
from gui.canvases.canvas import Canvas, Use
from gui.widgets import STRETCH, Button, Label, MenuButton, Panel, add_choice, column, empty, row


class StateEditor(Panel):
    """One state: a canvas, a field, and beside the field whatever is wrong with it."""

    def __init__(
        self, title: str, extra: QWidget, arranged: Callable[[State], None], typed: Callable[[], None]
    ) -> None:
        super().__init__()
        self._arranged = arranged
        self.canvas: Canvas | None = None
        self.shows_goal = False
        self._canvas_box = row()
        self.field = QLineEdit()
        self.field.setFont(theme.font(13, fixed=True))
        self.field.setAccessibleName(title)
        self.field.textEdited.connect(lambda _text: typed())
        self.error = Label(tone="bad", size=12, wrap=True)
        self.error.setMinimumHeight(32)
        self.error.setAlignment(Qt.AlignmentFlag.AlignTop)
        heading = row(Label(title, size=15, bold=True), STRETCH, extra)
        self.setLayout(
            column(heading, self._canvas_box, self.field, self.error, gap=8, margins=(12, 10, 12, 4))
        )

    def show_state(self, canvas: type[Canvas], puzzle: Puzzle, state: State) -> None:
        if self.canvas is None or not puzzle.has_pieces_of(self.canvas.problem):
            empty(self._canvas_box)
            self.canvas = canvas(puzzle, state, Use.ARRANGE)
            self.canvas.shows_goal = self.shows_goal
            self.canvas.setMinimumSize(320, 300)
            self.canvas.arranged.connect(self._arranged)
            self._canvas_box.addWidget(self.canvas)
        self.canvas.problem = puzzle
        self.canvas.show_state(state, Use.ARRANGE)


class Editor(EditDialog):
    def __init__(self, puzzle: Puzzle, canvas: type[Canvas], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Edit the start and the goal"))
        self.problem = self._settled = puzzle
        self._canvas = canvas
        shuffle = Button(_("Shuffle"), lambda: self._show(self.problem.shuffled()), tone="small")
        goals = MenuButton(_("Usual goals"), self._fill_goals, tone="small")
        self.start = StateEditor(
            _("Start"), shuffle, lambda state: self._show(self.problem.starting_at(state)), self._read
        )
        self.goal = StateEditor(_("Goal"), goals, self._arrange_goal, self._read)
        self.goal.shows_goal = True
        self.sizes: list[QSpinBox] = []
        self.options = row()
        for dimension in puzzle.dimensions():
            box = QSpinBox(minimum=dimension.least, maximum=dimension.most)
            box.setKeyboardTracking(False)
            box.setAccessibleName(dimension.label)
            box.setValue(dimension.value)
            box.valueChanged.connect(self._resize)
            self.sizes.append(box)
            self.options.addWidget(Label(dimension.label))
            self.options.addWidget(box)
        self._notice = ReachNotice(self._show, row())
        self.accept_button = Button(_("Use this problem"), self.accept, tone="primary")
        self.accept_button.setDefault(True)
        advice = _("{drag} You can also type or paste below.").format(drag=_(canvas.how_to_arrange))
        self.setLayout(
            column(
                Label(advice, tone="quiet"),
                row(self.start, self.goal, gap=10),
                self._notice,
                row(self.options, STRETCH, Button(_("Cancel"), self.reject), self.accept_button),
                gap=10,
                margins=(14, 12, 14, 14),
            )
        )
        self._show(puzzle)
        self.start.field.setFocus()
        self.start.field.selectAll()

    @property
    def outcome(self) -> Problem:
        return self.problem

    def _show(self, puzzle: Problem, typed: bool = False) -> None:
        assert isinstance(puzzle, Puzzle)
        self.problem = puzzle
        if not typed:
            self._settled = puzzle
        for editor, state, text in (
            (self.start, puzzle.start, puzzle.text(puzzle.start)),
            (self.goal, puzzle.goal, puzzle.goal_text),
        ):
            editor.show_state(self._canvas, puzzle, state)
            editor.error.clear()
            if not (typed and editor.field.isModified()):
                editor.field.setText(text)
        for box, dimension in zip(self.sizes, puzzle.dimensions(), strict=True):
            with QSignalBlocker(box):
                box.setValue(dimension.value)
        self._notice.show_problem(puzzle)
        self.accept_button.setEnabled(True)

    def _read(self) -> None:
        """A goal that was not typed follows the start to a new size, and comes back when the size does."""
        at_fault = self.start
        try:
            puzzle = self._settled.with_texts(self.start.field.text(), None)
            at_fault = self.goal
            self._show(
                puzzle.with_texts(None, self.goal.field.text() if self.goal.field.isModified() else None),
                typed=True,
            )
        except InputError as error:
            for editor in (self.start, self.goal):
                editor.error.setText(str(error) if editor is at_fault else "")
            self._notice.hide()
            self.accept_button.setEnabled(False)

    def _arrange_goal(self, state: State) -> None:
        self._show(self.problem.aiming_at(state))

    def _resize(self) -> None:
        self._show(self.problem.resized([box.value() for box in self.sizes]).begun())

    def _fill_goals(self, menu: QMenu) -> None:
        for label, goal in self.problem.named_goals().items():
            aimed = self.problem.aiming_at(goal)
            add_choice(menu, label, partial(self._show, aimed), aimed == self.problem)
