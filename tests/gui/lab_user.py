from PySide6.QtWidgets import QFileDialog, QMessageBox

from gui.lanes.options_form import OptionsForm


def choose_heuristic(user, window, file):
    """From the form of options that is open."""
    field = window.findChild(OptionsForm).fields["h"]
    field.setCurrentIndex(field.findText("From a Python file…"))
    field.activated.emit(field.currentIndex())
    dialog = window.findChild(QFileDialog)
    dialog.selectFile(str(file))
    dialog.accept()
    user.click(user.button("Run it", window.findChild(QMessageBox)), wait=False)
