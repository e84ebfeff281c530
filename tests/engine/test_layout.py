import random
import time

import numpy as np
import pytest

from engine.recording.density import Viewport, density_picture
from engine.recording.layout import SLOT, Layout
from engine.recording.tables import open_rows
from engine.search.spec import Spec
from engine.session.cursor import END
from engine.session.frames import Request, make_frame
from engine.session.race import Race
from tests.helpers import ours, problem, random_blocks, random_tiles, record


def random_recording(chance, seed, steps=400):
    plain = random_tiles(chance) if seed % 3 else random_blocks(chance)
    search = chance.choice(
        ["bfs", "dfs", "dfs:depth=9", "astar:h=misplaced", "astar:weight=3", "ids", "bidirectional"]
    )
    return record(ours(plain), search, steps=steps)


@pytest.mark.parametrize("seed", range(40))
def test_the_tree_is_tidy(seed):
    chance = random.Random(seed)
    recording = random_recording(chance, seed)
    layout = Layout.of(recording, chance.randint(0, recording.steps))
    nodes = recording.log.nodes[: layout.rows]
    assert sorted(layout.order) == list(range(layout.rows))
    for level in range(layout.levels):
        rows = layout.order[layout.level_starts[level] : layout.level_starts[level + 1]]
        assert (nodes["depth"][rows] == level).all()
        assert (np.diff(layout.x[rows]) >= SLOT).all(), "nodes overlap"
        assert level == 0 or (np.diff(layout.x[nodes["parent"][rows]]) >= 0).all(), "edges cross"
    for parent in set(nodes["parent"].tolist()) - {-1}:
        children = layout.x[nodes["parent"] == parent]
        assert (np.diff(children) > 0).all(), "siblings lose their order"
        assert abs(children[0] + children[-1] - 2 * layout.x[parent]) <= 1


def test_spans_hold_exactly_the_nodes_in_view():
    recording = record("hardest-8", "astar")
    layout = Layout.of(recording, recording.steps)
    depths = recording.log.nodes["depth"][: layout.rows]
    rows = layout.rows_in(*layout.spans(np.arange(10, 20), 3000.5, 5000))
    wanted = (depths >= 10) & (depths < 20) & (layout.x >= 3000.5) & (layout.x < 5000)
    assert sorted(rows) == np.flatnonzero(wanted).tolist() != []


def test_the_density_picture_tells_open_from_closed():
    recording = record("hardest-8", "bfs", steps=20_000)
    layout = Layout.of(recording, 20_000)
    view = Viewport(0.0, -0.5, 200 / layout.width, 100 / layout.levels, 200, 100)
    pixels = density_picture(recording, 20_000, layout, view, np.array([[255, 0, 0], [0, 0, 255]]))
    assert pixels[:80, :, 0].any() and not pixels[:80, :, 2].any()
    assert pixels[96:, :, 2].any() and not pixels[96:, :, 0].any()


def hiding(parents, folded):
    """For each row, the outermost folded node above it, or the row itself."""
    heads = []
    for row, parent in enumerate(parents):
        is_hidden = parent >= 0 and (heads[parent] != parent or parent in folded)
        heads.append(heads[parent] if is_hidden else row)
    return heads


@pytest.mark.parametrize("seed", range(30))
def test_a_folded_tree_is_the_tidy_tree_of_what_is_left(seed):
    chance = random.Random(seed)
    recording = random_recording(chance, seed, steps=60)
    nodes = recording.log.nodes[: recording.rows_at(recording.steps)]
    folded = frozenset(int(len(nodes) * chance.random() ** 3) for _ in range(chance.randint(1, 6)))
    frame = None
    for step in [chance.randint(0, recording.steps) for _ in range(4)]:
        haunted = seed % 5 == 0
        request = Request(recording, None, 0, step, None, None, 256, False, False, False, haunted, folded)
        frame = make_frame(request, frame)
        layout, heads = frame.layout, hiding(nodes["parent"][: frame.rows].tolist(), folded)
        shown = [row for row, head in enumerate(heads) if row == head]
        assert sorted(layout.order) == shown
        assert layout.folds.shown(np.arange(frame.rows)).tolist() == heads
        assert frame.hidden.tolist() == [max(heads.count(head) - 1, 0) for head in layout.folds.heads]
        assert frame.counters == recording.counters(step)
        assert all(ghost.parent in shown and ghost.parent not in folded for ghost in frame.ghosts)
        if not haunted:
            left = nodes[shown]
            left["parent"] = np.where(left["parent"] < 0, -1, np.searchsorted(shown, left["parent"]))
            plain = Layout.of_nodes(left, len(left), left["depth"].max() + 1, frozenset())
            assert layout.x[shown].tolist() == plain.x.tolist()
            assert (layout.width, layout.levels) == (plain.width, plain.levels)


def test_a_jump_in_a_large_tree_borrows_a_layout_and_a_tighter_one_follows():
    race, seen = Race(problem("fifteen"), [Spec("bfs")], limit=600_000), []
    race.frames_changed.connect(lambda: seen.extend(race.frames.values()))

    def rest():
        seen.clear()
        while race.busy:
            race.tick(0)
            time.sleep(0.001)
        return seen[:1] + seen[-1:]

    try:
        race.seek(END)
        whole = rest()[1]
        race.seek(90_000)
        borrowed, tight = rest()
        assert borrowed.step == tight.step == 90_000 and borrowed.layout is whole.layout
        assert tight.rows <= tight.layout.rows <= 1.6 * tight.rows
        race.fold(tight.recording, 5)
        rest()
        for step in (250_000, 249_000, 251_000):
            race.seek(step)
            frame = rest()[0]
            assert frame.layout.rows == whole.rows
            assert frame.hidden.tolist() == [frame.rows - (frame.layout.order < frame.rows).sum()] != [0]
        race.restart(race.problem)
        race.seek(END)
        while not any(frame.step for frame in race.frames.values()):
            race.tick(0)
            time.sleep(0.001)
        (on_show,) = race.frames.values()
        race.pause()
        rest()
        assert {race.cursor.step, *(frame.step for frame in seen)} == {on_show.step}, "a pause runs on"
    finally:
        race.close()
        race.join()


@pytest.mark.parametrize(
    "search",
    [
        "bfs",
        "dfs:depth=30",
        "astar:h=misplaced",
        "astar:ties=newest",
        "greedy",
        "ids",
        "bidirectional",
        "astar:weight=3,reopen=propagate",
    ],
)
def test_the_front_of_a_long_open_list_is_the_front_of_all_of_it(search):
    chance, recording = random.Random(search), record("fifteen", search, steps=40_000)
    for step in [chance.randint(0, recording.steps) for _ in range(6)]:
        for near in (step, max(step - 1, 0), max(step - step % 1024 - 1, 0)):
            most = chance.choice([1, 4, 256, 4096])
            assert np.array_equal(open_rows(recording, near, most), open_rows(recording, near)[:most])
