"""Opens the problem's editor, and takes its outcome into the session."""

from PySide6.QtWidgets import QWidget

from engine.problems.graphs import examples as graph_examples
from engine.problems.problem import Problem
from engine.session.session import Session
from gui.board.dialog import EditDialog
from gui.board.form_editor import FormEditor
from gui.kinds import kind_of
from gui.maps.ends_editor import EndsEditor
from gui.widgets import open_dialog


class Editing:
    def __init__(self, session: Session, window: QWidget) -> None:
        self._session, self._window = session, window
        self._editor: EditDialog | None = None
        self.is_new = False  # The editor's problem is not the one on show.

    @property
    def draft(self) -> Problem | None:
        """What is being drawn or written, if its loss would hurt."""
        return self._editor.outcome if self._editor and self._editor.has_unsaved_work else None

    def edit(self) -> None:
        """A walk through a drawing leaves its start where it was drawn."""
        play = self._session.play
        self._open(play.problem if kind_of(play.problem).file else play.position, is_new=False)

    def draw_graph(self) -> None:
        self._open(graph_examples.blank(), is_new=True)

    def _open(self, problem: Problem, is_new: bool) -> None:
        session, kind = self._session, kind_of(problem)

        def use() -> None:
            outcome, was_unsaved = editor.outcome, session.shelf.is_unsaved(problem)
            if was_unsaved:
                session.shelf.note_saved(problem)  # The outcome takes its place.
            may_have_saved = not (
                isinstance(editor, FormEditor | EndsEditor) or outcome.has_pieces_of(problem)
            )
            if editor.has_unsaved_work or (was_unsaved and not may_have_saved):
                session.shelf.unsaved.append(outcome)
            if is_new or outcome != problem:
                session.load(outcome) if is_new else session.keeper.revise(outcome)

        if kind.editor:
            self.is_new = is_new
            self._editor = editor = kind.editor(problem, kind.canvas, self._window)
            editor.finished.connect(self._let_go)
            open_dialog(editor, use)

    def _let_go(self) -> None:
        self._editor = None
