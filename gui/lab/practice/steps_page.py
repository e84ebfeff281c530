"""Practice of a state-space or AND/OR search: pick the next node, or have a whole order checked."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QStackedWidget

from engine.lab.practice.exercises import POINTS, Exercise, exercise
from engine.lab.practice.quiz import Quiz, Turn
from engine.lab.practice.reasons import rules_in_force
from engine.lab.practice.tip_quiz import TipQuiz
from engine.lab.practice.walk import accepts_any_tie
from engine.problems.family import Family
from engine.problems.graphs.route import RouteProblem
from engine.problems.grids.walk import GridProblem
from engine.problems.problem import Problem, State
from engine.problems.reductions.reduction import Reduction
from engine.search.plan import Plan
from engine.search.spec import Spec
from engine.session.session import Session
from engine.words import _
from gui.lab.own_heuristic import read_afresh
from gui.lab.practice.boards import Boards
from gui.lab.practice.cards import Cards
from gui.lab.practice.jobs import Jobs
from gui.lab.practice.page import Page, plan_of_race, prepared
from gui.lab.practice.quiz_grid import QuizGrid
from gui.lab.practice.quiz_map import QuizMap
from gui.lab.practice.tip_map import TipMap
from gui.lanes.options_form import OptionsForm
from gui.widgets import STRETCH, Button, Label, MenuButton, Panel, add_choice, column, empty, literal, row

AnyQuiz = Quiz | TipQuiz
Picture = QuizMap | QuizGrid | TipMap | Boards


class StepsPage(Page):
    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__(jobs, _("Pick each node"))
        self._session = session
        self._exercise: Exercise | None = None
        self._point = ""
        self._turn: Turn | None = None
        self._quiz: AnyQuiz | None = None
        self.picture: Picture | None = None
        self.any_tie = Button(_("Any tie is right"), tip=_("Turn it off to be held to the rule for ties"))
        self.any_tie.setCheckable(True)
        self.any_tie.clicked.connect(self._choose_ties)
        self.choices, self.taken = Cards(_("OPEN")), Cards(_("Taken"), are_taken=True)
        self._map_room = column(margins=(4, 4, 4, 4))
        self._map_panel = Panel("card", self._map_room)
        self._race_button = Button(_("Open as a race"), self._open_as_race)
        self.choices.picked.connect(lambda picked: self._move(lambda quiz: quiz.pick(picked)))
        self.seed.valueChanged.connect(self._make_exercise)
        self._lay_out()
        is_reduction = session.problem.family is Family.REDUCTION
        plan = plan_of_race(session, "aostar" if is_reduction else "astar")
        self._set(session.title or plan.problem.title, plan.problem, plan.spec)

    def _lay_out(self) -> None:
        self._values = Button("", tone="small")
        self._values.setCheckable(True)
        self._values.toggled.connect(self._show_values)
        self._waiting = Label(bold=True)
        heading = row(
            self._waiting, Label(_("sorted by name, not by turn"), "quiet", 12), STRETCH, self._values
        )
        lists = column(heading, self.choices, Label(_("Taken so far"), bold=True), self.taken)
        lists.setStretch(1, 3)
        lists.setStretch(3, 2)
        self._modes = QStackedWidget()
        self._modes.addWidget(Panel("", lists))
        self._modes.addWidget(self.order_box)
        self._body = body = row(
            self._map_panel,
            Panel("card", column(row(*self.tabs, STRETCH), self._modes, gap=10, margins=(12, 10, 8, 8))),
            gap=8,
        )
        body.setStretch(1, 3)
        new = MenuButton(_("New exercise"), self._fill_exercises)
        self.lay_out([self._race_button, self.seed, new, self.search, self.any_tie], body)
        self.seed.hide()
        self._race_button.hide()

    def show_mode(self) -> None:
        self._modes.setCurrentIndex(self.checks_order)
        self._show_picture()

    def _show_values(self) -> None:
        is_shown = self._values.isChecked()
        self.choices.show_values(is_shown and self.plan.problem.family is Family.STATES)
        if isinstance(self.picture, TipMap):
            self.picture.show_costs(is_shown)

    def _show_picture(self) -> None:
        """A whole order is checked from the start, so the steps picked so far would mislead."""
        if self.picture:
            self.picture.show_turn(None if self.checks_order else self._turn)

    def _set(self, title: str, problem: Problem, spec: Spec) -> None:
        self.title.setText(title)
        self.plan = Plan(spec, problem)
        self.search.setText(f"{literal(self.plan.title)} ▾")
        self.any_tie.setVisible("ties" in self.plan.values)
        self.any_tie.setChecked(accepts_any_tie(self.plan))
        self.restart()

    def _choose_ties(self, is_any: bool) -> None:
        spec = self.plan.spec
        others = {key: value for key, value in spec.settings.items() if key != "ties"}
        self.choose(
            Spec(spec.name, others) if is_any else spec.with_setting("ties", self.plan.values["ties"])
        )

    def choose(self, spec: Spec) -> None:
        self._set(self.title.text(), self.plan.problem, spec)

    def restart(self) -> None:
        self._quiz = None
        read_afresh([self.plan], self._session)
        self.plan = Plan(self.plan.spec, self.plan.problem)
        self.jobs.run(partial(_begun, self.plan), self._begin)

    def give_up(self) -> None:
        """A step that was cut short may have left the search half changed."""
        super().give_up()
        if not (self.checks_order and self._quiz):
            self._quiz = None
            self.say(_("Cancelled. Choose another search, or start again."), None)
            self.undo_button.setEnabled(False)
            self.reveal_button.setEnabled(False)

    def _begin(self, begun: tuple[Plan, AnyQuiz, Turn]) -> None:
        plan, self._quiz, turn = begun
        self._problem = plan.problem
        self.rules.setText(f"{_(plan.recipe.summary)}  {' · '.join(rules_in_force(plan))}")
        self.order_box.use(plan)
        empty(self._map_room)
        self.picture = _picture(plan, turn)
        if not isinstance(self.picture, Boards):
            self.picture.picked.connect(self._pick_on_map)
        self._map_room.addWidget(self.picture)
        self._body.setStretch(0, 1 if isinstance(self.picture, Boards) else 5)
        has_tips = isinstance(self.picture, TipMap)
        self._waiting.setText(_("Tips") if has_tips else _("OPEN"))
        values = _("Show g and h") if plan.informed else _("Show g")
        self._values.setText(_("Show revised costs") if has_tips else values)
        self._values.setVisible(plan.informed or not has_tips)
        self._show_values()
        self._show(turn)

    def _pick_on_map(self, state: State) -> None:
        problem = self._problem
        if self.checks_order:
            self.order_box.add(
                problem.node_name(state) if isinstance(problem, Reduction) else problem.text(state)
            )
        else:
            self._move(lambda quiz: quiz.pick_state(state))

    def reveal(self) -> None:
        self._move(lambda quiz: quiz.reveal())

    def undo(self) -> None:
        self._move(lambda quiz: quiz.undo())

    def _move(self, move: Callable[[AnyQuiz], Turn]) -> None:
        def show(turn: Turn) -> None:
            if self._quiz is quiz:  # Another may have begun while the move waited.
                self._show(turn)

        if quiz := self._quiz:
            self.jobs.run(partial(move, quiz), show)

    def _show(self, turn: Turn) -> None:
        self.choices.show_choices(self._problem, turn.choices, turn.refused)
        self.taken.show_choices(self._problem, turn.taken)
        self._turn = turn
        self._show_picture()
        question = _("Step {step}: which node does the search take?").format(step=len(turn.taken) + 1)
        self.question.setText(_("The search is over.") if turn.is_over else question)
        how = (
            _("Click it on the map or among the cards.")
            if not isinstance(self.picture, Boards)
            else _("Click its card.")
        )
        sentence, made = turn.sentence or how, self._exercise
        if turn.is_over and made and self.plan.spec == made.spec:
            sentence = f"{sentence} {made.lesson}"
        self.say(sentence, turn.is_right)
        self.show_standing(turn.mistakes, bool(turn.taken), turn.is_over)

    def _fill_exercises(self, menu: QMenu) -> None:
        for name, point in POINTS.items():
            add_choice(menu, _(point.label), partial(self._choose_point, name))

    def _choose_point(self, name: str) -> None:
        self._point = name
        self.next_seed(self._make_exercise)

    def _make_exercise(self) -> None:
        self.jobs.run(partial(exercise, self._point, self.seed.value()), self._set_exercise)

    def _set_exercise(self, made: Exercise) -> None:
        for form in self.findChildren(OptionsForm):  # One opened meanwhile offers the last problem's options.
            form.close()
        self._exercise = made
        self._race_button.show()
        self._set(made.title, made.problem, made.spec)

    def _open_as_race(self) -> None:
        self._session.load(self.plan.problem, self.title.text())
        self._session.race.restart(self.plan.problem, [self.plan.spec, Spec("ucs")])
        self.window().close()


def _picture(plan: Plan, first: Turn) -> Picture:
    problem = plan.problem
    if isinstance(problem, RouteProblem):
        return QuizMap(problem, plan)
    if isinstance(problem, GridProblem):
        return QuizGrid(problem)
    return TipMap(problem, first) if isinstance(problem, Reduction) else Boards(problem)


def _begun(plan: Plan) -> tuple[Plan, AnyQuiz, Turn]:
    plan = prepared(plan)
    quiz = TipQuiz(plan) if plan.problem.family is Family.REDUCTION else Quiz(plan)
    return plan, quiz, quiz.turn()
