"""A lesson's text above the lanes. Each page sets up its race."""

from PySide6.QtCore import Qt

from engine.session.lessons import LESSONS, Lesson
from engine.session.session import Session
from engine.words import _
from gui.commands import Commands
from gui.widgets import STRETCH, Button, Label, Panel, column, row


class LessonStrip(Panel):
    def __init__(self, session: Session, commands: Commands) -> None:
        self._session, self._commands = session, commands
        self._lesson, self._page = LESSONS[0], 0
        self._is_turning = False
        self.title, self.place = Label(bold=True), Label(tone="quiet")
        self.text = Label(size=14, wrap=True)
        self.back = commands.button("previous_page", "small")
        self.next = commands.button("next_page", "small")
        leave = Button("", self.hide, "close", "flat", _("Leave the lesson"))
        how = Label(_("N turns the page"), "quiet", 12)
        head = row(self.title, self.place, STRETCH, how, self.back, self.next, leave, gap=8)
        super().__init__("notice", column(head, self.text, gap=0, margins=(12, 4, 4, 7)))
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        commands.bind(previous_page=lambda: self._turn(-1), next_page=lambda: self._turn(1))
        session.problem_changed.connect(self._leave_for_another_problem)
        self.hide()

    def begin(self, lesson: Lesson, page: int = 0) -> None:
        self._is_turning = True
        self._session.keeper.take_up(lesson.pages[page].set_up())
        self._is_turning = False
        self.show_page(lesson, page)

    @property
    def bookmark(self) -> tuple[Lesson, int] | None:
        return None if self.isHidden() else (self._lesson, self._page)

    def show_page(self, lesson: Lesson, page: int) -> None:
        self._lesson, self._page = lesson, page
        self.title.setText(_(lesson.title))
        self.place.setText(_("{page} of {pages}").format(page=page + 1, pages=len(lesson.pages)))
        self.text.setText(_(lesson.pages[page].text))
        self._commands.enable("previous_page", page > 0 or lesson is not LESSONS[0])
        is_last, onward = page == len(lesson.pages) - 1, self._next_lesson
        ending = _("Next: {lesson}").format(lesson=_(onward.title)) if onward else _("Finish")
        self.next.setText(ending if is_last else _("Next"))
        self.show()

    @property
    def _next_lesson(self) -> Lesson | None:
        return next(iter(LESSONS[LESSONS.index(self._lesson) + 1 :]), None)

    def _turn(self, pages: int) -> None:
        if self.isHidden():
            return
        if self._page + pages < 0:
            earlier = LESSONS[LESSONS.index(self._lesson) - 1]
            self.begin(earlier, len(earlier.pages) - 1)
        elif self._page + pages < len(self._lesson.pages):
            self.begin(self._lesson, self._page + pages)
        elif onward := self._next_lesson:
            self.begin(onward)
        else:
            self.hide()

    def _leave_for_another_problem(self) -> None:
        if not self._is_turning:
            self.hide()
