"""The top bar's menus that act on the lanes."""

import itertools
from functools import partial

from PySide6.QtWidgets import QMenu

from engine.search.conventions import CONVENTIONS, USUAL
from engine.search.families import suitable
from engine.search.spec import Spec
from engine.session.race import Race
from engine.words import _
from gui.lanes.verdict import lane_names
from gui.widgets import add_choice, add_heading


def fill_searches(race: Race, menu: QMenu) -> None:
    menu.setToolTipsVisible(True)
    for recipe in suitable(race.problem):
        if recipe.in_lanes:
            spec = Spec.for_lane(recipe, race.conventions or USUAL)
            add_choice(menu, _(recipe.title), partial(race.add_lane, spec)).setToolTip(_(recipe.summary))


def fill_conventions(race: Race, menu: QMenu) -> None:
    menu.setToolTipsVisible(True)
    for name, course in CONVENTIONS.items():
        add_choice(menu, _(course.label), partial(race.follow, name), name == race.conventions).setToolTip(
            _(course.summary)
        )


def fill_comparisons(race: Race, menu: QMenu) -> None:
    names = lane_names(race.lanes)
    for pair in itertools.combinations(race.lanes, 2):
        add_heading(menu, _("{one} and {other}").format(one=names[pair[0]], other=names[pair[1]]))
        add_choice(menu, _("Go to the first step where they differ"), partial(race.find_difference, *pair))
        marked = race.rivals == pair
        add_choice(
            menu,
            _("Mark the nodes that only one expanded"),
            partial(race.compare, None if marked else pair),
            marked,
        )
