"""Practice of alpha-beta: find each cut-off in a game tree, or have a whole order checked."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.lab.practice.cutoffs import MOST_LEAVES, CutQuiz, new_tree, suits
from engine.lab.practice.reasons import rules_in_force
from engine.problems.games.tree import GameTree, node_name
from engine.search.plan import Plan, fitted
from engine.search.spec import Spec
from engine.session.frames import CLOSED, OPEN, PRUNED
from engine.session.session import Session
from engine.words import N_, _
from gui import drawing, theme
from gui.games.figure import TreeFigure
from gui.games.pointer import NodePointer
from gui.lab.practice.boards import Boards
from gui.lab.practice.jobs import Jobs
from gui.lab.practice.page import Page, plan_of_race, prepared
from gui.pointer import Pointed
from gui.widgets import Button, Panel, column, literal, row

_LEAF_ROOM, _LEVEL_ROOM, _MOST_ZOOM = 64, 96, 1.7
_RULES = N_(
    "Alpha-beta takes children from left to right, and cuts off once α ≥ β. MAX moves at ▲, MIN at ▼."
)


class QuizTree(Pointed, QWidget):
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.quiz: CutQuiz | None = None
        self.is_bare = False  # Without the cut-offs found so far.
        self.setAccessibleName(_("Game tree"))
        self.pointer = NodePointer(self, self._places)

    def _places(self) -> dict[int, QPointF]:
        return {node: at * self.zoom for node, at in self.figure.places.items()} if self.quiz else {}

    @property
    def figure(self) -> TreeFigure:
        assert self.quiz
        room = QRectF(QPointF(), QSizeF(self.size()) / self.zoom)
        return TreeFigure(self.quiz.tree, 0, room.adjusted(12, 8, -12, -8), 14)

    @property
    def zoom(self) -> float:
        """A small tree is enlarged, to be read from the back of a hall."""
        assert self.quiz
        tree = self.quiz.tree
        across, down = len(tree.leaves) * _LEAF_ROOM, (len(tree.table.level_starts) - 1) * _LEVEL_ROOM
        return min(max(min(self.width() / across, self.height() / down), 1), _MOST_ZOOM)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (quiz := self.quiz):
            return
        figure, colours = self.figure, theme.current()
        marks = {
            node: PRUNED if quiz.is_pruned(node) else CLOSED if quiz.is_searched(node) else OPEN
            for node in figure.places
        }
        marks = dict.fromkeys(marks, OPEN) if self.is_bare else marks
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self.zoom, self.zoom)
            figure.draw(painter, marks)
            for node in figure.places:
                rect = figure.rect(node)
                if marks[node] == PRUNED:
                    painter.fillRect(rect.adjusted(-1, -1, 1, 1), theme.colour(colours.card, 0.55))
                if quiz.tree.is_goal(node):
                    below = QRectF(rect.left(), rect.bottom() + 2, rect.width(), 14)
                    drawing.fitted_text(painter, below, node_name(node), colours.quiet, 11)
                beside = QRectF(rect.right() + 2, rect.center().y() - 10, 44, 20)
                value = "" if self.is_bare else quiz.value_text(node)
                drawing.fitted_text(painter, beside, value, colours.solution, 14, True, drawing.LEFT)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.quiz and (node := self.figure.node_at(event.position() / self.zoom)) is not None:
            self.picked.emit(node)


class CutsPage(Page):
    """A whole order is of the person's own game, until they ask for a new tree."""

    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__(jobs, _("Find each cut-off"))
        self.plan = plan_of_race(session, "alphabeta")
        problem = self.plan.problem
        self._own_title = session.title or problem.title
        self._tree_title = ""
        self._is_stand_in = not suits(problem)
        self.tree = QuizTree()
        self.tree.picked.connect(self._pick)
        self._board = Boards(problem)
        self._board.show_turn(None)
        self._none_left = Button(_("No more cut-offs"), self._say_none_is_left)
        self.seed.valueChanged.connect(self._choose_tree)
        new = Button(_("New tree"), partial(self.next_seed, self._choose_tree))
        self._order_panel = Panel("card", column(self.order_box, margins=(12, 12, 12, 8)))
        self._body = body = row(Panel("card", column(self.tree, self._board)), self._order_panel, gap=8)
        body.setStretch(1, 2)
        self.lay_out([*self.tabs, self.seed, new, self.search], body, self._none_left)
        self.seed.hide()
        if isinstance(problem, GameTree) and suits(problem):
            self._set(_("Cut-offs in your tree"), problem)
        else:
            self.next_seed(self._make_tree)
        self.choose(self.plan.spec)

    def choose(self, spec: Spec) -> None:
        self.plan = Plan(spec, self.plan.problem)
        self.search.setText(f"{literal(self.plan.title)} ▾")
        self.jobs.run(partial(prepared, self.plan), self.order_box.use)
        self.show_mode()

    def show_mode(self) -> None:
        shows_own = self.checks_order and self._is_stand_in
        for part in (self._order_panel, self.search):
            part.setVisible(self.checks_order)
        self._board.setVisible(shows_own)
        self.tree.setVisible(not shows_own)
        self._body.setStretch(0, 1 if shows_own else 5)
        self.tree.is_bare = self.checks_order
        self.tree.update()
        self.title.setText(self._own_title if shows_own else self._tree_title)
        if self.checks_order:
            rules = [_(self.plan.recipe.summary), _("List every node that it visits, the leaves too.")]
            rules.append(" · ".join(rules_in_force(self.plan)))
        else:
            rules = [_(_RULES)]
            note = _("Your game is no tree of up to {most} leaves, so here is one.").format(most=MOST_LEAVES)
            rules += [note] * self._is_stand_in
        self.rules.setText("  ".join(rules))

    def _choose_tree(self) -> None:
        self._is_stand_in = False
        self._make_tree()

    def _make_tree(self) -> None:
        title = _("Cut-offs, exercise {seed}").format(seed=self.seed.value())
        self.jobs.run(partial(new_tree, self.seed.value()), partial(self._set, title))

    def _set(self, title: str, tree: GameTree) -> None:
        self._tree_title = title
        self.jobs.run(partial(CutQuiz, tree), self._begin)

    def _begin(self, quiz: CutQuiz) -> None:
        self.tree.quiz = quiz
        if not self._is_stand_in and quiz.tree != self.plan.problem:
            self.plan = Plan(fitted(self.plan.spec, quiz.tree), quiz.tree)
            self.choose(self.plan.spec)
        self.show_mode()
        self._show(None, "")

    def restart(self) -> None:
        if quiz := self.tree.quiz:
            self._set(self._tree_title, quiz.tree)

    def _pick(self, node: int) -> None:
        if self.checks_order:
            self.order_box.add(node_name(node))
        elif (quiz := self.tree.quiz) and not quiz.is_over:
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
