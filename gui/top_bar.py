"""Chooses the problem, adds searches and holds the settings."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from engine.problems.examples import EXAMPLES
from engine.problems.problem import Problem
from engine.search.recipes import RECIPES
from engine.search.spec import Spec
from engine.session.race import MAX_LANES
from engine.session.session import Session
from engine.words import N_, _
from gui.commands import Commands
from gui.settings import APPEARANCES, Settings
from gui.widgets import Button, Label, MenuButton, Panel, ShrinkingLabel, add_choice, add_heading, row

_SHORTCUTS = {"nilsson-8": N_("8-puzzle"), "fifteen": N_("15-puzzle"), "three-blocks": N_("Blocks")}
_MOST_LISTED = 200


def _describe(problem: Problem) -> str:
    text = problem.brief(problem.start)
    return text if len(text) < 48 else text[:46] + "…"


class TopBar(Panel):
    def __init__(
        self, session: Session, commands: Commands, settings: Settings, restyle: Callable[[], None]
    ) -> None:
        super().__init__("top")
        self._session, self._commands, self._settings, self._restyle = session, commands, settings, restyle
        self.shortcuts = {
            name: Button(_(label), partial(self._switch, name)) for name, label in _SHORTCUTS.items()
        }
        self._samples = {name: EXAMPLES[name].build() for name in _SHORTCUTS}
        self._last_seen: dict[str, tuple[Problem, str]] = {}
        for button in self.shortcuts.values():
            button.setCheckable(True)
        self.problems = MenuButton("", self._fill_problems, tip=_("Examples and earlier problems"))
        self.add_search = MenuButton(_("Add a search"), self._fill_searches)
        self.add_search.set_symbol("plus")
        self.note = ShrinkingLabel(tone="quiet", size=12)
        self.settings = MenuButton(_("Settings"), self._fill_settings)
        name = Label("Searchscope", size=15, bold=True)
        name.setContentsMargins(4, 0, 14, 0)
        shortcuts = row(*self.shortcuts.values(), gap=3, margins=(0, 0, 10, 0))
        parts = (name, shortcuts, self.problems, commands.button("open"), self.add_search, self.note)
        layout = row(*parts, commands.button("keys"), self.settings, margins=(10, 6, 10, 7))
        layout.setStretchFactor(self.note, 1)
        self.setLayout(layout)
        session.problem_changed.connect(self._show_problem)
        session.race.lanes_changed.connect(self._show_lanes)
        self._show_problem()
        self._show_lanes()

    def _family(self, problem: Problem) -> str | None:
        for name, sample in self._samples.items():
            if sample.has_pieces_of(problem) or sample.kind == problem.kind == "blocks":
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
        self.problems.set_label(title if len(title) < 32 else title[:30] + "…")
        for name, button in self.shortcuts.items():
            button.setChecked(name == self._family(session.problem))

    def _show_lanes(self) -> None:
        self.add_search.setEnabled(len(self._session.race.lanes) < MAX_LANES)

    def _fill_problems(self, menu: QMenu) -> None:
        session = self._session
        for name, example in EXAMPLES.items():
            add_choice(menu, _(example.title), partial(session.load_example, name))
        menu.addSeparator()
        add_choice(menu, _("Paste a board or towers"), partial(self._commands.run, "paste"))
        if len(session.file_problems) > 1:
            listing = menu.addMenu(_("From the file"))
            listing.setStyleSheet("QMenu { menu-scrollable: 1; }")
            for place, problem in enumerate(session.file_problems[:_MOST_LISTED], 1):
                add_choice(listing, f"{place}.  {_describe(problem)}", partial(session.load, problem))
        if session.earlier:
            add_heading(menu, _("Earlier"))
        for title, problem in session.earlier:
            add_choice(menu, _describe(problem), partial(session.load, problem, title))

    def _fill_searches(self, menu: QMenu) -> None:
        for recipe in RECIPES.values():
            if recipe.in_lanes:
                add_choice(
                    menu, _(recipe.title), partial(self._session.race.add_lane, Spec.for_lane(recipe.name))
                )

    def _fill_settings(self, menu: QMenu) -> None:
        settings = self._settings
        add_heading(menu, _("Appearance"))
        for name, label in APPEARANCES.items():
            add_choice(menu, _(label), partial(self._choose, "appearance", name), name == settings.appearance)
        add_heading(menu, _("Arrow keys move"))
        for blank, label in ((False, _("A tile")), (True, _("The blank"))):
            add_choice(
                menu,
                label,
                partial(self._choose, "arrows_move_blank", blank),
                blank == settings.arrows_move_blank,
            )

    def _choose(self, key: str, value: str | bool) -> None:
        self._settings.choose(key, value)
        self._restyle()
