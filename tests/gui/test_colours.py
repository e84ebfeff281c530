import itertools

import pytest

from gui import theme
from tests.gui.sight import SIGHTS, contrast, distance

pytestmark = pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
MEANINGS = ("open", "closed", "current", "solution", "selected", "error")


@pytest.mark.parametrize("sight", SIGHTS)
def test_meanings_and_lanes_stay_apart(colours, sight):
    for inks, least in (([getattr(colours, name) for name in MEANINGS], 20), (colours.lanes, 25)):
        assert [pair for pair in itertools.combinations(inks, 2) if distance(*pair, sight) < least] == []
        assert min(contrast(ink, colours.card, sight) for ink in inks) >= 3


def test_text_has_the_contrast_of_wcag_aa(colours):
    grounds = ("card", "desk", "band", "well", *(name for name in vars(colours) if name.endswith("_fill")))
    pairs = [
        *itertools.product(("text", "quiet"), grounds),
        *itertools.product(MEANINGS, ["card"]),
        *itertools.product(("accent", "solution", "error"), ("card", "desk", "band")),
        ("solution", "solution_fill"),
        ("accent", "open_fill"),
        ("on_accent", "accent"),
        ("on_settled", "settled"),
        ("text", "piece"),
    ]
    assert [pair for pair in pairs if contrast(*(getattr(colours, name) for name in pair)) < 4.5] == []
    assert min(contrast(ink, colours.card) for ink in colours.lanes) >= 4.5
