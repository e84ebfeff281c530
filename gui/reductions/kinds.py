"""How AND/OR graphs are shown in a lane, and saved."""

from engine.formats.graphs.dot import dot_text
from engine.formats.reductions import reductions_text
from engine.words import N_
from gui.lanes.picture import Picture
from gui.maps.editor import DOT
from gui.reductions.lane_graph import LaneGraph
from gui.saving import FileFormat

GRAPH = Picture(N_("Graph"), LaneGraph, comes_first=True, replaces_tree=True)
AND_OR_DOT = DOT._replace(text=lambda problem: dot_text(problem.drawing))
REDUCTIONS = FileFormat(
    N_("Save the rules…"), N_("Reduction rules (*.andor *.txt)"), "andor", reductions_text
)
