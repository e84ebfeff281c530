"""Saves what a person has drawn or written, and asks before it is thrown away."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from engine.files import save
from engine.words import InputError, _

Report = Callable[[str, bool], None]  # Hears what happened, and whether it went well.


class FileFormat(NamedTuple):
    command: str  # For a menu.
    files: str  # For the dialog, as in "Graphviz DOT (*.dot)".
    suffix: str
    text: Callable[[Any], str]  # Of a problem.


def save_as(form: FileFormat, subject: object, parent: QWidget, report: Report) -> QFileDialog:
    def write() -> None:
        path = Path(dialog.selectedFiles()[0])
        try:
            save(path, form.text(subject).encode())
        except InputError as error:
            report(str(error), False)
        else:
            report(_("Saved as {file}.").format(file=path.name), True)

    dialog = QFileDialog(parent, _(form.command).rstrip("…"), "", _(form.files))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(form.suffix)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(write)
    dialog.open()
    return dialog


def confirm_loss(parent: QWidget, discard: Callable[[], object], details: str = "") -> None:
    buttons = QMessageBox.StandardButton
    text = _("Your changes are not saved. Throw them away?")
    question = QMessageBox(
        QMessageBox.Icon.Question, "Searchscope", text, buttons.Discard | buttons.Cancel, parent
    )
    question.setTextFormat(Qt.TextFormat.PlainText)
    question.setText(f"{text}\n\n{details}".strip())
    question.setDefaultButton(buttons.Cancel)
    question.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    question.finished.connect(lambda answer: discard() if answer == buttons.Discard else None)
    question.open()
