"""For each search, the problem and an empty table to fill in; then the answers, on pages of their own."""

from collections.abc import Iterator, Sequence

import shiboken6
from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter
from PySide6.QtWidgets import QWidget

from engine.lab.export.captions import one_line, problem_caption
from engine.lab.export.steps import Table
from engine.problems.family import Family
from engine.problems.graphs.route import RouteProblem
from engine.problems.problem import Problem, Puzzle, State
from engine.session.frames import Frame
from engine.words import _, name_order, number
from gui import drawing, theme
from gui.canvases.canvas import Use
from gui.kinds import canvas_class
from gui.lab.export import devices, panels
from gui.lab.export.figure import beside, paragraph, placed, stacked
from gui.lab.export.panels import Drawing
from gui.widgets import Button

MOST_STEPS = 30
_WIDTH, _HEIGHT, _MARGIN = 690, 1020, 52  # Of A4.
_PAD, _ROOM_TO_WRITE = 4, 34
_MOST_GIVENS = 100
_ROUND_ROWS = 5  # So that the empty rows do not tell how many steps there are.
_BOARD, _LARGE_BOARD = QSize(170, 170), QSize(_WIDTH, 360)
_SHARPNESS = 3


def worksheet_pages(tables: Sequence[Table], frames: Sequence[Frame]) -> list[Drawing]:
    sheets = [[*_questions(table, frame)] for table, frame in zip(tables, frames, strict=True)]
    sheets += ([*_answers(table, frame)] for table, frame in zip(tables, frames, strict=True))
    size = QSize(_WIDTH + 2 * _MARGIN, _HEIGHT + 2 * _MARGIN)
    return [placed([(QPoint(_MARGIN, _MARGIN), page)], size) for blocks in sheets for page in _pages(blocks)]


def booklet(pages: Sequence[Drawing]) -> bytes:
    buffer = devices.new_buffer()
    writer = devices.pdf_writer(buffer, QPageSize(QPageSize.PageSizeId.A4))
    with devices.painting(writer) as painter:
        for place, page in enumerate(pages):
            if place:
                writer.newPage()
            page.paint(painter)
    return devices.bytes_in(buffer)


def _pages(blocks: Sequence[Drawing]) -> Iterator[Drawing]:
    page: list[Drawing] = []
    for block in map(_shrunk, blocks):
        if sum(one.size.height() for one in (*page, block)) > _HEIGHT:
            yield stacked(page, 0)
            page = []
        page.append(block)
    yield stacked(page, 0)


def _shrunk(block: Drawing) -> Drawing:
    scale = min(1, _WIDTH / block.size.width(), (_HEIGHT - 1) / block.size.height())

    def paint(painter: QPainter) -> None:
        painter.scale(scale, scale)
        block.paint(painter)

    return Drawing(block.size * scale, paint)


def _spaced(block: Drawing) -> Drawing:
    return placed([(QPoint(0, 6), block)], block.size + QSize(0, 14))


def _text(text: str, pixels: int = 12, bold: bool = False) -> Drawing:
    return _spaced(paragraph(text, _WIDTH, theme.current().text, pixels, bold))


def _givens(frame: Frame) -> Iterator[str]:
    """What the board does not show."""
    recording, problem = frame.recording, frame.problem
    if problem.kind == "gametree":
        yield _("The nodes are named A, B, C and so on, level by level, from the left.")
    elif recording.plan.informed and (problem.names_states or problem.family is Family.REDUCTION):
        values = {recording.name(row): number(recording.h(row)) for row in range(frame.rows)}
        if (
            isinstance(problem, RouteProblem)
            and len(problem.graph.names) <= _MOST_GIVENS
            and not recording.plan.h_file
        ):
            # Those of the search alone would tell which nodes it reaches.
            estimates = problem.estimates(recording.plan.heuristic.name).tolist()
            values = {
                name: number(problem.unscaled(h))
                for name, h in zip(problem.graph.names, estimates, strict=True)
            }
        pairs = (f"h({one_line(name)})\u00a0=\u00a0{values[name]}" for name in sorted(values, key=name_order))
        yield _("Given: {values}.").format(values=", ".join(pairs))


def _questions(table: Table, frame: Frame) -> Iterator[Drawing]:
    problem = frame.problem
    yield _text(_("Worksheet: {search}").format(search=table.title), 22, bold=True)
    yield _text(_("Name: {line}").format(line="_" * 50))
    yield _text(problem_caption(problem))
    yield _spaced(_boards(problem))
    yield from map(_text, (*_givens(frame), table.conventions))
    task = [
        _("Carry out the search, a row for each step, until it ends or the table is full."),
        table.notes[0],
    ]
    if _("State") in table.headings:
        task.append(_("Name the nodes S0, S1 and so on, as they are generated."))
    yield _text(" ".join(task), bold=True)
    steps = min(len(table.rows) + -len(table.rows) % _ROUND_ROWS, MOST_STEPS)
    if not frame.ending:  # Ask only for what the key answers.
        steps = frame.step
    yield _row(table, table.headings, bold=True)
    yield _row(table, table.rows[0])
    for step in range(1, steps + 1):
        yield _row(table, [str(step), *[""] * (len(table.widths) - 1)], least_height=_ROOM_TO_WRITE)


def _answers(table: Table, frame: Frame) -> Iterator[Drawing]:
    yield _text(_("Answer key: {search}").format(search=table.title), 22, bold=True)
    yield _text(f"{problem_caption(frame.problem)} {table.conventions}")
    yield _row(table, table.headings, bold=True)
    yield from (_row(table, cells) for cells in table.rows)
    picture = panels.still(frame)
    yield _text(" ".join([*table.notes, picture.note]))
    yield picture


def _row(table: Table, cells: Sequence[str], bold: bool = False, least_height: int = 0) -> Drawing:
    colours, shares = theme.current(), [width + 1 for width in table.widths]
    widths = [_WIDTH * share // sum(shares) for share in shares]
    texts = [
        paragraph(cell.replace(" (", "\u00a0("), width - 2 * _PAD, colours.text, 11, bold)
        for cell, width in zip(cells, widths, strict=True)
    ]
    line = beside(texts, 2 * _PAD)
    height = max(line.size.height() + 2 * _PAD, least_height)

    def paint(painter: QPainter) -> None:
        for place, width in enumerate(widths):
            cell = QRectF(sum(widths[:place]), 0, width, height)
            drawing.box(
                painter, cell, 0, colours.closed_fill if bold else None, drawing.pen(colours.edge, 0.7)
            )
        painter.translate(_PAD, _PAD)
        line.paint(painter)

    return Drawing(QSize(_WIDTH, height), paint)


def _boards(problem: Problem) -> Drawing:
    """As the window shows the problem."""
    if isinstance(problem, Puzzle) and problem.is_goal(problem.goal):
        ends = ((_("Start"), problem.start, False), (_("Goal"), problem.goal, True))
        return beside(
            [
                stacked(
                    [
                        paragraph(word, _BOARD.width(), theme.current().quiet, 12),
                        _board(problem, state, _BOARD, is_goal),
                    ]
                )
                for word, state, is_goal in ends
            ]
        )
    return _board(problem, problem.start, _LARGE_BOARD)


def _board(problem: Problem, state: State, size: QSize, is_goal: bool = False) -> Drawing:
    canvas = canvas_class(problem)(problem, state, Use.LOOK)
    canvas.shows_goal = is_goal
    canvas.setPalette(theme.palette_of(theme.current()))
    for button in canvas.findChildren(Button):
        button.hide()
    canvas.resize(size)
    image = QImage(canvas.size() * _SHARPNESS, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_SHARPNESS)
    image.fill(Qt.GlobalColor.white)
    canvas.render(image, renderFlags=QWidget.RenderFlag.DrawChildren)
    size = canvas.size()
    shiboken6.delete(canvas)
    return Drawing(size, lambda painter: painter.drawImage(0, 0, image))
