"""Line icons on a 16-unit grid, drawn in the theme's colours at any size."""

import functools

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from gui import theme

_SHAPES = {
    "play": '<path d="M5 3.2v9.6L12.6 8z" fill="{0}"/>',
    "pause": '<path d="M4.8 3.5h1.4v9H4.8zM9.8 3.5h1.4v9H9.8z" fill="{0}"/>',
    "back": '<path d="M10 3.5 5.5 8l4.5 4.5"/>',
    "step": '<path d="m6 3.5 4.5 4.5L6 12.5"/>',
    "first": '<path d="M4 3.5v9"/><path d="M12 4v8L6.5 8z" fill="{0}"/>',
    "last": '<path d="M12 3.5v9"/><path d="M4 4v8l5.5-4z" fill="{0}"/>',
    "undo": '<path d="M5.5 3 2.5 6l3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H7"/>',
    "redo": '<path d="m10.5 3 3 3-3 3M13.5 6h-7a3.5 3.5 0 0 0 0 7H9"/>',
    "restart": '<path d="M2.8 2.5v3.5h3.5M3 6a5.4 5.4 0 1 1-.2 3.5"/>',
    "plus": '<path d="M8 3.5v9M3.5 8h9"/>',
    "minus": '<path d="M3.5 8h9"/>',
    "close": '<path d="m4.5 4.5 7 7m0-7-7 7"/>',
    "fit": '<path d="M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10"/>',
    "follow": '<circle cx="8" cy="8" r="4"/><path d="M8 1.5V4M8 12v2.5M1.5 8H4M12 8h2.5M8 8h.01"/>',
    "maximise": '<path d="M9.5 3H13v3.5M13 3 9.3 6.7M6.5 13H3V9.5M3 13l3.7-3.7"/>',
    "restore": '<path d="M13 6.5H9.5V3M9.5 6.5 13.2 2.8M3 9.5h3.5V13M6.5 9.5l-3.7 3.7"/>',
    "find": '<circle cx="7" cy="7" r="3.8"/><path d="m10 10 3.2 3.2"/>',
    "branches": '<path d="M8 2.5V7M3.5 13.5V7h9v6.5M8 7v6.5"/>',
    "gallery": '<path d="M3 3h3.5v3.5H3zM9.5 3H13v3.5H9.5zM3 9.5h3.5V13H3zM9.5 9.5H13V13H9.5z"/>',
    "present": '<path d="M2 3h12v8H2zM8 11v2.5M5.5 13.5h5"/>',
    "fold": '<path d="m4 6 4 4 4-4"/>',
    "unfold": '<path d="m4 10 4-4 4 4"/>',
}
_FRAME = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><g fill="none" stroke="{0}" '
    'stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round">{1}</g></svg>'
)


def icon(name: str, colour: str) -> QIcon:
    return _icon(name, colour, theme.current().edge)


@functools.cache
def _icon(name: str, colour: str, disabled: str) -> QIcon:
    """With a picture for each usual scale of screen."""
    made = QIcon()
    for mode, ink in ((QIcon.Mode.Normal, colour), (QIcon.Mode.Disabled, disabled)):
        drawing = QSvgRenderer(QByteArray(_FRAME.format(ink, _SHAPES[name].format(ink)).encode()))
        for side in (16, 20, 24, 32, 48, 64):
            picture = QPixmap(QSize(side, side))
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                drawing.render(painter)
            made.addPixmap(picture, mode)
    return made
