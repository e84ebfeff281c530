"""What strings and expressions have in common: both are rows of symbols that rules rewrite."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, NamedTuple

from engine.words import InputError, _

Symbols = Sequence[str]  # A str, or a tuple where a symbol may have several letters.
ARROW = "→"


class Rule(NamedTuple):
    left: tuple[str, ...]
    right: tuple[str, ...]


class Match(NamedTuple):
    """The symbols from `begin` up to `end` are rewritten."""

    begin: int
    end: int
    result: Any
    bindings: dict[str, Any]


class TooManyMatches(Exception):
    """Matching has used up its effort."""


class Notation(ABC):
    longest: ClassVar[int]  # The most symbols in a database, or on a side of a rule.
    rewrites_inside: ClassVar[bool]  # Whether a rule may leave something around its match.

    @abstractmethod
    def read(self, text: str) -> Symbols: ...

    @abstractmethod
    def read_side(self, text: str) -> tuple[str, ...]: ...

    @abstractmethod
    def text(self, symbols: Symbols) -> str: ...

    def as_typed(self, symbols: Symbols) -> str:
        return self.text(symbols)

    @abstractmethod
    def is_variable(self, symbol: str) -> bool: ...

    @abstractmethod
    def matches(self, rule: Rule, database: Any, effort: int) -> Iterator[Match]:
        """From left to right. After `effort` tries it raises `TooManyMatches`."""

    def rule(self, left: str, right: str) -> Rule:
        rule = Rule(self.read_side(left), self.read_side(right))
        if unbound := [one for one in rule.right if self.is_variable(one) and one not in rule.left]:
            message = _("The variable {name} is on the right of the arrow but not on its left.")
            raise InputError(message.format(name=unbound[0]))
        return rule

    def rule_text(self, rule: Rule, arrow: str = ARROW) -> str:
        return f"{self.as_typed(rule.left)} {arrow} {self.as_typed(rule.right)}"

    def check_length(self, count: int) -> None:
        if count > self.longest:
            raise InputError(_("This has more than {most} symbols.").format(most=self.longest))
