"""Chooses what to export of the race, shows how it will look, and saves or copies it."""

from collections.abc import Callable
from functools import partial
from itertools import compress
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QCheckBox, QDialog, QRadioButton, QWidget

from engine.files import save
from engine.lab.export.files import TEXTS
from engine.lab.export.orders import MAP, TREE, WORKSHEET, Order, Purpose, as_on_show
from engine.progress import Progress
from engine.session.cursor import END
from engine.session.session import Session
from engine.words import N_, _
from gui.kinds import kind_of
from gui.lab.export.clipboard import COPIED, decoded, put_on_clipboard
from gui.lab.export.press import Press, image_in
from gui.lab.export.preview import Preview
from gui.lanes.verdict import lane_names
from gui.saving import ask_where
from gui.widgets import STRETCH, Button, Label, Panel, ProgressBar, column, literal, row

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


def _readable(preview: bytes | str) -> QImage | str:
    return preview if isinstance(preview, str) else image_in(preview)


class ExportWindow(QDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        race = session.race
        self._session, self._on_show = session, as_on_show(session, race.lanes)
        self._outcome = ""  # Of a save or a copy, while the preview catches up.
        self._press = Press(race.problem, self)
        self._press.progressed.connect(self._show_progress)
        self._press.refused.connect(lambda message: self._rest(message, "bad"))
        self.setWindowTitle(_("Export"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.forms = {form: QRadioButton(_(label)) for form, label in _FORMS.items()}
        self.lanes = [QCheckBox(literal(name)) for name in lane_names(race.lanes).values()]
        self.now, self.end = (
            QRadioButton(_("Step {step:,}").format(step=self._on_show.step)),
            QRadioButton(_("The end")),
        )
        picture = kind_of(race.problem).picture
        has_choice = not picture.replaces_tree if picture else bool(race.surveyor.graph_of(race.problem))
        self.tree, self.map = (
            QRadioButton(_("Tree")),
            QRadioButton(_(picture.label) if picture else _("States")),
        )
        for box in (self.forms[".png"], *self.lanes, self.now if self._on_show.step else self.end):
            box.setChecked(True)
        (self.map if MAP in self._on_show.views else self.tree).setChecked(True)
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
        self._bar = ProgressBar()
        self._bar.setFixedSize(140, 8)
        self.cancel = Button(_("Cancel"), self._cancel)
        self.copy = Button(_("Copy as a picture"), self._copy)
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
        self._views.setVisible(has_choice)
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
        return self._press.busy

    @property
    def _form(self) -> str:
        return next(form for form, box in self.forms.items() if box.isChecked())

    def _look(self) -> None:
        form, has_lanes = self._form, any(box.isChecked() for box in self.lanes)
        self._views.setEnabled(form not in TEXTS)
        self.preview.show_content("")
        if has_lanes:
            self._start(Purpose.PREVIEW, _readable, self.preview.show_content)
        else:
            self._press.stop()
            self._rest(_("Choose a search to export."))

    def _copy(self) -> None:
        self._start(Purpose.COPY, decoded, put_on_clipboard, _(COPIED))

    def _ask_for_file(self) -> None:
        suffix = ".pdf" if self._form == WORKSHEET else self._form
        files = f"{_(_FORMS[self._form]).partition(' (')[0]} (*{suffix})"
        name = _("worksheet") if self._form == WORKSHEET else _("search")
        ask_where(self, _("Export"), files, suffix[1:], self._save, name=name + suffix)

    def _save(self, path: Path) -> None:
        saved = _("Saved as {file}.").format(file=path.name)
        self._start(Purpose.SAVE, partial(save, path), lambda _none: None, saved)

    def _start(
        self, purpose: Purpose, use: Callable[[Any], Any], done: Callable[[Any], None], message: str = ""
    ) -> None:
        def finish(result: object) -> None:
            done(result)
            if purpose is not Purpose.PREVIEW and self.preview.is_empty:  # It was overtaken.
                self._start(Purpose.PREVIEW, _readable, self.preview.show_content, message)
            else:
                self._rest(message, "good")

        wishes = tuple(compress(self._on_show.wishes, (box.isChecked() for box in self.lanes)))
        views = (MAP if self.map.isChecked() else TREE,) * len(wishes)
        step = self._on_show.step if self.now.isChecked() else END
        self._press.start(
            Order(wishes, views, step, self._session.preparation.compiling, purpose, self._form), use, finish
        )
        self._outcome = message if purpose is Purpose.PREVIEW else ""
        self.message.say(self._outcome, "good")
        for part in (self._choices, self.copy, self.save):  # Another order would give up the file.
            part.setEnabled(purpose is not Purpose.SAVE)
        self._show_busy()

    def _show_progress(self, progress: Progress) -> None:
        if not self._outcome:
            self.message.say(progress.sentence, "quiet")
        self._bar.show_share(progress.share)

    def _cancel(self) -> None:
        self._press.stop()
        self._rest(self._outcome or _("Cancelled."))

    def _rest(self, message: str, tone: str = "quiet") -> None:
        self._choices.setEnabled(True)
        for button in (self.save, self.copy):
            button.setEnabled(any(box.isChecked() for box in self.lanes))
        self.message.say(message, tone)
        self._show_busy()

    def _show_busy(self) -> None:
        for part in (self._bar, self.cancel):
            part.setVisible(self.busy)
