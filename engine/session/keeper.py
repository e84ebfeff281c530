"""Opens, saves and shares a session's work, off the window's thread."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from engine.files import save
from engine.formats.documents.document import Document, Seat, Setting, document_text
from engine.formats.documents.line import line_of
from engine.formats.text_files import MAX_BYTES
from engine.problems.games.game import Game
from engine.problems.problem import Problem
from engine.session.cursor import END
from engine.session.events import Event
from engine.session.work import Resumed, Work, document_of, in_brief, located_in, resume
from engine.session.worker import Worker
from engine.words import InputError, _

if TYPE_CHECKING:
    from engine.session.session import Session


class Keeper:
    def __init__(self, session: "Session") -> None:
        self._session = session
        self.worker = Worker("keeper")
        self.changed: Event[[]] = Event()  # The document's file, or whether it is up to date.
        self.resumed: Event[[Setting]] = Event()
        self.path: Path | None = None
        self._saved: tuple[Problem, Setting] | None = None
        session.problem_changed.connect(self._let_go)
        session.race.lanes_changed.connect(self.changed.emit)

    @property
    def work(self) -> Work:
        session, race, opponent = self._session, self._session.race, self._session.opponent
        cursor, play = race.cursor, session.play
        is_game = isinstance(session.problem, Game)
        setting = Setting(
            tuple(race.specs),
            cursor.step if cursor.playing or cursor.wanted == END else cursor.wanted,
            max((lane.limit for lane in race.lanes if lane.limit is not None), default=None),
            race.is_exhaustive,
            race.explains,
            race.ghosts,
            Seat(opponent.plays_max, opponent.depth, opponent.evaluation) if is_game else None,
            play.undone,
            int(play.seconds),
        )
        return Work(session.title, session.problem, setting, play.gestures, session.searched_after)

    @property
    def is_modified(self) -> bool:
        """Playing and stepping are ways of looking at a document, not changes to it."""
        if not (self.path and self._saved):
            return False
        problem, setting = self._saved
        is_game = setting.seat is not None  # The engine's moves reset the lanes' depth.
        return problem != self._session.problem or (
            not is_game and setting.lanes != tuple(self._session.race.specs)
        )

    def open(
        self, document: Document, source: Path | None = None, then: Callable[[], object] = lambda: None
    ) -> None:
        """This runs the document's programs. Bad input leaves the present work as it is."""
        folder = source.absolute().parent if source else Path()

        def finish(resumed: Resumed) -> None:
            self.take_up(resumed)
            then()

        def read() -> Resumed:
            with located_in(source):
                return resume(document, folder)

        if file := document.problem_file:
            self._session.programs.load(folder / file, partial(resume, document, folder), finish)
        else:
            self._session.fetch(read, finish)

    def take_up(self, resumed: Resumed) -> None:
        session, setting = self._session, resumed.setting
        session.resume(resumed)
        if setting.seat:
            session.opponent.set_up(*setting.seat)
        session.race.explain(setting.pseudocode)
        session.race.show_ghosts(setting.ghosts)
        self.resumed.emit(setting)
        if resumed.remark:
            session.complained.emit(resumed.remark)

    def attach(self, path: Path | None, work: Work | None = None) -> None:
        """`path` holds this work, or else the present one."""
        work = work or self.work
        self.path, self._saved = path, (work.problem, work.setting)
        self.changed.emit()

    def revise(self, problem: Problem) -> None:
        """An edited problem is still the document's."""
        path, saved = self.path, self._saved
        self._session.load(problem)
        self.path, self._saved = path, saved
        self.changed.emit()

    def save(self, path: Path, done: Callable[[], object]) -> None:
        session, work = self._session, self.work

        def write() -> None:
            content = document_text(document_of(work, path.parent)).encode(errors="replace")
            if len(content) > MAX_BYTES:
                message = _("This problem is too large for a document, which may have {size} MB.")
                raise InputError(message.format(size=MAX_BYTES >> 20))
            save(path, content)

        def finish(_nothing: None) -> None:
            session.shelf.note_saved(work.problem)
            if session.problem is work.problem:
                self.attach(path, work)
            done()

        self._attempt(path, write, finish)

    def share(self, done: Callable[[str], None]) -> None:
        work = self.work
        work = work._replace(setting=work.setting._replace(seconds=0))
        self._attempt("line", lambda: line_of(in_brief(document_of(work))), done)

    def shelve(self, documents: Sequence[Document], done: Callable[[list[Resumed]], None]) -> None:
        """Read problems that are to go among the earlier ones."""
        self._attempt("shelf", partial(list, map(resume, documents)), done)

    def finish(self) -> None:
        """Wait for a save that is under way."""
        while self.worker.busy:
            self.worker.deliver()
            time.sleep(0.005)

    def _attempt(self, key: object, job: Callable[[], object], done: Callable[..., None]) -> None:
        self.worker.attempt(key, job, done, self._session.complained.emit)
        self._session.stirred.emit()

    def _let_go(self) -> None:
        """So that Save never writes another problem over a document."""
        self.path = None
        self.changed.emit()
