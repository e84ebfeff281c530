"""The practice window. It covers the lanes, which would give the answers away."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QDialog, QWidget

from engine.problems.family import Family
from engine.session.session import Session
from engine.words import _
from gui.lab.practice.cuts_page import CutsPage
from gui.lab.practice.jobs import Jobs
from gui.lab.practice.steps_page import StepsPage
from gui.saving import confirm_loss
from gui.widgets import Label, Panel, column, discard


class Curtain(Panel):
    """Over the main window, since the practice window can be moved aside."""

    def __init__(self, parent: QWidget) -> None:
        note = Label(_("The race is hidden while you practise."), "quiet", 17)
        note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        super().__init__("", column(note))
        self.setAutoFillBackground(True)
        self.setParent(parent)
        self.setGeometry(parent.rect())
        parent.installEventFilter(self)
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent):
            self.resize(event.size())
        return False


class PracticeWindow(QDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Practise"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.jobs = Jobs()
        is_game = session.problem.family is Family.GAME
        self.page = CutsPage(session, self.jobs) if is_game else StepsPage(session, self.jobs)
        self.setLayout(column(self.page))
        self.setMinimumSize(900, 560)
        self.setGeometry(parent.geometry())
        self.finished.connect(self.jobs.end)
        session.race.pause()
        self.curtain = Curtain(parent)
        self.finished.connect(lambda _result: discard(self.curtain))
        self.setFocus()

    def reject(self) -> None:
        if self.page.order_box.is_unchecked:
            confirm_loss(self, self.accept, _("The order that you typed has not been checked."))
        else:
            super().reject()
