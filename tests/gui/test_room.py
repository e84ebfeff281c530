"""Where room is short, nothing is covered or cut through."""

import itertools

import pytest
from PySide6.QtCore import QSize

from engine.problems.examples import EXAMPLES
from engine.search.spec import Spec
from engine.session.lessons import LESSONS
from gui.maps.scene import MapScene


@pytest.mark.parametrize("size", [(330, 300), (375, 470), (460, 240)])
def test_no_name_on_a_map_covers_another(launch, size):
    launch()
    problem = EXAMPLES["romania"].build()
    drawn, scene = problem.places.copy(), MapScene(problem)
    scene.fit(QSize(*size))
    rects = [scene.node_rect(node) for node in range(len(drawn))]
    assert not any(one.intersects(other) for one, other in itertools.combinations(rects, 2))
    assert (problem.places == drawn).all()


def test_four_lanes_fit_the_smallest_window(launch):
    user = launch()
    user.session.load_example("romania")
    user.session.race.add_lane(Spec.read("ucs"))
    user.window.resize(1000, 640)
    user.wait()
    user.press(*["PgDown"] * 3)
    assert len(user.lanes) == 4
    assert all(one.geometry().right() < other.x() for one, other in itertools.pairwise(user.lanes))
    for lane in user.lanes:
        assert lane.title.width() >= lane.title.sizeHint().width()
        assert lane.tables.closed.verticalScrollBar().value() % lane.tables.closed.line_height == 0


def test_keys_turn_the_pages_of_lessons(launch):
    user = launch()
    strip = user.window.lesson
    user.press("N")
    assert strip.isHidden()
    user.choose("Lessons", "2.")
    user.refocus()
    user.press("N")
    assert strip.text.text() == LESSONS[1].pages[1].text
    user.press("Shift+N", "Shift+N")
    assert strip.text.text() == LESSONS[0].pages[-1].text
