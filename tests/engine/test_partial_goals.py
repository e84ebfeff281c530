import functools
import random

import pytest

from engine.formats.problems import read_pasted, read_text
from engine.problems.rules import estimate, expand
from engine.search.plan import Plan
from engine.search.spec import Spec
from engine.session.advice import advise
from engine.session.methods import solve
from engine.words import InputError
from tests.helpers import problem

NAMES = "ABCDEF"


@functools.cache
def whole_space(count):
    """Every state, with its neighbours. The table is `count`."""
    space, waiting = {}, [(count,) * count]
    while waiting:
        if (state := waiting.pop()) not in space:
            clear = [block for block in range(count) if block not in state]
            moves = ((x, y) for x in clear for y in (count, *clear) if y not in (x, state[x]))
            space[state] = [(*state[:x], y, *state[x + 1 :]) for x, y in moves]
            waiting += space[state]
    return space


def distances(count, facts):
    def holds(state, upper, lower):
        return lower not in state if upper is None else state[upper] == lower

    space = whole_space(count)
    level = {state for state in space if all(holds(state, *fact) for fact in facts)}
    found, distance = {}, 0
    while level:
        found |= dict.fromkeys(level, distance)
        level, distance = {near for state in level for near in space[state]} - found.keys(), distance + 1
    return found


def random_case(seed, count):
    """Some of the facts of one state, and now and then one of another."""
    chance, states = random.Random(seed), sorted(whole_space(count))

    def facts_of(state):
        return [*enumerate(state), *((None, block) for block in range(count) if block not in state)]

    share = chance.choice([0.3, 0.6, 0.85])
    facts = [fact for fact in facts_of(chance.choice(states)) if chance.random() < share]
    facts += chance.sample(facts_of(chance.choice(states)), chance.choice([0, 0, 1]))
    chance.shuffle(facts)
    names = [*NAMES[:count], "table"]
    text = " ".join(f"(clear {names[y]})" if x is None else f"(on {names[x]} {names[y]})" for x, y in facts)
    world = problem("/".join(NAMES[:count]), text or "*").starting_at(chance.choice(states))
    return world, distances(count, facts), chance


@pytest.mark.parametrize("count", [2, 3, 4, 5, 6])
def test_the_goal_test_and_every_heuristic_agree_with_breadth_first_search(count):
    for seed in range(16):
        world, truth, chance = random_case(seed, count)
        states = sorted(whole_space(count))
        assert bool(world.obstacle()) == (not truth)
        assert sorted(world.wanted.states()) == [state for state in states if truth.get(state) == 0]
        assert world.with_texts(None, world.goal_text).goal_text == world.goal_text
        assert not truth or world.with_texts(None, world.goal_text) == world
        rules, out = {h.name: world.rules(h.name) for h in world.heuristics}, world.room_for_successors()
        for state in chance.sample(states, min(len(states), 12)):
            assert world.is_goal(state) == (truth.get(state) == 0)
            for name in rules if truth else ():
                h = estimate(rules[name], world.pack(state))
                assert h == truth[state] if name == "deadlocks" else h <= truth[state]
                for index in range(expand(rules[name], world.pack(state), h, 0, out)):
                    assert out.moves["h"][index] == estimate(rules[name], out.states[index]) >= h - 1


@pytest.mark.parametrize(
    "search", ["best", "bfs", "astar", "astar:h=deadlocks", "idastar", "bidirectional", "quick"]
)
def test_searches_find_the_optimum(search):
    for seed in range(100, 130):
        world, truth, _chance = random_case(seed, 5)
        found = solve(Plan(Spec.read(search), world))
        if not truth:
            assert found.ending.status == "unsolvable"
        else:
            assert truth[found.route.states[-1]] == 0
            assert search == "quick" or (found.optimal and found.route.cost == truth[world.start])


def test_the_coach_knows_the_distance():
    for seed in range(40):
        world, truth, _chance = random_case(seed, 6)
        assert advise(world)[:2] == (truth.get(world.start),) * 2


def test_a_partial_goal_among_many_blocks():
    world = problem("A").resized([40]).shuffled(random.Random(1))
    world = world.with_texts(None, "* N1 A M1/Z *")
    best, searched = (solve(Plan(Spec.read(search), world)) for search in ("best", "astar:h=deadlocks"))
    assert best.route.cost == searched.route.cost == searched.h0 > 2
    assert all(not world.is_goal(state) for state in best.route.states[:-1])
    with pytest.raises(InputError, match="searched backward"):
        Plan(Spec("bidirectional"), world)


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("on(a, b)", "* B A *"),
        ("ON(A,B) and ON(B,C) and ON(C,D)", "D C B A"),
        ("(and (on a b) (clear a) (on-table b) (handempty))", "B A/*"),
        ("… b a/c...", "* B A/C *"),
        ("*", "*"),
        ("A B C/*", "A B C/D"),
        ("on(a, b), on(b, a)", "ON(A, B), ON(B, A)"),
    ],
)
def test_typed_goals(typed, printed):
    assert problem("A/B/C/D", typed).goal_text == printed


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("A * B", "not between"),
        ("on(A, E)", "no block “E”"),
        ("on(A)", "two names"),
        ("on(A,B) C", "not a fact"),
    ],
)
def test_bad_goals(typed, complaint):
    with pytest.raises(InputError, match=complaint):
        problem("A/B/C/D", typed)


def test_a_partial_goal_outlasts_a_new_start():
    world = read_text("Start: A B/C\nGoal: * C A *")[0]
    others = world.shuffled(), world.with_texts("C B A", None), read_pasted("A/B/C", world)[0]
    assert {one.goal_text for one in others} == {"* C A *"}
    assert not others[0].is_goal(others[0].start)
    assert world.with_texts(None, "*").shuffled().goal_text == "*"
