import dataclasses
import threading
import time
from types import SimpleNamespace

import numpy as np
import pytest

from engine.problems.own.textbook import Source, TextbookProblem
from engine.problems.state_graph import MAX_STATES, UNKNOWN, explore
from engine.session.surveyor import Surveyor
from tests.helpers import problem


def own(children):
    rules = SimpleNamespace(
        initial=0, actions=children, result=lambda _at, to: to, is_goal=lambda at: at == 3
    )
    return TextbookProblem(0, Source(rules), "own")


def settle(surveyor):
    deadline = time.monotonic() + 20
    while surveyor.busy and time.monotonic() < deadline:
        surveyor.deliver()
        time.sleep(0.002)


@pytest.mark.parametrize(
    ("source", "states", "edges"),
    [
        ("jugs", 14, 35),
        ("hanoi", 27, 39),
        ("three-blocks", 13, 15),
        ("missionaries", 16, 17),
        ("4 5 0/1 2 3", 360, 420),
    ],
)
def test_every_state_has_a_place_of_its_own(source, states, edges):
    graph = explore(problem(source))
    assert (len(graph.states), len(graph.edges)) == (states, edges)
    assert len(np.unique(graph.places.round(3), axis=0)) == states
    assert graph.nodes(graph.words).tolist() == list(range(states))
    assert (graph.places == explore(problem(source)).places).all()


def test_hanoi_is_made_of_equal_triangles():
    graph = explore(problem("hanoi", start="5 discs"))
    lengths = np.hypot(*(graph.places[graph.edges[:, 0]] - graph.places[graph.edges[:, 1]]).T)
    assert np.allclose(lengths, 2)
    assert np.ptp(graph.places[:, 0]) == 2 * 31


def test_states_of_several_words_are_told_apart():
    words = np.array([[1, 0], [0, 1], [1, 256], [-1, 0]])
    graph = dataclasses.replace(explore(problem("jugs")), words=words[:3])
    assert graph.nodes(words[::-1]).tolist() == [UNKNOWN, 2, 1, 0]


def test_a_state_out_of_reach_is_unknown():
    jugs = problem("jugs")
    assert explore(jugs).nodes(np.array([jugs.pack((1, 1)), jugs.pack((0, 0))])).tolist() == [UNKNOWN, 0]


@pytest.mark.parametrize("count", [1, 2, 3, 200])
def test_a_chain_with_loops_is_laid_out_compactly(count):
    graph = explore(own(lambda at: [at, min(at + 1, count - 1)]))
    assert len(np.unique(graph.places.round(3), axis=0)) == count
    assert np.ptp(graph.places, axis=0).max() < 20


def test_exploring_stops_at_the_limit():
    asked = []
    assert explore(own(lambda at: asked.append(at) or [at + 1])) is None
    assert len(asked) == MAX_STATES
    assert explore(problem("nilsson-8"), pause=pytest.fail) is None


def test_code_that_blocks_or_fails_holds_up_no_other_problem():
    entered, released, surveyor = threading.Event(), threading.Event(), Surveyor()
    surveyor.survey(own(lambda _at: [entered.set(), released.wait(20)]))
    assert entered.wait(20)
    surveyor.survey(failing := own(lambda at: [1 / at]))
    settle(surveyor)
    assert surveyor.graph_of(failing) is None
    surveyor.survey(jugs := problem("jugs"))
    settle(surveyor)
    assert surveyor.graph_of(jugs) is surveyor.graph_of(jugs.starting_at((4, 0))) is not None
    released.set()
    surveyor.close()
