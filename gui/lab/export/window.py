"""Chooses what to export of the race, shows how it will look, and saves or copies it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QCheckBox, QDialog, QFileDialog, QProgressBar, QRadioButton, QWidget

from engine.files import save
from engine.lab.export.files import TEXTS
from engine.lab.export.runs import Run, Wish, run_searches
from engine.progress import Progress
from engine.session.cursor import END
from engine.session.session import Session
from engine.words import N_, _
from gui.kinds import kind_of
from gui.lab.export.errand import Errand, wait_for_code
from gui.lab.export.panels import shows_map
from gui.lab.export.preview import Preview
from gui.lab.export.studio import WORKSHEET, Studio
from gui.lanes.verdict import lane_names
from gui.widgets import STRETCH, Button, Label, Panel, column, literal, row

_FORMS = {
    ".png": N_("Picture (PNG)"),
    ".svg": N_("Vector figure (SVG)"),
    ".pdf": N_("Vector figure (PDF)"),
    ".gif": N_("Animation (GIF)"),
    ".dot": N_("Tree for Graphviz (DOT)"),
    ".csv": N_("Table of steps (CSV)"),
    ".md": N_("Table of steps (Markdown)"),
    ".tex": N_("Table of steps (LaTeX)"),
    WORKSHEET: N_("Worksheet with answers (PDF)"),
}
_FIGURES = (".png", ".svg", ".pdf")
Job = Callable[[Studio], Any]


class ExportWindow(QDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        race = session.race
        self._problem, self._step = race.problem, race.cursor.step
        folds = {lane: frame.layout.folds.asked for lane, frame in race.frames.items()}
        self._wishes = [
            Wish(lane.plan.spec, lane.recording_limit, folds.get(lane, frozenset()), race.ghosts)
            for lane in race.lanes
        ]
        self._errand: Errand | None = None
        self._runs: dict[object, list[Run]] = {}  # The latest, by what was asked.
        self.setWindowTitle(_("Export"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.forms = {form: QRadioButton(_(label)) for form, label in _FORMS.items()}
        self.lanes = [QCheckBox(literal(name)) for name in lane_names([lane.plan for lane in race.lanes])]
        self.now, self.end = (
            QRadioButton(_("Step {step:,}").format(step=self._step)),
            QRadioButton(_("The end")),
        )
        picture = kind_of(self._problem).picture
        self.tree, self.map = QRadioButton(_("Tree")), QRadioButton(_(picture.label) if picture else "")
        has_map_on_show = picture is not None and any(lane.hides_tree for lane in race.lanes)
        for box in (self.forms[".png"], *self.lanes, self.now if self._step else self.end):
            box.setChecked(True)
        (self.map if has_map_on_show else self.tree).setChecked(True)
        self._views = self._group(_("Show"), row(self.tree, self.map, STRETCH, gap=14))
        choices = column(
            self._group(_("Format"), column(*self.forms.values(), gap=4)),
            self._group(_("Searches"), column(*self.lanes, gap=4)),
            self._group(_("As far as"), row(self.now, self.end, STRETCH, gap=14)),
            self._views,
            STRETCH,
            gap=14,
            margins=(14, 12, 14, 12),
        )
        self.preview = Preview()
        self.message = Label(tone="quiet", wrap=True)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedSize(140, 8)
        self.cancel = Button(_("Cancel"), self._cancel)
        self.copy = Button(_("Copy as a picture"), self.copy_picture)
        self.save = Button(_("Save…"), self._ask_for_file, tone="primary")
        self.save.setDefault(True)
        self._choices = Panel("card", choices)
        middle = row(self._choices, self.preview, gap=10)
        middle.setStretch(1, 1)
        footer = row(
            self.message, self._bar, self.cancel, self.copy, self.save, Button(_("Close"), self.reject)
        )
        footer.setStretch(0, 1)
        self.setLayout(column(middle, footer, gap=10, margins=(12, 12, 12, 12)))
        self._views.setVisible(picture is not None and not picture.replaces_tree)
        self.resize(1100, 620)
        for box in (*self.forms.values(), *self.lanes, self.now, self.end, self.tree, self.map):
            box.clicked.connect(self._look)
        self.finished.connect(self._cancel)
        self._look()

    @staticmethod
    def _group(heading: str, content: Any) -> Panel:
        return Panel("", column(Label(heading, bold=True), content))

    @property
    def busy(self) -> bool:
        return self._errand is not None

    @property
    def _form(self) -> str:
        return next(form for form, box in self.forms.items() if box.isChecked())

    def _look(self) -> None:
        form, has_lanes = self._form, any(box.isChecked() for box in self.lanes)
        self._views.setEnabled(form not in TEXTS)
        for button in (self.save, self.copy):
            button.setEnabled(has_lanes)
        self.preview.show_content("")
        if has_lanes:
            self._start(lambda studio: studio.preview(form), self.preview.show_content)
        else:
            self._stop(_("Choose a search to export."))

    def copy_picture(self) -> None:
        def put(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            self.message.say(_("The picture is on the clipboard."), "good")
            if self._form in _FIGURES:
                self.preview.show_content(image)

        self._start(Studio.image, put)

    def _ask_for_file(self) -> None:
        suffix = ".pdf" if self._form == WORKSHEET else self._form
        dialog = QFileDialog(self, _("Export"), "", f"{_(_FORMS[self._form]).partition(' (')[0]} (*{suffix})")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix[1:])
        dialog.selectFile((_("worksheet") if self._form == WORKSHEET else _("search")) + suffix)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(lambda: self._save(Path(dialog.selectedFiles()[0])))
        dialog.open()

    def _save(self, path: Path) -> None:
        form, saved = self._form, _("Saved as {file}.").format(file=path.name)
        self._start(
            lambda studio: save(path, studio.content(form)), lambda _none: self.message.say(saved, "good")
        )
        self._choices.setEnabled(False)  # Another choice would give up the file.

    def _start(self, job: Job, done: Callable[[Any], None]) -> None:
        self._stop()
        problem, known, step = self._problem, self._runs, self._step if self.now.isChecked() else END
        places = tuple(place for place, box in enumerate(self.lanes) if box.isChecked())
        wishes = [self._wishes[place] for place in places]
        as_map = shows_map(problem, "map" if self.map.isChecked() else "tree")
        self._errand = errand = Errand(self)

        def work() -> object:
            if (runs := known.get((places, step))) is None:
                known.clear()
                runs = known[places, step] = run_searches(problem, wishes, step, wait_for_code)
            return job(Studio(runs, as_map, errand.painting))

        errand.progressed.connect(self._show_progress)
        errand.finished.connect(partial(self._finish, done))
        errand.refused.connect(self._refuse)
        errand.start(work)
        self._show_busy()

    def _show_progress(self, progress: Progress | None) -> None:
        if progress:
            self.message.say(progress.sentence, "quiet")
            self._bar.setMaximum(0 if progress.share is None else 100)
            self._bar.setValue(round(100 * (progress.share or 0)))

    def _finish(self, done: Callable[[Any], None], result: object) -> None:
        self._stop()
        done(result)

    def _refuse(self, message: str) -> None:
        self._stop()
        self.message.say(message, "bad")

    def _cancel(self) -> None:
        self._stop(_("Cancelled."))

    def _stop(self, message: str = "") -> None:
        if self._errand:
            self._errand.stop()
            self._errand.deleteLater()
        self._errand = None
        self._choices.setEnabled(True)
        self.message.say(message, "quiet")
        self._show_busy()

    def _show_busy(self) -> None:
        for part in (self._bar, self.cancel):
            part.setVisible(self.busy)
