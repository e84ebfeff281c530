"""What the window asks of every editor."""

from PySide6.QtWidgets import QDialog

from engine.problems.problem import Problem
from gui.saving import confirm_loss


class EditDialog(QDialog):
    """The window's problem stays as it is until the dialog is accepted."""

    @property
    def outcome(self) -> Problem:
        raise NotImplementedError

    @property
    def has_unsaved_work(self) -> bool:
        """Whether the outcome holds something drawn or written that is in no file."""
        return False

    @property
    def _would_lose_work(self) -> bool:
        return self.has_unsaved_work

    def reject(self) -> None:
        if self._would_lose_work:
            confirm_loss(self, lambda: self.done(QDialog.DialogCode.Rejected))
        else:
            super().reject()
