"""Who plays whom, how far the engine looks, and how the game stands."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from engine.problems.games.game import Game
from engine.session.session import Session
from engine.words import _, ngettext
from gui.widgets import Label

_MOST_DEPTHS = 20


def has_won(session: Session) -> bool:
    """Whether the person has beaten the engine."""
    game, plays_max = session.problem, session.opponent.plays_max
    assert isinstance(game, Game)
    result = game.true_value(session.play.state)
    return game.is_won_or_lost and plays_max is not None and result != 0 and (result > 0) != plays_max


def standing(session: Session, forecasts: bool) -> tuple[str, str]:
    """A sentence or two, and their tone."""
    game, state, advice = session.problem, session.play.state, session.advice
    assert isinstance(game, Game)
    if game.is_goal(state):
        return _ending(session, game, game.true_value(state))
    if session.opponent.has_turn(state):
        return _("The engine is thinking…"), "quiet"
    message = _("{player} to move.") if session.opponent.plays_max is None else _("Your move, as {player}.")
    forecast = game.forecast(advice.least) if forecasts and advice and advice.least is not None else ""
    return f"{message.format(player=game.player(state))} {forecast}".strip(), "quiet"


def _ending(session: Session, game: Game, result: float) -> tuple[str, str]:
    if not game.is_won_or_lost:
        return _("The game ends, with {value} for MAX.").format(value=game.value_text(result)), "good"
    if result == 0:
        return _("It is a draw."), ""
    if session.opponent.plays_max is None:
        return _("{player} wins.").format(player=game.players[result < 0]), "good"
    return (_("You win!"), "good") if has_won(session) else (_("The engine wins."), "bad")


class OpponentView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.side, self.plies, self.evaluation = boxes = QComboBox(), QComboBox(), QComboBox()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(1, 1)
        names = _("You play"), _("Engine looks"), _("Evaluation")
        for place, (name, box) in enumerate(zip(names, boxes, strict=True)):
            box.setAccessibleName(name)
            box.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keys with the board.
            box.activated.connect(self._choose)
            grid.addWidget(Label(name, size=12), place, 0)
            grid.addWidget(box, place, 1)
        self.evaluation.setToolTip(_("What the engine takes a position to be worth where it stops looking."))
        session.problem_changed.connect(self._show_problem)
        self._show_problem()

    def _show_problem(self) -> None:
        game, opponent = self._session.problem, self._session.opponent
        if not isinstance(game, Game):
            return
        deepest = max(min(game.ample_depth - 1, _MOST_DEPTHS), opponent.depth or 1)
        depths = {
            depth: ngettext("{count} move ahead", "{count} moves ahead", depth).format(count=depth)
            for depth in range(1, deepest + 1)
        }
        sides = {False: game.players[0], True: game.players[1], None: _("both sides")}
        _fill(self.side, sides, opponent.plays_max)
        _fill(self.plies, {None: _("to the end"), **depths}, opponent.depth)
        _fill(self.evaluation, {one.name: _(one.label) for one in game.heuristics}, opponent.evaluation)
        self._enable()

    def _choose(self) -> None:
        self._session.opponent.set_up(
            *(box.currentData() for box in (self.side, self.plies, self.evaluation))
        )
        self._enable()

    def _enable(self) -> None:
        opponent = self._session.opponent
        self.plies.setEnabled(opponent.plays_max is not None)
        self.evaluation.setEnabled(opponent.plays_max is not None and opponent.depth is not None)


def _fill(box: QComboBox, labels: dict[Any, str], chosen: object) -> None:
    box.clear()
    for value, label in labels.items():
        box.addItem(label, value)
    box.setCurrentIndex(list(labels).index(chosen))
