"""Carries work from one window to the next: after a crash, from an earlier run, or into another language."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer

from engine.formats.documents.document import Document, Setting
from engine.problems.examples import FIRST_EXAMPLE
from engine.problems.problem import Problem
from engine.session.session import Session
from engine.session.shelf import Titled
from engine.session.work import Resumed, Work
from engine.words import _
from gui.editing import Editing
from gui.files import Files
from gui.kinds import kind_of
from gui.notices import Message
from gui.recovery import Recovery, documents_in

_COPY_MS = 1000


class Continuity:
    def __init__(
        self, session: Session, recovery: Recovery, files: Files, editing: Editing, message: Message
    ) -> None:
        self._session, self._files, self._editing, self._message = session, files, editing, message
        self.recovery = recovery
        recovery.begin_with(self.works)
        self._timer = QTimer(message, interval=_COPY_MS)
        self._timer.timeout.connect(lambda: recovery.keep(self.works))
        self._timer.start()

    @property
    def works(self) -> list[Work]:
        """What is in front of the person, and then all else that is in no file."""
        session, draft = self._session, self._editing.draft
        shelved = [one for one in session.shelf.unsaved if not one.has_pieces_of(session.problem)]
        return [*map(_bare, [draft] if draft else []), session.keeper.work, *map(_bare, shelved)]

    def close(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
            self.recovery.close(self.works)

    def greet(self, brings_back: bool) -> None:
        if run := self.recovery.crashed_run:
            if brings_back:
                self.bring_back(
                    run, _("Searchscope did not close normally. Your work is back as you left it.")
                )
            else:
                message = _("Searchscope did not close normally last time, but your work was kept.")
                self._message.offer(message, _("Bring it back"), partial(self.bring_back, run))

    def bring_back(self, run: Path, remark: str = "") -> None:
        def found(documents: list[Document]) -> None:
            def shown() -> None:
                problem = self._session.problem
                if kind_of(problem).file and not (documents[0].example or documents[0].title):
                    self._session.shelf.unsaved.append(problem)
                    self._session.keeper.changed.emit()
                if remark and self._message.isHidden():
                    self._message.offer(
                        remark, _("Start afresh"), partial(self._session.load_example, FIRST_EXAMPLE)
                    )

            self._shelve(documents[1:])
            self._files.open_document(documents[0], then=shown)

        self._session.fetch(
            partial(documents_in, run), lambda documents: found(documents) if documents else None
        )

    def succeed(self, old: Session, documents: Sequence[Document]) -> None:
        """Its programs have been allowed already."""
        session, is_unsaved = self._session, old.shelf.is_unsaved(old.problem) or old.keeper.is_modified

        def shown() -> None:
            session.shelf.unsaved += [session.problem] * is_unsaved
            session.shelf.from_file = old.shelf.from_file
            session.keeper.attach(old.keeper.path)

        self._shelve(documents[1:])
        session.keeper.open(documents[0], then=shown)

    def _shelve(self, documents: Sequence[Document]) -> None:
        def put(all_resumed: list[Resumed]) -> None:
            shelf = self._session.shelf
            for resumed in all_resumed:
                shelf.unsaved += [resumed.play.position] * bool(
                    kind_of(resumed.play.problem).file and not resumed.title
                )
                shelf.put(Titled(resumed.title, resumed.play.position))
            self._session.keeper.changed.emit()

        self._session.keeper.shelve([one for one in documents if not one.programs], put)


def _bare(problem: Problem) -> Work:
    return Work("", problem, Setting(()))
