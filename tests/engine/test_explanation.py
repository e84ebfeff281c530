import itertools
import random

import numpy as np
import pytest

from engine.recording.difference import expanded_only_by, first_difference
from engine.recording.history import history
from engine.recording.landmarks import find_node
from engine.recording.layout import SLOT
from engine.recording.outcomes import outcomes
from engine.recording.phases import few_words, phases
from engine.recording.story import plain, story
from engine.search.pseudocode import pseudocode
from engine.search.recipes import RECIPES
from engine.session.frames import Request, make_frame
from tests.helpers import ours, random_graph, random_search, random_tiles, record


def frame_at(recording, step, fine=None, earlier=None):
    return make_frame(Request(recording, None, 0, step, fine, None, 256, False, False, True, True), earlier)


@pytest.mark.parametrize("seed", range(12))
def test_every_step_of_every_search_can_be_taken_apart(seed):
    chance = random.Random(seed)
    for _ in range(14):
        subject = ours(random_graph(chance) if chance.random() < 0.8 else random_tiles(chance, [(3, 3)]))
        text = random_search(chance, subject, list(RECIPES))[2]
        recording, frame = record(subject, text, steps=10), None
        lines = {line.part for line in pseudocode(recording.plan)}
        for step in range(recording.steps + 1):
            whole = frame = frame_at(recording, step, earlier=frame)
            assert {phase.part for phase in whole.phases} <= lines, text
            assert whole.phases[-1].rows == whole.rows, text
            kept = [one.row for one in outcomes(recording, step) if one.row >= 0]
            assert kept == [
                row for row in recording.made_by(step) if step and recording.node(row).parent == whole.current
            ]
            for fine in range(len(whole.phases)):
                frame = frame_at(recording, step, fine, frame)
                assert frame.story and frame.counters.open == len(frame.open_rows)
                assert (frame.open_rows < frame.rows).all()
            assert all(history(recording, row, step) for row in range(whole.rows))
            depths = recording.log.nodes["depth"][: whole.rows].tolist()
            spots = sorted(
                [
                    *zip(depths, whole.layout.x.tolist(), strict=True),
                    *((one.level, one.x) for one in whole.ghosts),
                ]
            )
            assert all(a[0] < b[0] or b[1] - a[1] >= SLOT for a, b in itertools.pairwise(spots))


def test_each_successor_is_told():
    recording = record("romania", "astar")
    assert [few_words(recording, one) for one in outcomes(recording, 5)] == [
        "Bucharest is on OPEN: replaced",
        "Craiova is on OPEN: dropped",
        "Rimnicu is on CLOSED: dropped",
    ]
    assert [phase.part.name for phase in phases(recording, 5)] == [
        "TAKE",
        "TEST",
        "EXPAND",
        "BETTER_ON_OPEN",
        "DROP",
        "DROP",
    ]


def test_open_grows_one_successor_at_a_time():
    recording = record("romania", "astar")
    lists = [[recording.name(row) for row in frame_at(recording, 1, fine).open_rows] for fine in range(2, 6)]
    assert lists == [[], ["Sibiu"], ["Sibiu", "Timisoara"], ["Sibiu", "Timisoara", "Zerind"]]


@pytest.mark.parametrize(
    ("search", "step", "words"),
    [
        ("astar:h=misplaced", 3, "It ties with S5, and is the oldest."),
        ("astar:h=misplaced,ties=newest", 3, "It ties with S4, and is the newest."),
        ("idastar:h=misplaced", 3, "An iteration begins at S7, with f ≤ 5."),
    ],
)
def test_the_sentence_names_ties_and_iterations(search, step, words):
    assert words in plain(story(record("nilsson-8", search), step))


def test_a_nodes_history():
    recording = record("martelli", "astar")
    assert history(recording, recording.took(4), 5) == [
        "Step 1: generated from n5, with g = 11.",
        "Step 2: taken and expanded.",
        "Step 3: reopened from n2, with g = 10.",
        "Step 4: taken and expanded.",
        "Step 5: replaced by a better path.",
    ]


def test_the_better_informed_search_expands_a_subset():
    weak, strong = record("hardest-8", "astar:h=misplaced"), record("hardest-8", "astar:h=linear-conflict")
    rows, states = expanded_only_by(weak, strong, weak.steps)
    assert states == len(np.unique(rows)) > 100_000
    weak, strong = record("nilsson-8", "astar:h=misplaced"), record("nilsson-8", "astar")
    assert [expanded_only_by(*pair, 7)[0].tolist() for pair in ((weak, strong), (strong, weak))] == [[4], []]
    assert (first_difference(weak, strong), first_difference(weak, weak)) == (3, None)


@pytest.mark.parametrize(
    ("graph", "search", "step", "words"),
    [
        (
            "S->A 0, S->B 1, S->C 1, C->G 1\nh: S 2, A 2, B 1, C 1",
            "astar",
            2,
            "It ties with C, and is the oldest.",
        ),
        (
            "S->A 1, S->B 2, S->C 1, B->G 1\nh: S 3, A 1, B 2, C 3",
            "hill",
            1,
            "C does not lower h, and is left. It keeps only the best: A.",
        ),
        ("martelli", "astar:reopen=propagate", 4, "passed on to n0 and n1."),
        ("S->A 1, A->B 1, G->B 1", "bidirectional", 2, "Nothing leads to it. One side has run out"),
    ],
)
def test_sentences_give_the_true_reason(graph, search, step, words):
    assert words in plain(story(record(graph, search), step))


def test_a_node_is_found_by_its_name_among_revisions():
    recording = record("hardest-8", "dfs:depth=14")
    for number in range(0, 3000, 37):
        row = find_node(recording, f"S{number}")
        assert (recording.name(row), recording.revision(row)) == (f"S{number}", None)
