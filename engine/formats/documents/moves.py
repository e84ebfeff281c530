"""Moves by their texts, which outlast the numbers that stand for them."""

from collections.abc import Iterable, Iterator

from engine.problems.problem import Problem, State
from engine.words import InputError, _, quoted


def followed(problem: Problem, moves: Iterable[str]) -> Iterator[tuple[int, State]]:
    """Each action, with the state that it leads to. Of moves with one text, the cheapest is meant."""
    state = problem.start
    for number, move in enumerate(moves, 1):
        actions = dict.fromkeys(problem.successors(state).moves["action"].tolist())
        alike = (one for one in actions if problem.action_text(one) == move)
        ways = [(after[1], one, after[0]) for one in alike if (after := problem.result(state, one))]
        if not ways:
            message = _("Move {number:,}, {move}, cannot be made there.")
            raise InputError(message.format(number=number, move=quoted(move)))
        _cost, action, state = min(ways, key=lambda way: way[0])
        yield action, state
