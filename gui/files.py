"""The window's dealings with files: opening, saving, sharing, and the question before closing."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox, QWidget

from engine.formats.documents.document import SUFFIX, Document, has_document_name, is_document, read_document
from engine.formats.documents.line import is_line, read_line
from engine.formats.problems import read_file, read_pasted
from engine.problems.own.loading import is_program
from engine.session.opening import document_at
from engine.session.session import Session
from engine.words import _, listed
from gui.kinds import kind_of
from gui.programs import NEW_PROBLEM, confirm_running, start_from_template, warning
from gui.saving import Report, ask_where, ask_which, confirm_loss, save_as
from gui.settings import Settings
from gui.widgets import open_dialog

Then = Callable[[], object]


def _nothing() -> None:
    pass


class Files:
    def __init__(self, session: Session, settings: Settings, window: QWidget, report: Report) -> None:
        self._session, self._settings, self._window, self._report = session, settings, window, report
        self._keeper = session.keeper
        if self._keeper.path:
            settings.note_recent(self._keeper.path)

    def choose_file(self) -> None:
        kinds = [_("All files (*)"), _("Searchscope documents (*.searchscope)")]
        ask_which(self._window, _("Open"), self.open_file, ";;".join(kinds), str(self._folder))

    def open_file(self, path: Path) -> None:
        """A document, a problem's own file, or a program."""
        session, remember = self._session, partial(self._settings.note_recent, path)

        def run() -> None:
            session.programs.open(path)
            remember()

        def opened() -> None:
            self._keeper.attach(path if has_document_name(path) else None)
            remember()

        def found(document: Document | None) -> None:
            if document:
                self.open_document(document, path, opened)
            else:
                session.read(partial(read_file, path), path.name, remember)

        if is_program(path.name):
            confirm_running([path.name], self._window, run)
        else:
            session.fetch(partial(document_at, str(path)), found)

    def open_document(
        self, document: Document, source: Path | None = None, then: Then = _nothing, decline: Then = _nothing
    ) -> None:
        go_on = partial(self._keeper.open, document, source, then)
        confirm_running(document.programs, self._window, go_on, decline) if document.programs else go_on()

    def open_text(self, text: str) -> None:
        """A shared line, a document's text, or a typed problem."""
        session = self._session
        if is_line(text) or is_document(text):
            session.fetch(partial(read_line if is_line(text) else read_document, text), self.open_document)
        else:
            session.read(partial(read_pasted, text, session.problem))

    def write_problem(self) -> None:
        start_from_template(NEW_PROBLEM, None, self._window, self._report, self._session.programs.open)

    def save(self, then: Then = _nothing) -> None:
        if not (path := self._keeper.path):
            self.save_as(then)
        elif self._keeper.is_changed_on_disk:
            self._ask_to_replace(
                _("{file} has been changed elsewhere since this window read it."), path, then
            )
        else:
            self._save_to(path, then)

    def save_as(self, then: Then = _nothing) -> None:
        session = self._session
        title = re.sub(r"\.[A-Za-z]\w*$", "", session.title) or session.problem.title
        name = "".join(letter for letter in title if letter not in '\\/:*?"<>|')
        suggestion = self._keeper.path or self._folder / (name + SUFFIX)
        files = _("Searchscope documents (*.searchscope)")

        def use(path: Path) -> None:
            """The dialog takes the end of a name such as "Exercise 3.2" for a suffix."""
            whole = path if has_document_name(path) else path.with_name(path.name + SUFFIX)
            if whole != path and os.path.lexists(whole):
                self._ask_to_replace(_("There is a file called {file} already."), whole, then)
            else:
                self._save_to(whole, then)

        ask_where(self._window, _("Save"), files, SUFFIX, use, suggestion)

    def _ask_to_replace(self, message: str, path: Path, then: Then) -> None:
        question = warning(message.format(file=path.name), self._window)
        elsewhere = question.addButton(_("Save under another name…"), QMessageBox.ButtonRole.AcceptRole)
        replace = question.addButton(_("Replace it"), QMessageBox.ButtonRole.DestructiveRole)
        question.addButton(QMessageBox.StandardButton.Cancel)
        question.setDefaultButton(elsewhere)
        elsewhere.clicked.connect(lambda: self.save_as(then))
        replace.clicked.connect(lambda: self._save_to(path, then))
        open_dialog(question)

    def _save_to(self, path: Path, then: Then) -> None:
        def saved() -> None:
            self._settings.note_recent(path)
            self._report(_("Saved as {file}.").format(file=path.name), True)
            then()

        self._keeper.save(path, saved)

    def save_problem(self) -> None:
        """In its kind's own format, for other programs."""

        def report(message: str, is_good: bool) -> None:
            if is_good:
                self._session.shelf.note_saved(problem)
                self._keeper.changed.emit()
            self._report(message, is_good)

        problem = self._session.problem
        if form := kind_of(problem).file:
            save_as(form, problem, self._window, report)

    def share(self) -> None:
        def copy(line: str) -> None:
            QGuiApplication.clipboard().setText(line)
            message = _("The race is copied as one line. Whoever pastes it into Searchscope sees just this.")
            self._report(message, True)

        self._keeper.share(copy)

    @property
    def has_unsaved_work(self) -> bool:
        shelf = self._session.shelf
        return bool(shelf.unsaved or shelf.documents) or self._keeper.is_modified

    def ask_before_closing(self, close: Then, discard: Then) -> None:
        """Save puts the first unsaved problem on show and saves it; `close` then asks about the next."""
        session, keeper, shelf = self._session, self._keeper, self._session.shelf
        is_on_show = keeper.is_modified or shelf.is_unsaved(session.problem)
        others = shelf.unsaved_apart_from(session.problem)
        shown = keeper.path.name if keeper.path else session.title or session.problem.title
        names = [one.origin.path.name for one in shelf.documents]
        titles = [*[shown] * is_on_show, *names, *(one.title for one in others)]

        def save() -> None:
            if not is_on_show:
                keeper.go_back_to(shelf.documents[0]) if names else session.load(others[0])
            self.save(close)

        confirm_loss(self._window, discard, _("Not saved: {titles}.").format(titles=listed(titles)), save)

    @property
    def _folder(self) -> Path:
        return next((path.parent for path in self._settings.recent_files), Path.home())
