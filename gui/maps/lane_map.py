"""A lane's search shown on the map, in place of its tree."""

from engine.native.kernels import Array
from engine.problems.graphs.route import RouteProblem
from engine.session.frames import Frame
from gui.maps.lane_plane import LanePlane
from gui.maps.scene import MapScene


class LaneMap(LanePlane):
    scene: MapScene

    def __init__(self, frame: Frame) -> None:
        assert isinstance(frame.recording.problem, RouteProblem)
        super().__init__(MapScene(frame.recording.problem), frame)

    def show_frame(self, frame: Frame) -> None:
        problem, old = frame.recording.problem, self.scene.problem
        assert isinstance(problem, RouteProblem)
        self.frame = frame
        self.scene.problem = problem
        if problem.graph is not old.graph:
            self.scene.show(problem)
            self.fit()
        self.update()

    def nodes(self, rows: Array) -> Array:
        nodes: Array = self.frame.recording.log.states[rows, 0]
        return nodes
