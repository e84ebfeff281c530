"""Turns places on a map into pixels and back."""

import numpy as np
from PySide6.QtCore import QPointF, QSize

from engine.native.kernels import Array


class Camera:
    places: Array  # y points upward.

    def __init__(self) -> None:
        self._size = QSize(1, 1)
        self._origin, self._scale = np.zeros(2), np.ones(2)
        self._zoom = 1.0

    def fit(self, size: QSize) -> None:
        raise NotImplementedError

    def _frame(
        self, size: QSize, inset: tuple[float, float], stretch: float, points: Array | None = None
    ) -> None:
        """Show all the places, or these points. A picture may be stretched somewhat, to give names room."""
        self._size, self._zoom = size, 1.0
        points = self.places if points is None else points
        low, high = points.min(axis=0), points.max(axis=0)
        scale = np.maximum(np.subtract((size.width(), size.height()), inset), 10) / np.maximum(
            high - low, 1e-9
        )
        scale = np.minimum(scale, stretch * scale.min()) if (high > low).any() else np.ones(2)
        self._scale = scale * (1, -1)
        self._origin = np.array([size.width(), size.height()]) / 2 - (low + high) / 2 * self._scale

    def zoom(self, factor: float, pixel: QPointF) -> None:
        factor = min(max(self._zoom * factor, 0.5), 1e4) / self._zoom
        anchor = np.array([pixel.x(), pixel.y()])
        self._zoom *= factor
        self._origin, self._scale = anchor + (self._origin - anchor) * factor, self._scale * factor

    def pan(self, pixels: QPointF) -> None:
        self._origin += (pixels.x(), pixels.y())

    def pixels(self) -> Array:
        points: Array = self.places * self._scale + self._origin
        return points

    def pixel(self, node: int) -> QPointF:
        return QPointF(*(self.places[node] * self._scale + self._origin))

    def place_at(self, pixel: QPointF) -> tuple[float, float]:
        x, y = (np.array([pixel.x(), pixel.y()]) - self._origin) / self._scale
        return float(x), float(y)
