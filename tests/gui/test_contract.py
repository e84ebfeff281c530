"""What every kind of problem promises. A new example is covered without a change here."""

import heapq
import importlib
import itertools
import math
import random

import pytest
from PySide6.QtWidgets import QApplication

from engine.formats.templates import problem_template
from engine.problems.examples import EXAMPLES
from engine.problems.family import Family
from engine.search.families import suitable
from engine.search.plan import Plan
from engine.search.promises import is_optimal
from engine.search.spec import Spec
from engine.session.methods import solve
from gui.kinds import kind_of
from tests.helpers import problem, record

BUILT = {name: example.build() for name, example in reversed(EXAMPLES.items())}
KINDS = {one.kind: name for name, one in BUILT.items() if one.family is Family.STATES}
NEAR = 400  # States explored around a solution.


@pytest.fixture(params=[*sorted(KINDS), "python"])
def source(request, tmp_path):
    (file := tmp_path / "own.py").write_text(problem_template())
    return KINDS.get(request.param, str(file))


def moves(subject, state):
    options = subject.successors(state)
    return [
        (action, subject.unpack(words), cost)
        for words, (action, cost, _h) in zip(options.states, options.moves.tolist(), strict=True)
    ]


def neighbourhood(subject):
    """A best solution's states and those near them, with their moves."""
    states, graph = list(solve(Plan(Spec("best"), subject)).route.states), {}
    for state in states:
        if state not in graph and len(graph) < NEAR:
            graph[state] = moves(subject, state)
            states += [child for _action, child, _cost in graph[state]]
    return graph


def distances(subject, graph):
    """To a goal, by ways inside the graph. They are the true ones where it is the whole space."""
    order, found = itertools.count(), {}
    waiting = [(0, next(order), state) for state in graph if subject.is_goal(state)]
    while waiting:
        far, _order, state = heapq.heappop(waiting)
        if state not in found:
            found[state] = far
            for before, options in graph.items():
                for cost in (cost for _action, child, cost in options if child == state):
                    heapq.heappush(waiting, (far + cost, next(order), before))
    return found


def test_a_state_is_read_as_it_is_written(source):
    subject = problem(source)
    for state in neighbourhood(subject):
        assert subject.unpack(subject.pack(state)) == state
        assert subject.with_texts(subject.text(state), None).start == state


def test_only_the_listed_moves_are_legal(source):
    subject = problem(source)
    graph, chance = neighbourhood(subject), random.Random(5)
    every_action = sorted({action for options in graph.values() for action, _child, _cost in options})
    for state in chance.sample(list(graph), min(len(graph), 25)):
        listed = {action: (child, cost) for action, child, cost in graph[state]}
        assert len(listed) == len(graph[state]) <= subject.branching
        for action in {*listed, *chance.choices(every_action, k=8)}:
            assert subject.result(state, action) == listed.get(action)
            assert subject.hint(state, action) if action in listed else subject.refusal(state, action)


def test_heuristics_keep_their_word(source):
    subject = problem(source)
    graph = neighbourhood(subject)
    true = distances(subject, graph)
    assert subject.unscaled(true[subject.start]) == record(subject, "ucs").solution_cost
    for heuristic in subject.heuristics:
        if heuristic.admissible and not heuristic.on_request:
            h = {state: subject.starting_at(state).estimate(heuristic.name) - 1e-9 for state in graph}
            assert all(h[state] <= subject.unscaled(far) for state, far in true.items()), heuristic.name
            assert not heuristic.consistent or all(
                h[state] <= h.get(child, math.inf) + subject.unscaled(cost) + 1e-9
                for state, options in graph.items()
                for _action, child, cost in options
            ), heuristic.name


def test_every_search_that_suits_keeps_its_promise(source):
    subject = problem(source)
    least = record(subject, "ucs").solution_cost
    for recipe in suitable(subject):
        found = solve(plan := Plan(Spec(recipe.name), subject), limit=1500)
        assert found.ending.status != "unsolvable", recipe.name
        if found.route:
            assert subject.replayed(found.route.actions) == list(found.route.states)
            assert found.route.cost == least if is_optimal(plan) else found.route.cost >= least, recipe.name


def test_it_is_played_to_the_goal_by_mouse(launch, source):
    user = launch(source)
    session, gestures = (
        user.session,
        importlib.import_module(f"tests.gui.gestures.{user.session.problem.kind}"),
    )
    start, plan = user.board, session.advice.actions
    user.click("Hint")
    assert user.canvas.hinted == plan[0]
    gestures.make_move(user, plan[0])
    assert user.board != start
    user.click("Undo")
    assert user.board == start
    user.press("Ctrl+C", "Ctrl+V")
    assert user.board == start and session.advice.actions == plan
    for action in plan:
        gestures.make_move(user, action)
    assert user.message.startswith("Solved, and")


def test_it_races_to_the_end_and_its_editor_keeps_it(launch, source):
    user = launch(source)
    user.press("P", "G", ".", ".", "F", "End")
    assert any(lane.frame.recording.solution_cost == user.session.least_cost for lane in user.lanes)
    assert not user.window.grab().isNull()
    before = user.session.problem
    if kind_of(before).editor:
        user.press("E")
        QApplication.activeModalWidget().accept()
        user.wait()
        after = user.session.problem
        assert (after.text(after.start), after.goal_text) == (before.text(before.start), before.goal_text)


def test_the_gallery_opens_each_example(launch):
    user = launch()
    user.click("Examples")
    gallery = QApplication.activeModalWidget()
    assert list(gallery.cards) == list(EXAMPLES) and not gallery.grab().isNull()
    user.click(gallery.cards["jugs"])
    assert user.board == "(0, 0)"
    user.refocus()
    user.press("Ctrl+E")
    user.qtbot.waitUntil(QApplication.activeModalWidget().isActiveWindow)
    user.press("Right", "Return")
    assert user.session.title == EXAMPLES["hardest-8"].title
