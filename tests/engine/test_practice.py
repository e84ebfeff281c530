import json
import math
import random

import pytest

import main
from engine.lab.practice.cutoffs import CutQuiz, new_tree
from engine.lab.practice.exercises import POINTS, exercise
from engine.lab.practice.grading import alternatives, grade
from engine.lab.practice.order import read_order
from engine.lab.practice.walk import Walk
from engine.recording.tables import open_rows
from engine.search.plan import Plan
from engine.search.spec import Spec
from engine.words import InputError
from tests.helpers import ours, problem, random_graph, random_problem, random_search, record

TIED = "digraph { start=S; G [goal=true]; S->A; S->B; A->C; B->D; C->G [cost=5]; D->G [cost=5] }"


def graded(source, search, text):
    subject = problem(source)
    return grade(Plan(Spec.read(search), subject), read_order(subject, [text]))


def taken(recording):
    return [recording.text(recording.took(step)) for step in range(1, recording.steps + 1)]


@pytest.mark.parametrize(
    ("source", "search", "text", "correct", "step", "words"),
    [
        ("highway", "astar", "S D E F G", True, None, "cost 13"),
        ("highway", "astar", "S D E", False, None, "not finished"),
        ("highway", "astar", "S A", False, 2, "3 + 10.4 = 13.4"),
        ("highway", "astar", "S G", False, 2, "not been generated"),
        ("highway", "astar", "S D S", False, 3, "taken at step 1"),
        ("highway", "astar", "S D E F G A", False, 6, "already over"),
        ("highway", "bfs", "S D", False, 2, "sibling"),
        (TIED, "ucs", "S B A D C G", True, None, "cost 7"),
        (TIED, "ucs:ties=oldest", "S B A D C G", False, 2, "ties go to the oldest"),
        ("[[3,12,8],[2,4,6]]", "alphabeta", "A B D E F C G", True, None, "right"),
        ("[[3,12,8],[2,4,6],[1]]", "alphabeta", "A B E F G C H I", False, 8, "pruned"),
    ],
)
def test_known_orders(source, search, text, correct, step, words):
    found = graded(source, search, text)
    assert (found.correct, found.first_wrong_step) == (correct, step)
    assert words in found.reason


@pytest.mark.parametrize(
    "text",
    [
        "s, d, e",
        "S->D → E",
        "1. S\r\n2. D\r\n\r\n3. E\r\n",
        "Order: S D E.",
        "SDE",
        "[S, D, E]",
        "S(11) D(12.9) E (12.9)",
        "# mine\nS;D\tE",
    ],
)
def test_an_order_as_people_write_it(text):
    assert read_order(problem("highway"), [text]) == ["S", "D", "E"]


def test_boards_and_slips():
    tiles, both = problem("283164705"), ["2 8 3/1 6 4/7 0 5", "2 8 3/1 0 4/7 6 5"]
    for text in ("283164705 283104765", "2 8 3\n1 6 4\n7 _ 5\n\n2 8 3\n1 _ 4\n7 6 5", ", ".join(both)):
        assert read_order(tiles, [text]) == both
    with pytest.raises(InputError, match="Sibiu"):
        read_order(problem("romania"), ["Arad Sibu"])


@pytest.mark.parametrize(
    ("name", "between"),
    [("grid", ", "), ("grid", " "), ("rewrite", "\n"), ("salesman", "\n"), ("jugs", ", ")],
)
def test_states_of_other_kinds(name, between):
    order = taken(record(name, "astar", steps=4))
    assert read_order(problem(name), [between.join(order)]) == order


def test_other_conventions_are_found():
    subject = problem("highway")
    plan, order = Plan(Spec("bfs"), subject), taken(record(subject, "bfs:test=selected,order=reverse"))
    (found,) = alternatives(plan, order, grade(plan, order))
    assert found.spec.settings == {"test": "selected", "order": "reverse"}


@pytest.mark.parametrize("seed", range(80))
def test_own_order_is_right_and_a_swap_is_caught(seed):
    chance = random.Random(seed)
    subject = ours(random_problem(chance))
    search = (
        random_search(chance, subject)[2] if seed % 10 else "ucs" if subject.obstacle() else "bidirectional"
    )
    recording = record(subject, search, steps=25)
    plan, order = recording.plan, taken(recording)
    assert grade(plan, order)[:2] == (recording.ending is not None, None)
    for step in chance.sample(range(1, len(order)), min(3, max(len(order) - 1, 0))):
        front = open_rows(recording, step - 1).tolist()
        if "ties" in plan.values and "ties" not in plan.spec.settings:
            tied = [recording.text(row) for row in front if recording.f(row) == recording.f(front[0])]
        else:
            tied = [order[step - 1]]
        if order[step] not in tied and (len(set(order)) == len(order) or len(tied) == 1):
            swapped = [*order[: step - 1], order[step], order[step - 1], *order[step + 1 :]]
            assert grade(plan, swapped).first_wrong_step == step


@pytest.mark.parametrize("seed", range(60))
def test_every_rule_for_ties_is_right_where_none_is_set(seed):
    chance = random.Random(seed)
    subject = ours(random_graph(chance))
    search = chance.choice(["astar:", "ucs:", "greedy:", "hill:", "beam:width=2,", "astar:reopen=propagate,"])
    search += chance.choice(["", "duplicates=ancestors,"])
    for rule in ("newest", "name", "goal-first"):
        recording = record(subject, f"{search}ties={rule}", steps=25)
        found = grade(Plan(Spec.read(search), subject), taken(recording))
        assert found.first_wrong_step is None
        assert found.correct or recording.ending is None


@pytest.mark.parametrize("seed", range(20))
def test_ties_settled_at_random_keep_open_in_order(seed):
    chance = random.Random(seed)
    walk = Walk(Plan(Spec(chance.choice(["ucs", "astar"])), problem("724506831")))
    for _ in range(30):
        f = {row: walk.recording.f(row) for row in walk.waiting()}
        lowest = [row for row in f if f[row] == min(f.values())]
        assert [row for row in f if walk.allows(row)] == lowest
        walk.take(row := chance.choice(lowest))
        assert walk.recording.took(walk.steps) == row


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_exercises_show_their_points(seed):
    def cost(made, search):
        return record(made.problem, search).solution_cost

    greedy, reopen, over, plain = (exercise(point, seed) for point in POINTS)
    assert cost(greedy, "greedy") > cost(greedy, "ucs") == cost(greedy, "astar")
    assert cost(reopen, "astar:reopen=no") > cost(reopen, "astar") == cost(reopen, "ucs")
    assert cost(over, "astar") > cost(over, "ucs")
    for search in ("astar", "ucs", "greedy"):
        assert taken(record(plain.problem, f"{search}:ties=oldest")) == taken(
            record(plain.problem, f"{search}:ties=newest")
        )
    assert exercise("greedy", seed).problem.graph.edges == greedy.problem.graph.edges


def pruned_in_order(tree, node=0, alpha=-math.inf, beta=math.inf):
    """The value, and the first node that each cut-off prunes."""
    children, cuts, is_max = tree.table.children(node).tolist(), [], tree.max_moves(node)
    for child in children:
        if alpha >= beta:
            cuts.append(child)
            break
        value, below = pruned_in_order(tree, child, alpha, beta)
        cuts += below
        alpha, beta = (max(alpha, value), beta) if is_max else (alpha, min(beta, value))
    return (alpha if is_max else beta) if children else tree.table.results[node], cuts


@pytest.mark.parametrize("seed", range(10))
def test_cut_offs_are_accepted_only_in_their_order(seed):
    quiz = CutQuiz(new_tree(seed))
    cuts = pruned_in_order(quiz.tree)[1]
    for place, node in enumerate(cuts):
        assert not any(quiz.pick(other)[0] for other in [*cuts[:place], *cuts[place + 1 :], 0, 1])
        assert not quiz.say_none_is_left()[0]
        assert quiz.pick(node)[0]
    assert quiz.say_none_is_left()[0]


def test_the_command(capsys):
    assert main.run(["grade", "highway", "-s", "astar", "--took", "S", "A", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["correct"], answer["first_wrong_step"]) == (False, 2)
    for search, state in (("best", "S"), ("astar", "Z")):
        assert main.run(["grade", "highway", "-s", search, "--took", state]) == 2
