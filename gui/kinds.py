"""Each kind of problem's one registration: how it is drawn, edited, saved and shown in a lane."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtWidgets import QWidget

from engine.problems.problem import Problem
from engine.words import N_
from gui import reductions  # noqa: F401
from gui.board.blocks_editor import BlocksEditor
from gui.board.dialog import EditDialog
from gui.board.editor import Editor
from gui.board.form_editor import FormEditor
from gui.canvases.blocks import BlockCanvas
from gui.canvases.canvas import Canvas
from gui.canvases.grid import GridCanvas
from gui.canvases.hanoi import HanoiCanvas
from gui.canvases.jugs import JugCanvas
from gui.canvases.monkey import MonkeyCanvas
from gui.canvases.plain import PlainCanvas
from gui.canvases.river import RiverCanvas
from gui.canvases.route import RouteCanvas
from gui.canvases.tiles import TileCanvas
from gui.canvases.tour import TourCanvas
from gui.games.editor import TREE, TreeEditor
from gui.games.grundy import GrundyCanvas
from gui.games.tictactoe import TicTacToeCanvas
from gui.games.tree_canvas import TreeCanvas
from gui.grids.editor import MAP, GridEditor
from gui.grids.lane_grid import LaneGrid
from gui.lanes.picture import Picture
from gui.maps.editor import DOT, graph_editor
from gui.maps.lane_map import LaneMap
from gui.productions.canvas import ExpressionCanvas, StringCanvas
from gui.productions.saving import RULES
from gui.reductions.canvas import AndOrCanvas
from gui.reductions.kinds import AND_OR_DOT, GRAPH, REDUCTIONS
from gui.saving import FileFormat
from gui.tours.editor import TSPLIB, TourEditor
from gui.tours.lane_tour import LaneTour


class Kind(NamedTuple):
    canvas: type[Canvas]
    editor: Callable[[Any, type[Canvas], QWidget], EditDialog] | None = None
    picture: Picture | None = None  # A lane's own view of such a search, beside the tree.
    file: FileFormat | None = None  # Edits to such a problem are work that could be lost.


_KINDS = {
    "tiles": Kind(TileCanvas, Editor),
    "blocks": Kind(BlockCanvas, BlocksEditor),
    "rewrite": Kind(StringCanvas, FormEditor, file=RULES),
    "algebra": Kind(ExpressionCanvas, FormEditor, file=RULES),
    "graph": Kind(RouteCanvas, graph_editor, Picture(N_("Map"), LaneMap), DOT),
    "tour": Kind(TourCanvas, TourEditor, Picture(N_("Map"), LaneTour), TSPLIB),
    "jugs": Kind(JugCanvas, FormEditor),
    "hanoi": Kind(HanoiCanvas, Editor),
    "monkey": Kind(MonkeyCanvas, FormEditor),
    "missionaries": Kind(RiverCanvas, FormEditor),
    "grid": Kind(GridCanvas, GridEditor, Picture(N_("Grid"), LaneGrid, comes_first=True), MAP),
    "andor": Kind(AndOrCanvas, graph_editor, GRAPH, AND_OR_DOT),
    "decomposition": Kind(AndOrCanvas, FormEditor, GRAPH, REDUCTIONS),
    "hanoi-reduction": Kind(HanoiCanvas, Editor, GRAPH),
    "gametree": Kind(TreeCanvas, TreeEditor, file=TREE),
    "tictactoe": Kind(TicTacToeCanvas, FormEditor),
    "grundy": Kind(GrundyCanvas, FormEditor),
}


def kind_of(problem: Problem) -> Kind:
    return _KINDS.get(problem.kind, Kind(PlainCanvas))


def canvas_class(problem: Problem) -> type[Canvas]:
    return kind_of(problem).canvas
