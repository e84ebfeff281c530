"""Opens, saves and shares a session's work, off the window's thread."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from engine.files import save, stamp_of
from engine.formats.documents.document import Document, Seat, Setting, document_text, read_document
from engine.formats.documents.line import line_of
from engine.formats.text_files import MAX_BYTES
from engine.problems.games.game import Game
from engine.problems.problem import Problem
from engine.session.cursor import END
from engine.session.events import Event
from engine.session.shelf import SetAside
from engine.session.work import Origin, Resumed, Work, document_of, in_brief, located_in, resume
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
        self.put_aside: Event[[SetAside]] = Event()
        self.path: Path | None = None
        self._leaving: SetAside | None = None
        self._stamp = ""
        self._saved: tuple[Problem, Setting] | None = None  # None where the work is known to differ.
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
            return bool(self.path)
        (problem, setting), lanes = self._saved, tuple(self._session.race.specs)
        if problem != self._session.problem:
            return True
        if setting.seat:  # The engine's moves set the lanes' options.
            return [spec.name for spec in setting.lanes] != [spec.name for spec in lanes]
        return setting.lanes != lanes

    @property
    def origin(self) -> Origin | None:
        return Origin(self.path, self._stamp, self.is_modified) if self.path else None

    @property
    def is_changed_on_disk(self) -> bool:
        """By another window or program. A file that has gone holds nothing to lose."""
        return bool(self.path and stamp_of(self.path) not in ("", self._stamp))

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
        self.return_to(Origin(path.absolute(), stamp_of(path), False) if path else None, work)

    def return_to(self, origin: Origin | None, work: Work | None = None) -> None:
        work = work or self.work
        self.path, self._stamp, is_modified = origin or (None, "", False)
        self._saved = None if is_modified else (work.problem, work.setting)
        self.changed.emit()

    def revise(self, problem: Problem) -> None:
        """An edited problem is still the document's."""
        path, self.path = self.path, None
        self._session.load(problem)
        self.path = path
        self.changed.emit()

    def set_aside(self) -> None:
        """Another problem is about to take the place of a document, whose changes must not go with it."""
        if (origin := self.origin) and origin.is_modified:
            session, work = self._session, self.work
            resumed = Resumed(
                work.title, session.play, work.setting, session.race.problem, work.searched_after
            )
            self._leaving = SetAside(resumed, origin)
            session.shelf.documents.append(self._leaving)

    def go_back_to(self, document: SetAside) -> None:
        if document in self._session.shelf.documents:
            self._session.shelf.documents.remove(document)
            self.take_up(document.resumed)
            self.return_to(document.origin)

    def save(self, path: Path, done: Callable[[], object]) -> None:
        session, work = self._session, self.work

        def write() -> None:
            content = document_text(document_of(work, path.parent)).encode(errors="replace")
            if len(content) > MAX_BYTES:
                message = _("This problem is too large for a document, which may have {size} MB.")
                raise InputError(message.format(size=MAX_BYTES >> 20))
            _check_that_it_opens(content.decode())
            save(path, content)

        def finish(_nothing: None) -> None:
            session.shelf.note_saved(work.problem)
            if session.problem is work.problem or self.path == path:
                self.attach(path, work)
            done()

        self._attempt(path, write, finish)

    def share(self, done: Callable[[str], None]) -> None:
        work = self.work
        work = work._replace(setting=work.setting._replace(seconds=0))
        self._attempt("line", lambda: line_of(in_brief(document_of(work))), done)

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
        self.path, left, self._leaving = None, self._leaving, None
        self.changed.emit()
        if left:
            self.put_aside.emit(left)


def _check_that_it_opens(text: str) -> None:
    """Better to hear of it now, while the work is still at hand and the old file whole."""
    try:
        if not (document := read_document(text)).problem_file:
            document.searched_problem()
    except InputError as error:
        message = _("This was not saved, since it would not open again. {reason}")
        raise InputError(message.format(reason=error)) from None
