"""Pictures of cards. A view full of new ones fills in over a few frames, so that no frame is slow."""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable

from PySide6.QtGui import QPixmap

_KEPT = 600
_SECONDS_A_FRAME = 0.004


class CardStore:
    def __init__(self) -> None:
        self.is_behind = False  # Whether this frame has had to make do.
        self._pictures: OrderedDict[Hashable, tuple[QPixmap, float]] = OrderedDict()
        self._spent = 0.0
        self._used = 0

    def begin_frame(self) -> None:
        while len(self._pictures) > _KEPT + self._used:
            self._pictures.popitem(last=False)
        self.is_behind, self._spent, self._used = False, 0.0, 0

    def picture(
        self, key: Hashable, scale: float, draw: Callable[[], QPixmap]
    ) -> tuple[QPixmap, float] | None:
        """With its scale. Once the frame's time is spent, it may have another scale, or be missing."""
        self._used += 1
        kept = self._pictures.pop(key, None)
        if kept is None or kept[1] != scale:
            if self._spent < _SECONDS_A_FRAME:
                began = time.perf_counter()
                kept = draw(), scale
                self._spent += time.perf_counter() - began
            else:
                self.is_behind = True
        if kept:
            self._pictures[key] = kept
        return kept
