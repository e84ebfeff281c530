"""For each search, the problem and an empty table to fill in; then the answers, on pages of their own."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRectF, QSize
from PySide6.QtGui import QPageSize, QPainter, QRegion
from PySide6.QtWidgets import QWidget

from engine.lab.export.captions import problem_caption
from engine.lab.export.givens import givens
from engine.lab.export.runs import Run
from engine.lab.export.steps import Table, step_table
from engine.problems.problem import Problem, Puzzle, State
from engine.session.frames import Frame
from engine.words import _
from gui import drawing, theme
from gui.canvases.canvas import Use
from gui.kinds import canvas_class
from gui.lab.export import devices, panels
from gui.lab.export.figure import beside, placed, stacked
from gui.lab.export.panels import Drawing
from gui.lab.export.writing import paragraph
from gui.lanes.picture import Picture
from gui.widgets import Button

MOST_STEPS = 30
_WIDTH, _HEIGHT, _MARGIN = 690, 1020, 52  # Of A4.
_PAD, _ROOM_TO_WRITE = 4, 34
_LEAST_SHARE = 0.7  # To which a tree shrinks, to stay on the page of its table.
_ROUND_ROWS = 5  # So that the empty rows do not tell how many steps there are.
_BOARD, _LARGE_BOARD = QSize(170, 170), QSize(_WIDTH, 360)
_SCENES = dict.fromkeys(
    ("jugs", "missionaries", "grundy", "tictactoe"), QSize(360, 200)
)  # With little to read.


class _Row(NamedTuple):
    headings: Drawing  # They go above it if it is the first on its page.
    cells: Drawing
    is_spare: bool = False  # It is not worth a new page.


def worksheet_pages(runs: Sequence[Run], pictures: Sequence[Picture | None]) -> list[Drawing]:
    tables = [step_table(run, most=MOST_STEPS).for_paper() for run in runs]
    stills = [panels.still(run.at(MOST_STEPS), one) for run, one in zip(runs, pictures, strict=True)]
    sheets = [[*_questions(table, frame)] for table, (frame, _tree) in zip(tables, stills, strict=True)]
    sheets += ([*_answers(table, *still)] for table, still in zip(tables, stills, strict=True))
    return [page for blocks in sheets for page in _numbered([*_pages(blocks)])]


def _numbered(pages: Sequence[Drawing]) -> Iterator[Drawing]:
    """Each sheet counts its own pages, since the questions are handed out without the answers."""
    for place, page in enumerate(pages, 1):
        words = _("Page {page} of {pages}").format(page=place, pages=len(pages)) * (len(pages) > 1)
        foot = QPoint(_MARGIN, _MARGIN + _HEIGHT + 8), paragraph(words, _WIDTH, theme.current().quiet, 10)
        yield placed(
            [(QPoint(_MARGIN, _MARGIN), page), foot], QSize(_WIDTH + 2 * _MARGIN, _HEIGHT + 2 * _MARGIN)
        )


def booklet(pages: Sequence[Drawing]) -> bytes:
    buffer = devices.new_buffer()
    writer = devices.pdf_writer(buffer, QPageSize(QPageSize.PageSizeId.A4))
    with devices.painting(writer) as painter:
        for place, page in enumerate(pages):
            if place:
                writer.newPage()
            page.paint(painter)
    return devices.bytes_in(buffer)


def _pages(blocks: Sequence[Drawing | _Row]) -> Iterator[Drawing]:
    page: list[Drawing] = []
    headings = None  # Of the table on this page.
    for block in blocks:
        room = _HEIGHT - sum(one.size.height() for one in page)
        parts = [_shrunk(block.cells if isinstance(block, _Row) else block, _HEIGHT - _ROOM_TO_WRITE)]
        if isinstance(block, _Row):
            parts[:0] = [] if headings else [block.headings]
        elif block is blocks[-1] and room > _LEAST_SHARE * parts[0].size.height():
            parts = [_shrunk(block, room - 1)]
        if sum(one.size.height() for one in parts) > room and page:
            if isinstance(block, _Row) and block.is_spare:
                break
            yield stacked(page, 0)
            page = [block.headings] if isinstance(block, _Row) and headings else []
        page += parts
        headings = block.headings if isinstance(block, _Row) else None
    yield stacked(page, 0)


def _shrunk(block: Drawing, height: int) -> Drawing:
    scale = min(1, _WIDTH / block.size.width(), height / max(block.size.height(), 1))

    def paint(painter: QPainter) -> None:
        painter.scale(scale, scale)
        block.paint(painter)

    return Drawing(block.size * scale, paint)


def _spaced(block: Drawing) -> Drawing:
    return placed([(QPoint(0, 6), block)], block.size + QSize(0, 14))


def _text(text: str, pixels: int = 12, bold: bool = False) -> Drawing:
    return _spaced(paragraph(text, _WIDTH, theme.current().text, pixels, bold))


def _questions(table: Table, frame: Frame) -> Iterator[Drawing | _Row]:
    problem = frame.problem
    yield _text(_("Worksheet: {search}").format(search=table.title), 22, bold=True)
    yield _text(_("Name: {line}").format(line="_" * 50))
    yield _text(problem_caption(problem))
    yield _spaced(_boards(problem))
    yield from map(_text, (*givens(frame), table.conventions))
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
    headings = _row(table, table.headings, bold=True)
    yield _Row(headings, _row(table, table.rows[0]))
    for step in range(1, steps + 1):
        cells = [str(step), *[""] * (len(table.widths) - 1)]
        yield _Row(headings, _row(table, cells, least_height=_ROOM_TO_WRITE), is_spare=step > frame.step)


def _answers(table: Table, frame: Frame, picture: Drawing) -> Iterator[Drawing | _Row]:
    yield _text(_("Answer key: {search}").format(search=table.title), 22, bold=True)
    yield _text(f"{problem_caption(frame.problem)} {table.conventions}")
    headings = _row(table, table.headings, bold=True)
    yield from (_Row(headings, _row(table, cells)) for cells in table.rows)
    yield _text(" ".join([*table.notes, picture.note]))
    yield picture


def _row(table: Table, cells: Sequence[str], bold: bool = False, least_height: int = 0) -> Drawing:
    colours, shares = theme.current(), [width + 1.4 for width in table.widths]
    widths = [int(_WIDTH * share / sum(shares)) for share in shares]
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
    return _board(problem, problem.start, _SCENES.get(problem.kind, _LARGE_BOARD))


def _board(problem: Problem, state: State, size: QSize, is_goal: bool = False) -> Drawing:
    canvas = canvas_class(problem)(problem, state, Use.LOOK)
    canvas.shows_goal = is_goal
    for button in canvas.findChildren(Button):
        button.hide()
    canvas.resize(size)

    def paint(painter: QPainter) -> None:
        painter.setClipRect(canvas.rect())
        canvas.render(painter, QPoint(), QRegion(), QWidget.RenderFlag.DrawChildren)

    return Drawing(canvas.size(), paint)
