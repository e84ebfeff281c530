"""The tabs under nodes: a minus that folds a subtree, or a plus with the number of nodes that it hides."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter

from engine.search.log import NONE
from engine.search.report import Ending
from engine.session.frames import Frame
from gui import drawing, theme
from gui.tree.scene import Scene

_HEIGHT = 15
_TEXT = 11
_MOST = 200


class Handle(NamedTuple):
    row: int
    folded: bool
    text: str
    rect: QRectF


def handles(scene: Scene, frame: Frame, size: QSize, drop: float, offered: set[int]) -> list[Handle]:
    """One for each fold in view and each `offered` node that can fold, `drop` pixels under its middle."""
    counts = frame.hidden[frame.layout.folds.heads.searchsorted(frame.folded)]
    hidden = dict(zip(frame.folded.tolist(), counts.tolist(), strict=True))
    rows = [*hidden, *(row for row in offered if can_fold(frame, row))]
    made = []
    for row, x, y in zip(rows, *scene.pixels(np.array(rows, np.int64)), strict=True):
        if 0 <= x <= size.width() and 0 <= y + drop <= size.height() + _HEIGHT:
            text = f"+{hidden[row]:,}" if row in hidden else "−"
            width = max(drawing.text_width(text, _TEXT, True) + 9, _HEIGHT + 3)
            left = min(max(x - width / 2, 0), size.width() - width)
            made.append(Handle(row, row in hidden, text, QRectF(left, y + drop, width, _HEIGHT)))
    return made[-_MOST:]


def can_fold(frame: Frame, row: int) -> bool:
    """Whether it has children on show. They stand right under it."""
    layout, nodes = frame.layout, frame.recording.log.nodes
    if (
        not (frame.is_recorded and NONE < row < frame.rows)
        or (level := int(nodes[row].depth) + 1) >= layout.levels
    ):
        return False
    below = layout.rows_in(*layout.spans(np.array([level]), layout.x[row], layout.x[row], margin=200))
    return bool((nodes["parent"][below[below < frame.rows]] == row).any())


def draw_handles(painter: QPainter, frame: Frame, shown: list[Handle]) -> None:
    """A fold takes the colour of the selected, current or goal node that it hides."""
    colours = theme.current()
    leads = [(int(path[-1]), colours.solution) for path in frame.best_paths]
    if frame.ending is not Ending.SOLVED:
        leads.append((frame.current, colours.current))
    leads.append((frame.selected, colours.selected))
    inks = {head: ink for row, ink in leads if row != NONE and (head := frame.layout.shown(row)) != row}
    for row, folded, text, rect in shown:
        fill, ink = (inks.get(row, colours.quiet), colours.card) if folded else (colours.card, colours.text)
        drawing.box(painter, rect, _HEIGHT / 2, fill, drawing.pen(colours.card if folded else colours.quiet))
        drawing.fitted_text(painter, rect, text, ink, _TEXT, bold=True)
