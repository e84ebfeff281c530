"""Draws a database, with some of its symbols marked: as a row of letters, or as an expression tree."""

import math
from collections.abc import Container, Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from engine.problems.productions.strings import EMPTY
from engine.problems.productions.terms import ARITY, NEGATIVE, subterm_ends
from gui import drawing, theme


class Marks(NamedTuple):
    places: Container[int]
    ink: str
    fill: str


def draw_string(painter: QPainter, rect: QRectF, symbols: Sequence[str], marks: Marks, side: float) -> None:
    """A tile for each letter, at most `side` high, on as many lines as keep them largest."""
    colours, count = theme.current(), max(len(symbols), 1)
    sizes = {
        lines: min(side, rect.height() / lines, rect.width() / math.ceil(count / lines) / 0.8)
        for lines in range(1, 9)
    }
    lines = max(sizes, key=sizes.__getitem__)
    height, across = sizes[lines], math.ceil(count / lines)
    width = height * 0.8
    corner = rect.center() - QPointF(width * across, height * lines) / 2
    for place, symbol in enumerate(symbols or EMPTY):
        tile = QRectF(place % across * width, place // across * height, width, height).translated(corner)
        is_marked = place in marks.places
        if symbols and (is_marked or height > 13):
            inside = tile.adjusted(width / 24, width / 24, -width / 24, -width / 24)
            outline = drawing.pen(marks.ink, min(1.6, height / 16)) if is_marked else None
            drawing.box(painter, inside, width / 7, marks.fill if is_marked else colours.piece, outline)
        ink = marks.ink if is_marked else colours.text
        drawing.fitted_text(painter, tile, symbol, ink, max(height * 0.55, min(height * 0.9, 11)), bold=True)


def draw_line(painter: QPainter, rect: QRectF, symbols: Sequence[str], marks: Marks, pixels: float) -> None:
    """The symbols in one line of text."""
    gap = 1.0 if all(len(symbol) == 1 for symbol in symbols) else 6.0
    widths = [drawing.text_width(symbol, 20) + gap for symbol in symbols]
    scale = min(pixels / 20, rect.width() / sum(widths))
    left = rect.center().x() - sum(widths) * scale / 2
    for place, (symbol, width) in enumerate(zip(symbols, widths, strict=True)):
        cell = QRectF(left, rect.top(), width * scale, rect.height())
        ink = marks.ink if place in marks.places else theme.current().text
        drawing.fitted_text(painter, cell.adjusted(-2, 0, 2, 0), symbol, ink, 20 * scale)
        left = cell.right()


def tree_places(term: Sequence[str]) -> list[QPointF]:
    """Leaves stand one apart in their order, and an operator midway over its operands. y is the depth."""
    operands, places, leaves = _operands(term), [QPointF() for _symbol in term], 0
    for place, below in enumerate(operands):
        for operand in below:
            places[operand].setY(places[place].y() + 1)
        if not below:
            places[place].setX(leaves)
            leaves += 1
    for place, below in reversed(list(enumerate(operands))):
        if below:
            places[place].setX((places[below[0]].x() + places[below[-1]].x()) / 2)
    return places


def tree_extent(places: Sequence[QPointF]) -> tuple[float, float]:
    return max(one.x() for one in places) + 1, max(one.y() for one in places) + 1


def _operands(term: Sequence[str]) -> list[list[int]]:
    ends = subterm_ends(term)
    return [
        [at + 1, ends[at + 1]][: ARITY[symbol]] if symbol in ARITY else [] for at, symbol in enumerate(term)
    ]


def _fitted_tree(rect: QRectF, term: Sequence[str], side: float) -> tuple[list[QPointF], float, float]:
    """The nodes' centres, how large a node may be, and how far apart the leaves are."""
    places = tree_places(term)
    across, down = tree_extent(places)
    side = min(side, rect.width() / across * 0.92, rect.height() / (down * 1.15 - 0.15))
    pitch_x = min(rect.width() / across, side * 1.5)
    pitch_y = min((rect.height() - side) / max(down - 1, 1), side * 1.6)
    corner = rect.center() - QPointF(pitch_x * (across - 1), pitch_y * (down - 1)) / 2
    return [corner + QPointF(one.x() * pitch_x, one.y() * pitch_y) for one in places], side, pitch_x


def draw_bare_tree(painter: QPainter, rect: QRectF, term: Sequence[str], side: float) -> None:
    """Symbols and short lines alone, which stay legible when small."""
    colours, (centres, side, pitch_x) = theme.current(), _fitted_tree(rect, term, side)
    painter.setPen(drawing.pen(colours.closed, side / 16))
    for place, below in enumerate(_operands(term)):
        for operand in below:
            edge = QLineF(centres[place], centres[operand])
            clearance = min(side * 0.5 / edge.length(), 0.42)
            painter.drawLine(edge.pointAt(clearance), edge.pointAt(1 - clearance))
    for centre, symbol in zip(centres, term, strict=True):
        cell = QRectF(0, 0, max(pitch_x, side * 2 * (symbol in ARITY)) + 1, side)
        cell.moveCenter(centre)
        drawing.fitted_text(painter, cell, _shown(symbol), colours.text, side * 1.12, bold=symbol in ARITY)


def _shown(symbol: str) -> str:
    return "−" if symbol == NEGATIVE else symbol


def draw_tree(painter: QPainter, rect: QRectF, term: Sequence[str], marks: Marks, side: float) -> None:
    """Operators are round and operands square, and none is larger than `side`."""
    colours, (centres, side, pitch_x) = theme.current(), _fitted_tree(rect, term, side)
    stroke = max(0.6, side / 16)
    for place, below in enumerate(_operands(term)):
        painter.setPen(drawing.pen(marks.ink if place in marks.places else colours.closed, stroke))
        for operand in below:
            painter.drawLine(centres[place], centres[operand])
    for place, symbol in enumerate(term):
        is_marked, is_operator = place in marks.places, symbol in ARITY
        width = side if len(symbol) < 3 else side * 1.4 if is_operator else max(side, pitch_x * 0.95)
        node = QRectF(0, 0, width, side)
        node.moveCenter(centres[place])
        outline = drawing.pen(marks.ink if is_marked else colours.edge, stroke * (1 if is_marked else 0.6))
        radius = side / 2 if is_operator else side / 6
        drawing.box(painter, node, radius, marks.fill if is_marked else colours.piece, outline)
        ink = marks.ink if is_marked else colours.text
        drawing.fitted_text(
            painter, node, _shown(symbol), ink, side * (0.74 if len(symbol) == 1 else 0.56), bold=True
        )


def elided(painter: QPainter, rect: QRectF, text: str, colour: str, pixels: int, bold: bool = False) -> None:
    """From the left, shortened in the middle."""
    painter.setFont(theme.font(pixels, bold))
    painter.setPen(theme.colour(colour))
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, int(rect.width()))
    painter.drawText(rect, drawing.LEFT, shown)
