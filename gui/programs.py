"""The window's side of a user's own Python: asking before it runs, starting from a template, editing it."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from engine.formats.templates import heuristic_template, problem_template
from engine.problems.own.loading import is_program
from engine.search.plan import Plan
from engine.search.spec import Spec
from engine.words import N_, InputError, _, listed
from gui.saving import FileFormat, Report, ask_which, save_as
from gui.widgets import open_dialog

_FILES = N_("Python (*.py)")
_NO_PROGRAM = N_("{file} must end in .py to be run.")
NEW_PROBLEM = FileFormat(N_("Write a problem in Python…"), _FILES, "py", problem_template)
NEW_HEURISTIC = FileFormat(N_("Write a heuristic in Python…"), _FILES, "py", heuristic_template)
Use = Callable[[Path], object]


def warning(text: str, parent: QWidget) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Warning, "Searchscope", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box


def confirm_running(
    files: Sequence[str],
    parent: QWidget,
    run: Callable[[], object],
    decline: Callable[[], object] = lambda: None,
) -> None:
    message = _(
        "{file} will run as a program, now and each time it is saved.\n\n"
        "A program can do all that you can on this computer. Run it only if you trust it."
    )
    question = warning(message.format(file=listed(files)), parent)
    accept = question.addButton(_("Run it"), QMessageBox.ButtonRole.AcceptRole)
    question.setDefaultButton(question.addButton(QMessageBox.StandardButton.Cancel))
    question.finished.connect(lambda: run() if question.clickedButton() is accept else decline())
    open_dialog(question)


def choose_heuristic(parent: QWidget, use: Use) -> None:
    def confirm(path: Path) -> None:
        if is_program(path.name):
            confirm_running([path.name], parent, lambda: use(path))
        else:  # A typed name gets past the dialog's filter.
            open_dialog(warning(_(_NO_PROGRAM).format(file=path.name), parent))

    ask_which(parent, _("Choose a file that defines h(state, goal)"), confirm, _(_FILES))


def start_from_template(form: FileFormat, subject: object, parent: QWidget, report: Report, use: Use) -> None:
    def saved(message: str, is_good: bool) -> None:
        path = Path(dialog.selectedFiles()[0])
        if is_good and is_program(path.name):
            use(path)
        else:
            report(_(_NO_PROGRAM).format(file=path.name) if is_good else message, False)

    dialog = save_as(form, subject, parent, saved)


def ask_for_heuristic(
    plan: Plan, choose: Callable[[Spec], None], parent: QWidget, report: Report, is_new: bool
) -> None:
    def use(path: Path) -> None:
        try:
            choose(Plan(plan.spec.with_setting("h", str(path)), plan.problem).spec)
        except InputError as error:
            report(str(error), False)

    if is_new:
        start_from_template(NEW_HEURISTIC, plan.problem, parent, report, use)
    else:
        choose_heuristic(parent, use)
