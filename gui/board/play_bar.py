"""The score, the coach's line and the buttons of play."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QMenu, QWidget

from engine.problems.games.game import Game
from engine.problems.problem import Problem
from engine.session.advice import Advice, shuffle_distances
from engine.session.session import Session
from engine.words import _, ngettext, number
from gui.commands import Commands
from gui.games.opponent import standing
from gui.kinds import kind_of
from gui.widgets import STRETCH, Label, MenuButton, Panel, add_choice, column, row


class PlayBar(QWidget):
    moves_asked = Signal()

    def __init__(self, session: Session, commands: Commands, show_hint: Callable[[int], None]) -> None:
        super().__init__()
        self._session, self._commands, self._show_hint = session, commands, show_hint
        self._moves, self._clock = Label(bold=True), Label()
        self.message = Label(size=12, wrap=True)
        self.message.setMinimumHeight(32)
        self.message.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._shuffle, self._edit = commands.button("shuffle"), commands.button("edit")
        self._distance = MenuButton(
            "", self._fill_distances, tip=_("Shuffle to a chosen distance from the goal")
        )
        self._coaches = True
        self.more_help = MenuButton("", self._fill_help, tip=_("More help"))
        for arrow in (self._distance, self.more_help):
            arrow.setStyleSheet("QPushButton { padding-left: 0; padding-right: 0; }")
            arrow.setFixedWidth(22)
        history = (commands.button(name, tone="flat", labelled=False) for name in ("undo", "redo", "restart"))
        shuffle, hint = (
            row(self._shuffle, self._distance, gap=2),
            row(commands.button("hint"), self.more_help, gap=2),
        )
        self.buttons = Panel("", row(shuffle, hint, self._edit, gap=4))
        score = row(self._moves, self._clock, STRETCH, *history, gap=8)
        self.setLayout(column(score, self.message, self.buttons, gap=2))
        self._second = QTimer(self, interval=250)
        self._second.timeout.connect(self._show_clock)
        session.board_changed.connect(self._show_play)
        session.advice_changed.connect(self._show_advice)
        session.refused.connect(lambda reason: self.message.say(reason, "bad"))
        self._show_play()

    def hint(self) -> None:
        """The first press points at the move; a second makes it."""
        session = self._session
        if not (session.advice and session.advice.actions):
            return
        action = session.advice.actions[0]
        if self.message.property("tone") == "hint":
            session.move([action])
            return
        session.browser.deselect()
        self.message.say(
            session.problem.hint(session.play.state, action) + " " + _("Press Hint again to make the move."),
            "hint",
        )
        self._show_hint(action)

    def _show_play(self) -> None:
        play = self._session.play
        is_editable = kind_of(play.problem).editor is not None
        score = (
            ngettext("{count:,} move", "{count:,} moves", play.moves)
            if play.problem.unit_costs
            else _("Cost {cost}")
        )
        self._moves.setText(score.format(count=play.moves, cost=number(play.cost)))
        for name, possible in (
            ("undo", play.can_undo),
            ("redo", play.can_redo),
            ("restart", play.can_undo),
            ("shuffle", play.problem.can_shuffle),
            ("edit", is_editable),
        ):
            self._commands.enable(name, possible)
        self._shuffle.setVisible(play.problem.can_shuffle)
        self._edit.setVisible(is_editable)
        self._distance.setHidden(not shuffle_distances(play.problem))
        self._show_clock()
        self._show_advice()

    def _show_clock(self) -> None:
        play = self._session.play
        self._clock.setText("{}:{:02}".format(*divmod(int(play.seconds), 60)))
        self._second.start() if play.ticking else self._second.stop()

    def show_coach(self, shown: bool) -> None:
        self._coaches = shown
        self._show_advice()

    def _show_advice(self) -> None:
        session, advice = self._session, self._session.advice
        is_waiting = session.opponent.has_turn(session.play.state)
        self._commands.enable("hint", bool(advice and advice.actions) and not is_waiting)
        if isinstance(session.problem, Game):
            self.message.say(*standing(session, self._coaches))
        elif session.play.solved:
            self.message.say(self._praise(), "good")
        elif advice is None or session.problem.obstacle() or not self._coaches:
            self.message.say("", "quiet")
        else:
            verdicts = {True: _("That helped."), False: _("That was a detour."), None: ""}
            self.message.say(
                f"{_way_on(advice, session.problem)} {verdicts[session.coach.last_move_helped]}".strip(),
                "quiet",
            )

    def _praise(self) -> str:
        play, least = self._session.play, self._session.least_cost
        if play.moves == 0:
            return _("This is the goal already.")
        if least is None:
            return _("Solved!")
        if play.cost == least:
            return (
                _("Solved, and in the fewest moves possible!")
                if play.problem.unit_costs
                else _("Solved, and by the cheapest way!")
            )
        message = (
            _("Solved! The shortest way takes {least}.")
            if play.problem.unit_costs
            else _("Solved! The cheapest way costs {least}.")
        )
        return message.format(least=number(least))

    def _fill_help(self, menu: QMenu) -> None:
        session = self._session
        add_choice(menu, _("List the legal moves (M)"), self.moves_asked.emit)
        if isinstance(session.problem, Game):
            add_choice(
                menu,
                _("Show who wins with best play"),
                partial(self.show_coach, not self._coaches),
                self._coaches,
            )
            return
        finish = add_choice(
            menu, _("Stop") if session.coach.finishing else _("Finish for me"), session.toggle_finishing
        )
        finish.setEnabled(bool(session.advice and session.advice.actions))
        add_choice(menu, _("Show the moves left"), partial(self.show_coach, not self._coaches), self._coaches)

    def _fill_distances(self, menu: QMenu) -> None:
        menu.setStyleSheet("QMenu::item { padding-top: 2px; padding-bottom: 2px; }")
        for distance in shuffle_distances(self._session.problem):
            text = ngettext("{count} move from the goal", "{count} moves from the goal", distance)
            add_choice(menu, text.format(count=distance), partial(self._session.shuffle_to, distance))


def _way_on(advice: Advice, problem: Problem) -> str:
    if advice.least is None:
        return _("No way leads from here to the goal.")
    if not problem.unit_costs:
        message = (
            _("The cheapest way from here costs {least}.")
            if advice.exact
            else _("The way from here costs at least {least}.")
            if advice.cost is None
            else _("The cheapest way from here costs between {least} and {cost}.")
        )
    elif advice.exact:
        message = ngettext("{least} move from the goal.", "{least} moves from the goal.", int(advice.least))
    elif advice.cost is None:
        message = _("At least {least} moves from the goal.")
    else:
        message = _("Between {least} and {cost} moves from the goal.")
    return message.format(least=number(advice.least), cost=number(advice.cost or 0))
