"""Towers of blocks on a table."""

import math

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import QPainter, QTransform

from engine.problems.blocks.goals import EXACT
from engine.problems.blocks.world import BlocksWorld
from engine.problems.problem import Problem, State
from engine.words import N_
from gui import drawing, theme
from gui.canvases.canvas import PieceCanvas, Use

_SPOTS_IN_A_ROW = 10  # More towers than this, and the table gets another shelf.
_TABLE_PIXELS = 12
_OPEN_END = 0.6  # Of a block's height.


class BlockCanvas(PieceCanvas):
    """The table has numbered spots, one more than there are towers. A tower stays on its spot."""

    problem: BlocksWorld
    how_to_play = N_("drag a block")
    how_to_arrange = N_("Drag any block onto a tower or the table.")
    glide_ms = 300

    def __init__(self, problem: Problem, state: State, use: Use) -> None:
        super().__init__(problem, state, use)
        self._spots: list[list[int]] = []
        self._floors: list[QRectF] = []  # For each spot, all the room above it.
        self._settled: set[int] = set()
        self._chosen: int | None = None  # A block picked by a click, waiting for its target.
        self._aim: int | None = None  # The spot that the last gesture pointed at.
        self._thrown: int | None = None

    @classmethod
    def picture_size(cls, problem: Problem) -> QSizeF:
        assert isinstance(problem, BlocksWorld)
        side = 11.5 * min(max(problem.table, 3), 4 + problem.table / 4, 12)
        return QSizeF(side, side)

    @classmethod
    def draw_picture(cls, painter: QPainter, rect: QRectF, problem: Problem, state: State) -> None:
        assert isinstance(problem, BlocksWorld)
        colours, towers = theme.current(), problem.towers(state)
        side = rect.width() / cls.picture_size(problem).width() * 11.5
        width, height = (
            min(side, rect.width() / len(towers)),
            min(side, rect.height() / max(map(len, towers))),
        )
        left = rect.center().x() - width * len(towers) / 2
        for place, tower in enumerate(towers):
            for level, block in enumerate(tower):
                slab = QRectF(
                    left + place * width + 0.7, rect.bottom() - (level + 1) * height, width - 1.4, height
                )
                drawing.box(painter, slab, 1.5, colours.card, drawing.pen(colours.closed, 0.7))
                drawing.fitted_text(painter, slab, problem.names[block], colours.text, height * 0.8)

    def comfortable_size(self) -> QSize:
        count = self.problem.table
        return QSize(min(max(232, 26 * count), 310), min(max(200, 24 * count), 400))

    def show_state(self, state: State, use: Use) -> None:
        moved = [block for block, support in enumerate(state) if support != self.state[block]]
        self._thrown = moved[0] if len(moved) == 1 and not self.held else None
        self._chosen = None
        super().show_state(state, use)

    def _open_ends(self) -> tuple[frozenset[int], frozenset[int]]:
        """The blocks under which, and over which, a goal allows anything."""
        return (self.problem.leeway if self.shows_goal else EXACT)[:2]

    def _assign_spots(self) -> None:
        towers = {tower[0]: tower for tower in self.problem.towers(self.state)}
        spots = [towers.pop(old[0], []) if old else [] for old in self._spots]
        for tower in towers.values():
            free = [spot for spot, standing in enumerate(spots) if not standing]
            if free:
                spots[self._aim if self._aim in free else free[0]] = tower
            else:
                spots.append(tower)
        standing = sum(map(bool, spots))
        wanted = max(standing + 1, min(self.problem.table + 1, 4)) if self.full_size else standing
        while len(spots) > wanted + self.full_size:
            del spots[max(spot for spot, tower in enumerate(spots) if not tower)]
        self._spots, self._aim = spots + [[] for _spot in range(wanted - len(spots))], None

    def lay_out(self) -> dict[int, QRectF]:
        self._assign_spots()
        self._settled = self.problem.wanted.settled(self.state) if self.full_size else set()
        shelf_count = min(4, math.ceil(len(self._spots) / _SPOTS_IN_A_ROW))
        across = math.ceil(len(self._spots) / shelf_count)
        shelves = [self._spots[first : first + across] for first in range(0, len(self._spots), across)]
        loose, coverable = self._open_ends()
        headroom = (1.0 if self.full_size else _OPEN_END if coverable else 0.1) + _OPEN_END * bool(loose)
        storeys = [max(map(len, shelf)) + headroom for shelf in shelves]
        table = min(_TABLE_PIXELS, self.height() / 14)
        pitch = (self.width() - table) / across
        room = self.height() - table * len(shelves)
        height = min(room / sum(storeys), max(pitch * 0.9, 22), 64)
        width = min(pitch * 0.9, max(height, 44))
        places, self._floors, top = {}, [], 0.0
        for shelf, share in zip(shelves, storeys, strict=True):
            bottom = top + room * share / sum(storeys)
            for place, tower in enumerate(shelf):
                floor = QRectF(table / 2 + place * pitch, top, pitch, bottom - top)
                self._floors.append(floor)
                base = bottom - height * _OPEN_END * bool(tower and tower[0] in loose)
                for level, block in enumerate(tower):
                    places[block] = QRectF(
                        floor.center().x() - width / 2, base - (level + 1) * height, width, height * 0.95
                    )
            top = bottom + table
        return places

    def on_the_way(self, origin: QRectF, place: QRectF, progress: float) -> QRectF:
        """A block that moves by itself is lifted over the towers."""
        rect = super().on_the_way(origin, place, progress)
        if self._thrown is not None and place == self.places[self._thrown]:
            peak = max(0.0, min(other.top() for other in self.places.values()) - place.height())
            rect.moveTop(rect.top() + (peak - rect.top()) * math.sin(math.pi * progress) ** 2)
        return rect

    def draw_scenery(self, painter: QPainter) -> None:
        colours = theme.current()
        table = min(_TABLE_PIXELS, self.height() / 14)
        drawing.box(painter, QRectF(self.rect()), table, colours.well)
        for level in {floor.bottom() for floor in self._floors}:
            drawing.box(
                painter, QRectF(table / 2, level, self.width() - table, table * 0.45), 2, colours.closed
            )
        self._draw_open_ends(painter)
        if (landing := self._landing()) is not None:
            drawing.box(painter, landing, 4, None, drawing.pen(colours.accent, 1.5, dashed=True))

    def _draw_open_ends(self, painter: QPainter) -> None:
        colours = theme.current()
        for blocks, shift in zip(self._open_ends(), (1, -_OPEN_END), strict=True):
            for place in (self.places[block] for block in blocks if block not in self.held):
                step = place.height() / 0.95
                rect = QRectF(place.x(), place.y() + shift * step, place.width(), (_OPEN_END - 0.08) * step)
                if self.full_size and step > 20:
                    drawing.box(painter, rect, 4, None, drawing.pen(colours.edge, 1, dashed=True))
                arm = QPointF(0, min(rect.height() * 0.42, 6))
                painter.setPen(drawing.pen(colours.quiet, max(0.8, arm.y() / 4)))
                for turn in (0, 60, 120):
                    spoke = QTransform().rotate(turn).map(arm)
                    painter.drawLine(rect.center() - spoke, rect.center() + spoke)

    def _landing(self) -> QRectF | None:
        """Where the block in the hand, or the hinted one, would come down."""
        if self.held:
            block, rect = next(iter(self.held.items()))
            spot = self._spot_at(rect.center())
        elif self.hinted is not None:
            block, target = self.problem.block_and_target(self.hinted)
            spot = next(
                spot
                for spot, tower in enumerate(self._spots)
                if (tower or [self.problem.table])[-1] == target
            )
        else:
            return None
        under = [other for other in self._spots[spot] if other != block]
        landing = QRectF(self.places[block])
        landing.moveCenter(self._floors[spot].center())
        landing.moveBottom((self.places[under[-1]].top() if under else self._floors[spot].bottom()) - 2)
        return landing

    def draw_piece(self, painter: QPainter, piece: int, rect: QRectF) -> None:
        hinted = self.hinted is not None and self.problem.block_and_target(self.hinted)[0] == piece
        ring = theme.current().accent if hinted or piece == self._chosen else None
        self.draw_slab(painter, rect, self.problem.names[piece], piece in self._settled, ring)

    def _spot_at(self, point: QPointF) -> int:
        def distance(spot: int) -> float:
            floor = self._floors[spot]
            return abs(floor.center().x() - point.x()) + 100 * max(
                floor.top() - point.y(), point.y() - floor.bottom(), 0
            )

        return min(range(len(self._floors)), key=distance)

    def can_lift(self, piece: int) -> bool:
        self._chosen = None
        return self.use is Use.ARRANGE or piece not in self.state

    def drop(self, piece: int, point: QPointF) -> None:
        if self.rect().adjusted(-40, -40, 40, 40).contains(point.toPoint()):
            self._send(piece, self._spot_at(self.held[piece].center()), self.piece_at(point))

    def tap(self, piece: int | None, point: QPointF) -> None:
        chosen, self._chosen = self._chosen, None
        if chosen is not None:
            self._send(chosen, self._spot_at(point), piece)
        elif piece is not None and self.can_lift(piece):
            self._chosen = piece
        elif piece is not None:
            self.moved.emit([self.problem.action(piece, self.problem.table)])
        self.update()

    def _send(self, block: int, spot: int, pointed_at: int | None) -> None:
        tower = self._spots[spot]
        self._aim = spot
        if self.use is Use.ARRANGE:
            towers = [[other for other in standing if other != block] for standing in self._spots]
            height = towers[spot].index(pointed_at) + 1 if pointed_at in towers[spot] else len(tower)
            towers[spot].insert(height, block)
            self.arranged.emit(self.problem.stacked(towers))
        elif not tower and self.state[block] == self.problem.table:  # Along the table is no move.
            self._spots = [[] if block in standing else standing for standing in self._spots]
            self._thrown = None
            self.settle()
        elif block not in tower:
            target = pointed_at if pointed_at in tower else (tower or [self.problem.table])[-1]
            assert target is not None
            self.moved.emit([self.problem.action(block, target)])
