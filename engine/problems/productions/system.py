"""A database, rules that rewrite it, and a goal. The space may be infinite, so there are limits."""

import dataclasses
import math
import weakref
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

from engine.problems.lines import LineError
from engine.problems.plain import Move, PlainProblem
from engine.problems.problem import ZERO, Heuristic, Parameter, Problem, State
from engine.problems.productions.estimates import NEVER, Tally, difference_from
from engine.problems.productions.notation import Match, Notation, Rule, TooManyMatches
from engine.problems.productions.rule_text import numbered_lines, read_rules
from engine.problems.productions.terms import MINUS
from engine.words import N_, InputError, _, ngettext, quoted

MAX_MOVES = 2_000  # From one database; one rule may have half of them.
MAX_TRIES = 24_000  # In matching one database, shared evenly among the rules.
_PLACES = 256

COUNTS = Heuristic("counts", N_("symbol counts"))
DIFFERENCE = Heuristic("difference", N_("symbols that differ"), admissible=False, consistent=False)


class Choices(NamedTuple):
    """What the rules can make of one database."""

    matches: dict[int, Match]  # By action, rule by rule.
    cut_rules: set[int]  # Those that have more matches than the limits let through.
    beyond: int  # The fewest steps to the goal by a match that was left out, or NEVER.


class _Cuts(dict[State, int]):
    """`Choices.beyond`, for each expanded state that lost a match which might lead to the goal."""


_cuts_of: weakref.WeakValueDictionary[Problem, _Cuts] = weakref.WeakValueDictionary()


@dataclass(frozen=True)
class ProductionSystem(PlainProblem):
    """An action holds the rule, the span that it rewrites, and which of the results for that span it is."""

    bytes_per_state: ClassVar[int] = 1500
    steps_at_once: ClassVar[int] = 16
    notation: ClassVar[Notation]
    heading: ClassVar[str]  # Over its rules in a file.
    notes: ClassVar[tuple[str, str]]  # On writing a database, and a rule.

    start: Any
    goal: Any
    productions: tuple[Rule, ...]
    missing: frozenset[str] = frozenset()  # "start" and "goal", if a file gave rules alone.

    @classmethod
    def of(cls, start: str, goal: str, rules: str) -> Self:
        return cls(None, None, ()).with_parameters({"start": start, "goal": goal, "rules": rules})

    @property
    def title(self) -> str:
        count = len(self.productions)
        return ngettext("{count} production", "{count} productions", count).format(count=count)

    @property
    def heuristics(self) -> tuple[Heuristic, ...]:
        return ZERO, COUNTS, DIFFERENCE

    @property
    def usual_heuristic(self) -> Heuristic:
        return COUNTS

    @property
    def branching(self) -> int:
        return MAX_MOVES

    @property
    def ample_depth(self) -> int:
        return 10

    @property
    def goal_text(self) -> str:
        return self.text(self.goal)

    def text(self, state: State) -> str:
        return self.notation.text(state)

    def brief(self, state: State) -> str:
        return self.notation.as_typed(state)

    @property
    def brief_goal(self) -> str:
        return self.brief(self.goal)

    def choices(self, state: State) -> Choices:
        """A match that changes nothing, or gives what its rule has already given, is no move."""
        moves: dict[int, Match] = {}
        cut_rules, beyond, longest = set[int](), NEVER, self.notation.longest
        for number, rule in enumerate(self.productions):
            results, room = {state}, min(MAX_MOVES, len(moves) + MAX_MOVES // 2)
            try:
                for match in self.notation.matches(rule, state, MAX_TRIES // len(self.productions)):
                    if len(match.result) > longest:
                        cut_rules.add(number)
                        beyond = min(beyond, 1 + self._tallies[0].steps(longest + 1))
                    elif match.result not in results:
                        if len(moves) == room:
                            raise TooManyMatches
                        results.add(match.result)
                        action = ((number * _PLACES + match.begin) * _PLACES + match.end) * MAX_MOVES
                        while action in moves:
                            action += 1
                        moves[action] = match
            except TooManyMatches:
                cut_rules.add(number)
                beyond = 1
        return Choices(moves, cut_rules, max(beyond, self.h(state)) if cut_rules else NEVER)

    def moves(self, state: State) -> Iterator[Move]:
        choices = self.choices(state)
        if choices.beyond < NEVER:
            self._cuts[state] = choices.beyond
        return ((action, match.result, 1) for action, match in choices.matches.items())

    @cached_property
    def _cuts(self) -> _Cuts:
        """Shared, as the space is, by all problems that differ only in their start."""
        return _cuts_of.setdefault(dataclasses.replace(self, start=None), _Cuts())

    def least_possible(self, cost: float) -> float:
        """A cheaper way would leave by a match that was cut, from a state that the search has expanded."""
        space = self.space
        cuts, level, depth = self._cuts, {space.number(self.start)}, 0
        seen = set(level)
        while cuts and level and depth + 1 < cost:
            cost = min(cost, *(depth + cuts.get(space.states[number], math.inf) for number in level))
            level = {child for number in level for child in space.known_children(number)} - seen
            seen |= level
            depth += 1
        return cost

    def reaches_goal(self, state: State) -> bool:
        return bool(state == self.goal)

    @cached_property
    def _tallies(self) -> list[Tally]:
        """The length first."""
        written = (one for rule in self.productions for one in (*rule.left, *rule.right))
        symbols = {*self.goal, *(one for one in written if not self.notation.is_variable(one))}
        return [Tally(self.notation, self.productions, self.goal, one) for one in (None, *sorted(symbols))]

    def h(self, state: State) -> int:
        return max(int(state != self.goal), *[tally.steps(tally.count(state)) for tally in self._tallies])

    def estimator(self, heuristic: str) -> Callable[[State], int] | None:
        return difference_from(self.goal) if heuristic == DIFFERENCE.name else super().estimator(heuristic)

    def obstacle(self) -> str | None:
        for tally in () if self.missing else self._tallies[::-1]:
            if tally.steps(count := tally.count(self.start)) == NEVER:
                if tally.symbol is None:
                    message = _("The rules cannot turn a length of {count} into the goal's {wanted}.")
                else:
                    message = _(
                        "The rules cannot change the number of {symbol} from {count} to the goal's {wanted}."
                    )
                return message.format(symbol=quoted(tally.symbol or ""), count=count, wanted=tally.wanted)
        return None

    @staticmethod
    def rule_of(action: int) -> int:
        return action // (MAX_MOVES * _PLACES**2)

    @staticmethod
    def rule_name(number: int) -> str:
        return f"R{number + 1}"

    def action_text(self, action: int) -> str:
        span, twin = divmod(action % (MAX_MOVES * _PLACES**2), MAX_MOVES)
        begin, end = divmod(span, _PLACES)
        place = f"{begin + 1}-{end}" if end > begin + 1 else f"{end}" if end > begin else f"{end}+"
        return f"{self.rule_name(self.rule_of(action))}@{place}" + f"#{twin + 1}" * bool(twin)

    def hint(self, state: State, action: int) -> str:
        return _("Apply {rule} as shown.").format(rule=self.rule_name(self.rule_of(action)))

    def refusal(self, state: State, action: int) -> str:
        return _("{rule} does not match there.").format(rule=self.rule_name(self.rule_of(action)))

    def has_pieces_of(self, other: Problem) -> bool:
        return isinstance(other, type(self)) and other.productions == self.productions

    def unstated(self) -> str | None:
        options = " ".join(f"--{part} TEXT" for part in ("start", "goal") if part in self.missing)
        return (
            _("The rules do not say where to search; add {options}.").format(options=options)
            if options
            else None
        )

    def with_texts(self, start: str | None, goal: str | None) -> Self:
        given = {
            key: self.notation.read(text)
            for key, text in (("start", start), ("goal", goal))
            if text is not None
        }
        ends = {"start": self.start, "goal": self.goal} | given
        return type(self)(ends["start"], ends["goal"], self.productions, self.missing - set(given))

    def rules_text(self) -> str:
        return "\n".join(self.notation.rule_text(rule, "->") for rule in self.productions)

    def parameters(self) -> list[Parameter]:
        return [
            Parameter("start", _("Start"), self.notation.as_typed(self.start), _(self.notes[0])),
            Parameter("goal", _("Goal"), self.notation.as_typed(self.goal)),
            Parameter("rules", _("Rules"), self.rules_text(), _(self.notes[1]), has_lines=True),
        ]

    def with_parameters(self, texts: Mapping[str, str]) -> Self:
        field = _("Start")
        try:
            start, field = self.notation.read(texts["start"]), _("Goal")
            goal, field = self.notation.read(texts["goal"]), _("Rules")
            return type(self)(start, goal, read_rules(self.notation, numbered_lines(texts["rules"], MINUS)))
        except InputError as error:
            if isinstance(error, LineError):
                field = _("Rules, line {line}").format(line=error.line)
            raise InputError(_("{field}: {message}").format(field=field, message=error)) from None
