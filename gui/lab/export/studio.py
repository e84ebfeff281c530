"""Makes each kind of file, and its preview. It paints, so it never runs in the window's process."""

import io
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from engine.lab.export.files import TEXTS, text_file
from engine.lab.export.orders import WORKSHEET
from engine.lab.export.runs import Run
from engine.progress import Progress, report
from engine.session.frames import Frame
from engine.words import _, shortened
from gui.lab.export import devices, panels, worksheet
from gui.lab.export.figure import Lane, beside, figure
from gui.lab.export.panels import Drawing
from gui.lanes.picture import Picture

MOST_PICTURES = 80
_PREVIEWED_LETTERS = 30_000
_PREVIEWED_PIXELS, _COPIED_PIXELS = 4_000_000, 16_000_000
_SINGLE_STEPS = 20  # A long race begins step by step, and then gathers pace.
_MS_A_STEP, _MS_A_LEAP, _MS_AT_THE_END = 600, 150, 3000
_LANE_SIZES = (QSize(900, 480), QSize(600, 460), QSize(420, 440), QSize(360, 420))  # By how many there are.


def filmed_steps(runs: Sequence[Run]) -> list[int]:
    """The last step of each search is among them."""
    last = max(run.step for run in runs)
    if last < MOST_PICTURES:
        return list(range(last + 1))
    leaps = np.geomspace(_SINGLE_STEPS, last, MOST_PICTURES - _SINGLE_STEPS - len(runs)).round().astype(int)
    return sorted({*range(_SINGLE_STEPS), *leaps.tolist(), *(run.step for run in runs)})


class Studio:
    def __init__(self, runs: Sequence[Run], pictures: Sequence[Picture | None]) -> None:
        self._runs, self._pictures = runs, pictures

    def content(self, suffix: str) -> bytes:
        """`suffix` may also be WORKSHEET."""
        if suffix in TEXTS:
            return text_file(self._runs, suffix)
        if suffix == WORKSHEET:
            return worksheet.booklet(self._pages())
        if suffix == ".gif":
            return self._gif()
        if suffix == ".png":
            return _png(devices.image_of(self._still()))
        return (devices.svg_of if suffix == ".svg" else devices.pdf_of)(self._still())

    def for_clipboard(self) -> bytes:
        return _png(devices.image_of(self._still(), _COPIED_PIXELS), compress_level=3)

    def preview(self, suffix: str) -> bytes | str:
        """The start of a text, or a PNG: of a worksheet's first and last pages, or an animation's end."""
        if suffix in TEXTS:
            return shortened(self.content(suffix).decode("utf-8-sig"), _PREVIEWED_LETTERS)
        if suffix == WORKSHEET:
            pages = self._pages()
            drawing = beside([pages[0], pages[-1]], 0)
        elif suffix == ".gif":
            lanes = enumerate(self._runs)
            drawing = self._race(
                self._runs, [self._filmed(at, run, run.step >= MOST_PICTURES) for at, run in lanes]
            )
        else:
            drawing = self._still()
        return _png(devices.image_of(drawing, _PREVIEWED_PIXELS), compress_level=1)

    def _pages(self) -> list[Drawing]:
        return worksheet.worksheet_pages(self._runs, self._pictures)

    def _filmed(self, lane: int, run: Run, hurried: bool) -> Frame:
        return run.frame(None if self._pictures[lane] else run.wish.folds, hurried)

    def _still(self) -> Drawing:
        report(Progress(_("Drawing…")))
        lanes = zip(self._runs, self._pictures, strict=True)
        return figure([Lane(run, *panels.still(run, picture)) for run, picture in lanes])

    def _race(self, runs: Sequence[Run], frames: Sequence[Frame]) -> Drawing:
        drawings = map(partial(panels.in_view, size=_LANE_SIZES[len(runs) - 1]), frames, self._pictures)
        return figure([*map(Lane, runs, frames, drawings)], is_moving=True)

    def _gif(self) -> bytes:
        steps, pictures = filmed_steps(self._runs), list[Image.Image]()
        latest: dict[int, Frame] = {}
        for place, step in enumerate(steps):
            report(Progress(_("Drawing step {step:,}…").format(step=step), place / len(steps)))
            runs = [run.at(step) for run in self._runs]
            for lane, run in enumerate(runs):
                if lane not in latest or latest[lane].step != run.step:
                    latest[lane] = self._filmed(lane, run, hurried=step > place)
            image = devices.image_of(self._race(runs, [*latest.values()]), sharpness=1)
            pictures.append(_for_pillow(image).quantize(255, method=Image.Quantize.FASTOCTREE))
        report(Progress(_("Writing the file…")))
        pause = _MS_A_STEP if len(steps) < 2 * _SINGLE_STEPS else _MS_A_STEP // 2
        pauses = [pause if step == place else _MS_A_LEAP for place, step in enumerate(steps[:-1])]
        return _encoded(
            pictures[0],
            format="GIF",
            save_all=True,
            append_images=pictures[1:],
            duration=[*pauses, _MS_AT_THE_END] if pauses else _MS_AT_THE_END,
            loop=0,
        )


def _png(image: QImage, **options: Any) -> bytes:
    dots = devices.DOTS_AN_INCH * image.devicePixelRatio()
    return _encoded(_for_pillow(image), format="PNG", dpi=(dots, dots), **options)


def _for_pillow(image: QImage) -> Image.Image:
    size = image.width(), image.height()
    return Image.frombytes("RGB", size, image.constBits(), "raw", "BGRX")


def _encoded(picture: Image.Image, **options: Any) -> bytes:
    file = io.BytesIO()
    picture.save(file, **options)
    return file.getvalue()
