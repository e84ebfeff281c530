"""Reads rules as people write them: one on a line, numbered or not, with any usual arrow."""

import re
from collections.abc import Iterable, Iterator

from engine.problems.lines import GOAL, START, filled_lines, on_line
from engine.problems.productions.notation import Notation, Rule
from engine.words import InputError, _, quoted

MAX_RULES = 50
ARROWS = re.compile(r"<[-−]{1,2}>|<=>|↔|⇔|[-−]{1,2}>|==?>|[→⇒]")
_COMMENT = re.compile(r"(^|\s)(#|//(\s|$)|```).*")
_END = re.compile(rf"(?i)\s*+(?:{START}|{GOAL})\s*+:")
_LABEL = re.compile(r"(?i)^\s*([0-9]{1,3}[.):]\s|\([0-9]{1,3}\)\s|(r|p|rule) ?[0-9]{1,3}[.):])")


def numbered_lines(text: str, kept: str = "") -> Iterator[tuple[int, str]]:
    return filled_lines(text, _COMMENT, bounded=True, kept=kept)


def read_rules(notation: Notation, lines: Iterable[tuple[int, str]]) -> tuple[Rule, ...]:
    rules: list[Rule] = []
    for number, line in lines:
        with on_line(number):
            for text in filter(str.strip, re.split("[,;]", line.replace('"', ""))):
                rules += _rules_in(notation, _LABEL.sub("", text))
                if len(rules) > MAX_RULES:
                    raise InputError(_("There are more than {most} rules.").format(most=MAX_RULES))
    if not rules:
        raise InputError(_("There are no rules; write one on each line, with -> between its sides."))
    return tuple(rules)


def _rules_in(notation: Notation, text: str) -> list[Rule]:
    """An arrow with two heads gives a rule each way."""
    arrows = ARROWS.findall(text)
    if len(arrows) != 1:
        message = _("{text} has more than one arrow.") if arrows else _("{text} has no arrow: -> or →.")
        raise InputError(message.format(text=quoted(text.strip())))
    left, right = ARROWS.split(text)
    if _END.match(left) or _END.match(right):
        raise InputError(_("The start and the goal each need a line of their own."))
    return [notation.rule(left, right), *([notation.rule(right, left)] if arrows[0][0] in "<↔⇔" else [])]
