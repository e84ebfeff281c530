"""Searches beside or under each other, each with its caption, as one drawing."""

from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QPainter

from engine.lab.export.captions import conventions, one_line, problem_caption, standing
from engine.lab.export.runs import Run
from engine.problems.family import Family
from engine.session.frames import CLOSED, CURRENT, OPEN, SOLUTION, Frame
from engine.words import N_, _, shortened
from gui import drawing, theme
from gui.lab.export.panels import Drawing
from gui.lab.export.writing import paragraph
from gui.marks import mark_colours, mark_outline

MARGIN, GAP = 16, 24
_NARROWEST = 440
_PLAIN_UP_TO = 1400  # Beside a larger picture, captions grow, to stay in sight.
_SLIDE = 16 / 9
_RAGGED = 1.15  # Uneven rows must gain this much, and as much again if the first is short.
_UNKEYED = ("grid", "tour")  # Their maps have marks of their own.
_KEY = {OPEN: N_("OPEN"), CLOSED: N_("CLOSED"), CURRENT: N_("just taken"), SOLUTION: N_("solution")}


class Lane(NamedTuple):
    run: Run
    frame: Frame
    drawing: Drawing


def placed(parts: Sequence[tuple[QPoint, Drawing]], size: QSize) -> Drawing:
    def paint(painter: QPainter) -> None:
        for corner, part in parts:
            painter.save()
            painter.translate(corner)
            part.paint(painter)
            painter.restore()

    return Drawing(size, paint)


def stacked(parts: Sequence[Drawing], gap: int = 5) -> Drawing:
    top, places = 0, []
    for part in parts:
        places.append((QPoint(0, top), part))
        top += part.size.height() + gap
    return placed(places, QSize(max(part.size.width() for part in parts), top - gap))


def beside(parts: Sequence[Drawing], gap: int = GAP) -> Drawing:
    left, places = 0, []
    for part in parts:
        places.append((QPoint(left, 0), part))
        left += part.size.width() + gap
    return placed(places, QSize(left - gap, max(part.size.height() for part in parts)))


def figure(lanes: Sequence[Lane], is_moving: bool = False) -> Drawing:
    """A still takes the arrangement that best fills a slide. In a moving one, nothing changes its size."""
    panels = [_panel(lane, place, is_moving) for place, lane in enumerate(lanes)]

    def arranged(ends: tuple[int, ...]) -> Drawing:
        return stacked([beside(panels[first:end]) for first, end in pairwise(ends)], GAP)

    def slide_width(ends: tuple[int, ...]) -> float:
        size, counts = arranged(ends).size, [end - first for first, end in pairwise(ends)]
        faults = (len(set(counts)) > 1) + (counts[0] < max(counts))
        return max(size.width(), size.height() * _SLIDE) * _RAGGED**faults

    ways = [
        (0, *breaks, len(panels))
        for count in range(1 if is_moving else len(panels))
        for breaks in combinations(range(1, len(panels)), count)
    ]
    grid = arranged(min(ways, key=slide_width))
    problem, colours = lanes[0].run.problem, theme.current()
    parts = [paragraph(problem_caption(problem), grid.size.width(), colours.text, 13), grid]
    if problem.family is Family.STATES and any(
        lane.frame.has_tree or problem.kind not in _UNKEYED for lane in lanes
    ):
        parts.append(Drawing(QSize(grid.size.width(), 16), _paint_key))
    whole = stacked(parts, 12)
    return placed([(QPoint(MARGIN, MARGIN), whole)], whole.size + QSize(2 * MARGIN, 2 * MARGIN))


def _panel(lane: Lane, place: int, is_moving: bool) -> Drawing:
    colours, plan, picture = theme.current(), lane.run.recording.plan, lane.drawing
    width = picture.size.width() if is_moving else max(picture.size.width(), _NARROWEST)

    def paint_rule(painter: QPainter) -> None:
        drawing.box(painter, QRectF(0, 0, width, 3), 1.5, colours.lanes[place])

    def paint_picture(painter: QPainter) -> None:
        painter.translate((width - picture.size.width()) // 2, 0)
        if is_moving or picture.note:
            painter.setClipRect(QRect(QPoint(), picture.size))
        picture.paint(painter)

    lines, zoom = 2 * is_moving, min(max(1, max(width, picture.size.height()) / _PLAIN_UP_TO), 3)
    story = shortened(one_line(lane.frame.story), 600)
    return stacked(
        [
            Drawing(QSize(width, 3), paint_rule),
            paragraph(plan.title, width, colours.text, round(18 * zoom), bold=True),
            paragraph(standing(lane.run), width, colours.text, round(13 * zoom), lines=lines),
            *[paragraph(picture.note, width, colours.error, round(13 * zoom), bold=True)]
            * bool(picture.note),
            Drawing(QSize(width, picture.size.height()), paint_picture),
            paragraph(story, width, colours.text, round(12 * zoom), lines=2 * lines),
            paragraph(conventions(plan), width, colours.quiet, round(11 * zoom)),
        ]
    )


def _paint_key(painter: QPainter) -> None:
    left = 1.0
    for mark, word in _KEY.items():
        drawing.box(painter, QRectF(left, 2, 18, 12), 3, mark_colours(mark)[1], mark_outline(mark))
        room = QRectF(left + 23, 0, drawing.text_width(_(word), 11) + 16, 16)
        drawing.fitted_text(painter, room, _(word), theme.current().quiet, 11, align=drawing.LEFT)
        left = room.right()
