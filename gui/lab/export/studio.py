"""Makes each kind of picture. It may work on any thread, and hands only the painting to Qt's."""

import io
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import numpy as np
from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from engine.lab.export.files import TEXTS, text_file
from engine.lab.export.runs import Run
from engine.lab.export.steps import step_table
from engine.progress import Progress, report
from engine.session.frames import Frame
from engine.words import _, shortened
from gui import theme
from gui.lab.export import devices, panels, worksheet
from gui.lab.export.figure import Lane, beside, figure
from gui.lab.export.panels import Drawing

_T = TypeVar("_T")
Painting = Callable[[Callable[[], Any]], Any]  # Runs a job on Qt's thread, and gives its result.

WORKSHEET = "worksheet"
MOST_PICTURES = 80
_PREVIEWED_LETTERS = 30_000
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
    def __init__(self, runs: Sequence[Run], as_map: bool, painting: Painting = lambda job: job()) -> None:
        self._runs, self._as_map, self._painting = runs, as_map, painting

    def content(self, suffix: str) -> bytes:
        """`suffix` may also be WORKSHEET."""
        if suffix in TEXTS:
            return text_file(self._runs, suffix)
        if suffix == WORKSHEET:
            return self._worksheet(worksheet.booklet)
        if suffix == ".gif":
            return self._gif()
        if suffix == ".png":
            return _encoded(_for_pillow(self.image()), format="PNG", dpi=(2 * devices.DOTS_AN_INCH,) * 2)
        return self._still(devices.svg_of if suffix == ".svg" else devices.pdf_of)

    def image(self) -> QImage:
        return self._still(devices.image_of)

    def preview(self, suffix: str) -> QImage | str:
        """The start of a text, the first and last pages of a worksheet, or an animation's last picture."""
        if suffix in TEXTS:
            return shortened(self.content(suffix).decode("utf-8-sig"), _PREVIEWED_LETTERS)
        if suffix == WORKSHEET:
            return self._worksheet(lambda pages: devices.image_of(beside([pages[0], pages[-1]], 0), 1))
        if suffix == ".gif":
            frames = [self._filmed(run, run.step >= MOST_PICTURES) for run in self._runs]
            return self._paint(partial(_picture_of_race, self._runs, frames))
        return self._still(partial(devices.image_of, sharpness=1))

    def _worksheet(self, device: Callable[[list[Drawing]], _T]) -> _T:
        tables = [step_table(run, most=worksheet.MOST_STEPS).for_paper() for run in self._runs]
        frames = [panels.still_frame(run.at(worksheet.MOST_STEPS), self._as_map) for run in self._runs]
        return self._paint(lambda: device(worksheet.worksheet_pages(tables, frames)))

    def _filmed(self, run: Run, hurried: bool) -> Frame:
        return run.frame(None if self._as_map else run.wish.folds, hurried)

    def _paint(self, job: Callable[[], _T]) -> _T:
        def in_light() -> _T:
            with theme.borrowed(theme.LIGHT):
                return job()

        result: _T = self._painting(in_light)
        return result

    def _still(self, device: Callable[[Drawing], _T]) -> _T:
        report(Progress(_("Drawing…")))
        frames = [panels.still_frame(run, self._as_map) for run in self._runs]
        return self._paint(
            lambda: device(figure([*map(Lane, self._runs, frames, map(panels.still, frames))]))
        )

    def _gif(self) -> bytes:
        steps, pictures = filmed_steps(self._runs), list[Image.Image]()
        latest: dict[int, Frame] = {}
        for place, step in enumerate(steps):
            report(Progress(_("Drawing step {step:,}…").format(step=step), place / len(steps)))
            runs = [run.at(step) for run in self._runs]
            for lane, run in enumerate(runs):
                if lane not in latest or latest[lane].step != run.step:
                    latest[lane] = self._filmed(run, hurried=step > place)
            image = self._paint(partial(_picture_of_race, runs, [*latest.values()]))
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


def _picture_of_race(runs: Sequence[Run], frames: Sequence[Frame]) -> QImage:
    drawings = (panels.in_view(frame, _LANE_SIZES[len(runs) - 1]) for frame in frames)
    return devices.image_of(figure([*map(Lane, runs, frames, drawings)], is_moving=True), sharpness=1)


def _for_pillow(image: QImage) -> Image.Image:
    """Pillow encodes without holding the GIL, so the window goes on."""
    size = image.width(), image.height()
    return Image.frombytes("RGB", size, image.constBits(), "raw", "BGRX")


def _encoded(picture: Image.Image, **options: Any) -> bytes:
    file = io.BytesIO()
    picture.save(file, **options)
    return file.getvalue()
