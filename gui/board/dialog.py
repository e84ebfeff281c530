"""What the window asks of every editor."""

from PySide6.QtWidgets import QDialog

from engine.problems.problem import Problem


class EditDialog(QDialog):
    """The window's problem stays as it is until the dialog is accepted."""

    @property
    def outcome(self) -> Problem:
        raise NotImplementedError

    @property
    def has_unsaved_work(self) -> bool:
        """Whether the outcome holds something drawn or written that is in no file."""
        return False
