"""Where nodes are seen while a small tree moves gently from one layout to the next."""

import numpy as np

from engine.native.kernels import Array
from engine.session.frames import Frame

_MOST_GLIDING = 30_000


class Positions:
    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self._lag: Array | None = None  # For each row, how far it still is from its place, across and down.

    @property
    def gliding(self) -> bool:
        return self._lag is not None

    def of(self, rows: Array) -> tuple[Array, Array]:
        """A hidden row is where its fold is."""
        shown = self.frame.layout.folds.shown(rows)
        x = self.frame.layout.x[shown].astype(np.float64)
        level = self.frame.recording.log.nodes["depth"][shown].astype(np.float64)
        return (x, level) if self._lag is None else (x + self._lag[rows, 0], level + self._lag[rows, 1])

    def show(self, frame: Frame) -> None:
        """Old nodes set out from where they are seen, and new ones from their parents."""
        old = self.frame
        refolded = frame.layout.folds.asked != old.layout.folds.asked
        if (frame.hurried and not refolded) or max(old.layout.rows, frame.layout.rows) > _MOST_GLIDING:
            self.frame, self._lag = frame, None
            return
        if frame.layout is old.layout:
            self.frame = frame
            return
        rows = np.arange(frame.layout.rows)
        parents = frame.recording.log.nodes["parent"][rows]
        sources = np.where(rows < old.layout.rows, rows, np.where(parents < old.layout.rows, parents, 0))
        seen = np.column_stack(self.of(sources))
        self.frame, self._lag = frame, None
        self._lag = (seen - np.column_stack(self.of(rows))) * (sources >= 0)[:, None]

    def glide(self, share: float) -> None:
        if self._lag is not None:
            self._lag *= 1 - share
            if np.abs(self._lag).max() < 0.01:
                self._lag = None
