"""The menus, the choice of problem and the tools of a race."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from engine.problems.examples import EXAMPLES
from engine.problems.family import Family
from engine.problems.problem import Problem
from engine.session.lineup import MAX_LANES
from engine.session.session import Session
from engine.words import N_, _, shortened
from gui.commands import Commands
from gui.lab.menu import fill_lab
from gui.lanes import menus as lane_menus
from gui.menus import Menus
from gui.widgets import STRETCH, Button, MenuButton, Panel, row

_SHORTCUTS = {
    "nilsson-8": N_("8-puzzle"),
    "fifteen": N_("15-puzzle"),
    "three-blocks": N_("Blocks"),
    "romania": N_("Graph"),
}
_GAP, _MARGIN = 5, 8


class TopBar(Panel):
    def __init__(self, session: Session, commands: Commands, menus: Menus) -> None:
        super().__init__("top")
        self._session = session
        self.shortcuts = {
            name: Button(_(label), partial(self._switch, name)) for name, label in _SHORTCUTS.items()
        }
        self._samples = {name: EXAMPLES[name].build() for name in _SHORTCUTS}
        self._last_seen: dict[str, tuple[Problem, str]] = {}
        for button in self.shortcuts.values():
            button.setCheckable(True)
        race = session.race
        self.file = MenuButton(_("File"), menus.fill_file, "menu")
        self.lessons = MenuButton(_("Lessons"), menus.fill_lessons, "menu")
        self.lab = MenuButton(_("Lab"), partial(fill_lab, session, self), "menu")
        self.settings = MenuButton(_("Settings"), menus.fill_settings, "menu")
        for button in (named_menus := (self.file, self.lessons, self.lab, self.settings)):
            button.setText(button.accessibleName())
        self.problems = MenuButton("", menus.fill_problems, tip=_("New and earlier problems"))
        self.add_search = MenuButton(_("Add a search"), partial(lane_menus.fill_searches, race))
        self.add_search.set_symbol("plus")
        self.conventions = MenuButton(
            _("Conventions"),
            partial(lane_menus.fill_conventions, race),
            tip=_("Set every search to a course's rules"),
        )
        self.compare = MenuButton(
            _("Compare"), partial(lane_menus.fill_comparisons, race), tip=_("See where two searches differ")
        )
        pseudocode, ghosts = commands.button("pseudocode"), commands.button("ghosts")
        self._for_states: list[QWidget] = [self.conventions, ghosts]
        # In the order in which they make room. The gallery and the Settings menu have them too.
        self._optional: list[QWidget] = [ghosts, *reversed(self.shortcuts.values()), pseudocode]
        parts = (
            row(*named_menus, gap=0),
            row(commands.button("gallery"), *self.shortcuts.values(), self.problems, gap=3),
            STRETCH,
            *(self.add_search, self.conventions, self.compare, pseudocode, ghosts),
            commands.button("present", labelled=False),
        )
        self.setLayout(row(*parts, gap=_GAP, margins=(_MARGIN - 4, 6, _MARGIN, 7)))
        session.problem_changed.connect(self._show_problem)
        session.race.lanes_changed.connect(self._show_lanes)
        self._show_problem()
        self._show_lanes()

    def _family(self, problem: Problem) -> str | None:
        for name, sample in self._samples.items():
            if sample.has_pieces_of(problem) or sample.kind == problem.kind != "tiles":
                return name
        return None

    def _switch(self, name: str) -> None:
        """Each button brings back the board that was last played under it."""
        session = self._session
        if (family := self._family(session.problem)) != name:
            if family:
                self._last_seen[family] = session.play.position, session.title
            problem, title = self._last_seen.get(name, (self._samples[name], ""))
            session.load_example(name) if problem == self._samples[name] else session.load(problem, title)
        self._show_problem()

    def _show_problem(self) -> None:
        session = self._session
        title = session.title or session.problem.title
        self.problems.set_label(shortened(title, 28))
        for name, button in self.shortcuts.items():
            button.setChecked(name == self._family(session.problem))
        self._fit()

    def _show_lanes(self) -> None:
        self.add_search.setEnabled(len(self._session.race.lanes) < MAX_LANES)
        self.compare.setEnabled(len(self._session.race.lanes) > 1)

    def _fit(self) -> None:
        has_states = self._session.problem.family is Family.STATES
        unsuited = [] if has_states else self._for_states
        buttons = [one for one in self.findChildren(Button) if one not in unsuited]
        lacking = sum(one.sizeHint().width() + _GAP - 2 for one in buttons) + 3 * _MARGIN - self.width()
        for part in dict.fromkeys([*self._optional, *self._for_states]):
            makes_room = lacking > 0 and part in self._optional and part not in unsuited
            part.setHidden(makes_room or part in unsuited)
            lacking -= makes_room * (part.sizeHint().width() + _GAP - 2)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
