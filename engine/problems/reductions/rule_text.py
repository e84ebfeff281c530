"""Reads reduction rules as people write them: C → (D, L), or C -> D and L | B + M : 5."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from engine.problems.graphs.graph import MAX_NAME, Edge, Graph, Node, read_cost, read_h
from engine.problems.keyboards import plain
from engine.problems.lines import LineError, on_line
from engine.words import InputError, _, quoted

MAX_ENDS = 1_000_000
ARROW = re.compile(r"--?>|==?>|::=|[→⇒]")
Lines = Sequence[tuple[int, str]]

_LABEL = re.compile(r"(?i)^\s*([0-9]{1,3}[.)]\s|\([0-9]{1,3}\)\s(?!\s*[-=→])|(r|rule) ?[0-9]{1,3}[.):])")
_NEXT_RULE = re.compile(r";(?=[^;]*(?:>|[→⇒{]|::=))")
_OR = re.compile(r"\||\u2228|\s(?i:or)\s|(?<=[)}\]])[\s,]*(?=[({])")
_AND = re.compile(r"[,;+&∧\t]|\s(?i:and)\s")
_COST = re.compile(
    r"(?i)(?:[(\[]\s*+)?(?:(?<!\w)costs?\b\s*+[:=]?|[:@=])\s*+(-?[0-9.][^\s)\]]{0,60}+)[)\]\s]*+$"
)
_STRAY = re.compile(r"[×*]?[0-9.]+[×*]?|[×*]")
_NO_NAME = re.compile(r"[:=@|]|^(#|//|```|and$|or$)")
_BRACKETS = re.compile(r"""[(){}\[\]"]""")
_ESTIMATE = re.compile(r"(?:[hH] ?\( ?)?([^,;=:()]+?) ?\)? ?[=: ] ?(-?[0-9.][^ ,;]*)[ ,;]*")


class _Rule(NamedTuple):
    line: int
    left: str
    right: str
    cost: str | None


class Rulebook:
    """Names may have spaces if a left side has. Capitals may run together if all of those are letters."""

    def __init__(self, lines: Lines, primitives: Lines = ()) -> None:
        self._rules = [rule for number, line in lines for rule in _rules_on(number, line)]
        if not self._rules:
            raise InputError(_("There are no rules; write one on each line, as in C -> D, L."))
        lefts = {rule.left for rule in self._rules}
        self._has_spaces = any(" " in left for left in lefts)
        self._runs_together = False
        self.nodes: dict[str, Node] = {}
        self.primitives: list[str] = []
        for number, line in primitives:
            with on_line(number):
                self.primitives += map(_checked, self._split(line))
        self._primitive_set = set(self.primitives)
        self._runs_together = bool(primitives) and all(len(name) == 1 for name in (*lefts, *self.primitives))
        self._edges: list[Edge] = []
        for number, rule in enumerate(self._rules):
            with on_line(rule.line):
                self._add(rule, str(number))
        self._check_dead_ends(lefts)

    def _check_dead_ends(self, lefts: set[str]) -> None:
        """A stray word would else be a subproblem without a rule, and make the problem unsolvable."""
        meant = {*lefts, *self.primitives}
        spellings, are_numbers = {name.casefold(): name for name in meant}, any(map(str.isdecimal, meant))
        for edge in self._edges:
            name, line = edge.target, self._rules[int(edge.connector)].line
            if name in meant:
                continue
            if name.casefold() in spellings and (
                self.primitives and spellings[name.casefold()] in self.nodes
            ):
                message = _("{name} differs from {other} only in letter case.")
                raise LineError(
                    message.format(name=quoted(name), other=quoted(spellings[name.casefold()])), line
                )
            if not are_numbers and _STRAY.fullmatch(name):
                message = _("{name} is no name. Write a cost as “: 3”, and a repeated part in full.")
                raise LineError(message.format(name=quoted(name)), line)

    def _split(self, text: str) -> list[str]:
        parts = [" ".join(part.split()) for part in _AND.split(_BRACKETS.sub(" ", text))]
        names = [name for part in parts for name in ([part] if self._has_spaces else part.split()) if name]
        if self._runs_together:
            return [one for name in names for one in (name if name.isalpha() and name.isupper() else [name])]
        return names

    def _add(self, rule: _Rule, connector: str) -> None:
        if not (ends := self._split(rule.right)):
            raise InputError(
                _("The rule for {name} has nothing on its right.").format(name=quoted(rule.left))
            )
        if len(self._edges) + len(ends) > MAX_ENDS:
            raise InputError(_("The rules have more than {most:,} parts in all.").format(most=MAX_ENDS))
        for name in (rule.left, *ends):
            if name not in self.nodes:
                self.nodes[_checked(name)] = Node()
        costs = [Decimal(1)] * len(ends)
        if rule.cost is not None:
            costs = [read_cost(rule.cost, Edge(rule.left, ends[0], two_way=False)), *[Decimal(0)] * len(ends)]
        self._edges += (Edge(rule.left, *pair, False, connector) for pair in zip(ends, costs, strict=False))

    def estimate(self, text: str) -> None:
        """From a list such as “n0 = 0, n1 = 2”."""
        at, text = 0, " ".join(plain(text).replace('"', " ").split())
        while at < len(text):
            if not (found := _ESTIMATE.match(text, at)):
                raise InputError(
                    _("{text} is not a name and its h, as in B = 2.").format(text=quoted(text[at:]))
                )
            if (name := found[1].strip()) not in self.nodes and name not in self._primitive_set:
                raise InputError(_("No rule mentions {name}.").format(name=quoted(name)))
            self.nodes[name], at = Node(read_h(found[2], name)), found.end()

    def graph(self) -> Graph:
        """A primitive problem need not be in any rule, but one that differs only in case is meant to be."""
        known = {name.casefold() for name in self.nodes}
        unused = {name: Node() for name in self.primitives if name.casefold() not in known}
        return Graph({**self.nodes, **unused}, tuple(self._edges), is_and_or=True)


def _checked(name: str) -> str:
    if len(name) > MAX_NAME or _NO_NAME.search(name):
        raise InputError(_("{name} cannot be a name.").format(name=quoted(name)))
    return name


def _rules_on(number: int, line: str) -> Iterable[_Rule]:
    for text in _NEXT_RULE.split(line):
        sides = ARROW.split(_LABEL.sub("", text))
        if len(sides) == 1 and "{" in text:
            sides = [text.partition("{")[0].strip().rstrip(":"), text[text.index("{") :]]
        left = " ".join(_BRACKETS.sub(" ", sides[0]).strip(" \t,;").split())
        if len(sides) != 2:
            message = (
                _("{text} has more than one arrow.") if sides[1:] else _("{text} has no arrow: -> or →.")
            )
            raise LineError(message.format(text=quoted(text.strip())), number)
        if not left or _AND.search(left):
            raise LineError(_("{text} needs one name on its left.").format(text=quoted(text.strip())), number)
        priced = _COST.search(sides[1])
        rights = _OR.split(sides[1][: priced.start()] if priced else sides[1])
        for right in rights[:-1]:
            cost = _COST.search(right)
            yield _Rule(number, left, right[: cost.start()] if cost else right, cost[1] if cost else None)
        yield _Rule(number, left, rights[-1], priced[1] if priced else None)
