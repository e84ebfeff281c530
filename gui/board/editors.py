"""Which editor changes which problem."""

from PySide6.QtWidgets import QWidget

from engine.problems.graphs.route import RouteProblem
from engine.problems.graphs.sketch import MAX_EDITABLE_EDGES
from engine.problems.problem import Problem, Puzzle
from gui.board.editor import Editor
from gui.maps.editor import GraphEditor
from gui.maps.ends_editor import EndsEditor


def is_editable(problem: Problem) -> bool:
    return isinstance(problem, Puzzle | RouteProblem)


def editor_for(problem: Problem, parent: QWidget) -> Editor | GraphEditor | EndsEditor | None:
    if isinstance(problem, RouteProblem):
        return (GraphEditor if len(problem.graph.edges) <= MAX_EDITABLE_EDGES else EndsEditor)(
            problem, parent
        )
    return Editor(problem, parent) if isinstance(problem, Puzzle) else None
