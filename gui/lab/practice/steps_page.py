"""Practice of a state-space search: pick the next node, or have a whole order checked."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QButtonGroup, QMenu, QStackedWidget

from engine.lab.practice.exercises import POINTS, Exercise, exercise
from engine.lab.practice.quiz import Quiz, Turn
from engine.lab.practice.reasons import rules_in_force
from engine.lab.practice.walk import accepts_any_tie
from engine.problems.graphs.route import RouteProblem
from engine.problems.problem import Problem
from engine.progress import Progress, report
from engine.search.plan import Plan, fitted
from engine.search.spec import Spec
from engine.session import warmup
from engine.session.advice import patient_runner, suitable_depth
from engine.session.session import Session
from engine.words import _
from gui.lab.practice.boards import Boards
from gui.lab.practice.cards import Cards
from gui.lab.practice.jobs import Jobs
from gui.lab.practice.order_box import OrderBox
from gui.lab.practice.page import Page
from gui.lab.practice.quiz_map import QuizMap
from gui.lanes.options_form import OptionsForm
from gui.widgets import STRETCH, Button, Label, MenuButton, Panel, add_choice, column, empty, literal, row


class StepsPage(Page):
    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._session = session
        self._exercise: Exercise | None = None
        self._point = ""
        self._turn: Turn | None = None
        self._quiz: Quiz | None = None
        self.picture: QuizMap | Boards | None = None
        self.any_tie = Button(_("Any tie is right"), tip=_("Turn it off to be held to the rule for ties"))
        self.any_tie.setCheckable(True)
        self.any_tie.clicked.connect(self._choose_ties)
        self.search = Button("", self._open_options, tip=_("Choose the search and its conventions"))
        self.choices, self.taken = Cards(_("OPEN")), Cards(_("Taken"), are_taken=True)
        self.order_box = OrderBox(jobs, self._choose)
        self._map_room = column(margins=(4, 4, 4, 4))
        self._map_panel = Panel("card", self._map_room)
        self._race_button = Button(_("Open as a race"), self._open_as_race)
        self.choices.picked.connect(lambda picked: self._move(lambda quiz: quiz.pick(picked)))
        self.seed.valueChanged.connect(self._make_exercise)
        self._lay_out()
        problem = session.race.problem
        specs = [lane.spec for lane in session.race.lanes if lane.plan.recipe.in_lanes] or [Spec("astar")]
        spec = next((one for one in specs if one.name == "astar"), specs[0])
        self._set(session.title or problem.title, problem, fitted(spec, problem))

    def _lay_out(self) -> None:
        values = Button(_("Show g and h"), tone="small")
        values.setCheckable(True)
        values.toggled.connect(self.choices.show_values)
        heading = row(
            Label(_("OPEN"), bold=True), Label(_("sorted by name, not by turn"), "quiet", 12), STRETCH, values
        )
        lists = column(heading, self.choices, Label(_("Taken so far"), bold=True), self.taken)
        lists.setStretch(1, 3)
        lists.setStretch(3, 2)
        self._modes, group = QStackedWidget(), QButtonGroup(self)
        tabs = Button(_("Pick each node")), Button(_("Check a whole order"))
        for place, (tab, page) in enumerate(zip(tabs, (Panel("", lists), self.order_box), strict=True)):
            tab.setCheckable(True)
            group.addButton(tab, place)
            self._modes.addWidget(page)
        tabs[0].setChecked(True)
        group.idClicked.connect(self._choose_mode)
        self._body = body = row(
            self._map_panel,
            Panel("card", column(row(*tabs, STRETCH), self._modes, gap=10, margins=(12, 10, 8, 8))),
            gap=8,
        )
        body.setStretch(1, 3)
        new = MenuButton(_("New exercise"), self._fill_exercises)
        self.lay_out([self._race_button, self.seed, new, self.search, self.any_tie], body)
        self.seed.hide()
        self._race_button.hide()

    def _choose_mode(self, place: int) -> None:
        self._modes.setCurrentIndex(place)
        self.foot.setVisible(not place)
        self._show_picture()
        if place:
            self.order_box.text.setFocus()

    def _show_picture(self) -> None:
        """A whole order is checked from the start, so the steps picked so far would mislead."""
        if self.picture:
            self.picture.show_turn(None if self._modes.currentWidget() is self.order_box else self._turn)

    def _set(self, title: str, problem: Problem, spec: Spec) -> None:
        self.title.setText(title)
        self._plan = Plan(spec, problem)
        self.search.setText(f"{literal(self._plan.title)} ▾")
        self.any_tie.setVisible("ties" in self._plan.values)
        self.any_tie.setChecked(accepts_any_tie(self._plan))
        self.restart()

    def _choose_ties(self, is_any: bool) -> None:
        spec = self._plan.spec
        others = {key: value for key, value in spec.settings.items() if key != "ties"}
        self._choose(
            Spec(spec.name, others) if is_any else spec.with_setting("ties", self._plan.values["ties"])
        )

    def _choose(self, spec: Spec) -> None:
        self._set(self.title.text(), self._plan.problem, spec)

    def restart(self) -> None:
        self._quiz = None
        self.jobs.run(partial(_begun, self._plan), self._begin)

    def _begin(self, begun: tuple[Plan, Quiz, Turn]) -> None:
        plan, self._quiz, turn = begun
        self._problem = problem = plan.problem
        self.rules.setText(f"{_(plan.recipe.summary)}  {' · '.join(rules_in_force(plan))}")
        self.order_box.use(plan)
        empty(self._map_room)
        if isinstance(problem, RouteProblem):
            self.picture = QuizMap(problem, plan)
            self.picture.picked.connect(self._pick_on_map)
        else:
            self.picture = Boards(problem)
        self._map_room.addWidget(self.picture)
        self._body.setStretch(0, 5 if isinstance(problem, RouteProblem) else 1)
        self._show(turn)

    def _pick_on_map(self, node: int) -> None:
        if self._modes.currentWidget() is self.order_box:
            self.order_box.text.insertPlainText(f"{self._problem.text(node)}, ")
        else:
            self._move(lambda quiz: quiz.pick_state(node))

    def reveal(self) -> None:
        self._move(Quiz.reveal)

    def undo(self) -> None:
        self._move(Quiz.undo)

    def _move(self, move: Callable[[Quiz], Turn]) -> None:
        if quiz := self._quiz:
            self.jobs.run(partial(move, quiz), self._show)

    def _show(self, turn: Turn) -> None:
        self.choices.show_choices(self._problem, turn.choices, turn.refused)
        self.taken.show_choices(self._problem, turn.taken)
        self._turn = turn
        self._show_picture()
        question = _("Step {step}: which node does the search take?").format(step=len(turn.taken) + 1)
        self.question.setText(_("The search is over.") if turn.is_over else question)
        how = (
            _("Click it on the map or among the cards.")
            if isinstance(self.picture, QuizMap)
            else _("Click its card.")
        )
        sentence, made = turn.sentence or how, self._exercise
        if turn.is_over and made and self._plan.spec == made.spec:
            sentence = f"{sentence} {made.lesson}"
        self.say(sentence, turn.is_right)
        self.show_standing(turn.mistakes, bool(turn.taken), turn.is_over)

    def _open_options(self) -> None:
        form = OptionsForm(self._plan, self._choose, self)
        form.program_asked.connect(
            lambda _is_new: self.say(
                _("Give a lane your heuristic in Python, then open Practise again."), None
            )
        )
        form.move(
            self.search.mapToGlobal(
                QPoint(self.search.width() - form.sizeHint().width(), self.search.height() + 2)
            )
        )
        form.show()

    def _fill_exercises(self, menu: QMenu) -> None:
        for name, point in POINTS.items():
            add_choice(menu, _(point.label), partial(self._choose_point, name))

    def _choose_point(self, name: str) -> None:
        self._point = name
        self.next_seed(self._make_exercise)

    def _make_exercise(self) -> None:
        self.jobs.run(partial(exercise, self._point, self.seed.value()), self._set_exercise)

    def _set_exercise(self, made: Exercise) -> None:
        self._exercise = made
        self._race_button.show()
        self._set(made.title, made.problem, made.spec)

    def _open_as_race(self) -> None:
        self._session.load(self._plan.problem, self.title.text())
        self._session.race.restart(self._plan.problem, [self._plan.spec, Spec("ucs")])
        self.window().close()


def _begun(plan: Plan) -> tuple[Plan, Quiz, Turn]:
    def is_unwanted() -> bool:
        report(Progress(_("Preparing the search…")))
        return False

    while not (is_unwanted() or warmup.may_run(plan.problem, 0)):
        time.sleep(0.02)
    if plan.needs_depth:
        plan = plan.with_depth(suitable_depth(plan.problem, patient_runner(plan.problem, is_unwanted)))
    plan.problem.prepare_views()
    quiz = Quiz(plan)
    return plan, quiz, quiz.turn()
