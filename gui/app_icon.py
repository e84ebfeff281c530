"""The app's icon, in the formats of Windows and macOS."""

from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

import resources

_SIDE = 1024
_MAC_MARGIN = 100  # Icons in the Dock leave this much around their rounded square.


def save_icon(path: Path) -> None:
    """As .ico or .icns, with every usual size in it."""
    picture = QImage(_SIDE, _SIDE, QImage.Format.Format_RGBA8888)
    picture.fill(0)
    margin = _MAC_MARGIN if path.suffix == ".icns" else 0
    with QPainter(picture) as painter:
        area = picture.rect().adjusted(margin, margin, -margin, -margin)
        QSvgRenderer(str(resources.FOLDER / "icon.svg")).render(painter, area)
    Image.frombytes("RGBA", (_SIDE, _SIDE), bytes(picture.constBits())).save(path)
