import itertools
import math
import random

import pytest

from engine.formats.answers import recorded_answer
from engine.formats.graphs.dot import dot_text
from engine.formats.reductions import reductions_text
from engine.problems.classics import hanoi_ways
from engine.problems.lines import LineError
from engine.problems.reductions.towers import HanoiReduction
from engine.recording.history import history
from engine.recording.phases import phases
from engine.recording.story import plain, story
from engine.recording.tables import open_rows
from engine.search.plan import Plan
from engine.search.reductions.explored import EXPANDED, SOLVED, TIP, UNSOLVABLE
from engine.search.spec import Spec
from engine.session.advice import advise, suitable_depth
from engine.session.methods import record, run_to_end
from engine.session.play import Play
from engine.session.preview import preview_of, replay_of
from engine.words import InputError
from tests.helpers import problem

CBZ = "Start: C, B, Z\nPrimitive: M\nC -> D, L\nC -> B, M\nB -> M, M\nZ -> B, B, M\n"


def recorded(subject, search="aostar", limit=None):
    subject = problem(subject) if isinstance(subject, str) else subject
    return record(Plan(Spec.read(search), subject), run_to_end, limit)


def answer(subject, search="aostar", limit=None, trace=None):
    return recorded_answer("", search, recorded(subject, search, limit), trace)


def values(rules, known):
    """Value iteration down from infinity, so that no cycle can support itself."""
    found = {**{source: math.inf for source, _ends, _cost in rules}, **known}
    for _round in range(len(found) + 1):
        for source, ends, cost in rules:
            if source not in known:
                found[source] = min(found[source], cost + sum(found.get(end, math.inf) for end in ends))
    return found


def random_graph(chance, cyclic, shares=(0, 0.5, 1)):
    count = chance.randint(3, 12)
    costs = chance.choice([[1], [0, 1], [0, 0, 3], range(1, 9)])
    rules = [
        (
            node,
            chance.choices(range(0 if cyclic else node + 1, count), k=chance.choice([1, 1, 2, 3])),
            chance.choice(costs),
        )
        for node in range(count - 1)
        for _connector in range(chance.choice([0, 1, 2, 2, 3]) or not node)
    ]
    primitives = {count - 1, chance.randrange(1, count)}
    true = values(rules, dict.fromkeys(primitives, 0))
    lines = ["Start: n0", "Primitive: " + " ".join(f"n{node}" for node in primitives)]
    lines += [f"n{source} -> {' '.join(f'n{end}' for end in ends)} : {cost}" for source, ends, cost in rules]
    for node in {node for source, ends, _cost in rules for node in (source, *ends)}:
        lines.append(f"h: n{node} = {int(min(true.get(node, 9), 40) * chance.choice(shares))}")
    return problem("\n".join(lines)), true[0]


def test_nilssons_graph():
    found = answer("nilsson-andor", trace=9)
    assert [step["took"] for step in found["trace"]] == ["n0", "n1", "n4", "n5"]
    assert found["trace"][1] == {"took": "n1", "open": ["n4", "n5", "n2", "n3"], "closed": ["n0", "n1"]}
    assert (found["cost"], found["leaves"], found["optimal"]) == (5, 3, True)
    assert found["actions"] == ["n0→(n4, n5)", "n4→n8", "n5→(n7, n8)"]
    sentences = [plain(phase.sentence) for phase in phases(recorded("nilsson-andor"), 2)]
    assert sentences[-1] == "n0 moves its mark to (n4, n5): 2 + 1 + 1 = 4, against 6 through n1. It was 3."


@pytest.mark.parametrize("cyclic", [False, True])
def test_searches_agree_with_value_iteration(cyclic):
    chance = random.Random(cyclic)
    for _case in range(250):
        subject, least = random_graph(chance, cyclic)
        for search in ("aostar", "aostar:h=zero", "best", "bfs", "dfs"):
            found = answer(subject, search)
            assert found["status"] == ("unsolvable" if least == math.inf else "solved")
            if least < math.inf:
                assert found["optimal"] == ("fs" not in search)
                assert found["cost"] == least if found["optimal"] else found["cost"] >= least
        if least < math.inf:
            assert answer(subject, f"dfs:depth={suitable_depth(subject)}")["status"] == "solved"
            assert answer(subject, "dfs:depth=1")["status"] != "unsolvable"
            game = Play(subject)
            game.make(advise(subject).actions)
            assert game.solved and game.cost == least


def test_every_step_leaves_the_costs_of_the_graph_so_far():
    chance = random.Random(3)
    for case in range(300):
        subject, least = random_graph(chance, case % 3, shares=(0, 1, 1, 3))
        recording = recorded(subject)
        found = recorded_answer("", "", recording)
        assert (found["status"] == "solved") == (least < math.inf)
        assert not found["optimal"] or found["cost"] == least
        for step in range(recording.steps + 1):
            now = [recording.at(row, recording.moment(step)) for row in range(recording.rows_at(step))]
            rules = recording.journal.connectors[: recording.journal.connectors_made[step]]
            true = values(rules, {one.row: one.cost for one in now if one.label in (TIP, SOLVED)})
            assert all(one.cost == true[one.row] for one in now if one.label == EXPANDED)
            assert all(true.get(one.row, math.inf) == math.inf for one in now if one.label == UNSOLVABLE)


def test_every_step_is_told_and_takes_the_front_of_open():
    chance = random.Random(4)
    for case in range(120):
        recording = recorded(
            random_graph(chance, case % 2)[0], chance.choice(["aostar", "bfs", "dfs", "dfs:depth=2"])
        )
        for step in range(recording.steps + 1):
            assert story(recording, step) and history(recording, 0, step)
            assert phases(recording, step)[-1].successors == recording.moment(step)
            assert len(open_rows(recording, step)) == recording.counters(step).open
            if step < recording.steps and not recording.plan.informed:
                tips = recording.tips(*recording.labels(recording.moment(step)), 0)
                assert tips[0] == recording.took(step + 1)


def test_blind_searches_drop_what_no_longer_matters():
    assert [step["took"] for step in answer("cbz", "dfs", trace=9)["trace"]] == [
        "(C, B, Z)",
        "C",
        "D",
        "B",
        "Z",
    ]
    assert answer("cbz", "dfs:depth=1")["status"] == "not-found"
    assert answer("cbz", "bfs", limit=3)["status"] == "limit"


@pytest.mark.parametrize("search", ["aostar", "bfs", "dfs", "best"])
def test_a_cycle_is_named(search):
    found = answer("Start: A\nPrimitive: M\nA -> B, M\nB -> C\nC -> A", search)
    assert found["status"] == "unsolvable" and "A → B → C → A" in found["summary"]


def test_a_node_with_many_connectors():
    rules = (f"r -> a{at} : {at % 5}\na{at} -> P : {9 - at % 7}" for at in range(100))
    assert answer("Primitive: P\n" + "\n".join(rules))["actions"] == ["r→a20", "a20→P"]


def test_an_h_in_python_is_refused(tmp_path):
    (file := tmp_path / "h.py").write_text("def h(state, goal): return 0")
    with pytest.raises(InputError, match="no heuristic in Python"):
        answer("cbz", f"aostar:h={file}")


def test_depth_and_sharing_need_no_recursion_or_unfolding():
    chain = problem("Primitive: n5000\n" + "\n".join(f"n{at} -> n{at + 1}" for at in range(5000)))
    assert [answer(chain, search)["cost"] for search in ("best", "dfs")] == [5000, 5000]
    doubling = "Reductions:\n" + "\n".join(f"n{at} -> n{at + 1}, n{at + 1}" for at in range(200))
    assert answer(problem(doubling, start="n120"))["leaves"] == 2**80
    with pytest.raises(InputError, match="30 digits"):
        answer(doubling, "best")


@pytest.mark.parametrize(
    ("start", "leaves"),
    [(None, 7), ("(5, 2, 1)", 31), ("10", 1023), ("4 discs", 15), ("(1 A C)", 1), ("64,1,3", 2**64 - 1)],
)
def test_hanoi_has_a_leaf_for_each_move(start, leaves):
    found = answer(problem("hanoi-reduction", start=start))
    assert found["leaves"] == found["cost"] == leaves and len(found["actions"]) == min(leaves, 65_535)


def test_hanoi_is_reduced_from_any_board():
    chance = random.Random(5)
    for _case in range(60):
        start, goal = (tuple(chance.choices([1, 2, 3], k=4)) for _end in range(2))
        subject = HanoiReduction(start, chance.choice([goal, (3,) * 4]))
        assert subject.with_texts(subject.text(start), subject.goal_text) == subject
        recording = recorded(subject)
        states = subject.replayed(advise(subject).actions)
        assert recording.solution_cost == len(states) - 1 == hanoi_ways.distance(start, subject.goal)
        walks = [
            replay_of(recording),
            *(preview_of(recording, row) for row in range(len(recording.journal.nodes))),
        ]
        for walk in walks:
            trail = walk.trail(99)
            assert all(hanoi_ways.distance(*pair) == 1 for pair in itertools.pairwise(trail))
        assert walks[0].state == subject.goal


@pytest.mark.parametrize(
    "text",
    [
        CBZ,
        "My rules\r\n\r\nSTART = (C, B, Z)\r\nterminals: {M}\r\nRules:\r\n"
        "R1: C → (D, L)\r\nR2: C → (B, M)\r\nR3: B → (M, M)\r\nR4: Z → (B, B, M)",
        "Start: CBZ\nPrimitive: M\nC => DL | BM; B => MM; Z => BBM  # as in the book",
        "start: C B Z\ngoal: M\nC -> (D, L) or (B, M)\nB -> M and M\nZ -> B + B + M : 3",
        "AND/OR graph\nStart\nC, B, Z\nPrimitives:\nM\nC {D L} {B M}\nB: {M M}\nZ -> {B B M} cost 3",
    ],
)
def test_rules_are_read_as_people_write_them(text):
    assert reductions_text(problem(text)) == reductions_text(problem("cbz"))
    assert (answer(text)["leaves"], answer(text)["cost"]) == (10, 13)


def test_rules_survive_saving():
    text = "Get a TV -> Steal one : 9.5 | Earn money, Buy one\nEarn money -> Work\n"
    text += "Reductions:\nh: Earn money = 0.5"
    saved = reductions_text(problem(text))
    assert reductions_text(problem(saved)) == saved
    assert (answer(saved)["cost"], answer(saved)["start"]) == (3, "Get a TV")


@pytest.mark.parametrize(
    "line", ["C ->", "C D", "C -> D -> L", "C, D -> M", "C -> M : -1", "h: Q = 1", "h: C", "Start: C"]
)
def test_a_bad_rule_is_refused_with_its_line(line):
    with pytest.raises(LineError) as refusal:
        problem(CBZ + line)
    assert refusal.value.line == 7


def test_dot_keeps_an_and_or_graph():
    before = problem("nilsson-andor")
    after = problem(dot_text(before.drawing))
    assert (after.network.graph.nodes, after.network.graph.edges) == (
        before.network.graph.nodes,
        before.network.graph.edges,
    )
    assert (after.start, after.goal_text) == (before.start, "n7, n8")
    assert answer("digraph { a -> {b c} [and=1]; a -> d [cost=3] }")["actions"] == ["a→(b, c)"]
    assert answer("digraph { a [and=true]; a -> b; a -> c; b [primitive=true] }")["status"] == "unsolvable"
    assert problem("digraph { a -> b; a -> c }").kind == "graph"


@pytest.mark.parametrize(
    ("rule", "cause"),
    [("S -> M, M (3)", "is no name"), ("S -> M ×2", "is no name"), ("S -> M, m", "letter case")],
)
def test_a_stray_word_in_a_reduction_is_no_dead_end(rule, cause):
    with pytest.raises(InputError, match=cause):
        problem(f"Primitive: M\n{rule}")
