"""Practice of alpha-beta: find each cut-off in a game tree."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.lab.practice.cutoffs import MOST_LEAVES, CutQuiz, new_tree, suits
from engine.problems.games.tree import GameTree, node_name
from engine.problems.problem import Problem
from engine.session.frames import CLOSED, OPEN, PRUNED
from engine.words import _
from gui import drawing, theme
from gui.games.figure import TreeFigure
from gui.lab.practice.jobs import Jobs
from gui.lab.practice.page import Page
from gui.widgets import Button, Panel, column


class QuizTree(QWidget):
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.quiz: CutQuiz | None = None
        self.setAccessibleName(_("Game tree"))

    @property
    def figure(self) -> TreeFigure:
        assert self.quiz
        return TreeFigure(self.quiz.tree, 0, QRectF(self.rect()).adjusted(12, 8, -12, -8), 14)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (quiz := self.quiz):
            return
        figure, colours = self.figure, theme.current()
        marks = {
            node: PRUNED if quiz.is_pruned(node) else CLOSED if quiz.is_searched(node) else OPEN
            for node in figure.places
        }
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            figure.draw(painter, marks)
            for node in figure.places:
                rect = figure.rect(node)
                if marks[node] == PRUNED:
                    painter.fillRect(rect.adjusted(-1, -1, 1, 1), theme.colour(colours.card, 0.55))
                if quiz.tree.is_goal(node):
                    below = QRectF(rect.left(), rect.bottom() + 2, rect.width(), 14)
                    drawing.fitted_text(painter, below, node_name(node), colours.quiet, 11)
                beside = QRectF(rect.right() + 2, rect.center().y() - 10, 44, 20)
                drawing.fitted_text(
                    painter, beside, quiz.value_text(node), colours.solution, 14, True, drawing.LEFT
                )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.quiz and (node := self.figure.node_at(QPointF(event.position()))) is not None:
            self.picked.emit(node)


class CutsPage(Page):
    def __init__(self, problem: Problem, jobs: Jobs) -> None:
        super().__init__(jobs)
        self.tree = QuizTree()
        self.tree.picked.connect(self._pick)
        self._none_left = Button(_("No more cut-offs"), self._say_none_is_left)
        self.seed.valueChanged.connect(self._make_tree)
        new = Button(_("New tree"), partial(self.next_seed, self._make_tree))
        self.lay_out([self.seed, new], Panel("card", column(self.tree)), self._none_left)
        self.seed.hide()
        rules = _(
            "Alpha-beta takes children from left to right, and cuts off once α ≥ β. MAX moves at ▲, MIN at ▼."
        )
        if isinstance(problem, GameTree) and suits(problem):
            self._set(_("Cut-offs in your tree"), problem)
        else:
            note = _("Your game is no tree of up to {most} leaves, so here is one.").format(most=MOST_LEAVES)
            rules = f"{rules} {note}"
            self.next_seed(self._make_tree)
        self.rules.setText(rules)

    def _make_tree(self) -> None:
        title = _("Cut-offs, exercise {seed}").format(seed=self.seed.value())
        self.jobs.run(partial(new_tree, self.seed.value()), partial(self._set, title))

    def _set(self, title: str, tree: GameTree) -> None:
        self.title.setText(title)
        self.jobs.run(partial(CutQuiz, tree), self._begin)

    def _begin(self, quiz: CutQuiz) -> None:
        self.tree.quiz = quiz
        self._show(None, "")

    def restart(self) -> None:
        if quiz := self.tree.quiz:
            self._set(self.title.text(), quiz.tree)

    def _pick(self, node: int) -> None:
        if (quiz := self.tree.quiz) and not quiz.is_over:
            self._show(*quiz.pick(node))

    def _say_none_is_left(self) -> None:
        if quiz := self.tree.quiz:
            self._show(*quiz.say_none_is_left())

    def reveal(self) -> None:
        if quiz := self.tree.quiz:
            self._show(None, quiz.reveal())

    def undo(self) -> None:
        if quiz := self.tree.quiz:
            quiz.undo()
            self._show(None, "")

    def _show(self, is_right: bool | None, sentence: str) -> None:
        quiz = self.tree.quiz
        assert quiz
        self.question.setText(_("The search is over.") if quiz.is_over else _("Where is the next cut-off?"))
        self.say(sentence or _("Click the first node that alpha-beta prunes."), is_right)
        self.show_standing(quiz.mistakes, quiz.found > 0 or quiz.is_over, quiz.is_over)
        self._none_left.setEnabled(not quiz.is_over)
        self.tree.update()
