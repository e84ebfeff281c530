"""Reads and writes TSPLIB's symmetric travelling-salesman files."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.problems.graphs.graph import with_decimal_point
from engine.problems.keyboards import plain
from engine.problems.lines import LineError, filled_lines, on_line
from engine.problems.tours.cities import MOST_CITIES, Cities, Point, check_count, checked_name, read_amount
from engine.problems.tours.metrics import METRICS, TABLE, Reals
from engine.problems.tours.salesman import Salesman
from engine.words import InputError, _, listed, quoted

_COORDINATES, _WEIGHTS, _DISPLAY = "NODE_COORD_SECTION", "EDGE_WEIGHT_SECTION", "DISPLAY_DATA_SECTION"
_FULL = "FULL_MATRIX"
# Read row by row: whether it is the upper triangle, and whether it has the diagonal.
_TRIANGLES = {
    f"{half}_{'DIAG_' * diagonal}{way}": ((half == "UPPER") == (way == "ROW"), diagonal)
    for half in ("UPPER", "LOWER")
    for diagonal in (False, True)
    for way in ("ROW", "COL")
}
_KEYWORD = re.compile(
    r"(?i)(NAME|TYPE|COMMENT|DIMENSION|CAPACITY|EOF|(?:EDGE|NODE|DISPLAY)[_ ][A-Z]+[_ ]"
    r"(?:TYPE|FORMAT|SECTION)|\w{1,30}_SECTION)\b[\s:=,;\"]*(.*)"
)
_TELLING = re.compile(
    r"(?im)^[ \t\"]*(?:(?:EDGE[_ ]WEIGHT|NODE[_ ]COORD)[_ ](?:TYPE|SECTION)\b"
    r"|TYPE[ \t]*:[ \t]*(?:A?TSP|HCP|TOUR)\b)"
)
_COMMENT = re.compile("^(#|%|//).*")
_LISTED_NAMES = re.compile(r"(?i)cities in order:(.*)")


class Entry(NamedTuple):
    line: int
    text: str


def is_tsplib(text: str) -> bool:
    return bool(_TELLING.search(plain(text[:20_000])))


def content_lines(text: str) -> Iterator[Entry]:
    return itertools.starmap(Entry, filled_lines(text, _COMMENT))


def cells_of(line: str) -> list[str]:
    """Commas part the cells only where nothing else does; elsewhere they mark decimals."""
    line = line.partition("#")[0].replace('"', "")
    cells = re.findall(r"[^\s;|]+", re.sub(r",\s|\s,", " ", line))
    if len(cells) == 1 or any(cell.count(",") > 1 for cell in cells):
        return re.findall(r"[^\s;|,]+", line)
    return cells


def read_tsplib(text: str) -> Salesman:
    fields, sections, comments = _parts(text)
    if "EDGE_WEIGHT_TYPE" not in fields and _WEIGHTS not in sections:
        raise InputError(_("EDGE_WEIGHT_TYPE is missing, so the distances are not known."))
    metric = fields["EDGE_WEIGHT_TYPE"].text if "EDGE_WEIGHT_TYPE" in fields else TABLE
    if (needed := _WEIGHTS if metric == TABLE else _COORDINATES) not in sections:
        raise InputError(_("{keyword} is missing.").format(keyword=needed))
    if metric == TABLE and "DIMENSION" not in fields:
        raise InputError(_("{keyword} is missing.").format(keyword="DIMENSION"))
    drawn = _DISPLAY if metric == TABLE and _DISPLAY in sections else _COORDINATES
    points = _points(sections.get(drawn, []))
    count = int(fields["DIMENSION"].text) if "DIMENSION" in fields else len(points)
    check_count(count)
    if drawn in sections and len(points) != count:
        message = _("DIMENSION is {count}, but {section} lists {found} cities.")
        raise LineError(
            message.format(count=count, section=drawn, found=len(points)), fields["DIMENSION"].line
        )
    numbers = sorted(points) or range(1, count + 1)
    names, places = (
        _names(comments, count) or tuple(map(str, numbers)),
        tuple(map(points.__getitem__, sorted(points))),
    )
    if metric != TABLE:
        return Salesman((0,), Cities(names, places, metric))
    return Salesman((0,), Cities.from_table(names, _table(fields, sections[_WEIGHTS], count), places))


def _parts(text: str) -> tuple[dict[str, Entry], dict[str, list[Entry]], list[Entry]]:
    """The keywords, the sections and the comments. What cannot be used is refused as soon as it is met."""
    fields: dict[str, Entry] = {}
    sections: dict[str, list[Entry]] = {}
    comments: list[Entry] = []
    section, has_ended = None, False
    for entry in content_lines(text):
        found = _KEYWORD.fullmatch(entry.text)
        key, value = (found[1].upper().replace(" ", "_"), found[2]) if found else ("", "")
        if key == "EOF":
            section, has_ended = None, True
        elif key == "COMMENT":
            comments.append(Entry(entry.line, value))
        elif key and (has_ended or key in sections or (key in fields and key != "NAME")):
            message = _("{keyword} comes again, or after EOF; a file holds one problem.")
            raise LineError(message.format(keyword=key), entry.line)
        elif key in (_COORDINATES, _WEIGHTS, _DISPLAY):
            section = sections[key] = [Entry(entry.line, value)] if value else []
        elif key:
            with on_line(entry.line):
                section, fields[key] = None, Entry(entry.line, _checked(key, value))
        elif section is not None:
            section.append(entry)
            if len(section) > MOST_CITIES**2:
                raise LineError(
                    _("A tour can have at most {most} cities.").format(most=MOST_CITIES), entry.line
                )
    return fields, sections, comments


def _checked(key: str, value: str) -> str:
    word = re.sub(r"[\s-]+", "_", re.split(r"[(#]", value)[0].strip()).upper()
    known = {"TYPE": ["TSP"], "EDGE_WEIGHT_TYPE": [*METRICS, TABLE]}.get(key)
    if key.endswith("_SECTION"):
        raise InputError(_("{section} is not supported.").format(section=key))
    if known and word not in known:
        message = _("{keyword} {value} is not supported, only {known}.")
        raise InputError(message.format(keyword=key, value=quoted(value), known=listed(known)))
    if key == "DIMENSION":
        if not re.fullmatch(r"[0-9]{1,15}", word := word.removesuffix(".0")):
            raise InputError(_("DIMENSION must be a whole number, not {text}.").format(text=quoted(value)))
        check_count(int(word))
    return word


def read_point(x: str, y: str) -> Point:
    return read_amount(with_decimal_point(x), signed=True), read_amount(with_decimal_point(y), signed=True)


def _points(section: list[Entry]) -> dict[int, Point]:
    points: dict[int, Point] = {}
    for line, text in section:
        with on_line(line):
            cells = cells_of(text)
            if len(cells) != 3 or not re.fullmatch(r"[0-9]{1,9}(\.0*)?", cells[0]):
                raise InputError(
                    _("Expected a city's number, x and y, not {text}.").format(text=quoted(text))
                )
            if (number := int(float(cells[0]))) in points:
                raise InputError(_("City {number} is listed twice.").format(number=number))
            points[number] = read_point(*cells[1:])
    return points


def _names(comments: list[Entry], count: int) -> tuple[str, ...]:
    """TSPLIB only numbers its cities, so their names are kept in a comment."""
    for line, text in comments:
        if (found := _LISTED_NAMES.match(text)) and found[1].count(",") == count - 1:
            names: list[str] = []
            with on_line(line):
                for name in found[1].removesuffix(".").split(","):
                    names.append(checked_name(name, names))
            return tuple(names)
    return ()


def _table(fields: dict[str, Entry], section: list[Entry], count: int) -> Reals:
    line, form = fields.get("EDGE_WEIGHT_FORMAT", Entry(fields["DIMENSION"].line, _FULL))
    if form == _FULL:
        rows, columns = np.indices((count, count)).reshape(2, -1)
    elif form in _TRIANGLES:
        is_upper, diagonal = _TRIANGLES[form]
        rows, columns = (
            np.triu_indices(count, 1 - diagonal) if is_upper else np.tril_indices(count, diagonal - 1)
        )
    else:
        raise LineError(
            _("EDGE_WEIGHT_FORMAT {value} is no layout of a table.").format(value=quoted(form)), line
        )
    cells = [Entry(entry.line, cell) for entry in section for cell in cells_of(entry.text)[: len(rows) + 1]]
    if len(cells) != len(rows):
        message = _("{form} needs {needed:,} distances for {count} cities, but there are {found:,}.")
        raise LineError(message.format(form=form, needed=len(rows), count=count, found=len(cells)), line)
    table = np.zeros((count, count))
    for row, column, (line, cell) in zip(rows.tolist(), columns.tolist(), cells, strict=True):
        if row == column:  # Files put anything there.
            continue
        with on_line(line):
            distance = read_amount(with_decimal_point(cell))
            if form == _FULL and column < row and distance != table[row, column]:
                message = _(
                    "Cities {one} and {other} are not equally far apart both ways; ATSP is not supported."
                )
                raise InputError(message.format(one=column + 1, other=row + 1))
        table[row, column] = table[column, row] = distance
    return table


def tsplib_text(problem: Salesman) -> str:
    """Home comes first, because a tour that is read starts at the first city."""
    cities, home = problem.cities, problem.start[0]
    order = [home, *(city for city in range(len(cities)) if city != home)]
    names = [cities.names[city] for city in order]
    lines = [f"NAME: tour{len(order)}", "TYPE: TSP"]
    if names != [str(number + 1) for number in range(len(order))]:
        lines.append(f"COMMENT: Cities in order: {', '.join(names)}.")
    lines += [f"DIMENSION: {len(order)}", f"EDGE_WEIGHT_TYPE: {cities.metric}"]
    if cities.metric == TABLE:
        lines += [f"EDGE_WEIGHT_FORMAT: {_FULL}", *["DISPLAY_DATA_TYPE: TWOD_DISPLAY"] * bool(cities.points)]
        lines += [_WEIGHTS, *map(_spelled, cities.distances[np.ix_(order, order)].tolist())]
    if cities.points:
        lines.append(_DISPLAY if cities.metric == TABLE else _COORDINATES)
        lines += [_spelled([number, *cities.points[city]]) for number, city in enumerate(order, 1)]
    return "\n".join([*lines, "EOF", ""])


def _spelled(numbers: list[float]) -> str:
    return " ".join(repr(number).removesuffix(".0") for number in numbers)
