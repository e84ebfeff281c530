"""`searchscope export`. Qt is loaded only for a picture, and needs no display."""

import os
import sys
from pathlib import Path

from engine.files import save
from engine.lab.export.files import TEXTS, checked_suffix, text_file
from engine.lab.export.orders import WORKSHEET
from engine.lab.export.runs import Wish, run_searches
from engine.search.report import GAVE_UP
from engine.session.opening import Opening
from engine.session.warmup import Warmup
from engine.words import InputError, _
from gui.system import why_qt_cannot_start


def export(opening: Opening, step: int, path: Path, view: str | None, is_worksheet: bool) -> int:
    """Gives the exit status."""
    suffix, problem = checked_suffix(path), opening.problems[0]
    if is_worksheet and suffix != ".pdf":
        raise InputError(_("A worksheet is written as .pdf."))
    if question := problem.unstated():
        raise InputError(question)
    wishes = [Wish(spec, opening.limit) for spec in opening.specs]
    if suffix in TEXTS:
        runs = run_searches(problem, wishes, step, Warmup().prepare)
        save(path, text_file(runs, suffix))
    else:
        start_qt()
        from gui.lab.export.studio import Studio
        from gui.lab.export.views import pictures_for

        pictures = pictures_for(problem, [view] * len(wishes), Warmup().prepare)
        runs = run_searches(problem, wishes, step, Warmup().prepare)
        save(path, Studio(runs, pictures).content(WORKSHEET if is_worksheet else suffix))
    return int(any(run.ending and run.ending.status in GAVE_UP for run in runs))


def start_qt() -> None:
    if sys.platform != "win32":  # There no display is needed, and offscreen finds none of the system's fonts.
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    if complaint := why_qt_cannot_start():
        sys.exit(complaint)
    from PySide6.QtWidgets import QApplication

    from gui import theme
    from gui.language import apply_language

    if not QApplication.instance():
        QApplication(sys.argv[:1])
        apply_language(None)
    theme.apply(theme.LIGHT)
