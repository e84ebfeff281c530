"""Everything that one window shows: a game, a race on it, and what passes between the two."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from engine.problems.examples import EXAMPLES, usual_searches
from engine.problems.own.guest import stop_guests
from engine.problems.problem import CHANCE, Problem, Puzzle, State
from engine.progress import Progress
from engine.recording.landmarks import Landmark, find_node, in_tail
from engine.recording.recording import Recording
from engine.search.recipes import DEFAULT
from engine.search.spec import Spec
from engine.session import warmup
from engine.session.advice import Advice, patient_runner, shuffled_to
from engine.session.coach import Coach
from engine.session.cursor import END
from engine.session.events import Event
from engine.session.frames import Selection
from engine.session.games.opponent import Opponent
from engine.session.keeper import Keeper
from engine.session.opening import Opening
from engine.session.play import Play
from engine.session.preview import Preview, preview_of, replay_of
from engine.session.programs import Programs
from engine.session.race import Race
from engine.session.shelf import Shelf, Titled
from engine.session.work import Resumed
from engine.session.worker import Worker
from engine.words import InputError, _, quoted

_LONGEST_TRAIL = 2500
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
        self.preview: Preview | None = None
        self.least_cost: float | None = None  # From the start, once it is known.
        self.searched_after: tuple[int, ...] = ()  # The moves that lead to where the lanes start.
        self.shelf = Shelf(opening.problems)
        self._usual_limit = None if opening.resumed else opening.limit
        self._stock_specs = [] if opening.own_specs else opening.specs
        self._chance = chance
        self._board_serial = 0
        self._closed = False
        self._warmup = warmup.Warmup()
        self._warming: set[str] = set()
        self._loader = Worker("loader")
        self._errands = Worker("errands")
        self._builder = Worker("builder")
        self.programs = Programs(self)
        self.opponent = Opponent(self)
        self.keeper = Keeper(self)
        self._workers = (
            self.keeper.worker,
            self._loader,
            self.coach.worker,
            self._errands,
            self._builder,
            self.programs.worker,
            self.opponent.worker,
        )
        self.board_changed.connect(self.programs.fetch_moves)
        self.race.failed.connect(self.complained.emit)
        self.race.lanes_changed.connect(self._forget_lost_preview)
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
    def shown_state(self) -> State:
        return self.preview.state if self.preview else self.play.state

    @property
    def shown_trail(self) -> list[State]:
        """The last of the states that lead to the one on show."""
        if preview := self.preview:
            return preview.trail(_LONGEST_TRAIL)
        return self.play.visited[-_LONGEST_TRAIL:]

    @property
    def race_is_stale(self) -> bool:
        """The lanes started from a board that has since been played on."""
        return bool(self.race.problem.start != self.play.state)

    @property
    def compiling(self) -> bool:
        return self._warmup.compiling

    @property
    def busy(self) -> bool:
        replaying = self.preview is not None and self.preview.cursor.playing
        return (
            replaying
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
        self.shelf.put(Titled(self.title, self.play.position), game.problem)
        self.title, self.play, self.race.limit = title, game, limit
        self.preview = self.least_cost = None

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
        self._attempt(job, lambda found: finish(found) if self.play is game else None, self.complained)

    def take_over(self, game: Play) -> None:
        """The same problem, read again."""
        self.play, self.preview, self.least_cost = game, None, None
        self.shelf.from_file, self.searched_after = [game.problem], ()
        self.race.run_again(game.problem)
        self.problem_changed.emit()
        self._board_moved()

    @property
    def progress(self) -> Progress | None:
        """Of a heuristic's tables, whoever is building them, or of a wait for a user's Python."""
        heard = [part.progress for part in (self.race, *self._workers) if part.progress]
        return max(heard, key=lambda one: one.share is not None, default=None)

    def prepare_heuristic(self, name: str) -> None:
        self._builder.submit(name, partial(self.problem.rules, name), lambda _rules: None)
        self.stirred.emit()

    def cancel_preparing(self) -> None:
        """Lanes that wait for tables go back to their usual heuristic. A user's Python is killed."""
        if stop_guests(only_stuck=True):
            return
        self._builder.cancel()
        self.coach.worker.cancel()
        if lane := self.race.preparing:
            waiting = [one for one in self.race.lanes if one.plan.heuristic.name == lane.plan.heuristic.name]
            for one in waiting:
                self.race.change_lane(one, one.spec.with_setting("h", DEFAULT))

    def shuffle(self) -> None:
        if self.problem.can_shuffle:
            self.load(self.problem.shuffled(self._chance))

    def shuffle_to(self, distance: int) -> None:
        puzzle, is_unwanted = self.problem, self._until_the_board_changes()
        assert isinstance(puzzle, Puzzle)
        draw = partial(shuffled_to, puzzle, distance, self._chance, patient_runner(puzzle, is_unwanted))
        self._attempt(draw, lambda shuffled: None if is_unwanted() else self.load(shuffled), self.refused)

    def _attempt(self, job: Callable[[], _T], finish: Callable[[_T], None], failed: Event[[str]]) -> None:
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
        self.preview = None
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

    def select(self, recording: Recording, row: int) -> None:
        if recording.problem is self.race.problem:
            self.preview = preview_of(recording, row)
            self.race.select(Selection(recording, row))
            self.board_changed.emit()

    def jump(self, recording: Recording, landmark: Landmark) -> None:
        tail = next((lane.tail for lane in self.race.lanes if lane.plan is recording.plan), None)

        def arrive(step: int | None) -> None:
            if step is None and tail:
                step = in_tail(landmark, tail, self.race.cursor.step)
            if step is None:
                self.complained.emit(_("The search has no such step ahead, as far as it has run."))
            elif recording.problem is self.race.problem:
                self.race.seek(step)

        self._attempt(partial(landmark, recording, self.race.cursor.step), arrive, self.complained)

    def find(self, recording: Recording, text: str) -> None:
        """Select a typed state's node, going forward to the step that makes it if need be."""

        def arrive(row: int | None) -> None:
            if row is None:
                self.complained.emit(
                    _("The search has not met {text}, as far as it has run.").format(text=quoted(text))
                )
            elif recording.problem is self.race.problem:
                self.race.seek(max(self.race.cursor.step, recording.made_at(row)))
                self.select(recording, row)

        self._attempt(partial(find_node, recording, text), arrive, self.complained)

    def replay(self, recording: Recording) -> None:
        if recording.problem is self.race.problem and (found := replay_of(recording)):
            self.preview = found
            self.toggle_replay()

    def toggle_replay(self) -> None:
        if self.preview:
            self.preview.cursor.pause() if self.preview.cursor.playing else self.preview.play()
            self._preview_moved(self.preview)

    def seek_preview(self, move: int) -> None:
        if self.preview:
            self.preview.seek(move)
            self._preview_moved(self.preview)

    def deselect(self) -> None:
        self.preview = None
        self.race.select(None)
        self.board_changed.emit()

    def warm_up(self, kind: str) -> None:
        """Have a kind's compiled code loaded, in the background."""
        if kind not in self._warming and not warmup.is_loaded(kind):
            self._warming.add(kind)
            self._loader.submit(kind, partial(self._warmup.prepare, kind), lambda _nothing: None)

    def tick(self, seconds: float) -> None:
        self.warm_up(self.problem.code)
        for worker in self._workers:
            worker.deliver()
        if self.preview and self.preview.tick(seconds):
            self._preview_moved(self.preview)
        if actions := self.coach.moves_due(seconds):
            self.move(actions)
        self.race.tick(seconds)

    def close(self) -> None:
        """Returns at once; the threads end after their present batch."""
        self._closed = True
        self.coach.stop()
        for part in (self._warmup, *self._workers, self.race):
            part.close()
        stop_guests()

    def join(self) -> None:
        for part in (*self._workers, self.race):
            part.join()

    def _forget_lost_preview(self) -> None:
        if self.preview and all(lane.plan is not self.preview.recording.plan for lane in self.race.lanes):
            self.deselect()

    def _preview_moved(self, preview: Preview) -> None:
        self.race.select(Selection(preview.recording, preview.row))
        self.board_changed.emit()

    def _board_moved(self, made: tuple[int, ...] = (), spent: float = 0) -> None:
        self._board_serial += 1
        if self.race_is_stale and not self.race.is_studied:
            self._search_from(self.play.position)
        self.coach.look_at(self.play.position, made, spent)
        self.deselect()

    def _until_the_board_changes(self) -> Callable[[], bool]:
        serial = self._board_serial
        return lambda: self._closed or serial != self._board_serial

    def _note_least_cost(self) -> None:
        if self.advice and self.advice.exact and self.play.state == self.problem.start:
            self.least_cost = self.advice.cost


def _usual_specs(problem: Problem, before: Problem) -> list[Spec] | None:
    """Lanes that came with an example stay only as long as its kind of problem does."""
    return None if problem.kind == before.kind else [Spec.read(text) for text in usual_searches(problem)]
