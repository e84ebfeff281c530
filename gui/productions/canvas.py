"""The database beside the goal, or beside the result of the move pointed at; below them the rules."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent

from engine.problems.problem import Problem, State
from engine.problems.productions.notation import Match
from engine.problems.productions.system import ProductionSystem
from engine.words import N_, _, shortened
from gui import drawing, theme
from gui.canvases.canvas import Canvas, Use
from gui.productions import figures
from gui.productions.figures import Marks
from gui.productions.rule_list import Row, RuleList

_CAPTION = 18
_GAP = 4


class ProductionCanvas(Canvas):
    problem: ProductionSystem
    how_to_play = N_("choose where a rule applies")
    figure_share: float  # Of the height.

    def __init__(self, problem: Problem, state: State, use: Use) -> None:
        super().__init__(problem, state, use)
        self.rule_list = RuleList()
        self.rule_list.setParent(self)
        self.rule_list.pointed.connect(self.update)
        self.rule_list.chosen.connect(self._choose)
        self.setMinimumHeight(200)
        self._shown: tuple[Problem, State] | None = None
        self.show_state(state, use)

    def panes(self, room: QRectF) -> tuple[QRectF, QRectF]:
        raise NotImplementedError

    def draw_database(self, painter: QPainter, rect: QRectF, state: State, marks: Marks) -> None:
        raise NotImplementedError

    def comfortable_size(self) -> QSize:
        return QSize(320, 330)

    def show_state(self, state: State, use: Use) -> None:
        super().show_state(state, use)
        if self._shown != (self.problem, state):
            self._shown, self.choices = (self.problem, state), self.problem.choices(state)
        self.rule_list.show_choices(self.problem, self.choices)

    def show_hint(self, action: int) -> None:
        super().show_hint(action)
        self.rule_list.hinted = action
        self.rule_list.reveal(Row(self.problem.rule_of(action), action))

    def arrow_actions(self, key: Qt.Key, moves_blank: bool) -> Sequence[int]:
        """Up and down go through the moves, and right makes the one pointed at."""
        actions, row = list(self.choices.matches), self.rule_list.current
        pointed = row.action if row else None
        if key == Qt.Key.Key_Right:
            return () if pointed is None else (pointed,)
        if actions and (step := {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}.get(key)):
            action = actions[
                min(step, 0) if pointed is None else (actions.index(pointed) + step) % len(actions)
            ]
            self.rule_list.reveal(Row(self.problem.rule_of(action), action))
        return ()

    def _choose(self, row: Row) -> None:
        actions = self.rule_list.actions_of[row.rule] if row.action is None else [row.action]
        if len(actions) > 1:
            self.rule_list.unfold(row.rule, not self.rule_list.is_unfolded(row.rule))
        elif self.use is not Use.PLAY:
            self.touched.emit()
        elif actions:
            self.moved.emit(actions)
        else:
            if row.rule in self.choices.cut_rules:
                message = _("{rule} would take too long to match, or make more than {most} symbols.")
            else:
                message = _("{rule} has no match that changes the database.")
            name = self.problem.rule_name(row.rule)
            self.refused.emit(message.format(rule=name, most=self.problem.notation.longest))

    def _pointed_matches(self) -> list[Match]:
        row = self.rule_list.current
        if row is None:
            return [] if self.hinted is None else [self.choices.matches[self.hinted]]
        actions = self.rule_list.actions_of[row.rule] if row.action is None else [row.action]
        return [self.choices.matches[action] for action in actions]

    @property
    def shown_match(self) -> Match | None:
        matches = self._pointed_matches()
        return matches[0] if len(matches) == 1 else None

    def _figure_room(self) -> QRectF:
        return QRectF(0, 0, self.width(), round(self.height() * self.figure_share))

    def resizeEvent(self, event: QResizeEvent) -> None:
        top = int(self._figure_room().bottom()) + _GAP + 2
        self.rule_list.setGeometry(0, top, self.width(), self.height() - top)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.use is Use.LOOK:
            self.touched.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, match = theme.current(), self.shown_match
        first, second = self.panes(self._figure_room())
        matched = {place for one in self._pointed_matches() for place in range(one.begin, one.end)}
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            marks = Marks(matched, colours.current, colours.current_fill)
            caption = self._bindings(match) if match else ""
            self._draw_pane(painter, first, caption or _("Database"), self.state, marks)
            if match:
                made = range(match.begin, match.end + len(match.result) - len(self.state))
                marks = Marks(made, colours.open, colours.open_fill)
                self._draw_pane(painter, second, _("Result"), match.result, marks)
            else:
                is_met = self.state == self.problem.goal
                marks = Marks(range(len(self.state) * is_met), colours.solution, colours.solution_fill)
                painter.setOpacity(1 if is_met else 0.62)
                self._draw_pane(painter, second, _("Goal"), self.problem.goal, marks)

    def _bindings(self, match: Match) -> str:
        typed = self.problem.notation.as_typed
        return _(", ").join(
            f"{name} = {shortened(typed(value), 24)}" for name, value in match.bindings.items()
        )

    def _draw_pane(self, painter: QPainter, pane: QRectF, caption: str, state: State, marks: Marks) -> None:
        colours = theme.current()
        drawing.box(painter, pane, 8, colours.well)
        heading = QRectF(pane.x() + 7, pane.y() + 1, pane.width() - 12, _CAPTION)
        figures.elided(painter, heading, caption, colours.quiet, 11)
        self.draw_database(painter, pane.adjusted(5, _CAPTION + 1, -5, -5), state, marks)


class StringCanvas(ProductionCanvas):
    figure_share = 0.4

    @classmethod
    def picture_size(cls, problem: Problem) -> QSizeF:
        assert isinstance(problem, ProductionSystem)
        return QSizeF(7.5 * min(max(len(problem.start), len(problem.goal), 5) + 1, 14), 24)

    @classmethod
    def draw_picture(cls, painter: QPainter, rect: QRectF, problem: Problem, state: State) -> None:
        """A long string takes up to three lines, and loses its end."""
        room = cls.picture_size(problem).width()
        scale, across = rect.width() / room, round(room / 5.4)
        text = shortened(problem.text(state), 3 * across)
        count = 1 if len(text) <= across else 2 if len(text) <= 2 * across else 3
        across, height = -(-len(text) // count), min(rect.height() / count, 14 * scale)
        for line in range(count):
            cell = QRectF(rect.x(), rect.center().y() + (line - count / 2) * height, rect.width(), height)
            part = text[line * across : (line + 1) * across]
            drawing.fitted_text(painter, cell, part, theme.current().text, min(11 * scale, height * 0.9))

    def panes(self, room: QRectF) -> tuple[QRectF, QRectF]:
        half = (room.height() + _GAP) / 2
        return room.adjusted(0, 0, 0, -half), room.adjusted(0, half, 0, 0)

    def draw_database(self, painter: QPainter, rect: QRectF, state: State, marks: Marks) -> None:
        figures.draw_string(painter, rect, state, marks, 46)


class ExpressionCanvas(ProductionCanvas):
    figure_share = 0.5

    @classmethod
    def picture_size(cls, problem: Problem) -> QSizeF:
        assert isinstance(problem, ProductionSystem)
        extents = (figures.tree_extent(figures.tree_places(term)) for term in (problem.start, problem.goal))
        across, down = map(max, *extents)
        return QSizeF(10 * min(max(across + 1, 4), 10), 12.5 * min(max(down, 3), 6))

    @classmethod
    def draw_picture(cls, painter: QPainter, rect: QRectF, problem: Problem, state: State) -> None:
        figures.draw_bare_tree(painter, rect, state, 9.5 * rect.width() / cls.picture_size(problem).width())

    def panes(self, room: QRectF) -> tuple[QRectF, QRectF]:
        half = (room.width() + _GAP) / 2
        return room.adjusted(0, 0, -half, 0), room.adjusted(half, 0, 0, 0)

    def draw_database(self, painter: QPainter, rect: QRectF, state: State, marks: Marks) -> None:
        line = max(17.0, rect.height() / 8)
        figures.draw_tree(painter, rect.adjusted(0, 1, 0, -line - 3), state, marks, 34)
        figures.draw_line(painter, rect.adjusted(0, rect.height() - line, 0, 0), state, marks, line * 0.82)
