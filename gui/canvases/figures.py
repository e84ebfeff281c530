"""The cast and the props of the drawn scenes, in colours that suit both themes. Each fills a rectangle."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPolygonF

from gui import drawing, theme

WATER, GRASS = "#4aa8e8", "#6fae5c"
_FUR, _SKIN, _INK = "#94603a", "#f3d3ac", "#2a2019"
_WOOD, _DARK_WOOD, _BANANA = "#d9a866", "#96672f", "#f4c62e"
MISSIONARY, CANNIBAL = "#5873b3", "#cf5640"


def along(stops: Sequence[QRectF], progress: float) -> QRectF:
    """Part of the way through these places, at an even pace."""
    legs = [QLineF(one.topLeft(), other.topLeft()) for one, other in itertools.pairwise(stops)]
    left = progress * sum(leg.length() for leg in legs)
    for leg in legs:
        if left < leg.length():
            return QRectF(leg.pointAt(left / leg.length()), stops[-1].size())
        left -= leg.length()
    return stops[-1]


def pill(painter: QPainter, rect: QRectF, text: str, is_live: bool, is_hinted: bool) -> None:
    """A button that is part of a scene."""
    colours = theme.current()
    fill, ink = (colours.card, colours.text if is_live else colours.edge)
    if is_hinted:
        fill, ink = colours.accent, colours.on_accent
    drawing.box(painter, rect, 6, fill, drawing.pen(colours.accent if is_hinted else colours.line))
    drawing.fitted_text(painter, rect.adjusted(2, 0, -2, 0), text, ink, rect.height() * 0.56)


def ring(painter: QPainter, rect: QRectF, dashed: bool = False) -> None:
    drawing.box(painter, rect.adjusted(-2, -2, 2, 2), 6, None, drawing.pen(theme.current().accent, 2, dashed))


@contextmanager
def _sheet(painter: QPainter, rect: QRectF, width: float, height: float) -> Iterator[None]:
    """Draw as if the rectangle had this size."""
    painter.save()
    painter.translate(rect.topLeft())
    painter.scale(rect.width() / width, rect.height() / height)
    yield
    painter.restore()


def _oval(painter: QPainter, colour: str, x: float, y: float, across: float, down: float = 0) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(colour))
    painter.drawEllipse(QPointF(x, y), across, down or across)


def _curve(*numbers: float) -> QPainterPath:
    """From the first point, then a bend and an end for each arc."""
    points = [QPointF(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
    path = QPainterPath(points[0])
    for bend, end in zip(points[1::2], points[2::2], strict=True):
        path.quadTo(bend, end)
    return path


def _stroke(painter: QPainter, colour: str, width: float, *numbers: float) -> None:
    painter.strokePath(_curve(*numbers), drawing.pen(colour, width))


def monkey(painter: QPainter, rect: QRectF, reaches: bool, grins: bool) -> None:
    with _sheet(painter, rect, 80, 100):
        _stroke(painter, _FUR, 4.5, 30, 82, 6, 88, 5, 68, 5, 56, 13, 58, 18, 61, 14, 66)
        for side in (-1, 1):
            _stroke(painter, _FUR, 9, 40 + 8 * side, 78, 40 + 13 * side, 86, 40 + 10 * side, 94)
            _oval(painter, _SKIN, 40 + 13 * side, 96.5, 8, 3.5)
            hand = (40 + 33 * side, 6) if reaches and side > 0 else (40 + 22 * side, 76)
            _stroke(painter, _FUR, 7, 40 + 11 * side, 54, 40 + (hand[0] - 40) * 1.15, 54, *hand)
            _oval(painter, _SKIN, *hand, 4.8)
            _oval(painter, _FUR, 40 + 22 * side, 27, 8)
            _oval(painter, _SKIN, 40 + 23 * side, 27, 4.6)
        _oval(painter, _FUR, 40, 66, 16, 21)
        _oval(painter, _SKIN, 40, 69, 9.5, 13)
        _oval(painter, _FUR, 40, 26, 21, 20)
        _stroke(painter, _FUR, 2.5, 39, 8, 39, 2, 45, 2)
        _oval(painter, _SKIN, 40, 34, 14.5, 10)
        for side in (-1, 1):
            _oval(painter, _SKIN, 40 + 7 * side, 23, 8.5, 9)
            _oval(painter, _INK, 40 + 7 * side, 23, 2.5, 3)
            _oval(painter, _FUR, 40 + 2 * side, 30.5, 1.1)
        _stroke(painter, _INK, 1.7, 33, 35, 40, 47 if grins else 40, 47, 35)


def crate(painter: QPainter, rect: QRectF) -> None:
    with _sheet(painter, rect, 100, 80):
        drawing.box(painter, QRectF(3, 3, 94, 74), 4, _WOOD, drawing.pen(_DARK_WOOD, 6))
        drawing.box(painter, QRectF(17, 17, 66, 46), 0, None, drawing.pen(_DARK_WOOD, 3.5))
        painter.drawLines([QLineF(17, 17, 83, 63), QLineF(17, 63, 83, 17)])


def bananas(painter: QPainter, rect: QRectF) -> None:
    with _sheet(painter, rect, 100, 100):
        painter.setPen(drawing.pen("#b88a12", 3))
        painter.setBrush(theme.colour(_BANANA))
        painter.drawPath(_curve(50, 12, 48, 62, 2, 66, 14, 86, 42, 74, 72, 56, 50, 12))
        painter.drawPath(_curve(54, 12, 72, 62, 24, 92, 48, 104, 70, 78, 88, 48, 54, 12))
        painter.drawPath(_curve(56, 12, 86, 52, 66, 98, 92, 92, 97, 62, 98, 30, 56, 12))
        _stroke(painter, "#6d7f2a", 11, 51, 4, 52, 9, 54, 15)


def person(painter: QPainter, rect: QRectF, is_missionary: bool, letter: str) -> None:
    """A missionary has a hat, and a cannibal a fork."""
    cloth = MISSIONARY if is_missionary else CANNIBAL
    with _sheet(painter, rect, 64, 100):
        painter.fillPath(_curve(9, 100, 8, 46, 32, 46, 56, 46, 55, 100), theme.colour(cloth))
        _oval(painter, _SKIN, 32, 30, 18)
        for x in (25, 39):
            _oval(painter, _INK, x, 29, 2.3)
        if is_missionary:
            _oval(painter, cloth, 32, 17, 27, 5)
            _oval(painter, cloth, 32, 11, 15, 10)
            _stroke(painter, _INK, 1.8, 27, 38, 32, 41, 37, 38)
        else:
            painter.fillPath(_curve(13, 28, 11, 8, 32, 8, 53, 8, 51, 28, 32, 10, 13, 28), theme.colour(cloth))
            painter.setPen(drawing.pen(_INK, 1.5))
            painter.setBrush(theme.colour("#ffffff"))
            painter.drawPath(_curve(22, 36, 32, 38, 42, 36, 32, 52, 22, 36))
            steel = theme.current().quiet
            _stroke(painter, steel, 2.6, 58, 76, 58, 50, 58, 36)
            _stroke(painter, steel, 2.2, 53, 36, 53, 52, 58, 52, 63, 52, 63, 36)
            _oval(painter, _SKIN, 57, 68, 5)
        drawing.fitted_text(painter, QRectF(10, 54, 44, 36), letter, "#ffffff", 32, bold=True)


def boat(painter: QPainter, rect: QRectF) -> None:
    with _sheet(painter, rect, 100, 30):
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(_DARK_WOOD))
        painter.drawPolygon(QPolygonF([QPointF(0, 0), QPointF(100, 0), QPointF(86, 30), QPointF(14, 30)]))
        drawing.box(painter, QRectF(-1, 0, 102, 8), 2, _WOOD)
