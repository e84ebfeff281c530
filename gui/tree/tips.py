"""A node's history, where the mouse rests on it."""

import html

from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QToolTip, QWidget

from engine.recording.history import history, summary
from engine.session.frames import Frame


def show_node_tip(view: QWidget, event: QHelpEvent, frame: Frame, row: int) -> None:
    recording = frame.recording
    title = ": ".join(dict.fromkeys((recording.name(row), recording.problem.text(recording.state(row)))))
    lines = map(html.escape, (summary(recording, row), *history(recording, row, frame.step)))
    QToolTip.showText(
        event.globalPos(),
        f"<p style='white-space:pre'><b>{html.escape(title)}</b><br>{'<br>'.join(lines)}</p>",
        view,
    )
