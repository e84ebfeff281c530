"""The two kinds of production system, and an example of each."""

from dataclasses import dataclass
from typing import ClassVar

from engine.problems.productions.expressions import EXPRESSIONS
from engine.problems.productions.notation import Notation
from engine.problems.productions.strings import STRINGS
from engine.problems.productions.system import ProductionSystem
from engine.words import N_


@dataclass(frozen=True)
class Rewriting(ProductionSystem):
    kind: ClassVar[str] = "rewrite"
    notation: ClassVar[Notation] = STRINGS
    heading: ClassVar[str] = "String rules"
    notes: ClassVar[tuple[str, str]] = (
        N_("Each letter is a symbol, and spaces do not count."),
        N_(
            "One on each line. A rule matches the whole string, and $1, $2, … stand for any substring. "
            "To swap AB anywhere, write $1AB$2 -> $1BA$2."
        ),
    )


@dataclass(frozen=True)
class Algebra(ProductionSystem):
    kind: ClassVar[str] = "algebra"
    notation: ClassVar[Notation] = EXPRESSIONS
    heading: ClassVar[str] = "Algebra rules"
    notes: ClassVar[tuple[str, str]] = (
        N_("Use + - * / ^ and brackets. AB is A times B."),
        N_(
            "One on each line; <-> goes both ways. A rule applies to any subterm. Its small letters stand "
            "for any expression; capitals and numbers stand for themselves."
        ),
    )


def rewrite() -> Rewriting:
    rules = "A$1A -> A; $1BAB$2 -> $1BB$2; $1$2$3 -> $1$2$2$3; $1$2$2$3 -> $1$2$3"
    return Rewriting.of("ABCBABC", "ABC", rules)


def algebra() -> Algebra:
    return Algebra.of("(AB + CD)/BC", "A/C + D/B", "(x + y)/z -> x/z + y/z; xy/xz -> y/z; xy -> yx")
