"""The move that a search of some depth makes, and why. It is read from the table, so it needs no compiler."""

from typing import NamedTuple

from engine.problems.family import Family
from engine.problems.games.game import Game
from engine.problems.games.table import WIN
from engine.problems.problem import ZERO
from engine.session.advice import Advice, advise
from engine.words import _, ngettext


class Choice(NamedTuple):
    action: int
    value: float
    others: list[float]  # The values of the other moves, the best first.


def choose(game: Game, depth: int | None = None, evaluation: str = ZERO.name) -> Choice:
    """The first of the best moves, as minimax and alpha-beta choose."""
    table, here = game.table, game.number(game.start)
    values = table.true_values
    if depth is not None:
        values = table.backed_up(game.judged(evaluation), table.level(here) + depth)
    worths = zip(game.moves(game.start), values[table.children(here)].tolist(), strict=True)
    best, *others = sorted(worths, key=lambda move: move[1], reverse=game.max_moves(game.start))
    return Choice(*best, [value for _action, value in others])


def explained(game: Game, choice: Choice, depth: int | None) -> str:
    def worth(value: float) -> str:
        if abs(value) == WIN:
            return _("a win") if (value > 0) == game.max_moves(game.start) else _("a loss")
        if value == 0 and depth is None and game.is_won_or_lost:
            return _("a draw")
        return _("{value} for {player}").format(value=game.value_text(value), player=game.players[0])

    equals = choice.others.count(choice.value)
    if not choice.others:
        message = _("The engine played {move}, its only move.")
    elif equals == len(choice.others):
        message = _("The engine played {move}, its first move: all come to {value}.")
    elif equals:
        message = _(
            "The engine played {move}, the first of {count} that come to {value}; the next best is {rest}."
        )
    else:
        message = _("The engine played {move}, the only move that comes to {value}; the next best is {rest}.")
    sentence = message.format(
        move=game.action_text(choice.action),
        count=equals + 1,
        value=worth(choice.value),
        rest=worth(choice.others[equals]) if equals < len(choice.others) else "",
    )
    if depth is None or not choice.others:
        return sentence
    sight = ngettext("It looked {count} move ahead.", "It looked {count} moves ahead.", depth)
    return f"{sentence} {sight.format(count=depth)}"


@advise.register(Family.GAME)
def _advise(game: Game, *_unused: object) -> Advice:
    """Its `least` is the position's true value. Of the best moves, it prefers one that ends the game."""
    if game.is_goal(game.start):
        return Advice(game.true_value(game.start))
    best = choose(game)
    results = ((action, game.result(game.start, action)) for action in game.moves(game.start))
    ends = (
        action
        for action, after in results
        if after
        and game.is_goal(after[0])
        and abs(best.value) == WIN
        and game.true_value(after[0]) == game.true_value(game.start)
    )
    return Advice(game.true_value(game.start), None, (next(ends, best.action),))
