"""The lines and cells of an edge list, and the signs that a text is one."""

import csv
import itertools
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from engine.problems.graphs.graph import as_number
from engine.problems.lines import GOAL, LIST_MARK, PADDING, START, STATE, numbered
from engine.words import InputError, _

_HEADINGS = {
    "source": "from source src start origin tail node1 city1 起点 起點",
    "target": "to target dst dest end destination head node2 city2 终点 終點",
    "cost": "cost weight distance dist length km miles time price 代价 代價 距离 距離 成本 权重 權重",
    "directed": "directed oneway type",
}
_MEANINGS = {word: meaning for meaning, words in _HEADINGS.items() for word in words.split()}
_NUMBER = r"[-+]?(?:\d*+\.|\d++,(?=\d++\)?$))?\d++(?:[eE][-+]?\d++)?"
_ENDS = rf"(?P<start>(?:{START}){STATE})|(?P<goal>goals|(?:{GOAL}){STATE})"
_H = "h|heuristics?|h ?值|[启啟][发發](?:值|函[数數])"
_LABELLED = re.compile(
    rf"(?i)[\s,;\"]*+(?:{_ENDS}|(?P<h>(?:node[\s,;\"]++)?(?:{_H}))|(?P<one_way>one-way|directed)"
    r"|(?P<two_way>two-way|undirected)|(?P<edges>edges|graph|[边邊]))\s*+(?:[:=]|[\s,;\"]*+$)"
)
_END_IN_A_CELL = re.compile(rf'(?i)[\s,;"]*+(?:{_ENDS})[ "]*+[\t,;](?=[^\t,;]++[\s,;]*+$)')
_NEXT_LABEL = re.compile(rf"(?i)[,; \t](?=(?:{START}|{GOAL}|goals|{_H}|edges){STATE} ?[:=])")
_ARROW = re.compile(
    r"(<-++>|↔|(?<!-)-++>|=>|→|<-++|←|--|——?|–)|(?<=\w)(-|>)(?=\w)|\s(-)(?![->]|\.?\d)|(?<=\w)(-)\s"
)
_POINTING = re.compile(r"\w\s*+(<?-++>|<-++|[→←↔])\s*+\w")
_TRAILING_COST = re.compile(rf"(?i)(.*?)(?<![\s:=(])[\s:=(]++(?:(?:cost|weight)[\s:=]++)?({_NUMBER})\)?")
_DASHED_PAIRS = re.compile(r"(?>(\w++\s*+[-–—]++\s*+[^\W\d]\w*+[,;\s]*+)+)")
_PRICED_PAIR = re.compile(r"\w++-\w++ \d")
_ESTIMATE = re.compile(r"(?i)\bh\s*+\(([^()]++)\)[\s:=,;\"]*+")
_COMMENT = re.compile(r"\s(#|//)(\s.*|$)|^\s*+#.*")
_COST_AFTER_COMMA = re.compile(rf"((?:->|<-|[→←↔])\s*+[^\s,;<>→←↔]++)\s*+[,;]\s*+(?={_NUMBER}\s*+([,;]|$))")
_BULLET = re.compile(rf"(?:{LIST_MARK}|^\s*+[-*]\s++)(?=[^\W\d]|\w++\s*+[-<→])")
_TRIPLE = re.compile(r"""[(\[] ?['"]?([^][(),'"]++)['"]?, ?['"]?([^][(),'"]++)['"]?, ?([-\d.]++) ?[)\]]""")
_SAMPLE_SIZE = 20_000
_SAMPLE_LINES = 40
_TITLE_LINES = 8


class Columns(NamedTuple):
    source: int = 0
    target: int = 1
    cost: int | None = 2
    directed: int | None = None


class EdgeLine(NamedTuple):
    number: int
    label: str  # The name of a group in _LABELLED, or nothing.
    text: str


class TypedEdge(NamedTuple):
    source: str
    target: str
    arrow: str
    cost: str


class Sample:
    """The first lines that may be edges, and their cells."""

    def __init__(self, text: str) -> None:
        head = text.lstrip("\n")[:_SAMPLE_SIZE]
        if len(head) == _SAMPLE_SIZE:  # Not in the middle of an edge.
            head = head[: max(map(head.rfind, "\n,;"))]
        lines = itertools.takewhile(  # A table of h may follow.
            lambda line: line.label != "h" or line.text, edge_lines(head)
        )
        edges = (line.text for line in lines if line.text and line.label not in ("start", "goal", "h"))
        self.lines = list(itertools.islice(edges, _SAMPLE_LINES))
        self.separator = _separator(self.lines)
        self.rows = [cells_in(line, self.separator) for line in self.lines]

    @property
    def has_heading(self) -> bool:
        return any(map(heading, self.rows[:_TITLE_LINES]))


def is_surely_edges(text: str) -> bool:
    """It has a heading row, or arrows between names."""
    sample = Sample(text)
    arrows = sum("/" not in line and bool(_POINTING.search(line)) for line in sample.lines)
    return sample.has_heading or 2 * arrows >= len(sample.lines) > 0


def is_likely_edges(text: str) -> bool:
    """Most of its lines have names and a cost, or names paired by dashes, unlike boards and towers."""
    sample = Sample(text)
    votes = list(map(_looks_like_edges, sample.lines, sample.rows))
    if (
        len(votes) == 1
        and not _ARROW.search(sample.lines[0])
        and re.search(rf"(?i)\n(?:{START})", text[:2000])
    ):
        return False  # It is a title.
    has_title = len(votes) == 2 and not votes[0] and bool(_ARROW.search(sample.lines[1]))
    return 2 * sum(votes) > len(votes) - has_title


def _looks_like_edges(line: str, cells: list[str]) -> bool:
    names = len(re.findall(r"\b[^\W\d]", line))
    numbers = len(re.findall(r"(?<![\w.,])[0-9]|,[0-9]+,", line))
    bare = line.strip(PADDING)
    priced = any(map(is_amount, cells[2:])) or _TRAILING_COST.fullmatch(bare[-300:])
    return names >= max(2, numbers - 1) and bool(
        priced or _DASHED_PAIRS.fullmatch(bare) or _PRICED_PAIR.match(bare)
    )


def edge_lines(text: str) -> Iterator[EdgeLine]:
    """A line with several labels, such as “start: S, goal: G”, comes in parts."""
    for number, line in numbered(text):
        line = _COMMENT.sub("", line) if "#" in line or "//" in line else line
        if not line.strip(PADDING + "|-:[]"):
            continue
        if "(" in line or "[" in line:  # As in Python: [("S", "A", 3), ("A", "G", 4)]
            spelled, count = _TRIPLE.subn(r"\1 – \2 \3", line)
            line = re.sub(r"[][]", "", spelled) if count else line
        line = _BULLET.sub("", line)
        line = _COST_AFTER_COMMA.sub(r"\1 ", re.sub("  +", " ", line).rstrip(" ").removesuffix("."))
        if _ESTIMATE.match(line.lstrip(PADDING)):
            yield EdgeLine(number, "h", _ESTIMATE.sub(r"\1=", line).strip(PADDING))
            continue
        has_labels = (":" in line or "=" in line) and _LABELLED.match(line)
        for part in _NEXT_LABEL.split(line) if has_labels else [line]:
            if found := _LABELLED.match(part) or _end_in_a_cell(part):
                yield EdgeLine(number, found.lastgroup or "", part[found.end() :].strip(PADDING))
            elif part.strip(PADDING):
                yield EdgeLine(number, "", part)


def _end_in_a_cell(line: str) -> re.Match[str] | None:
    """A row such as “start,S”, which is neither a heading nor an edge from a node called start."""
    found = _END_IN_A_CELL.match(line)
    other = line[found.end() :].strip(PADDING).casefold() if found else ""
    return None if other in _MEANINGS or _ARROW.search(other) else found


def _separator(lines: list[str]) -> str | None:
    """The strongest mark that most lines have; None for spaces."""
    bare = [re.sub('"[^"]*"', "x", line).strip(PADDING) for line in lines]
    counts = Counter(mark for line in bare for mark in "\t;|," if mark in line)
    return next((mark for mark in "\t;|," if 2 * counts[mark] >= len(bare) > 0), None)


def cells_in(line: str, separator: str | None) -> list[str]:
    line = line if separator else line.strip(" \t,;")
    if '"' not in line:
        return [" ".join(cell.split()) for cell in line.split(separator)]
    try:
        cells = next(csv.reader([line], delimiter=separator or " ", skipinitialspace=True), [])
    except csv.Error:
        raise InputError(_("This line has a cell that is too long.")) from None
    return [" ".join(cell.split()) for cell in cells]


def heading(cells: list[str]) -> Columns | None:
    words = [
        re.sub(r"\(.*|\b(node|city|id)\b(?!\s*\d)|[\W_]", "", cell.casefold().replace("_", " "))
        for cell in cells
    ]
    found = {_MEANINGS[word]: place for place, word in reversed(list(enumerate(words))) if word in _MEANINGS}
    if "source" not in found or "target" not in found or any(as_number(cell) is not None for cell in cells):
        return None
    if "h" in words or "heuristic" in words:
        raise InputError(_("A column of h could mean either end; give h on a line such as “h: S 6, A 4”."))
    spare = [place for place, cell in enumerate(cells) if cell and place not in found.values()]
    cost = found.get("cost", spare[0] if len(spare) == 1 else None)
    if cost is None and spare:
        raise InputError(
            _("No column is headed cost, weight or distance, so it is not clear which holds the costs.")
        )
    return Columns(found["source"], found["target"], cost, found.get("directed"))


def is_amount(text: str) -> bool:
    return as_number(text.replace(",", "")) is not None


def is_arrow(text: str) -> bool:
    return text == "-" or bool(_ARROW.fullmatch(text))


def typed_edge(text: str) -> TypedEdge | None:
    """Two names with an arrow or a dash between them and perhaps a cost, or two words and a cost."""
    bare = text.strip()
    priced = _TRAILING_COST.fullmatch(bare)
    for names, cost in ([priced.groups()] if priced else []) + [(bare, "")]:
        arrows = list(_ARROW.finditer(names))
        arrows = [arrow for arrow in arrows if arrow[1]] or arrows
        if len(arrows) == 1 and arrows[0].start() > 0 and arrows[0].end() < len(names):
            ends = names[: arrows[0].start()], names[arrows[0].end() :]
            return TypedEdge(ends[0].strip(PADDING), ends[1].strip(PADDING), arrows[0][0].strip(), cost)
    words = text.split()
    is_plain = len(words) == 3 and "=" not in text and as_number(words[2]) is not None
    return TypedEdge(words[0], words[1], "", words[2]) if is_plain else None
