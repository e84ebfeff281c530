"""Lists of edges, typed (S-A 3, A->G 4) or saved from a spreadsheet (From, To, Cost)."""

import re

from engine.formats.graphs.draft import MAX_EDGES, Draft
from engine.formats.graphs.edge_lines import (
    Columns,
    EdgeLine,
    Sample,
    TypedEdge,
    cells_in,
    edge_lines,
    heading,
    is_amount,
    is_arrow,
    typed_edge,
)
from engine.formats.text_files import check_text
from engine.problems.graphs.graph import with_decimal_point
from engine.problems.graphs.route import RouteProblem
from engine.problems.lines import PADDING, LineError, on_line
from engine.words import InputError, _, quoted

_WAYS = {
    **dict.fromkeys(("true", "yes", "y", "x", "1", "directed", "one-way", "是"), False),
    **dict.fromkeys(("false", "no", "n", "0", "undirected", "two-way", "否"), True),
}
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_WITH_UNIT = re.compile(r" [\d.]++ ?[^\W\d]++$")
_H_ROW = re.compile(r"^(?![^,;|]*[\s:=]\d++,)([^,;|]++)[,;|](?= *+-?\d[\d.,]*+$)")
_H_THEN_BLANK = re.compile(r"([:=] ?\d[\d.,]{0,60}+)[ \t](?=[^:=,;]{1,200}+[:=])")  # As in S=7 A=6.
_NAME = re.compile(r"[^\W\d]\w*")


def read_edge_list(text: str) -> list[RouteProblem]:
    check_text(text, MAX_EDGES)
    reader = _Reader(text)
    for line in edge_lines(text):
        with on_line(line.number):
            reader.read(line)
    return [reader.finish()]


def _title_in(sample: Sample, text: str) -> str | None:
    """A first line such as “Exercise sheet 3” could be an edge, but it is unlike the rest and joins none."""
    if len(sample.lines) < 2 or sample.has_heading:
        return None
    first, second = sample.lines[:2]
    names, others = _NAME.findall(first), _NAME.findall(" ".join(sample.lines[1:]))
    if not 0 < len(names) < 10 or any(re.search(rf"\b{name}\b", text.partition(first)[2]) for name in names):
        return None
    longest = max(map(len, names))
    is_wordier = longest > 3 >= max(map(len, others), default=0)
    is_unlike = any((mark in first) != (mark in second) for mark in (sample.separator or " ", "-"))
    return first if is_wordier or (longest > 3 and is_unlike) else None


def _is_spoilt_typing(cells: list[str], separator: str | None) -> bool:
    """As a row, “S-A-G 3” or “S: A 3, B 4” would join nodes that nobody meant."""
    if separator is None and re.search(r"[^\W\d]\d*+->?\w", cells[0]) and is_amount(cells[1]):
        return True
    return bool(
        re.fullmatch(r"\w++:( \w++ \d++)?", cells[0])
        and re.search(r"\d$", cells[-1])
        and len(cells[0].split(":")[0]) < 4
    )


class _Reader:
    def __init__(self, text: str) -> None:
        self._draft = Draft()
        sample = Sample(text)
        self._title = _title_in(sample, text)
        self._separator = sample.separator
        self._awaits_heading = sample.has_heading
        rows = [[cell for cell in row if cell] for row in sample.rows]
        self._weighted = 2 * sum(len(row) > 2 and is_amount(row[2]) for row in rows) >= len(rows)
        self._columns: Columns | None = None
        self._width = 0  # Of the heading.
        self._decimal_comma = bool(re.search(r"[0-9],(?:[0-9]{1,2}|[0-9]{4,}+)\b|\b0,[0-9]", text))
        self._two_way = True
        self._in_h_table = False
        self._priced: bool | None = None
        self._estimates: list[tuple[int, str, str]] = []
        self._passed_over: list[tuple[int, list[str]]] = []

    def read(self, line: EdgeLine) -> None:
        if line.label in ("start", "goal"):
            self._draft.name_end(line.label, line.text, line.number)
        elif line.label == "h":
            self._in_h_table = self._in_h_table or not line.text
            self._read_estimates(line.text, line.number)
        elif line.label:
            self._in_h_table = False
            self._two_way = self._two_way if line.label == "edges" else line.label == "two_way"
            if line.text:
                self._read_edges(line)
        elif self._in_h_table:
            row = line.text.replace('"', "").strip(PADDING + "|")
            self._read_estimates(_H_ROW.sub(r"\1 ", row), line.number)
        elif line.text != self._title:
            self._read_edges(line)

    def _read_edges(self, line: EdgeLine) -> None:
        cells = cells_in(line.text, self._separator)
        filled = [cell for cell in cells if cell]
        if self._awaits_heading:  # What stands above the heading is a title.
            self._columns, self._width = heading(cells), len(cells)
            self._awaits_heading = self._columns is None
        elif self._columns:
            self._read_row(cells, self._columns, self._width)
        elif not self._read_typed(line.text, filled):
            fits = (len(filled) > 2 and is_amount(filled[2])) or (len(filled) == 2 and not self._weighted)
            if len(filled) > 1 and _is_spoilt_typing(filled, self._separator):
                raise _not_typed(line.text)
            if fits or self._draft.edges:
                self._read_row(filled, Columns(cost=2 if self._weighted or len(filled) > 2 else None), 3)
            else:
                self._passed_over.append((line.number, filled))

    def _read_estimates(self, text: str, number: int) -> None:
        text = _H_THEN_BLANK.sub(r"\1;", text.replace('"', ""))
        for part in filter(str.strip, re.split(r";|,(?!\d)", text)):
            name, _space, h = re.sub(r"[:=\t]", " ", part).strip().rpartition(" ")
            if not name:
                raise InputError(_("{text} is not a name and its h, as in B = 2.").format(text=quoted(part)))
            self._estimates.append((number, name.strip(), self._amount(h)))

    def _read_typed(self, line: str, cells: list[str]) -> bool:
        """Whether the line was edges with arrows, or several edges of two names and a cost."""
        if len(cells) == 3 and is_amount(cells[2]) and not is_arrow(cells[1]):
            return False  # A row of a table, whose names may hold dashes.
        if len(cells) in (3, 4) and is_arrow(cells[1]) and all(map(is_amount, cells[3:])):
            line = " ".join(cells)
        line = line.replace('"', "").strip(PADDING)
        parts = [part for part in re.split(r";|,(?!\d++\s*+(?:[,;]|$))", line) if part.strip()]
        edges = list(map(typed_edge, parts))
        if None in edges and any(edge and edge.arrow not in ("", "-") for edge in edges):
            raise _not_typed(parts[edges.index(None)])
        if not edges or None in edges:
            return False
        for edge in filter(None, edges):
            self._add_typed(edge)
        return True

    def _add_typed(self, edge: TypedEdge) -> None:
        source, target, arrow, cost = edge
        if ":" in source + target:
            raise _not_typed(f"{source} {arrow} {target} {cost}")
        if self._priced not in (None, bool(cost)):
            message = _("Some edges end in a cost and some do not; see {edge}.")
            raise InputError(message.format(edge=quoted(f"{source} {arrow} {target} {cost}".strip())))
        if _WITH_UNIT.search(target):
            raise _not_typed(f"{source} {arrow} {target} {cost}")
        self._priced = bool(cost)
        forward, back = arrow.endswith((">", "→", "↔")), arrow.startswith(("<", "←", "↔"))
        ends = (target, source) if back and not forward else (source, target)
        self._draft.add_edge(*ends, forward and back if forward or back else self._two_way, {"cost": cost})

    def _read_row(self, cells: list[str], columns: Columns, width: int) -> None:
        source, target, cost, way = (
            cells[place] if place is not None and place < len(cells) else "" for place in columns
        )
        if not (source and target) or source.endswith(":") or target == "=":
            raise _no_edge(cells)
        if columns.cost is not None and not cost:
            raise InputError(_("The edge {edge} has no cost.").format(edge=quoted(f"{source} – {target}")))
        if spare := next(filter(is_amount, cells[width:]), None):
            message = _(
                "{text} stands after the cost; put one edge on a line, and write decimals with a point."
            )
            raise InputError(message.format(text=quoted(spare)))
        two_way = _WAYS.get(way.casefold()) if way else self._two_way
        if two_way is None:
            message = _("{text} does not say whether an edge is one-way; write yes or no.")
            raise InputError(message.format(text=quoted(way)))
        self._draft.add_edge(source, target, two_way, {"cost": self._amount(cost)})

    def _amount(self, text: str) -> str:
        """Where the file has decimal commas, every comma is one, and a point is in doubt."""
        if not self._decimal_comma or self._separator == ",":
            return with_decimal_point(text) if "," in text else text
        if self._separator == ";" and _THOUSANDS.fullmatch(text):
            message = _("Other costs have decimal commas, so the point in {text} could mark thousands.")
            raise InputError(message.format(text=quoted(text)))
        return text.replace(",", ".")

    def _is_spoilt_edge(self, cells: list[str]) -> bool:
        """Unlike a title, it leads to a node, or has little but the names of nodes."""
        nodes, words = self._draft.nodes, _NAME.findall(" ".join(cells))
        if len(cells) in (2, 3) and cells[1] in nodes and (self._separator or cells[0] in nodes):
            return True
        return any(word in nodes for word in words) and all(word in nodes or len(word) < 3 for word in words)

    def finish(self) -> RouteProblem:
        nodes = self._draft.nodes
        if not self._draft.edges:
            message = _("There are no edges here; type them as S-A 3, A-G 4.")
            raise LineError(message, self._passed_over[-1][0]) if self._passed_over else InputError(message)
        for number, cells in self._passed_over:
            if self._is_spoilt_edge(cells):
                raise LineError(str(_no_edge(cells)), number)
        for number, name, h in self._estimates:
            with on_line(number):
                if name not in nodes:
                    raise InputError(
                        _("There is an h for {name}, which is on no edge.").format(name=quoted(name))
                    )
                self._draft.add_node(name, {"h": h})
        return self._draft.problem()


def _not_typed(text: str) -> InputError:
    return InputError(_("{text} is not an edge, such as S-A 3.").format(text=quoted(" ".join(text.split()))))


def _no_edge(cells: list[str]) -> InputError:
    message = _("{text} is not an edge, which has two nodes and a cost.")
    return InputError(message.format(text=quoted(" ".join(cells).strip())))
