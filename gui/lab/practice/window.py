"""The practice window. It covers the lanes, which would give the answers away."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from engine.problems.family import Family
from engine.session.session import Session
from engine.words import _
from gui.lab.practice.cuts_page import CutsPage
from gui.lab.practice.jobs import Jobs
from gui.lab.practice.steps_page import StepsPage
from gui.saving import confirm_loss
from gui.widgets import column


class PracticeWindow(QDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Practise"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.jobs = Jobs()
        is_game = session.problem.family is Family.GAME
        self.page = CutsPage(session.problem, self.jobs) if is_game else StepsPage(session, self.jobs)
        self.setLayout(column(self.page))
        self.setMinimumSize(900, 560)
        self.setGeometry(parent.geometry())
        self.finished.connect(self.jobs.end)
        self.setFocus()

    def reject(self) -> None:
        if isinstance(self.page, StepsPage) and self.page.order_box.is_unchecked:
            confirm_loss(self, self.accept, _("The order that you typed has not been checked."))
        else:
            super().reject()
