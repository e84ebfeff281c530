"""Carries work from one window to the next: after a crash, from an earlier run, or into another language."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QTimer

from engine.formats.documents.document import Document, Setting
from engine.problems.examples import EXAMPLES, FIRST_EXAMPLE, example_titled
from engine.problems.problem import Problem
from engine.session.session import Session
from engine.session.shelf import SetAside, Shelf, Titled
from engine.session.work import Resumed, Work, document_of, resume
from engine.words import InputError, _
from gui.editing import Editing
from gui.files import Files
from gui.notices import Message
from gui.recovery import Copy, Held, Recovery, Standing, copies_in

_COPY_MS = 1000


class Handover(NamedTuple):
    document: Document
    standing: Standing
    problem: Problem
    shelf: Shelf
    examples: list[str]  # Those of the shelf's earlier problems, whose titles are to be translated.
    runs: list[Path]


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
        session.keeper.put_aside.connect(self._offer_return)

    @property
    def works(self) -> list[Held]:
        """What is in front of the person, and then all else that is in no file."""
        session, draft = self._session, self._editing.draft
        work, origin = session.keeper.work, session.keeper.origin
        name = origin.path.name if origin else work.title or work.problem.title
        shown = [(work, Standing(session.shelf.is_unsaved(session.problem), origin, name))]
        shelved = session.shelf.unsaved_apart_from(session.problem)
        if draft and self._editing.is_new:
            shown.insert(0, _drawing(draft))
        elif draft:
            shelved = session.shelf.unsaved_apart_from(None)  # The edit might yet have been cancelled.
            revised = Work("", draft, Setting(work.setting.lanes))
            shown = [(revised, Standing(True, origin and origin._replace(is_modified=True), name))]
        documents = [
            (one.work, Standing(session.shelf.is_unsaved(one.play.problem), origin, origin.path.name))
            for one, origin in session.shelf.documents
        ]
        return [*shown, *documents, *map(_drawing, shelved)]

    def _offer_return(self, document: SetAside) -> None:
        message = _("Your changes to {file} are not saved yet.").format(file=document.origin.path.name)
        self._message.offer(message, _("Go back to it"), partial(self._session.keeper.go_back_to, document))

    def close(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
            self.recovery.close(self.works)

    def greet(self, brings_back: bool) -> None:
        if runs := self.recovery.crashed_runs:
            if brings_back:
                remark = _("Searchscope did not close normally. Your work is back as you left it.")
                self.bring_back(*runs, remark=remark)
            else:
                message = _("Searchscope did not close normally last time, but your work was kept.")
                self._message.offer(message, _("Bring it back"), partial(self.bring_back, *runs))

    def bring_back(self, *runs: Path, remark: str = "") -> None:
        """The first run's work goes on show, and all the rest among the earlier problems."""
        session = self._session

        def read() -> tuple[Copy, list[tuple[Resumed, Standing]]]:
            copies = [copy for run in runs for copy in copies_in(run)]
            if not copies:
                raise InputError(_("That work is no longer kept."))
            return (_usable(copies[0][0]), copies[0][1]), _for_the_shelf(copies[1:])

        def show(document: Document, standing: Standing) -> None:
            def shown() -> None:
                self._settle(standing)
                self.recovery.take_over(list(runs), self.works)
                if remark and self._message.isHidden():
                    self._message.offer(
                        remark, _("Start afresh"), partial(session.load_example, FIRST_EXAMPLE)
                    )

            def decline() -> None:
                """A drawing does not depend on the heuristic that was tried on it."""
                if not document.problem_file:
                    show(document.with_usual_lanes(), standing)

            self._files.open_document(document, then=shown, decline=decline)

        def found(work: tuple[Copy, list[tuple[Resumed, Standing]]]) -> None:
            for resumed, standing in reversed(work[1]):
                session.shelf.unsaved += [resumed.play.problem] * standing.is_unsaved
                session.shelf.put(Titled(resumed.title, resumed.play.problem))
                if standing.origin and standing.origin.is_modified:
                    session.shelf.documents.insert(0, SetAside(resumed, standing.origin))
            session.keeper.changed.emit()
            show(*work[0])

        session.fetch(read, found)

    def handover(self) -> Handover:
        """For the window that follows this one. Take it before the language changes."""
        session, (work, standing) = self._session, self.works[0]
        examples = [example_titled(one.title) for one in session.shelf.earlier]
        runs = self.recovery.ended_runs
        return Handover(document_of(work), standing, session.problem, session.shelf, examples, runs)

    def succeed(self, old: Handover, then: Callable[[], None]) -> None:
        """Its programs have been allowed already."""
        session, shelf = self._session, self._session.shelf
        earlier = [
            Titled(_(EXAMPLES[example].title), one.problem) if example else one
            for one, example in zip(old.shelf.earlier, old.examples, strict=True)
        ]
        shelf.unsaved, shelf.from_file, shelf.earlier = old.shelf.unsaved, old.shelf.from_file, earlier
        shelf.documents = old.shelf.documents
        self.recovery.ended_runs = old.runs

        def shown() -> None:
            shelf.earlier = earlier
            shelf.note_saved(old.problem)  # Its copy takes its place.
            self._settle(old.standing)
            then()

        session.keeper.open(old.document, then=shown)

    def _settle(self, standing: Standing) -> None:
        self._session.shelf.unsaved += [self._session.problem] * standing.is_unsaved
        self._session.keeper.return_to(standing.origin)


def _drawing(problem: Problem) -> Held:
    return Work("", problem, Setting(())), Standing(True, None, problem.title)


def _usable(document: Document) -> Document:
    """A draft may have outgrown its lanes, as a graph does that becomes an AND/OR graph."""
    try:
        if not document.programs:
            resume(document)
    except InputError:
        return document.with_usual_lanes()
    return document


def _for_the_shelf(copies: list[Copy]) -> list[tuple[Resumed, Standing]]:
    found = []
    for document, standing in copies:
        with suppress(InputError):  # A problem in Python is refused, and is in its own file anyway.
            usable = document.with_usual_lanes() if document.programs else _usable(document)
            found.append((resume(usable), standing))
    return found
