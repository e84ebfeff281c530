"""One search as a drawing of a known size."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import shiboken6
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter

from engine.lab.export.captions import cut_note
from engine.lab.export.cutting import Room, cut_to
from engine.lab.export.runs import Run
from engine.problems.grids.walk import GridProblem
from engine.recording.layout import SLOT
from engine.session.frames import Frame
from engine.session.reductions.frames import ReductionFrame
from engine.words import _
from gui import drawing, theme
from gui.games import lanes as game_lanes  # noqa: F401
from gui.lanes.picture import Picture
from gui.tree.camera import Camera
from gui.tree.cards import Cards, cards_for
from gui.tree.director import Director, Mode
from gui.tree.far import FarPicture
from gui.tree.handles import draw_handles, handles
from gui.tree.positions import Positions
from gui.tree.scene import SMALLEST_CARD, Scene, has_root_labels, scene_class

ROOM = Room(whole=200, cut=100, levels=60)
_SCALE = 1.3  # Of a card, so that its text is as large as a caption's.
_NOTE_HEIGHT = 18
_WIDEST = 16_000
_MAP_SIZES = ((12, QSize(640, 440)), (40, QSize(900, 620)))  # For up to so many nodes.
_LARGEST_MAP = QSize(1500, 1000)
_LARGEST_CELL, _GRID_SIDE = 48, 1200


class Drawing(NamedTuple):
    size: QSize
    paint: Callable[[QPainter], None]
    note: str = ""  # Of what is left out.


def still(run: Run, picture: Picture | None) -> tuple[Frame, Drawing]:
    """All of it, at a size that can be read. Without a picture, it is the tree."""
    frame = run.frame(None if picture else cut_to(run, ROOM).folds)
    return frame, _whole_map(frame, picture) if picture else _whole_tree(frame)


def in_view(frame: Frame, picture: Picture | None, size: QSize) -> Drawing:
    """What a lane of this size would show."""

    def paint(painter: QPainter) -> None:
        if picture:
            _paint_map(painter, frame, picture, size)
            return
        cards = cards_for(frame.recording)
        director = Director(frame, size - QSize(0, _NOTE_HEIGHT), cards.pitch)
        _paint_tree(painter, frame, director.scene, size, cards, director.framing.card_scale(director.camera))
        if director.showing is not Mode.WHOLE:
            note, colours = _("The tree is cut: the view follows the search."), theme.current()
            line = QRectF(0, size.height() - _NOTE_HEIGHT, size.width(), _NOTE_HEIGHT)
            drawing.box(painter, line, 0, colours.card)
            drawing.fitted_text(painter, line, note, colours.error, 11, align=drawing.LEFT)

    return Drawing(size, paint)


def _whole_tree(frame: Frame) -> Drawing:
    cards, layout = cards_for(frame.recording), frame.layout
    pitch, headroom = cards.pitch * _SCALE, 14 * has_root_labels(frame)
    across, down, side = pitch.width() / SLOT, pitch.height() * 1.15, pitch.width() / 2 + 30
    width = layout.width * across + 2 * side
    size = QSize(round(min(width, _WIDEST)), round(layout.levels * down + headroom + 16))
    camera = Camera((size.width() - width - side) / across, -0.5 - headroom / down, across, down)
    scene = scene_class(frame)(Positions(frame), camera, size)
    shown = frame.rows - int(frame.hidden.sum())
    notes = [cut_note(shown, frame.rows)] * (shown < frame.rows)
    notes += [_("The tree is too wide, and is cut off on the left.")] * (width > _WIDEST)
    return Drawing(
        size, lambda painter: _paint_tree(painter, frame, scene, size, cards, _SCALE), " ".join(notes)
    )


class _AtOnce:
    def paint_later(self, key: Hashable, job: Callable[[], Any], done: Callable[[Any], None]) -> None:
        done(job())


def _paint_tree(
    painter: QPainter, frame: Frame, scene: Scene, size: QSize, cards: Cards, scale: float
) -> None:
    colour, drop = theme.current().lanes[0], 7.0
    if scale < SMALLEST_CARD:
        scene.draw_far(painter, FarPicture(_AtOnce(), lambda: None), colour)
    else:
        cards.are_stored, drop = False, cards.size.height() * scale / 2 - 3
        scene.draw_near(painter, cards, scale, scale, colour)
    draw_handles(painter, frame, handles(scene, frame, size, drop, set()))


def _whole_map(frame: Frame, picture: Picture) -> Drawing:
    note = ""
    if isinstance(frame.problem, GridProblem):
        cells = QSize(frame.problem.terrain.width, frame.problem.terrain.height)
        side = min(_LARGEST_CELL, _GRID_SIDE / max(cells.width(), cells.height()))
        size = cells * (int(side) or side) + QSize(16, 48)
    else:
        view = _map_view(frame, picture, _LARGEST_MAP)
        view.fit()
        size = next((size for most, size in _MAP_SIZES if len(view.scene.places) <= most), _LARGEST_MAP)
        if isinstance(frame, ReductionFrame) and not view.scene.has_boxes(frame.rows):
            size, note = (
                _LARGEST_MAP,
                _("The graph is too large for names, so they are cut and nodes are dots."),
            )
        _destroy(view)
    return Drawing(size, lambda painter: _paint_map(painter, frame, picture, size), note)


def _map_view(frame: Frame, picture: Picture, size: QSize) -> Any:
    view = picture.view(frame)
    view.resize(size)
    view.show_frame(frame)
    return view


def _paint_map(painter: QPainter, frame: Frame, picture: Picture, size: QSize) -> None:
    view = _map_view(frame, picture, size)
    view.colour = theme.current().lanes[0]
    view.fit()
    view.draw(painter)
    _destroy(view)


def _destroy(view: Any) -> None:
    """Now, and not whenever the collector comes."""
    shiboken6.delete(view.tools)
    shiboken6.delete(view)
