import json
import math
import random

import numpy as np
import pytest

from engine.formats.games import tree_text
from engine.formats.problems import read_pasted, read_problems
from engine.problems.games.grundy import Grundy
from engine.problems.games.nesting import MAX_DEPTH
from engine.problems.games.table import WIN
from engine.problems.games.tictactoe import TicTacToe
from engine.problems.games.tree import GameTree
from engine.recording.games.story import beats
from engine.recording.history import history
from engine.recording.solution import report
from engine.recording.story import plain, story
from engine.recording.tables import open_rows
from engine.search.games import search as game_search
from engine.search.plan import Plan
from engine.search.report import Ending
from engine.search.spec import Spec
from engine.session.advice import advise
from engine.session.families import recording_of
from engine.session.games.choice import choose, explained
from engine.session.methods import record, run_to_end
from engine.words import InputError
from tests.helpers import problem

TWO_PLY = "[[3,12,8],[2,4,6],[14,5,2]]"


def run(game, search, limit=None):
    return record(
        Plan(Spec.read(search), problem(game) if isinstance(game, str) else game), run_to_end, limit
    )


def random_lists(chance, depth):
    if depth == 0:
        return chance.choice([chance.randint(-3, 3), chance.randint(-8, 8) / 2])
    return [random_lists(chance, chance.choice([depth - 1] * 4 + [0])) for _ in range(chance.randint(1, 3))]


def leaves_of(node):
    return [leaf for child in node for leaf in leaves_of(child)] if isinstance(node, list) else [node]


def mean(node):
    return np.round(sum(leaves_of(node)) / len(leaves_of(node)), 2)


def minimax(node, for_max, depth=math.inf):
    if not isinstance(node, list):
        return node
    if depth == 0:
        return mean(node)
    return (max if for_max else min)(minimax(child, not for_max, depth - 1) for child in node)


def reference(node, for_max, depth, order, prunes, taken, alpha=-math.inf, beta=math.inf):
    """The value and the principal variation. `taken` gets each node, with its true value."""
    taken.append((node, minimax(node, for_max, depth)))
    if depth == 0 or not isinstance(node, list):
        return taken[-1][1], [node]
    if order != "given":
        sight = depth if depth == math.inf else 0
        node_order = sorted(
            node, key=lambda child: minimax(child, not for_max, sight), reverse=for_max == (order == "best")
        )
    best = None
    for child in node if order == "given" else node_order:
        found = reference(child, not for_max, depth - 1, order, prunes, taken, alpha, beta)
        if best is None or (found[0] > best[0] if for_max else found[0] < best[0]):
            best = found
        alpha, beta = (max(alpha, best[0]), beta) if for_max else (alpha, min(beta, best[0]))
        if prunes and alpha >= beta:
            break
    return best[0], [node, *best[1]]


def lists_at(recording, row):
    nodes = recording.game.nodes
    return json.loads(nodes.text[nodes.span(recording.state(row))])


@pytest.mark.parametrize("planted", [0, game_search.MOST_PLANTED])
@pytest.mark.parametrize("name", ["minimax", "alphabeta"])
def test_searches_agree_with_the_plain_recursion(name, planted, monkeypatch):
    monkeypatch.setattr(game_search, "MOST_PLANTED", planted)
    chance = random.Random(6)
    for _ in range(90):
        lists, order = random_lists(chance, chance.randint(1, 5)), chance.choice(["given", "best", "worst"])
        depth, taken = chance.choice([math.inf, math.inf, 0, 1, 2, 3]), []
        value, variation = reference(lists, True, depth, order, name == "alphabeta", taken)
        bound = "none" if depth == math.inf else depth
        recording = run(GameTree.read(json.dumps(lists)), f"{name}:order={order},depth={bound}")
        rows = [recording.took(step) for step in range(1, recording.steps + 1)]
        assert report(recording).extras["value"] == value == minimax(lists, True, depth)
        assert [lists_at(recording, row) for row in rows] == [node for node, _true in taken]
        assert report(recording).extras["leaves"] == sum(map(recording.is_leaf, rows))
        assert [lists_at(recording, row) for row in recording.path(recording.goal)] == variation
        truths = {row: true for row, (_node, true) in zip(rows, taken, strict=True)}
        for step in range(1, recording.steps + 1):
            assert len(open_rows(recording, step)) == recording.counters(step).open
            assert open_rows(recording, step - 1)[0] == rows[step - 1]
            assert story(recording, step) and history(recording, rows[step - 1], recording.steps)
            for beat in beats(recording, step):
                known, true = recording.knowledge(beat.row, beat.moment), truths[beat.row]
                if known.relation != "?":
                    assert {"=": true == known.value, "≥": true >= known.value, "≤": true <= known.value}[
                        known.relation
                    ]
        assert recording.knowledge(0, recording.moment(recording.steps)).relation == "="


def test_a_deep_cut_off_names_the_ancestor_that_gave_the_bound():
    recording = run(GameTree.read("[5,[[[3,9],4]]]"), "alphabeta")
    assert "at most 3 at E, but is sure of 5 at A (α). H is pruned." in plain(story(recording, 6))
    end = recording.moment(recording.steps)
    assert [recording.known_text(recording.knowledge(row, end)) for row in range(5)] == [
        "5",
        "5",
        "4",
        "4",
        "≤3",
    ]


def test_the_past_is_the_same_while_the_search_runs():
    whole, search = (
        run("tictactoe", "alphabeta"),
        game_search.GameSearch(Plan(Spec("alphabeta"), TicTacToe())),
    )
    for step in (1, 9, 40, 777):
        search.run(step)
        early = recording_of(search)
        assert story(early, step) == story(whole, step)
        for row in range(early.rows_at(step)):
            assert early.knowledge(row, early.moment(step)) == whole.knowledge(row, whole.moment(step))


@pytest.mark.parametrize(
    ("source", "search", "value", "leaves"),
    [
        ("two-ply", "minimax", 3, 9),
        ("two-ply", "alphabeta", 3, 7),
        ("two-ply", "alphabeta:order=best", 3, 5),
        ("two-ply", "alphabeta:order=worst", 3, 9),
        ("tictactoe", "minimax", 0, 255_168),
        ("tictactoe", "alphabeta", 0, 7330),
        ("tictactoe", "minimax:depth=2", 1, 72),
        ("grundy", "minimax", -1, 7),
    ],
)
def test_the_examples(source, search, value, leaves):
    extras = report(run(source, search)).extras
    assert (extras["value"], extras["leaves"]) == (value, leaves)


def test_grundys_lost_piles_and_the_nim_sum():
    lost = [pile for pile in range(1, 21) if Grundy((pile,)).true_value((pile,)) < 0]
    assert lost == [1, 2, 4, 7, 10, 20]
    game = Grundy((12,))
    assert (game.evaluate() * WIN == game.table.true_values).all()


def test_the_engine_makes_the_move_that_its_lanes_find():
    chance = random.Random(2)
    for game in (TicTacToe(), Grundy((11,))):
        for state in chance.sample([one for one in game.states if game.moves(one)], 30):
            position, depth = game.with_texts(game.text(state), None), chance.choice([1, 2, 3, None])
            assert position.start == state
            choice = choose(position, depth, game.heuristics[-1].name)
            recording = run(position, f"alphabeta:depth={depth or 'none'},h={game.heuristics[-1].name}")
            assert (choice.action, choice.value) == (
                report(recording).route.actions[0],
                recording.scores[0].value,
            )
            assert game.action_text(choice.action) in explained(position, choice, depth)


def test_a_win_outranks_every_evaluation():
    found = report(run(TicTacToe().with_start("XX./O../O.."), "minimax:depth=1"))
    assert (found.route.actions, found.extras["outcome"]) == ([2], "win")


def test_the_limit_bounds_the_nodes_generated():
    found = report(run("tictactoe", "minimax", limit=100))
    assert (found.ending, found.generated, found.extras["value"]) == (Ending.NODE_LIMIT, 100, None)


@pytest.mark.parametrize(
    "text",
    [
        "((3 12 8) (2 4 6) (14 5 2))",
        "{{3;12;8};{2;4;6};{14;5;2}}",
        "Figure 5.2 (two plies)\r\n\r\n[[3, 12, 8],  # B\r\n [2, 4, 6],\r\n [14, +5, 2.0],\r\n]\r\n",
        "tree = [[3,12,8],[2,4,6],[14,5,2]];",
        '"[[3,12,8],[2,4,6],[14,5,2]]",,',
    ],
)
def test_a_tree_is_read_as_people_write_it(text):
    assert problem(text).nodes.text == TWO_PLY


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[[1,2],[3,4]", "closed"),
        ("[[1,2),[3,4]]", "matches no"),
        ("[[1,2],[]]", "empty"),
        ("[[1,x],[3,4]]", "not a number"),
        ("[[1,nan],[3,4]]", "not a number"),
        ("[1,2],[3,4]", "outside"),
        ("[1,5; 2,5]", "Semicolons"),
        ("[1,0.1234567890123456789]", "digits"),
        ("[" * (MAX_DEPTH + 1) + "1" + "]" * (MAX_DEPTH + 1), "500 deep"),
    ],
)
def test_a_bad_tree_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_problems(text, searches=["minimax"])


def test_lists_are_a_board_unless_a_tree_is_wanted():
    assert problem("[[1,2],[3,0]]").kind == "tiles"
    assert read_problems("[[1,2],[3,0]]", searches=["alphabeta"])[0].problem.kind == "gametree"
    assert read_pasted("[[1,2],[3,0]]", problem("two-ply"))[0].kind == "gametree"
    with pytest.raises(InputError, match="8"):
        problem("[[1,2,3],[4,5,6],[7,8,8]]")
    for slip in ("[[1,2,3],[4,5,6],[7,0,8]]\n[[1,2,3],[4,5,6],[7,8,8]]", "[[1,2,3],[4,5,6],[7,7,7]]"):
        with pytest.raises(InputError, match="more than once"):
            problem(slip)
    with pytest.raises(InputError, match="ile"):
        read_problems("[[3,12,8],[2,4,6],[14,5,2]]", searches=["astar"])
    for saved in ("[[2,3],[5,9],[0,1],[7,4]]", "[[1,2],[3,0]]"):
        assert problem(tree_text(tree := GameTree.read(saved))) == tree
    with pytest.raises(InputError, match="MAX moves at the root"):
        read_problems("MIN to move\n[[3,12],[2,4]]", searches=["minimax"])


def test_a_hint_takes_a_win_in_one():
    game = problem("tictactoe", start="XO./OX./...")
    assert game.action_text(advise(game).actions[0]) == "bottom-right"


def test_the_deepest_tree_is_searched():
    recording = run(GameTree.read("[" * MAX_DEPTH + "7" + ",1]" * MAX_DEPTH), "alphabeta")
    assert report(recording).extras["value"] == 1


def test_edits_and_saving():
    tree = GameTree.read("[[-0.25,1e3],7]")
    assert GameTree.read(tree_text(tree)) == tree and tree.nodes.text == "[[-0.25,1000],7]"
    assert tree.with_child(2).with_child(1).nodes.text == "[[-0.25,1000,0],[7]]"
    assert tree.without(3).without(3).with_value(2, -1.5).nodes.text == "[1000,-1.5]"
    assert tree.reordered(best_first=True).nodes.text == "[7,[-0.25,1000]]"
    assert all(tree.with_texts(tree.text(node), None).start == node for node in tree.states)


@pytest.mark.parametrize(
    ("source", "start", "cause"),
    [
        ("tictactoe", "XX./.../...", "moves first"),
        ("tictactoe", "XXX/OOO/...", "ended earlier"),
        ("tictactoe", "XO", "nine squares"),
        ("grundy", "25", "at most 24"),
        ("grundy", "3 0", "list of piles"),
        ("two-ply", "Z", "no node"),
    ],
)
def test_a_bad_position_is_refused(source, start, cause):
    with pytest.raises(InputError, match=cause):
        problem(source, start=start)
