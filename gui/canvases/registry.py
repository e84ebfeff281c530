"""Which canvas draws which kind of problem."""

from engine.problems.problem import Problem
from gui.canvases.blocks import BlockCanvas
from gui.canvases.canvas import Canvas
from gui.canvases.plain import PlainCanvas
from gui.canvases.route import RouteCanvas
from gui.canvases.tiles import TileCanvas

_CANVASES: dict[str, type[Canvas]] = {"tiles": TileCanvas, "blocks": BlockCanvas, "graph": RouteCanvas}


def canvas_class(problem: Problem) -> type[Canvas]:
    return _CANVASES.get(problem.kind, PlainCanvas)
