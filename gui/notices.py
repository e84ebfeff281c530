"""One-line notices above the lanes."""

from engine.session.session import Session
from engine.words import _
from gui.widgets import Button, Label, Panel, row


class StaleNotice(Panel):
    """A move by hand leaves a race that is being studied as it is, and says so."""

    def __init__(self, session: Session) -> None:
        text = Label(_("These searches began before your last move."))
        self.restart = Button(_("Search from your board"), session.search_from_board, tone="small")
        super().__init__("notice", row(text, self.restart, None, gap=12, margins=(12, 4, 4, 4)))
        session.board_changed.connect(lambda: self.setVisible(session.race_is_stale))
        self.hide()


class InputNotice(Panel):
    """Why a file or a pasted text could not be used."""

    def __init__(self, session: Session) -> None:
        self.text = Label(tone="bad", wrap=True)
        super().__init__()
        layout = row(self.text, Button("", self.hide, "close", "flat", _("Dismiss")), margins=(12, 5, 4, 5))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        session.problem_changed.connect(self.hide)
        self.hide()

    def say(self, message: str) -> None:
        self.text.setText(message)
        self.show()
