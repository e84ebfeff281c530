"""Rules that rewrite any subterm of an expression. A small letter in a rule stands for any subterm."""

import functools
from collections.abc import Iterator

from engine.problems.productions.notation import Match, Notation, Rule, Symbols
from engine.problems.productions.terms import Term, infix_text, prefix_text, read_term, subterm_ends

_ends = functools.lru_cache(maxsize=16)(subterm_ends)  # Every rule is tried on the same term.


class Expressions(Notation):
    longest = 100
    rewrites_inside = True

    def read(self, text: str) -> Term:
        term = read_term(text)
        self.check_length(len(term))
        return term

    read_side = read

    def text(self, symbols: Symbols) -> str:
        return prefix_text(symbols)

    def as_typed(self, symbols: Symbols) -> str:
        return infix_text(symbols)

    def is_variable(self, symbol: str) -> bool:
        return len(symbol) == 1 and symbol.islower()

    def matches(self, rule: Rule, database: Term, effort: int) -> Iterator[Match]:
        """A subterm matches in one way at most, so the effort is never used up."""
        ends, head = _ends(database), rule.left[0]
        matches_all = self.is_variable(head)
        for begin, symbol in enumerate(database):
            if (matches_all or symbol == head) and (
                bound := self._bound(rule, database, ends, begin)
            ) is not None:
                made = [new for part in rule.right for new in bound.get(part, (part,))]
                yield Match(begin, ends[begin], (*database[:begin], *made, *database[ends[begin] :]), bound)

    def _bound(self, rule: Rule, term: Term, ends: list[int], at: int) -> dict[str, Term] | None:
        bound: dict[str, Term] = {}
        for symbol in rule.left:
            if self.is_variable(symbol):
                value, at = term[at : ends[at]], ends[at]
                if bound.setdefault(symbol, value) != value:
                    return None
            elif term[at] == symbol:
                at += 1
            else:
                return None
        return bound


EXPRESSIONS = Expressions()
