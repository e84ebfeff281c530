"""The goal in force: a small picture, its name and whether it can be reached."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from engine.problems.problem import Puzzle
from engine.session.session import Session
from engine.words import _, shortened
from gui import theme
from gui.board.reach import ReachNotice
from gui.canvases.canvas import Use
from gui.kinds import canvas_class
from gui.widgets import STRETCH, Label, MenuButton, add_choice, column, empty, row

_SIDE = 68


class GoalView(QWidget):
    def __init__(self, session: Session, edit: Callable[[], None]) -> None:
        super().__init__()
        self._session, self._edit = session, edit
        self._picture = row()
        self._name = MenuButton("", self._fill_menu, tone="flat", tip=_("Choose another goal"))
        self._name.setFont(theme.font(13))
        self._text = Label(size=12, wrap=True)
        self._reach = Label()
        self._notice = ReachNotice(session.keeper.revise, column(gap=4))
        words = column(
            STRETCH,
            row(Label(_("Goal"), bold=True), self._name, STRETCH),
            self._text,
            self._reach,
            STRETCH,
            gap=1,
        )
        self.setLayout(column(row(self._picture, words, gap=12), self._notice))
        session.problem_changed.connect(self._show_problem)
        session.advice_changed.connect(self._show_reach)
        self._show_problem()

    def _show_problem(self) -> None:
        problem = self._session.problem
        empty(self._picture)
        pictured = (
            isinstance(problem, Puzzle)
            and problem.is_goal(problem.goal)
            and canvas_class(problem).picture_size(problem).width() <= _SIDE + 2
        )
        if isinstance(problem, Puzzle) and pictured:
            canvas = canvas_class(problem)(problem, problem.goal, Use.THUMBNAIL)
            canvas.shows_goal = True
            canvas.setFixedSize(_SIDE, _SIDE)
            canvas.setAccessibleName(_("Goal"))
            canvas.setToolTip(problem.goal_text)
            canvas.touched.connect(self._edit)
            self._picture.addWidget(canvas)
        if isinstance(problem, Puzzle):
            named = (
                label for label, goal in problem.named_goals().items() if problem.aiming_at(goal) == problem
            )
            self._name.set_label(
                next(
                    named,
                    _("Custom") if len(problem.goal_states) == 1 or problem.obstacle() else _("Partial"),
                )
            )
        self._name.setVisible(isinstance(problem, Puzzle))
        self._text.setText(shortened(problem.brief_goal, 100))
        self._text.setVisible(not pictured)
        self._notice.show_problem(problem)
        self._show_reach()

    def _show_reach(self) -> None:
        problem, advice = self._session.problem, self._session.advice
        if problem.obstacle() or (advice and advice.least is None):
            self._reach.say(_("Out of reach"), "bad")
        else:
            self._reach.say(
                _("Reachable") if isinstance(problem, Puzzle) or (advice and advice.cost is not None) else "",
                "good",
            )

    def _fill_menu(self, menu: QMenu) -> None:
        position = self._session.play.position
        assert isinstance(position, Puzzle)
        for label, goal in position.named_goals().items():
            aimed = position.aiming_at(goal)
            add_choice(menu, label, partial(self._session.keeper.revise, aimed), aimed == position)
        menu.addSeparator()
        add_choice(menu, _("Another goal…"), self._edit)
