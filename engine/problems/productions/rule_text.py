"""Reads rules as people write them: one on a line, numbered or not, with any usual arrow."""

import re
from collections.abc import Iterable, Iterator

from engine.problems.lines import LineError
from engine.problems.productions.notation import Notation, Rule
from engine.words import InputError, _, quoted

MAX_RULES = 50
ARROWS = re.compile(r"<--?>|<=>|↔|⇔|--?>|==?>|[→⟶⇒]")
_COMMENT = re.compile(r"(^|\s)(#|//(\s|$)|```).*")
_LABEL = re.compile(r"(?i)^\s*([0-9]{1,3}[.):]\s|\([0-9]{1,3}\)\s|(r|p|rule) ?[0-9]{1,3}[.):])")
_LONGEST_LINE = 20_000


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Without comments, empty lines and a spreadsheet's padding."""
    for number, line in enumerate(text.splitlines(), 1):
        if len(line) > _LONGEST_LINE:
            raise LineError(
                _("This line is longer than {most:,} letters.").format(most=_LONGEST_LINE), number
            )
        if content := _COMMENT.sub("", line.replace("\ufeff", "")).strip().strip(' \t,;"'):
            yield number, content


def read_rules(notation: Notation, lines: Iterable[tuple[int, str]]) -> tuple[Rule, ...]:
    rules: list[Rule] = []
    for number, line in lines:
        try:
            for text in filter(str.strip, re.split("[,;]", line.replace('"', ""))):
                rules += _rules_in(notation, _LABEL.sub("", text))
                if len(rules) > MAX_RULES:
                    raise InputError(_("There are more than {most} rules.").format(most=MAX_RULES))
        except InputError as error:
            raise LineError(str(error), number) from None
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
    return [notation.rule(left, right), *([notation.rule(right, left)] if arrows[0][0] in "<↔⇔" else [])]
