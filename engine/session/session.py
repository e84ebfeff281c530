"""Everything that one window shows: a game, a race on it, and what passes between the two."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from engine.problems.examples import EXAMPLES, usual_searches
from engine.problems.own.guest import stop_guests
from engine.problems.problem import CHANCE, Problem, Puzzle
from engine.progress import Progress
from engine.search.spec import Spec
from engine.session.advice import Advice, patient_runner, shuffled_to
from engine.session.browser import Browser
from engine.session.coach import Coach
from engine.session.cursor import END
from engine.session.events import Event
from engine.session.games.opponent import Opponent
from engine.session.keeper import Keeper
from engine.session.opening import Opening
from engine.session.play import Play
from engine.session.preparation import Preparation
from engine.session.programs import Programs
from engine.session.race import Race
from engine.session.shelf import Shelf, Titled
from engine.session.work import Resumed
from engine.session.worker import Worker
from engine.words import InputError, _

_T = TypeVar("_T")


class Session:
    """It belongs to the window's thread, which must call `tick` while it is `busy`."""

    def __init__(self, opening: Opening, chance: random.Random = CHANCE) -> None:
        self.problem_changed: Event[[]] = Event()
        self.board_changed: Event[[]] = Event()  # The person's board, or the preview that covers it.
        self.coach = Coach()
        self.advice_changed = self.coach.changed
        self.refused: Event[[str]] = Event()
        self.complained: Event[[str]] = Event()
        self.solved: Event[[]] = Event()
        self.title = opening.title
        self.play = Play(opening.problems[0])
        self.race = Race(self.play.problem, opening.specs, opening.limit)
        self.stirred = self.race.stirred
        self.browser = Browser(self)
        self.preparation = Preparation(self)
        self.least_cost: float | None = None  # From the start, once it is known.
        self.searched_after: tuple[int, ...] = ()  # The moves that lead to where the lanes start.
        self.shelf = Shelf(opening.problems)
        self._usual_limit = None if opening.resumed else opening.limit
        self._stock_specs = [] if opening.own_specs else opening.specs
        self._chance = chance
        self._board_serial = 0
        self._closed = False
        self._errands = Worker("errands")
        self.programs = Programs(self)
        self.opponent = Opponent(self)
        self.keeper = Keeper(self)
        self._workers = (
            self.keeper.worker,
            *self.preparation.workers,
            self.coach.worker,
            self._errands,
            self.programs.worker,
            self.opponent.worker,
        )
        self.board_changed.connect(self.programs.fetch_moves)
        self.race.failed.connect(self.complained.emit)
        self.advice_changed.connect(self._note_least_cost)
        self.coach.look_at(self.play.position)
        self.programs.fetch_moves()
        if opening.resumed:
            self.keeper.take_up(opening.resumed)
            self.keeper.attach(opening.path)
            self.shelf.earlier.clear()

    @property
    def problem(self) -> Problem:
        return self.play.problem

    @property
    def advice(self) -> Advice | None:
        return self.coach.advice

    @property
    def race_is_stale(self) -> bool:
        """The lanes started from a board that has since been played on."""
        return bool(self.race.problem.start != self.play.state)

    @property
    def busy(self) -> bool:
        return (
            self.browser.busy
            or self.coach.finishing
            or any(worker.busy for worker in self._workers)
            or self.race.busy
        )

    def load(self, problem: Problem, title: str = "", specs: Sequence[Spec] | None = None) -> None:
        before = self.problem
        untouched_lanes = self.race.specs == self._stock_specs or problem.family is not before.family
        self._change_game(title, Play(problem), self._usual_limit)
        self._search_from(problem, (specs or _usual_specs(problem, before)) if untouched_lanes else None)
        if untouched_lanes:
            self._stock_specs = self.race.specs
        self.problem_changed.emit()
        self._board_moved()

    def resume(self, resumed: Resumed) -> None:
        """A document's lanes belong to it, as an example's do."""
        setting = resumed.setting
        self._change_game(resumed.title, resumed.play, setting.limit)
        self.searched_after = resumed.searched_after
        self.race.restart(resumed.searched, setting.lanes)
        if setting.search_anyway:
            self.race.search_anyway()
        self.race.seek(setting.step)
        self._stock_specs = self.race.specs
        self.problem_changed.emit()
        self._board_moved()

    def _change_game(self, title: str, game: Play, limit: int | None) -> None:
        stop_guests(only_stuck=True)
        self.keeper.set_aside()
        self.shelf.put(Titled(self.title, self.play.position), game.problem)
        self.title, self.play, self.race.limit = title, game, limit
        self.browser.preview = self.least_cost = None

    @property
    def reading(self) -> bool:
        return self._errands.busy

    def load_example(self, name: str) -> None:
        """It brings its own lanes, unless the person has set up theirs."""
        example = EXAMPLES[name]
        self.load(example.build(), _(example.title), [Spec.read(text) for text in example.searches])

    def read(
        self, reader: Callable[[], list[Problem]], title: str = "", then: Callable[[], object] = lambda: None
    ) -> None:
        """Load the first problem that a reader finds. Bad input leaves the present one as it is."""

        def finish(problems: list[Problem]) -> None:
            self.shelf.from_file = problems
            self.load(problems[0], title)
            then()

        def read_and_prepare() -> list[Problem]:
            problems = reader()
            problems[0].prepare_views()
            return problems

        self.fetch(read_and_prepare, finish)

    def fetch(self, job: Callable[[], _T], finish: Callable[[_T], None]) -> None:
        """Its result is dropped if another problem is chosen meanwhile."""
        game = self.play
        self.attempt(job, lambda found: finish(found) if self.play is game else None, self.complained)

    def take_over(self, game: Play) -> None:
        """The same problem, read again."""
        self.play, self.browser.preview, self.least_cost = game, None, None
        self.shelf.from_file, self.searched_after = [game.problem], ()
        self.race.run_again(game.problem)
        self.problem_changed.emit()
        self._board_moved()

    @property
    def progress(self) -> Progress | None:
        """Of a heuristic's tables, whoever is building them, or of a wait for a user's Python."""
        heard = [part.progress for part in (self.race, *self._workers) if part.progress]
        return max(heard, key=lambda one: one.share is not None, default=None)

    def shuffle(self) -> None:
        if self.problem.can_shuffle:
            self.load(self.problem.shuffled(self._chance))

    def shuffle_to(self, distance: int) -> None:
        puzzle, is_unwanted = self.problem, self._until_the_board_changes()
        assert isinstance(puzzle, Puzzle)
        draw = partial(shuffled_to, puzzle, distance, self._chance, patient_runner(puzzle, is_unwanted))
        self.attempt(draw, lambda shuffled: None if is_unwanted() else self.load(shuffled), self.refused)

    def attempt(self, job: Callable[[], _T], finish: Callable[[_T], None], failed: Event[[str]]) -> None:
        self._errands.attempt("problem", job, finish, failed.emit)
        self.stirred.emit()

    def move(self, actions: Sequence[int]) -> None:
        """Every move by hand or by hint comes through here. An illegal one is refused with its reason."""
        cost = self.play.cost
        try:
            self.play.make(actions)
        except InputError as error:
            self.refused.emit(str(error))
            return
        self._board_moved(tuple(actions), self.play.cost - cost)
        if self.play.solved:
            self.solved.emit()

    def reply(self, action: int, position: Problem, settings: dict[str, str]) -> None:
        """The engine's move in a game. The lanes search from where it chose, with its settings."""
        are_stock = self.race.specs == self._stock_specs
        self._search_from(position, [Spec(spec.name, spec.settings | settings) for spec in self.race.specs])
        self.race.seek(END)
        if are_stock:
            self._stock_specs = self.race.specs
        self.play.make([action], is_reply=True)
        self._board_moved()

    def toggle_finishing(self) -> None:
        self.coach.toggle_finishing()
        self.stirred.emit()

    def undo(self) -> None:
        self.play.undo()
        self._board_moved()

    def redo(self) -> None:
        self.play.redo()
        self._board_moved()

    def restart(self) -> None:
        self.play.restart()
        self._board_moved()

    def search_from_board(self) -> None:
        self.browser.preview = None
        self._search_from(self.play.position)
        self.board_changed.emit()

    def _search_from(self, position: Problem, specs: Sequence[Spec] | None = None) -> None:
        self.searched_after = tuple(self.play.actions)
        self.race.restart(position, specs)

    def toggle_race(self) -> None:
        """Play or pause. A race that has not begun starts from the board as it stands."""
        if self.race.cursor.moving:
            self.race.pause()
            return
        if self.race_is_stale and not (self.race.is_studied or self.opponent.is_in_lanes):
            self.search_from_board()
        self.race.play()

    def tick(self, seconds: float) -> None:
        self.preparation.warm_up(self.problem.code)
        for worker in self._workers:
            worker.deliver()
        self.browser.tick(seconds)
        if actions := self.coach.moves_due(seconds):
            self.move(actions)
        self.race.tick(seconds)

    def close(self) -> None:
        """Returns at once; the threads end after their present batch."""
        self._closed = True
        self.coach.stop()
        for part in (self.preparation, *self._workers, self.race):
            part.close()
        stop_guests()

    def join(self) -> None:
        for part in (*self._workers, self.race):
            part.join()

    def _board_moved(self, made: tuple[int, ...] = (), spent: float = 0) -> None:
        self._board_serial += 1
        if self.race_is_stale and not self.race.is_studied:
            self._search_from(self.play.position)
        self.coach.look_at(self.play.position, made, spent)
        self.browser.deselect()

    def _until_the_board_changes(self) -> Callable[[], bool]:
        serial = self._board_serial
        return lambda: self._closed or serial != self._board_serial

    def _note_least_cost(self) -> None:
        if self.advice and self.advice.exact and self.play.state == self.problem.start:
            self.least_cost = self.advice.cost


def _usual_specs(problem: Problem, before: Problem) -> list[Spec] | None:
    """Lanes that came with an example stay only as long as its kind of problem does."""
    return None if problem.kind == before.kind else [Spec.read(text) for text in usual_searches(problem)]
