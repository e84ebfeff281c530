"""AND/OR graphs as text: a start, the primitive problems, and a rule on each line."""

import re

from engine.problems.lines import GOAL, START, STATE, LineError, on_line
from engine.problems.productions.rule_text import numbered_lines
from engine.problems.reductions.decomposition import Decomposition
from engine.problems.reductions.rule_text import ARROW, Rulebook
from engine.words import _

_PRIMITIVE = r"(?:primitive|terminal|solved)s?(?: (?:problem|node|symbol)s?)?|本原(?:[问問][题題])?"
_RULES = r"and[-/ ]?or(?: graph| tree| rules)?|reductions|reduction rules|connectors"
_FIELD = re.compile(
    rf"(?i)(?:(?P<start>(?:{START}|root)(?: database| problem|{STATE})|database)"
    rf"|(?P<primitive>{_PRIMITIVE}|goals|{GOAL})|(?P<h>h|heuristics?|estimates)|(?P<rules>{_RULES}|rules|[规規][则則]))"
    r'\s*(?:[:=\t,;"][\s:=,;"]*(?P<rest>.*))?'
)
_SIGN = re.compile(
    rf'(?im)^[ \t"]*(?:{_PRIMITIVE}|{_RULES})[ \t]*(?:[:=]|[",;]*$)'
    rf"|^[^#\n]*(?:{ARROW.pattern})[ \t]*\([^\W\d]\w*(?:[ \t]*,[ \t]*[^\W\d]\w*)+\)"
)
_RULE = re.compile(rf"{ARROW.pattern}|\{{")
_PAIRS_ON_A_LINE = 10


def is_reductions(text: str) -> bool:
    """It has rules, and names its primitive problems, says what it is, or has a rule like C -> (D, L)."""
    ends = "\n".join([*text[:20_000].splitlines(), *text[-20_000:].splitlines()])
    return bool(_RULE.search(ends) and _SIGN.search(ends))


def reductions_text(problem: Decomposition) -> str:
    lines = [f"Start: {problem.text(problem.start)}"]
    for key, items in (("Primitive", problem.primitive_names), ("h", problem.estimates())):
        for at in range(0, len(items), _PAIRS_ON_A_LINE):
            lines.append(f"{key}: {', '.join(items[at : at + _PAIRS_ON_A_LINE])}")
    return "\n".join([*lines, "Reductions:", problem.rules_text(), ""])


def read_reductions(text: str) -> Decomposition:
    """A title may stand above all. Below a bare heading, lines without an arrow belong to it."""
    parts: dict[str, list[tuple[int, str]]] = {"start": [], "primitive": [], "h": [], "rules": []}
    heading = ""
    for number, line in numbered_lines(text):
        field = _FIELD.fullmatch(line)
        if field and (field["rules"] or not _RULE.search(line) or (field["primitive"] and "{" in line)):
            key = next(key for key in parts if field[key])
            parts[key] += [(number, field["rest"])] if field["rest"] else []
            heading = "rules" if field["rest"] else key
        elif _RULE.search(line):
            parts[heading := "rules"].append((number, line))
        elif line.lower().startswith("h("):
            parts["h"].append((number, line))
        elif heading:
            parts[heading].append((number, line))
    if len(parts["start"]) > 1:
        raise LineError(_("A file of rules has one start."), parts["start"][1][0])
    book = Rulebook(parts["rules"], parts["primitive"])
    for number, line in parts["h"]:
        with on_line(number):
            book.estimate(line)
    number, start = parts["start"][0] if parts["start"] else (1, None)
    with on_line(number):
        return Decomposition.of(book.graph(), start, book.primitives)
