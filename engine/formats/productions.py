"""Production systems as text: a start, a goal, and a rule on each line."""

import itertools
import re

from engine.problems.lines import GOAL, START, STATE, LineError, on_line
from engine.problems.productions.kinds import Algebra, Rewriting
from engine.problems.productions.rule_text import ARROWS, MAX_RULES, numbered_lines, read_rules
from engine.problems.productions.system import ProductionSystem
from engine.problems.productions.terms import MINUS
from engine.words import _

_KINDS = "string|rewrite|rewriting|production|algebra|term|expression"
_RULES = rf"(?:({_KINDS})[ \t]+)?(?:rules|productions|[规規][则則])"
_HEADING = re.compile(rf"(?i){_RULES}\s*(?::[\s,;\"]*(.*))?")
_HAS_HEADING = re.compile(rf'(?i)[ \t"]*{_RULES}[ \t]*(:|[",;]*$)')
_END = re.compile(
    rf"(?i)(?:({START}|database)|{GOAL})(?: (?:string|expression|database)|{STATE})"
    r'\s*(?:[:=\t,;"]+[\s,;"]*(.*))?'
)
_VARIABLE = re.compile(r"\$[^\W_]")
_OPERATOR = re.compile(r"[-−+*/×÷^]")
_MOST_LINES = MAX_RULES + 50

Lines = list[tuple[int, str]]


def is_productions(text: str) -> bool:
    """It has arrows, and a heading over them or a $ variable before one."""
    lines = text[:20_000].splitlines()
    rules = [line for line in lines if ARROWS.search(line.partition("#")[0])]
    with_variables = any(_VARIABLE.search(ARROWS.split(line)[0]) for line in rules)
    return bool(rules and (with_variables or any(map(_HAS_HEADING.match, lines))))


def productions_text(system: ProductionSystem) -> str:
    start, goal = map(system.notation.as_typed, (system.start, system.goal))
    return f"Start: {start}\nGoal: {goal}\n{system.heading}:\n{system.rules_text()}\n"


def read_productions(text: str) -> list[ProductionSystem]:
    ends, rules, stated_kind = _parts(list(itertools.islice(numbered_lines(text, MINUS), _MOST_LINES + 1)))
    kind = _kind(stated_kind, " ".join(ARROWS.sub(" ", line) for _number, line in rules))
    productions = read_rules(kind.notation, rules)
    read = {}
    for key, (number, line) in ends.items():
        with on_line(number):
            read[key] = kind.notation.read(line)
    stand_in = kind.notation.read("A")
    missing = frozenset({"start", "goal"} - set(read))
    return [kind(read.get("start", stand_in), read.get("goal", stand_in), productions, missing)]


def _parts(lines: Lines) -> tuple[dict[str, tuple[int, str]], Lines, str]:
    """The start and goal, the rules, and the kind that their heading names. A title may stand above all."""
    ends: dict[str, tuple[int, str]] = {}
    rules, kind, awaited, has_begun = Lines(), "", "", False
    for number, line in lines:
        if end := _END.fullmatch(line):
            key = "start" if end[1] else "goal"
            if key in ends:
                raise LineError(_("A file of rules has one start and one goal."), number)
            ends[key], awaited = (number, end[2] or ""), "" if end[2] else key
        elif heading := _HEADING.fullmatch(line):
            kind, awaited = (heading[1] or "").lower(), ""
            rules += [(number, heading[2])] if heading[2] else []
        elif awaited and not ARROWS.search(line):
            ends[awaited], awaited = (number, line), ""
        elif has_begun or ARROWS.search(line):
            rules.append((number, line))
        else:
            continue
        has_begun = True
    if len(lines) > _MOST_LINES:
        raise LineError(_("There are more than {most} rules.").format(most=MAX_RULES), lines[-1][0])
    return ends, rules, kind


def _kind(stated: str, rules: str) -> type[ProductionSystem]:
    if stated in ("algebra", "term", "expression"):
        return Algebra
    return Algebra if stated != "string" and "$" not in rules and _OPERATOR.search(rules) else Rewriting
