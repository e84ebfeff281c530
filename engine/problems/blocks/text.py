"""Reads towers, each from the bottom up: B A/C."""

import itertools
import re
from typing import NamedTuple

from engine.problems.lines import LIST_MARK, Line, LineError, check_problem_count, lines_of, on_line
from engine.words import InputError, _, quoted

MAX_BLOCKS = 100
MAX_NAME = 24
ANYTHING = "*"  # In a goal: under a tower, over it, or alone for the blocks left out.

Towers = list[list[str]]

FACT_START = re.compile(r"(?i)\b(on|on[-_]?table|clear)\s*\(|\(\s*(on|on[-_]?table|clear)\s")
_NAME = re.compile(r"[^\W\d_][\w-]*")
_LIST_MARK = re.compile(LIST_MARK)
_TOWER_BREAK = re.compile(r"[])}][\s,;]*[\[({]|[/|]")
_WILDCARD = re.compile(r"\*+|\.{3}")
_SEPARATORS = re.compile(r"""[][(){}"',;\s]+""")


class Entry(NamedTuple):
    """An arrangement found in a text."""

    towers: Towers
    is_goal: bool
    line: int
    facts: str = ""  # A goal may have these instead of towers.

    @property
    def text(self) -> str:
        return self.facts or "/".join(dict.fromkeys(map(" ".join, self.towers)))


def read_towers(text: str, is_goal: bool = False) -> Towers:
    entries = read_arrangements(text, is_goal)
    if len(entries) > 1:
        raise InputError(
            _("One set of towers is wanted here, but there are {count}.").format(count=len(entries))
        )
    if not entries[0].towers:
        raise _no_blocks()
    return entries[0].towers


def read_arrangements(text: str, is_goal: bool = False) -> list[Entry]:
    """Under each heading stands a tower on each line, or a whole arrangement on each."""
    typed = [
        line._replace(text=_LIST_MARK.sub("", line.text))
        for line in lines_of(text, bounded=True)
        if line.label or line.text
    ]
    sections: list[list[Line]] = [[]]
    for line in _below_title([line for line in typed if line.label or _towers_on(line)]):
        if line.label:
            sections.append([])
        sections[-1].append(line)
    entries: list[Entry] = []
    for section in sections:
        if not (lines := [line for line in section if _towers_on(line)]):
            continue
        starts_goal = section[0].starts_goal
        if starts_goal and FACT_START.search(lines[0].text):
            entries.append(Entry([], True, lines[0].number, " ".join(line.text for line in lines)))
            continue
        groups = _arrangements(lines)
        check_problem_count(len(entries) + len(groups))
        entries += [
            Entry(_checked(one, is_goal or starts_goal), starts_goal, one[0].number) for one in groups
        ]
    if not entries:
        raise _no_blocks()
    return entries


def _arrangements(lines: list[Line]) -> list[list[Line]]:
    """One on each line; one in each paragraph, if the first two have the same blocks; or just one."""
    if any(len(_towers_on(line)) > 1 for line in lines):
        if len(lines) > 1 and _is_remark(lines[-1], lines[:-1]):
            message = _("{text} is not a set of towers like those above it.")
            raise LineError(message.format(text=quoted(lines[-1].text.strip())), lines[-1].number)
        return [[line] for line in lines]
    runs = itertools.groupby(enumerate(lines), lambda pair: pair[1].number - pair[0])
    paragraphs = [[line for _at, line in run] for _gap, run in runs]
    is_repeated = len(paragraphs) > 1 and set(_names(paragraphs[0])) == set(_names(paragraphs[1]))
    return paragraphs if is_repeated and len(_names(paragraphs[0])) > 1 else [lines]


def _names(lines: list[Line]) -> list[str]:
    return [
        name
        for line in lines[:MAX_BLOCKS]
        for tower in _towers_on(line)
        for name in tower
        if name != ANYTHING
    ]


def _no_blocks() -> InputError:
    return InputError(_("There are no blocks here; type towers from the bottom up, such as B A/C."))


def towers_text(towers: Towers) -> str:
    return "/".join(map(" ".join, towers))


def _towers_on(line: Line) -> Towers:
    parts = _TOWER_BREAK.split(line.text)
    if len(parts) == 1 and re.search(r"\w[ ,]+\w", line.text):
        parts = line.text.split(";")
    spaced = (_WILDCARD.sub(f" {ANYTHING} ", part) for part in parts)
    towers = ([name for name in _SEPARATORS.split(part) if name] for part in spaced)
    return [tower for tower in towers if tower]


def _below_title(lines: list[Line]) -> list[Line]:
    """What stands above the start, or else above the first heading, is a title. So may the first line be."""
    starts = [at for at, line in enumerate(lines) if line.starts_start]
    ends = [at for at, line in enumerate(lines) if line.starts_start or line.starts_goal]
    if starts:
        return lines[ends[0] :]
    if ends[:1] == [0] or len(lines) < 2:
        return lines
    if _towers_on(lines[0]) and _is_title(lines[0], lines[1:]):
        lines = lines[1:]
    heading = next((at for at, line in enumerate(lines) if line.label), 0)
    return lines if lines[heading].starts_goal else lines[heading:]


def _is_title(first: Line, rest: list[Line]) -> bool:
    """A title has something that is no name, or is a remark."""
    words = _names([first])
    return not (words and all(map(_NAME.fullmatch, words))) or _is_remark(first, rest)


def _is_remark(line: Line, others: list[Line]) -> bool:
    """It has words where the blocks have letters."""
    words, names = _names([line]), _names(others)
    if not (words and names):
        return False
    longest, longest_name = max(map(len, words)), max(map(len, names))
    is_foreign = "".join(names).isascii() and not "".join(words).isascii()
    has_digits = any(map(str.isdigit, "".join(words)))
    return (
        longest_name <= 3 < longest
        or (longest > 1 and is_foreign)
        or (longest_name == 1 and longest == 3 and not has_digits)
    )


def _checked(lines: list[Line], is_goal: bool) -> Towers:
    seen: set[str] = set()
    for line in lines:
        with on_line(line.number):
            if not is_goal and FACT_START.search(line.text):
                raise InputError(_("Only a goal may be facts; type the start as towers, such as B A/C."))
            for tower in _towers_on(line):
                if is_goal and ANYTHING in tower[1:-1]:
                    raise InputError(_("A * goes under a tower or over it, not between its blocks."))
                for name in tower:
                    if not (is_goal and name == ANYTHING):
                        claim_name(name, seen)
    return [tower for line in lines for tower in _towers_on(line)]


def claim_name(name: str, seen: set[str]) -> None:
    """Add a new block's name to those seen, or say what is wrong with it."""
    if not _NAME.fullmatch(name):
        message = _("{name} is not a block: a block's name starts with a letter and has no punctuation.")
    elif len(name) > MAX_NAME:
        message = _("The name {name} is longer than {letters} letters.")
    elif name.casefold() == "table":
        message = _("Leave {name} out: the first block of each tower stands on the table.")
    elif name.casefold() in seen:
        message = _("Block {name} appears more than once.")
    elif len(seen) == MAX_BLOCKS:
        message = _("There are more than {blocks} blocks.")
    else:
        seen.add(name.casefold())
        return
    raise InputError(message.format(name=quoted(name), letters=MAX_NAME, blocks=MAX_BLOCKS))
