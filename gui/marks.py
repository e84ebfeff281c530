"""How a node's mark looks. Shape says it as well as colour: dashed for OPEN, filled for CLOSED."""

import math

from PySide6.QtGui import QPen

from engine.session.frames import CLOSED, CURRENT, GHOST, OPEN, PRUNED, SOLUTION, SUPERSEDED
from gui import drawing, theme

LANE_SIGNS = "●■◆★"  # Beside a lane's colour, in the chart and on the timeline.


def mark_colours(mark: int) -> tuple[str, str]:
    """The outline and the fill that stand for a mark, wherever it is shown."""
    colours = theme.current()
    return {
        OPEN: (colours.open, colours.card),
        CLOSED: (colours.closed, colours.closed_fill),
        SUPERSEDED: (colours.edge, colours.card),
        PRUNED: (colours.error, colours.card),
        GHOST: (colours.edge, colours.card),
        CURRENT: (colours.current, colours.current_fill),
        SOLUTION: (colours.solution, colours.solution_fill),
    }[mark]


def mark_outline(mark: int, scale: float = 1.0) -> QPen:
    width = {CURRENT: 1.9, SOLUTION: 1.5, PRUNED: 0.8, GHOST: 0.9}.get(mark, 1.15)
    return drawing.pen(mark_colours(mark)[0], width * math.sqrt(scale), dashed=mark in (OPEN, GHOST))
