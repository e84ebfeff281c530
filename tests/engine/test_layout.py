import random

import numpy as np
import pytest

from engine.recording.density import Viewport, density_picture
from engine.recording.layout import SLOT, Layout
from tests.helpers import ours, random_blocks, random_tiles, record


@pytest.mark.parametrize("seed", range(40))
def test_the_tree_is_tidy(seed):
    chance = random.Random(seed)
    plain = random_tiles(chance) if seed % 3 else random_blocks(chance)
    search = chance.choice(
        ["bfs", "dfs", "dfs:depth=9", "astar:h=misplaced", "astar:weight=3", "ids", "bidirectional"]
    )
    recording = record(ours(plain), search, steps=400)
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
