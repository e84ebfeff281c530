"""Paints a drawing as an image, SVG or PDF."""

import itertools
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QBuffer, QMarginsF, QPoint, QRect, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from gui import theme
from gui.lab.export.panels import Drawing

DOTS_AN_INCH = 96
_MOST_PIXELS = 60_000_000
_LONGEST_SIDE = 32_000  # QPainter's limit on an image.
_LONGEST_PAGE = 14_400  # Points; PDF's limit.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_TEXT = re.compile(r'(<text [^>]* y="([^"]*)"[^>]*>)([^<]*)</text>\s*')
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")


@contextmanager
def painting(device: QPaintDevice) -> Iterator[QPainter]:
    with QPainter(device) as painter:
        hint = QPainter.RenderHint
        painter.setRenderHints(hint.Antialiasing | hint.TextAntialiasing | hint.LosslessImageRendering)
        yield painter


def _paint(drawing: Drawing, device: QPaintDevice, scale: float = 1) -> None:
    with painting(device) as painter:
        painter.scale(scale, scale)
        painter.fillRect(QRect(QPoint(), drawing.size), theme.colour(theme.current().card))
        drawing.paint(painter)


def image_of(drawing: Drawing, most_pixels: int = _MOST_PIXELS, sharpness: float = 2) -> QImage:
    width, height = drawing.size.width(), drawing.size.height()
    ratio = min(sharpness, math.sqrt(most_pixels / width / height), _LONGEST_SIDE / max(width, height))
    image = QImage(QSizeF(width * ratio, height * ratio).toSize(), QImage.Format.Format_RGB32)
    image.fill(theme.colour(theme.current().card))
    image.setDevicePixelRatio(max(ratio, 1))
    _paint(drawing, image, min(ratio, 1))
    return image


def new_buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def bytes_in(buffer: QBuffer) -> bytes:
    return bytes(buffer.data().data())


def svg_of(drawing: Drawing) -> bytes:
    buffer, generator = new_buffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setResolution(DOTS_AN_INCH)
    generator.setSize(drawing.size)
    generator.setViewBox(QRect(QPoint(), drawing.size))
    generator.setTitle("Searchscope")
    _paint(drawing, generator)
    text = _NOT_XML.sub(" ", bytes_in(buffer).decode())
    text = re.sub(f"(?:{_TEXT.pattern}){{2,}}", _as_whole_lines, text)
    return text.replace('font-family="Inter"', 'font-family="Inter, Helvetica, Arial, sans-serif"').encode()


def _as_whole_lines(texts: re.Match[str]) -> str:
    """Qt cuts a line wherever its script changes. With a viewer's own fonts, the parts would not meet."""
    if _RIGHT_TO_LEFT.search(texts[0]):
        return texts[0]
    lines = (list(parts) for _y, parts in itertools.groupby(_TEXT.finditer(texts[0]), lambda part: part[2]))
    return "".join(f"{parts[0][1]}{''.join(part[3] for part in parts)}</text>\n" for parts in lines)


def pdf_writer(buffer: QBuffer, page: QPageSize) -> QPdfWriter:
    writer = QPdfWriter(buffer)
    writer.setCreator("Searchscope")
    writer.setResolution(DOTS_AN_INCH)
    writer.setPageSize(page)
    writer.setPageMargins(QMarginsF())
    return writer


def pdf_of(drawing: Drawing) -> bytes:
    """The page is as large as the drawing."""
    points = QSizeF(drawing.size) * (72 / DOTS_AN_INCH)
    scale, buffer = min(1, _LONGEST_PAGE / max(points.width(), points.height())), new_buffer()
    page = QPageSize(points * scale, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    _paint(drawing, pdf_writer(buffer, page), scale)
    return bytes_in(buffer)
