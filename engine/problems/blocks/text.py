"""Reads towers, each from the bottom up: B A/C."""

import re
from typing import NamedTuple

from engine.problems.lines import Line, check_problem_count, lines_of, on_line
from engine.words import InputError, _, quoted

MAX_BLOCKS = 100
MAX_NAME = 24
ANYTHING = "*"  # In a goal: under a tower, over it, or alone for the blocks left out.

Towers = list[list[str]]

_NAME = re.compile(r"[^\W\d_][\w-]*")
_TOWER_BREAK = re.compile(r"[])}][\s,;]*[\[({]|[/|]")
_WILDCARD = re.compile(r"\*+|\.{3}")
_SEPARATORS = re.compile(r"""[][(){}"',;\s]+""")


class Entry(NamedTuple):
    """An arrangement found in a text."""

    towers: Towers
    is_goal: bool
    line: int


def read_towers(text: str, is_goal: bool = False) -> Towers:
    entries = read_arrangements(text, is_goal)
    if len(entries) > 1:
        raise InputError(
            _("One set of towers is wanted here, but there are {count}.").format(count=len(entries))
        )
    return entries[0].towers


def read_arrangements(text: str, is_goal: bool = False) -> list[Entry]:
    """Under each heading stands a tower on each line, or a whole arrangement on each."""
    sections: list[list[Line]] = [[]]
    for line in _below_title(
        [line for line in lines_of(text, bounded=True) if line.label or _towers_on(line)]
    ):
        if line.label:
            sections.append([])
        sections[-1].append(line)
    entries: list[Entry] = []
    for section in sections:
        lines = [line for line in section if _towers_on(line)]
        one_on_each = any(len(_towers_on(line)) > 1 for line in lines)
        check_problem_count(len(entries) + (len(lines) if one_on_each else 1))
        for group in [[line] for line in lines] if one_on_each else [lines]:
            if group:
                starts_goal = section[0].starts_goal
                entries.append(Entry(_checked(group, is_goal or starts_goal), starts_goal, group[0].number))
    if not entries:
        raise InputError(_("There are no blocks here; type towers from the bottom up, such as B A/C."))
    return entries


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
    """A title has something that is no name, or words where the blocks have letters."""
    words = [word for tower in _towers_on(first) for word in tower if word != ANYTHING]
    longest = max(
        (len(name) for line in rest[:MAX_BLOCKS] for tower in _towers_on(line) for name in tower), default=4
    )
    return not (words and all(map(_NAME.fullmatch, words))) or longest <= 3 < max(map(len, words))


def _checked(lines: list[Line], is_goal: bool) -> Towers:
    seen: set[str] = set()
    for line in lines:
        with on_line(line.number):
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
