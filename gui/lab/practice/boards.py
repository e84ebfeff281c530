"""For a problem with no map: the node taken last, and the goal."""

from engine.lab.practice.quiz import Turn
from engine.problems.problem import Problem, Puzzle
from engine.words import _, shortened
from gui.canvases.canvas import Use
from gui.kinds import canvas_class
from gui.widgets import Label, Panel, column

_BOARD_HEIGHT, _GOAL_HEIGHT = 330, 130


class Boards(Panel):
    def __init__(self, problem: Problem) -> None:
        self._heading = Label(bold=True)
        self._canvas = canvas_class(problem)(problem, problem.start, Use.LOOK)
        parts = column(self._heading, self._canvas, margins=(8, 6, 8, 8))
        parts.setStretch(1, 100)
        self._canvas.setMaximumHeight(_BOARD_HEIGHT)
        if problem.brief_goal:
            parts.addWidget(Label(_("Goal"), bold=True))
        if isinstance(problem, Puzzle) and problem.is_goal(problem.goal):
            goal = canvas_class(problem)(problem, problem.goal, Use.THUMBNAIL)
            goal.shows_goal = True
            goal.setFixedHeight(_GOAL_HEIGHT)
            parts.addWidget(goal)
        else:
            parts.addWidget(Label(shortened(problem.brief_goal, 200), wrap=True))
        parts.addStretch(1)
        super().__init__("", parts)

    def show_turn(self, turn: Turn | None) -> None:
        taken = turn.taken if turn else []
        self._heading.setText(_("Taken at step {step}").format(step=len(taken)) if taken else _("Start"))
        self._canvas.show_state(taken[-1].state if taken else self._canvas.problem.start, Use.LOOK)
