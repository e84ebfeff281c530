"""A lane's search shown on the graph of all the problem's states, in place of its tree."""

from PySide6.QtGui import QPaintEvent

from engine.native.kernels import Array
from engine.session.frames import Frame
from engine.session.surveyor import Surveyor
from engine.words import _, ngettext
from gui.maps.lane_plane import LanePlane
from gui.maps.state_scene import StateScene
from gui.widgets import Panel, ShrinkingLabel, row


class LaneStates(LanePlane):
    """It is shown only the frames of a problem whose graph the surveyor has."""

    scene: StateScene

    def __init__(self, surveyor: Surveyor, frame: Frame) -> None:
        assert surveyor.graph
        super().__init__(StateScene(surveyor.graph), frame)
        self._surveyor = surveyor
        self.count = ShrinkingLabel(tone="quiet", size=12)
        self.tools = Panel("", row(self.tools, self.count, gap=4))
        self.setAccessibleName(_("State graph"))

    def show_frame(self, frame: Frame) -> None:
        graph, self.frame = self._surveyor.graph, frame
        assert graph
        if graph is not self.scene.graph:
            self.scene = StateScene(graph)
            self.fit()
        self.scene.start = graph.start_of(frame.recording.problem)
        count = len(graph.states)
        self.count.setText(ngettext("{count:,} state", "{count:,} states", count).format(count=count))
        self.update()

    def nodes(self, rows: Array) -> Array:
        return self.scene.graph.nodes(self.frame.recording.log.states[rows])

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.scene.store.is_behind:
            self.update()
