"""What the top bar's menus hold. Each is filled when it opens."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtWidgets import QInputDialog, QMenu, QMessageBox

from engine.problems.family import Family
from engine.problems.problem import Problem
from engine.problems.tiles import pattern_store
from engine.problems.tiles.puzzle import LARGE_PATTERNS, TilePuzzle
from engine.session.lessons import LESSONS
from engine.words import LANGUAGES, InputError, _, language, shortened
from gui import desktop
from gui.kinds import kind_of
from gui.lab.menu import EXPORT
from gui.mishaps import versions
from gui.programs import NEW_PROBLEM
from gui.recovery import last_written, standings_in
from gui.settings import APPEARANCES
from gui.widgets import add_choice, add_heading, open_dialog

if TYPE_CHECKING:
    from gui.window import Window

_MOST_LISTED = 200


def _describe(problem: Problem) -> str:
    return shortened(problem.brief(problem.start), 47)


class Menus:
    def __init__(self, window: "Window") -> None:
        self._window, self._session, self._commands = window, window.session, window.commands

    def fill_file(self, menu: QMenu) -> None:
        add_choice(menu, _("Draw a new graph…"), self._window.editing.draw_graph)
        self._commands.add_to(menu, "open")
        self._fill_recent(menu.addMenu(_("Open recent")))
        menu.addSeparator()
        self._commands.add_to(menu, "save", "save_as")
        self._add_own_format(menu)
        add_choice(menu, _(EXPORT.label), partial(EXPORT.open, self._session, self._window))
        menu.addSeparator()
        self._commands.add_to(menu, "share", "paste")
        menu.addSeparator()
        if desktop.can_register() and not desktop.is_registered():
            add_choice(menu, _("Open documents by double-click"), self._register)
        self._commands.add_to(menu, "quit")

    def _register(self) -> None:
        try:
            desktop.register()
        except InputError as error:
            self._window.message.say(str(error), False)
        else:
            self._window.message.say(
                _("A double-click on a .searchscope file now opens it in Searchscope."), True
            )

    def _fill_recent(self, menu: QMenu) -> None:
        window = self._window
        for path in window.settings.recent_files:
            label = f"{shortened(path.name, 60)}\t{shortened(path.parent.name, 30)}"
            add_choice(menu, label, partial(window.files.open_file, path))
        if runs := window.continuity.recovery.ended_runs:
            add_heading(menu, _("Where you left off"))
        for run in runs:
            when = QDateTime.fromSecsSinceEpoch(int(last_written(run)))
            name = shortened(next((one.name for one in standings_in(run)), ""), 60)
            label = f"{name}\t{QLocale(language()).toString(when, 'ddd yyyy-MM-dd HH:mm')}"
            add_choice(menu, label, partial(window.continuity.bring_back, run))
        menu.setEnabled(not menu.isEmpty())

    def _add_own_format(self, menu: QMenu) -> None:
        if form := kind_of(self._session.problem).file:
            add_choice(menu, _(form.command), self._window.files.save_problem)

    def fill_lessons(self, menu: QMenu) -> None:
        for number, lesson in enumerate(LESSONS, 1):
            add_choice(menu, f"{number}.  {_(lesson.title)}", partial(self._window.lesson.begin, lesson))

    def fill_problems(self, menu: QMenu) -> None:
        session, shelf = self._session, self._session.shelf
        add_choice(menu, _("All the examples…"), partial(self._commands.run, "gallery"))
        menu.addSeparator()
        add_choice(menu, _("Paste a problem"), partial(self._commands.run, "paste"))
        add_choice(menu, _("Draw a new graph…"), self._window.editing.draw_graph)
        add_choice(menu, _(NEW_PROBLEM.command), self._window.files.write_problem)
        self._add_own_format(menu)
        if len(shelf.from_file) > 1:
            self._fill_from_file(menu.addMenu(_("From the file")))
        if shelf.documents:
            add_heading(menu, _("Changed, and not saved"))
        for document in shelf.documents:
            name = shortened(document.origin.path.name, 60)
            add_choice(menu, name, partial(session.keeper.go_back_to, document))
        if shelf.earlier:
            add_heading(menu, _("Earlier"))
        for title, problem in shelf.earlier:
            label = f"{title or problem.title}: {_describe(problem)}"
            add_choice(menu, label, partial(session.load, problem, title))

    def _fill_from_file(self, menu: QMenu) -> None:
        problems = self._session.shelf.from_file
        menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        if len(problems) > _MOST_LISTED:
            add_choice(
                menu, _("Any of the {count:,}, by number…").format(count=len(problems)), self._ask_number
            )
        for place, problem in enumerate(problems[:_MOST_LISTED], 1):
            label = f"{place}.  {_describe(problem)}  →  {shortened(problem.brief_goal, 30)}"
            add_choice(menu, label, partial(self._session.load, problem))

    def _ask_number(self) -> None:
        problems, dialog = self._session.shelf.from_file, QInputDialog(self._window)
        dialog.setWindowTitle(_("From the file"))
        dialog.setLabelText(_("The problem's number"))
        dialog.setIntRange(1, len(problems))
        open_dialog(dialog, lambda: self._session.load(problems[dialog.intValue() - 1]))

    def fill_settings(self, menu: QMenu) -> None:
        settings = self._window.settings
        self._commands.add_to(
            menu, "pseudocode", *["ghosts"] * (self._session.problem.family is Family.STATES)
        )
        self._commands.add_to(menu, "present", "board")
        add_heading(menu, _("Appearance"))
        for name, label in APPEARANCES.items():
            add_choice(menu, _(label), partial(self._choose, "appearance", name), name == settings.appearance)
        add_heading(menu, _("Arrow keys move"))
        for blank, label in ((False, _("A tile")), (True, _("The blank"))):
            choose = partial(self._choose, "arrows_move_blank", blank)
            add_choice(menu, label, choose, blank == settings.arrows_move_blank)
        menu.addSeparator()
        # Whoever is lost in a strange language can still find this.
        languages = menu.addMenu("Language · 语言 · 語言")
        for code, name in {"": _("As the system"), **LANGUAGES}.items():
            add_choice(
                languages, name, partial(self._choose_language, code), code == (settings.language or "")
            )
        self._add_tables(menu)
        menu.addSeparator()
        add_choice(menu, _("Keys…"), partial(self._commands.run, "keys"))
        add_choice(menu, _("About Searchscope"), self._tell_about)

    def _add_tables(self, menu: QMenu) -> None:
        problem = self._session.problem
        if isinstance(problem, TilePuzzle) and problem.is_fifteen and not problem.has_large_tables:
            offer = _("Build the large pattern databases (577 MB, about 15 s)")
            add_choice(menu, offer, partial(self._session.preparation.prepare_heuristic, LARGE_PATTERNS.name))
        if size := pattern_store.stored_bytes():
            removal = _("Remove the stored pattern databases ({size:,} MB)")
            add_choice(menu, removal.format(size=max(1, round(size / 1e6))), pattern_store.remove_tables)

    def _choose(self, key: str, value: str | bool) -> None:
        self._window.settings.choose(key, value)
        self._window.restyle()

    def _choose_language(self, code: str) -> None:
        self._window.settings.choose("language", code)
        self._window.language_chosen.emit()

    def _tell_about(self) -> None:
        text = _("See how AI search works: play a puzzle, then race searches on it side by side.")
        icon = QMessageBox.Icon.Information
        open_dialog(QMessageBox(icon, "Searchscope", f"{text}\n\n{versions()}", parent=self._window))
