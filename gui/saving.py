"""Asks for files, saves what a person has drawn or written, and asks before it is thrown away."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from engine.files import save
from engine.words import InputError, _
from gui.widgets import open_dialog

Report = Callable[[str, bool], None]  # Hears what happened, and whether it went well.


class FileFormat(NamedTuple):
    command: str  # For a menu.
    files: str  # For the dialog, as in "Graphviz DOT (*.dot)".
    suffix: str
    text: Callable[[Any], str]  # Of a problem.


def ask_which(
    parent: QWidget, title: str, use: Callable[[Path], object], files: str = "", folder: str = ""
) -> None:
    dialog = QFileDialog(parent, title, folder, files)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    open_dialog(dialog, lambda: use(Path(dialog.selectedFiles()[0])))


def ask_where(
    parent: QWidget,
    title: str,
    files: str,
    suffix: str,
    use: Callable[[Path], object],
    suggestion: Path | None = None,
    name: str = "",
) -> QFileDialog:
    """A `name` alone is suggested in the folder that was last visited."""
    dialog = QFileDialog(parent, title, str(suggestion or ""), files)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    if name:
        dialog.selectFile(name)
    open_dialog(dialog, lambda: use(Path(dialog.selectedFiles()[0])))
    return dialog


def save_as(form: FileFormat, subject: object, parent: QWidget, report: Report) -> QFileDialog:
    def write(path: Path) -> None:
        try:
            save(path, form.text(subject).encode())
        except InputError as error:
            report(str(error), False)
        else:
            report(_("Saved as {file}.").format(file=path.name), True)

    return ask_where(parent, _(form.command).rstrip("…"), _(form.files), form.suffix, write)


def confirm_loss(
    parent: QWidget,
    discard: Callable[[], object],
    details: str = "",
    keep: Callable[[], object] | None = None,
) -> None:
    """With `keep`, it offers to save too."""
    buttons = QMessageBox.StandardButton
    text = _("Save your changes first?") if keep else _("Your changes are not saved. Throw them away?")
    question = QMessageBox(
        QMessageBox.Icon.Question, "Searchscope", text, buttons.Discard | buttons.Cancel, parent
    )
    question.setTextFormat(Qt.TextFormat.PlainText)
    question.setText(f"{text}\n\n{details}".strip())
    if keep:
        question.addButton(buttons.Save)
    question.setDefaultButton(buttons.Save if keep else buttons.Cancel)
    question.button(buttons.Discard).setText(_("Discard"))
    acts = {buttons.Discard.value: discard, buttons.Save.value: keep}
    question.finished.connect(lambda answer: (act := acts.get(answer)) and act())
    open_dialog(question)
