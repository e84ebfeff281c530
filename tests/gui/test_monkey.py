import random

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from tests.gui.user import LEFT

KEYS = ["Space", ".", ".", ",", "F", "F", "Shift+F", "Home", "End", "P", "G", "T", "S", "H", "R", "]", "Esc"]
KEYS += ["Left", "Up", "Right", "Down", "Ctrl+Z"]
OPENS_A_WINDOW = (
    "Open",
    "Edit",
    "Draw",
    "Save",
    "Keys",
    "Another",
    "Remove the stored",
    "Build",
    "From the file",
)


def fold_something(user, tree, chance):
    if tree.folding.handles and chance.random() < 0.4:
        user.click(tree, chance.choice(tree.folding.handles).rect.center(), wait=False)
    else:
        user.right_click(tree, tree.centre_of(int(tree.director.frame.rows * chance.random() ** 3)))
        tree.folding.menu.actions()[0].trigger()


@pytest.mark.parametrize("seed", range(3))
def test_random_use_during_races_breaks_nothing(launch, seed):
    chance, user = random.Random(seed), launch(limit=20_000)

    def somewhere(widget):
        return QPoint(chance.randrange(widget.width()), chance.randrange(widget.height()))

    for _ in range(300):
        buttons = [
            one for one in user.window.findChildren(QPushButton) if one.isVisible() and one.isEnabled()
        ]
        button, lane, action = chance.choice(buttons), chance.choice(user.lanes), chance.random()
        view = chance.choice(
            [
                getattr(user.canvas, "map", user.canvas),
                lane.stage.map or lane.tree,
                lane.tables.open.viewport(),
            ]
        )
        if action < 0.4:
            user.press(chance.choice(KEYS), wait=False)
        elif action < 0.6 and view.isVisible() and view.height():
            start = somewhere(view)
            QTest.mousePress(view, LEFT, pos=start)
            QTest.mouseMove(view, end := chance.choice([start, somewhere(view)]))
            QTest.mouseRelease(view, LEFT, pos=end)
        elif action < 0.7 and lane.tree.isVisible() and lane.frame:
            fold_something(user, lane.tree, chance)
        elif button.menu():
            button.menu().aboutToShow.emit()
            choices = [one for one in button.menu().actions() if not one.text().startswith(OPENS_A_WINDOW)]
            if choices:
                chance.choice(choices).trigger()
        elif not button.text().startswith(OPENS_A_WINDOW):
            user.click(button, wait=False)
        for opened in (QApplication.activePopupWidget(), QApplication.activeModalWidget()):
            if opened:
                opened.close()
                user.refocus()
        user.qtbot.wait(chance.choice([0, 1, 15]))
    user.session.browser.deselect()
    user.session.race.pause()
    user.wait()  # A jump that was asked for may still be on its way.
    user.press("R", "Home")
    assert [lane.frame.step for lane in user.lanes] == [0] * len(user.session.race.lanes)
