"""Which part of a tree a view shows. x is in the layout's units, and y in levels."""

import math
from typing import NamedTuple, Self, TypeVar

from PySide6.QtCore import QPointF, QSize, QSizeF

from engine.native.kernels import Array
from engine.recording.density import Viewport
from engine.recording.layout import SLOT, Layout
from gui import theme

_LEGIBLE = 0.7  # A card's scale, where 1 is its natural size.
_LARGEST_FIT = 1.5
_LARGEST = 4.0
_MARGIN = 6


_Number = TypeVar("_Number", float, Array)


def legible() -> float:
    """It grows faster than the type, since cards have the smallest letters of all."""
    return _LEGIBLE * math.pow(theme.zoom(), 1.3)


class Camera(NamedTuple):
    left: float
    top: float
    x_scale: float
    y_scale: float

    def x_pixel(self, x: _Number) -> _Number:
        return (x - self.left) * self.x_scale

    def y_pixel(self, level: _Number) -> _Number:
        return (level - self.top) * self.y_scale

    def spot(self, pixel: QPointF) -> tuple[float, float]:
        return self.left + pixel.x() / self.x_scale, self.top + pixel.y() / self.y_scale

    def showing(self, x: float, level: float, pixel: QPointF) -> Self:
        return self._replace(left=x - pixel.x() / self.x_scale, top=level - pixel.y() / self.y_scale)

    def toward(self, target: "Camera", share: float) -> "Camera":
        """The edges of the view move straight, so a zoom keeps its centre."""

        def mix(now: float, then: float) -> float:
            return now + (then - now) * share

        return Camera(
            mix(self.left, target.left),
            mix(self.top, target.top),
            1 / mix(1 / self.x_scale, 1 / target.x_scale),
            1 / mix(1 / self.y_scale, 1 / target.y_scale),
        )

    def is_near(self, target: "Camera") -> bool:
        shift = abs(self.x_pixel(target.left)) + abs(self.y_pixel(target.top))
        return (
            shift < 0.4
            and abs(self.x_scale / target.x_scale - 1) + abs(self.y_scale / target.y_scale - 1) < 0.002
        )

    def viewport(self, size: QSize, pixel_ratio: float) -> Viewport:
        return Viewport(
            float(self.left),
            float(self.top),
            self.x_scale * pixel_ratio,
            self.y_scale * pixel_ratio,
            round(size.width() * pixel_ratio),
            round(size.height() * pixel_ratio),
        )


class Framing(NamedTuple):
    """Makes cameras for one layout in a view of one size. `pitch` is the room that a natural card needs."""

    layout: Layout
    size: QSize
    pitch: QSizeF
    headroom: int  # Pixels above the roots, for their labels.

    def card_scale(self, camera: Camera) -> float:
        return min(camera.x_scale * SLOT / self.pitch.width(), camera.y_scale / self.pitch.height())

    @property
    def _height(self) -> float:
        return max(self.size.height() - 2 * _MARGIN - self.headroom, 1)

    def whole(self) -> Camera:
        across = max(self.size.width() - 2 * _MARGIN, 1) / (self.layout.width + SLOT)
        down = self._height / self.layout.levels
        scale = min(self.card_scale(Camera(0, 0, across, down)), _LARGEST_FIT * theme.zoom())
        if scale >= _LEGIBLE / 2:  # Cards may have more room than they need, but stay a tree to the eye.
            across = min(across, 1.5 * scale * self.pitch.width() / SLOT)
            down = min(down, 1.35 * scale * self.pitch.height())
        return self.within_bounds(Camera(0, -math.inf, across, down))

    def close_up(self, x: float, level: float) -> Camera:
        """As large as lets a few levels show, and all of them if that is still legible."""
        height = self._height / self.pitch.height()
        scale = height / self.layout.levels
        if scale < legible():
            scale = height / 5
        scale = max(legible(), min(scale, self.size.width() / self.pitch.width() / 4.5, 1.3 * theme.zoom()))
        camera = Camera(0, 0, scale * self.pitch.width() / SLOT, scale * self.pitch.height())
        return self.within_bounds(
            camera.showing(x, level, QPointF(self.size.width() / 2, self.size.height() / 2))
        )

    def zoomed(self, camera: Camera, factor: float, pixel: QPointF) -> Camera | None:
        """None once the whole tree shows. The more cramped direction grows first."""
        whole = self.whole()
        scale = min(self.card_scale(camera) * factor, _LARGEST)
        if scale <= self.card_scale(whole) * 1.001:
            return None
        x_scale = max(whole.x_scale, scale * self.pitch.width() / SLOT)
        y_scale = max(whole.y_scale, scale * self.pitch.height())
        return Camera(0, 0, x_scale, y_scale).showing(*camera.spot(pixel), pixel)

    def within_bounds(self, camera: Camera) -> Camera:
        """Show no empty space on one side while the tree is cut off on the other."""
        width, height = self.size.width() / camera.x_scale, self.size.height() / camera.y_scale
        side, cap = SLOT / 2 + _MARGIN / camera.x_scale, 0.5 + _MARGIN / camera.y_scale
        if width >= self.layout.width + 2 * side:
            left = (self.layout.width - width) / 2
        else:
            left = min(max(camera.left, -side), self.layout.width + side - width)
        return camera._replace(
            left=left,
            top=max(
                min(camera.top, self.layout.levels - 1 + cap - height), -cap - self.headroom / camera.y_scale
            ),
        )

    def in_sight(self, camera: Camera) -> Camera:
        """A hand may drag the tree half out of the view, but not lose it."""
        width, height = self.size.width() / camera.x_scale, self.size.height() / camera.y_scale
        return camera._replace(
            left=min(max(camera.left, -0.8 * width), self.layout.width - 0.2 * width),
            top=min(max(camera.top, -0.8 * height), self.layout.levels - 1 - 0.2 * height),
        )
