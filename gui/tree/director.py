"""Decides where a tree's camera goes as the search and the person move."""

import enum
import math

from PySide6.QtCore import QPointF, QSize, QSizeF

from engine.problems.family import Family, by_family
from engine.search.log import NONE
from engine.search.report import Ending
from engine.session.frames import Frame
from gui import theme
from gui.tree.camera import Camera, Framing, legible
from gui.tree.positions import Positions
from gui.tree.scene import SMALLEST_CARD, Scene, has_root_labels, scene_class

_EASE_SECONDS = 0.075
_SMALL_TREE = 150  # Up to here, cards tell more than the shape of the whole.


class Mode(enum.Enum):
    AUTOMATIC = enum.auto()  # The whole tree while it is legible or rushing by; else the current node.
    WHOLE = enum.auto()
    FOLLOW = enum.auto()
    BY_HAND = enum.auto()


class Director:
    def __init__(self, frame: Frame, size: QSize, pitch: QSizeF) -> None:
        self.positions = Positions(frame)
        self.mode = Mode.AUTOMATIC
        self._size, self._pitch = size, pitch
        self._focus = lead(frame)
        self._hand: Camera | None = None
        self.camera = self.target()

    @property
    def frame(self) -> Frame:
        return self.positions.frame

    @property
    def framing(self) -> Framing:
        return Framing(
            self.frame.layout, self._size, self._pitch, theme.large(12) * has_root_labels(self.frame)
        )

    @property
    def scene(self) -> Scene:
        return scene_class(self.frame)(self.positions, self.camera, self._size)

    @property
    def showing(self) -> Mode:
        """What the automatic mode has chosen, or else the mode."""
        if self.mode is not Mode.AUTOMATIC:
            return self.mode
        frame, framing = self.frame, self.framing
        panorama = frame.rows - frame.hidden.sum() > _SMALL_TREE and (
            frame.hurried or frame.ending is not None
        )
        is_game = frame.problem.family is Family.GAME  # Its moves are compared, so all should show.
        least = SMALLEST_CARD * theme.zoom() if is_game or frame.ending else legible()
        return Mode.WHOLE if panorama or framing.card_scale(framing.whole()) >= least else Mode.FOLLOW

    def target(self) -> Camera:
        if self.mode is Mode.BY_HAND and self._hand:
            return self.framing.in_sight(self._hand)
        return (
            self.framing.whole()
            if self.showing is Mode.WHOLE
            else self.framing.close_up(*self.place(self._focus))
        )

    def show_frame(self, frame: Frame) -> None:
        old = self.frame
        middle = QPointF(self._size.width() / 2, self._size.height() / 2)
        anchor = self.scene.nearest(middle, middle) if self.showing is not Mode.WHOLE else NONE
        if len(refolded := frame.layout.folds.asked ^ old.layout.folds.asked) == 1:
            (anchor,) = refolded
        self.positions.show(frame)
        if frame.layout is not old.layout and NONE < anchor < min(frame.layout.rows, old.layout.rows):
            now, before = (int(layout.x[layout.shown(anchor)]) for layout in (frame.layout, old.layout))
            self._shift(now - before)
        is_newly_selected = frame.selected not in (NONE, old.selected)
        if self._focus >= frame.rows or (frame.step != old.step and not is_newly_selected):
            self._focus = lead(frame)
        if is_newly_selected:
            self._reveal(frame.selected)
        if frame.hurried and frame.step != old.step:
            self.camera = self.target()

    def _shift(self, distance: int) -> None:
        """Keep what is in view still while the layout changes under it."""
        if self._hand:
            self._hand = self._hand._replace(left=self._hand.left + distance)
        if not self.positions.gliding:
            self.camera = self.camera._replace(left=self.camera.left + distance)

    def _reveal(self, row: int) -> None:
        x, level = self.place(row)
        across, down = self.camera.x_pixel(x), self.camera.y_pixel(level)
        if not (0 < across < self._size.width() and 0 < down < self._size.height()):
            self._focus = row
            if self.mode is Mode.BY_HAND:
                self.look_at(x, level)

    def place(self, row: int) -> tuple[float, float]:
        shown = self.frame.layout.shown(row)
        return float(self.frame.layout.x[shown]), float(self.frame.recording.node(shown).depth)

    def resize(self, size: QSize) -> None:
        self._size = size
        self.camera = self.target()

    def choose(self, mode: Mode) -> None:
        self.mode = mode
        self._focus = lead(self.frame) if self.frame.selected == NONE else self.frame.selected

    def zoom(self, factor: float, pixel: QPointF) -> None:
        self._hand = self.framing.zoomed(self.target(), factor, pixel)
        self.mode = Mode.BY_HAND if self._hand else Mode.WHOLE

    def pan(self, pixels: QPointF) -> None:
        self._hand = self.camera.showing(self.camera.left, self.camera.top, pixels)
        self.mode = Mode.BY_HAND
        self.camera = self.target()

    def look_at(self, x: float, level: float) -> None:
        self._hand = self.target().showing(x, level, QPointF(self._size.width() / 2, self._size.height() / 2))
        self.mode = Mode.BY_HAND

    def close_in_on(self, row: int) -> None:
        self._hand = self.framing.close_up(*self.place(row))
        self.mode = Mode.BY_HAND

    def glide(self, seconds: float) -> bool:
        """Whether anything is still on its way."""
        share, target = 1 - math.exp(-seconds / _EASE_SECONDS), self.target()
        self.positions.glide(share)
        self.camera = self.camera.toward(target, share)
        if self.camera.is_near(target):
            self.camera = target
        return self.positions.gliding or self.camera != target


@by_family
def lead(frame: Frame) -> int:
    return frame.recording.goal if frame.ending is Ending.SOLVED else max(frame.current, 0)
