"""Looking into the lanes: selecting and finding nodes, and replaying a path over the person's board."""

from functools import partial
from typing import TYPE_CHECKING

from engine.problems.problem import State
from engine.recording.landmarks import Landmark, find_node, in_tail
from engine.recording.recording import Recording
from engine.session.frames import Selection
from engine.session.preview import Preview, preview_of, replay_of
from engine.words import _, quoted

if TYPE_CHECKING:
    from engine.session.session import Session

_LONGEST_TRAIL = 2500


class Browser:
    def __init__(self, session: "Session") -> None:
        self._session, self._race = session, session.race
        self.preview: Preview | None = None
        session.race.lanes_changed.connect(self._forget_lost_preview)

    @property
    def busy(self) -> bool:
        return self.preview is not None and self.preview.cursor.playing

    @property
    def shown_state(self) -> State:
        return self.preview.state if self.preview else self._session.play.state

    @property
    def shown_trail(self) -> list[State]:
        """The last of the states that lead to the one on show."""
        if preview := self.preview:
            return preview.trail(_LONGEST_TRAIL)
        return self._session.play.visited[-_LONGEST_TRAIL:]

    def select(self, recording: Recording, row: int) -> None:
        if recording.problem is self._race.problem:
            self.preview = preview_of(recording, row)
            self._race.select(Selection(recording, row))
            self._session.board_changed.emit()

    def jump(self, recording: Recording, landmark: Landmark) -> None:
        tail = next((lane.tail for lane in self._race.lanes if lane.plan is recording.plan), None)

        def arrive(step: int | None) -> None:
            if step is None and tail:
                step = in_tail(landmark, tail, self._race.cursor.step)
            if step is None:
                self._session.complained.emit(_("The search has no such step ahead, as far as it has run."))
            elif recording.problem is self._race.problem:
                self._race.seek(step)

        self._session.attempt(
            partial(landmark, recording, self._race.cursor.step), arrive, self._session.complained
        )

    def find(self, recording: Recording, text: str) -> None:
        """Select a typed state's node, going forward to the step that makes it if need be."""

        def arrive(row: int | None) -> None:
            if row is None:
                self._session.complained.emit(
                    _("The search has not met {text}, as far as it has run.").format(text=quoted(text))
                )
            elif recording.problem is self._race.problem:
                self._race.seek(max(self._race.cursor.step, recording.made_at(row)))
                self.select(recording, row)

        self._session.attempt(partial(find_node, recording, text), arrive, self._session.complained)

    def replay(self, recording: Recording) -> None:
        if recording.problem is self._race.problem and (found := replay_of(recording)):
            self.preview = found
            self.toggle_replay()

    def toggle_replay(self) -> None:
        if self.preview:
            self.preview.cursor.pause() if self.preview.cursor.playing else self.preview.play()
            self._preview_moved(self.preview)

    def seek_preview(self, move: int) -> None:
        if self.preview:
            self.preview.seek(move)
            self._preview_moved(self.preview)

    def deselect(self) -> None:
        self.preview = None
        self._race.select(None)
        self._session.board_changed.emit()

    def tick(self, seconds: float) -> None:
        if self.preview and self.preview.tick(seconds):
            self._preview_moved(self.preview)

    def _forget_lost_preview(self) -> None:
        if self.preview and all(lane.plan is not self.preview.recording.plan for lane in self._race.lanes):
            self.deselect()

    def _preview_moved(self, preview: Preview) -> None:
        self._race.select(Selection(preview.recording, preview.row))
        self._session.board_changed.emit()
