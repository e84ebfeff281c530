"""Lists of edges, typed (S-A 3, A->G 4) or saved from a spreadsheet (From, To, Cost)."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from engine.formats.graphs.draft import Draft
from engine.problems.graphs.graph import as_number, with_decimal_point
from engine.problems.graphs.route import RouteProblem
from engine.problems.lines import LineError
from engine.words import InputError, _, quoted

_HEADINGS = {
    "source": "from source src start origin tail node1 city1 起点 起點",
    "target": "to target dst dest end destination head node2 city2 终点 終點",
    "cost": "cost weight distance dist length km miles time price 代价 代價 距离 距離 成本 权重 權重",
    "directed": "directed oneway type",
}
_MEANINGS = {word: meaning for meaning, words in _HEADINGS.items() for word in words.split()}
_NUMBER = r"[-+−]?\d*\.?\d+(?:[eE][-+]?\d+)?"
_ARROW = re.compile(r"\s*(<->|↔|-+>|→|<-+|←|--|[–—])\s*|(?<=\w)(-|>)(?=\w)|\s(-)\s")
_TRAILING_COST = re.compile(rf"(.*?)[\s:=(]+(?:(?:cost|weight)[\s:=]+)?({_NUMBER})\)?")
_LABELLED = re.compile(
    r"(?i)\s*(start|goals?|h|heuristics?|one-way|two-way|directed|undirected)\s*(?:[:=]\s*(.*)|[\s,;]*)"
)
_DASHED_PAIRS = re.compile(r"(\w++\s*+[-–—]++\s*+[^\W\d]\w*+[,;\s]*+)+")
_ESTIMATE = re.compile(r"(?i)\bh\s*\(([^()]+)\)\s*[:=]?")
_COMMENT = re.compile(r"\s(#|//)(\s.*|$)|^\s*#.*")
_COST_AFTER_COMMA = re.compile(rf"((?:->|<-|[→←↔])\s*[^\s,;]+)\s*[,;]\s*(?={_NUMBER}\s*([,;]|$))")
_WAYS = {
    **dict.fromkeys(("true", "yes", "y", "x", "1", "directed", "one-way"), False),
    **dict.fromkeys(("false", "no", "n", "0", "undirected", "two-way"), True),
}
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_SAMPLE_LINES = 40
_TITLE_LINES = 8


class _Columns(NamedTuple):
    source: int = 0
    target: int = 1
    cost: int | None = 2
    directed: int | None = None


def is_surely_edges(text: str) -> bool:
    """It has a heading row, or arrows between names."""
    lines, rows = _sample(text)
    arrows = sum(bool(re.fullmatch(r"[^/]*\w\s*(<?-+>|<-+|[→←↔])\s*\w[^/]*", line)) for line in lines)
    return any(map(_heading, rows[:_TITLE_LINES])) or 2 * arrows >= len(lines) > 0


def is_likely_edges(text: str) -> bool:
    """Most of its lines have names and a cost, or names paired by dashes, unlike boards and towers."""

    def is_edge(line: str, cells: list[str]) -> bool:
        names, numbers = (
            len(re.findall(r"\b[^\W\d]", line)),
            len(re.findall(r"(?<![\w.,])[0-9]|,[0-9]+,", line)),
        )
        priced = any(map(_is_amount, cells[2:])) or _TRAILING_COST.fullmatch(line.strip()[-300:])
        return names >= max(2, numbers - 1) and bool(priced or _DASHED_PAIRS.fullmatch(line.strip()))

    lines, rows = _sample(text)
    return 2 * sum(map(is_edge, lines, rows)) > len(lines)


def _sample(text: str) -> tuple[list[str], list[list[str]]]:
    """The first lines that may be edges, and their cells."""
    lines = []
    for _number, line in _lines(text[:20_000]):
        labelled = _LABELLED.fullmatch(line)
        if labelled and labelled[1].lower().startswith("h") and not labelled[2]:
            break  # A table of h follows.
        if not labelled or (labelled[2] and labelled[1].lower().endswith(("way", "directed"))):
            lines.append(labelled[2] if labelled else line)
    separator = _separator(lines := lines[:_SAMPLE_LINES])
    return lines, [_cells(line, separator) for line in lines]


def read_edge_list(text: str) -> list[RouteProblem]:
    lines = list(_lines(text))
    reader = _Reader(text)
    for number, line in lines:
        try:
            reader.read(line)
        except InputError as error:
            raise LineError(str(error), number) from None
    return [reader.finish()]


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.replace("\uff0c", ",").replace("\uff1b", ";").splitlines(), 1):
        line = _COMMENT.sub("", line) if "#" in line or "//" in line else line
        line = _COST_AFTER_COMMA.sub(r"\1 ", line)
        if _ESTIMATE.match(line.lstrip()):
            line = "h: " + _ESTIMATE.sub(r"\1 ", line)
        if line.strip(' \t,;|-:"') and not line.lstrip().startswith(("```", "sep=")):
            yield number, line


def _separator(lines: list[str]) -> str | None:
    """The strongest mark that most lines have; None for spaces."""
    plain = [re.sub('"[^"]*"', "", line) for line in lines]
    counts = Counter(mark for line in plain for mark in "\t;|," if mark in line)
    return next((mark for mark in "\t;|," if 2 * counts[mark] >= len(plain) > 0), None)


def _cells(line: str, separator: str | None) -> list[str]:
    if '"' in line:
        try:
            cells = next(
                csv.reader(
                    [line if separator else line.strip()], delimiter=separator or " ", skipinitialspace=True
                )
            )
        except csv.Error:
            raise InputError(_("This line has a cell that is too long.")) from None
    else:
        cells = line.split(separator)
    return [cell.strip() for cell in cells]


def _heading(cells: list[str]) -> _Columns | None:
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
    return _Columns(found["source"], found["target"], cost, found.get("directed"))


def _is_amount(text: str) -> bool:
    return as_number(text.replace(",", "")) is not None


def _typed_edge(text: str) -> tuple[str, str, str, str] | None:
    """Source, target, arrow and cost."""
    priced = _TRAILING_COST.fullmatch(text.strip())
    for names, cost in ([priced.groups()] if priced else []) + [(text.strip(), "")]:
        arrows = list(_ARROW.finditer(names))
        arrows = [arrow for arrow in arrows if arrow[1]] or arrows
        if len(arrows) == 1 and arrows[0].start() > 0 and arrows[0].end() < len(names):
            arrow = arrows[0]
            return names[: arrow.start()].strip(), names[arrow.end() :].strip(), arrow[0].strip(), cost
    return None


class _Reader:
    def __init__(self, text: str) -> None:
        self._draft = Draft()
        sample, rows = _sample(text)
        self._separator = _separator(sample)
        self._awaits_heading = any(map(_heading, rows[:_TITLE_LINES]))
        self._weighted = 2 * sum(len(row) > 2 and _is_amount(row[-1]) for row in rows) >= len(rows)
        self._columns: _Columns | None = None
        self._decimal_comma = bool(re.search(r"[0-9],(?:[0-9]{1,2}|[0-9]{4,})\b|\b0,[0-9]", text))
        self._two_way = True
        self._in_h_table = False
        self._priced: bool | None = None
        self._estimates: list[tuple[str, str]] = []

    def read(self, line: str) -> None:
        if labelled := _LABELLED.fullmatch(line):
            self._read_labelled(labelled[1].lower(), (labelled[2] or "").strip(" \t,;"))
            return
        cells = _cells(line, self._separator)
        if self._in_h_table:
            self._read_labelled("h", " ".join(cells) if len(cells) == 2 else line)
        elif self._awaits_heading:  # What stands above the heading is a title.
            self._columns = _heading(cells)
            self._awaits_heading = self._columns is None
        elif self._columns:
            self._read_row(cells, self._columns)
        elif not self._read_typed(line):
            filled = [cell for cell in cells if cell]
            fits = (len(filled) > 2 and _is_amount(filled[2])) or (len(filled) == 2 and not self._weighted)
            if fits or self._draft.edges:
                self._read_row(filled, _Columns(cost=2 if self._weighted or len(filled) > 2 else None))

    def _read_labelled(self, label: str, rest: str) -> None:
        if label == "start":
            self._draft.start = rest
        elif label.startswith("goal"):
            self._draft.goal_text = rest
        elif label.startswith("h"):
            self._in_h_table = self._in_h_table or not rest
            for part in filter(str.strip, re.split(r";|,(?!\d)", rest)):
                name, _space, h = re.sub("[:=]", " ", part).strip().rpartition(" ")
                self._estimates.append((name.strip(), self._amount(h)))
        else:
            self._two_way = label in ("two-way", "undirected")
            if rest:
                self.read(rest)

    def _read_typed(self, line: str) -> bool:
        """Whether the line was edges with arrows, or several edges of two names and a cost."""
        cells = [cell for cell in _cells(line, self._separator) if cell]
        if len(cells) == 3 and _is_amount(cells[2]) and (self._separator or not _ARROW.fullmatch(cells[1])):
            return False  # A row of a table, whose names may hold dashes.
        parts = [part for part in re.split(r";|,(?!\d+\s*(?:[,;]|$))", line) if part.strip()]
        edges = [
            _typed_edge(re.sub(r"(\d),(\d+\s*)$", r"\1.\2", part)) or _plain_edge(part) for part in parts
        ]
        if None in edges and any(edge and edge[2] not in ("", "-") for edge in edges):
            raise InputError(
                _("{text} is not an edge, such as S-A 3.").format(
                    text=quoted(parts[edges.index(None)].strip())
                )
            )
        if not edges or None in edges:
            return False
        for source, target, arrow, cost in filter(None, edges):
            if self._priced not in (None, bool(cost)):
                edge = f"{source} {arrow} {target} {cost}".strip()
                raise InputError(
                    _("Some edges end in a cost and some do not; see {edge}.").format(edge=quoted(edge))
                )
            self._priced = bool(cost)
            forward, back = arrow.endswith((">", "→", "↔")), arrow.startswith(("<", "←", "↔"))
            ends = (target, source) if back and not forward else (source, target)
            self._draft.add_edge(
                *ends, forward and back if forward or back else self._two_way, {"cost": cost}
            )
        return True

    def _read_row(self, cells: list[str], columns: _Columns) -> None:
        source, target, cost, way = (
            cells[place] if place is not None and place < len(cells) else "" for place in columns
        )
        if not (source and target):
            raise InputError(
                _("{text} is not an edge, which has two nodes and a cost.").format(
                    text=quoted(" ".join(cells).strip())
                )
            )
        if columns.cost is not None and not cost:
            raise InputError(_("The edge {edge} has no cost.").format(edge=quoted(f"{source} – {target}")))
        two_way = _WAYS.get(way.casefold()) if way else self._two_way
        if two_way is None:
            raise InputError(
                _("{text} does not say whether an edge is one-way; write yes or no.").format(text=quoted(way))
            )
        self._draft.add_edge(source, target, two_way, {"cost": self._amount(cost)})

    def _amount(self, text: str) -> str:
        """Where the file has decimal commas, every comma is one, and a point is in doubt."""
        if not self._decimal_comma or self._separator == ",":
            return with_decimal_point(text)
        if self._separator == ";" and _THOUSANDS.fullmatch(text):
            message = _("Other costs have decimal commas, so the point in {text} could mark thousands.")
            raise InputError(message.format(text=quoted(text)))
        return text.replace(",", ".")

    def finish(self) -> RouteProblem:
        if not self._draft.edges:
            raise InputError(_("There are no edges here; type them as S-A 3, A-G 4."))
        for name, h in self._estimates:
            if name not in self._draft.nodes:
                raise InputError(
                    _("There is an h for {name}, which is on no edge.").format(name=quoted(name))
                )
            self._draft.add_node(name, {"h": h})
        return self._draft.problem()


def _plain_edge(text: str) -> tuple[str, str, str, str] | None:
    words = text.split()
    return (
        (words[0], words[1], "", words[2])
        if len(words) == 3 and "=" not in text and as_number(words[2]) is not None
        else None
    )
