"""What a screen reader is told of a lane's picture."""

from engine.recording.history import summary
from engine.search.log import NONE
from engine.session.frames import Frame
from engine.words import _, shortened
from gui.lanes.counters import counted


def description(frame: Frame) -> str:
    recording, row = frame.recording, frame.selected
    if row != NONE:
        return _("Selected: {name}, {state}. {summary}").format(
            name=recording.name(row),
            state=shortened(recording.text(row), 200),
            summary=summary(recording, row),
        )
    counters = _(", ").join(f"{value:,} {word}" for value, word in counted(frame))
    return _("Step {step:,}: {counters}. The arrow keys select nodes.").format(
        step=frame.step, counters=counters
    )
