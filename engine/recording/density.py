"""A picture of a tree whose nodes outnumber the pixels. Its cost goes with the pixels, not the nodes."""

import math
from typing import NamedTuple

import numpy as np

from engine.native.kernels import Array, inlined, kernel
from engine.recording.layout import Layout
from engine.recording.recording import Recording
from engine.search.log import NONE

_CLOSED, _OPEN = 0, 1
_SAMPLE_PIXELS = 0.5  # One node stands for all that share this much of a level.
_LEVELS_PER_PIXEL = 3
_NODE_INK = 1.5


class Viewport(NamedTuple):
    """Pixel (0, 0) shows the layout's x `left` at the level `top`."""

    left: float
    top: float
    x_scale: float
    y_scale: float
    width: int
    height: int


class _Tree(NamedTuple):
    x: Array
    order: Array
    rows: int
    step: int


def density_picture(recording: Recording, step: int, layout: Layout, view: Viewport, colours: Array) -> Array:
    """Premultiplied RGBA bytes. `colours` holds the RGB of CLOSED and of OPEN."""
    stride = max(1, int(1 / view.y_scale / _LEVELS_PER_PIXEL))
    top = max(0, math.floor(view.top)) // stride * stride
    levels = np.arange(top, min(layout.levels, math.ceil(view.top + view.height / view.y_scale) + 2), stride)
    starts, ends = layout.spans(levels, view.left, view.left + view.width / view.x_scale, margin=2)
    ink = np.zeros((view.height + 1, view.width + 1, 2), np.float32)
    tree = _Tree(layout.x, layout.order, recording.rows_at(step), step)
    _draw_levels(recording.log.nodes, tree, starts.astype(np.int64), ends.astype(np.int64), view, ink)
    pixels = np.zeros((view.height, view.width, 4), np.uint8)
    _tint(ink, colours.astype(np.float32), pixels)
    return pixels


@kernel
def _draw_levels(nodes: Array, tree: _Tree, starts: Array, ends: Array, view: Viewport, ink: Array) -> None:
    for level in range(len(starts)):
        place = starts[level]
        while place < ends[level]:
            beyond = _first_beyond(tree, place, ends[level], _SAMPLE_PIXELS / view.x_scale)
            row = tree.order[(place + beyond - 1) // 2]
            if row < tree.rows:
                node = nodes[row]
                above = row if node.parent == NONE else node.parent
                x, y = (tree.x[row] - view.left) * view.x_scale, (node.depth - view.top) * view.y_scale
                weight = 1 + 0.25 * math.log2(beyond - place)
                shade = _OPEN if node.left > tree.step else _CLOSED
                across = (tree.x[above] - tree.x[row]) * view.x_scale
                _draw_edge(ink, shade, weight, x, y, across, view.y_scale if above != row else 0.0)
            place = beyond


@inlined
def _first_beyond(tree: _Tree, place: int, end: int, reach: float) -> int:
    """Gallops, because the answer is often the very next place."""
    edge = tree.x[tree.order[place]] + reach
    leap = 1
    while place + leap < end and tree.x[tree.order[place + leap]] <= edge:
        place += leap
        leap *= 2
    while leap > 1:
        leap //= 2
        if place + leap < end and tree.x[tree.order[place + leap]] <= edge:
            place += leap
    return place + 1


@inlined
def _draw_edge(ink: Array, shade: int, weight: float, x: float, y: float, across: float, up: float) -> None:
    """A node, and the part of the line to its parent that can be in the picture."""
    length = max(abs(across), up, 1.0)
    x_step, y_step = across / length, -up / length
    first, last = 0.0, length
    if abs(across) > ink.shape[1]:
        to_left, to_right = -x / x_step, (ink.shape[1] - x) / x_step
        first, last = max(first, min(to_left, to_right)), min(last, max(to_left, to_right))
    for along in range(int(first), int(last)):
        _blot(ink, shade, weight * (_NODE_INK if along < 2 else 0.3), x + along * x_step, y + along * y_step)


@inlined
def _blot(ink: Array, shade: int, amount: float, x: float, y: float) -> None:
    if 0 <= x < ink.shape[1] - 1 and 0 <= y < ink.shape[0] - 1:
        column, row = int(x), int(y)
        right, lower = x - column, y - row
        ink[row, column, shade] += amount * (1 - right) * (1 - lower)
        ink[row, column + 1, shade] += amount * right * (1 - lower)
        ink[row + 1, column, shade] += amount * (1 - right) * lower
        ink[row + 1, column + 1, shade] += amount * right * lower


@kernel
def _tint(ink: Array, colours: Array, pixels: Array) -> None:
    for row in range(pixels.shape[0]):
        for column in range(pixels.shape[1]):
            closed, waiting = ink[row, column, _CLOSED], ink[row, column, _OPEN]
            if closed + waiting > 0:
                strength = 1 / (closed + waiting + 0.8)  # Opacity nears 1 as the ink piles up.
                for channel in range(3):
                    mixed = closed * colours[_CLOSED, channel] + waiting * colours[_OPEN, channel]
                    pixels[row, column, channel] = mixed * strength
                pixels[row, column, 3] = 255 * (closed + waiting) * strength
