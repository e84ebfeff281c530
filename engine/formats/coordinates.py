"""Reads cities from a plain list: on each line x and y, perhaps after a name, or as a heading row says."""

import csv
import itertools
import re
from typing import NamedTuple

import numpy as np

from engine.formats.text_files import check_text
from engine.formats.tsplib import content_lines, is_tsplib, read_point, read_tsplib
from engine.problems.graphs.graph import as_number
from engine.problems.keyboards import plain
from engine.problems.lines import LineError, on_line
from engine.problems.tours import cities
from engine.problems.tours.salesman import Salesman
from engine.words import InputError, _, quoted

_HEADINGS = (
    r"name|city|town|label|id|城市|名[称稱]",
    r"x([ _]?coord\w*)?|lon\w*|lng|[经經]度",
    r"y([ _]?coord\w*)?|lat\w*|[纬緯]度",
)
_PAIR = re.compile(r"([^(\[]*+)[(\[]([^,]++),([^,]+)[)\]]")
_TOTALS = ("total", "sum", "合计", "合計", "总计", "總計")  # A spreadsheet's last row.
_MOST_TITLES = 50
_LONGEST_LINE = 2000


class Imported(NamedTuple):
    cities: cities.Cities
    magnified: int = 1


def read_cities(text: str) -> Imported:
    """From TSPLIB text too. Titles before the first city are skipped."""
    check_text(text)
    if is_tsplib(text):
        return Imported(read_tsplib(text).cities)
    entries = list(itertools.islice(content_lines(text), cities.MOST_CITIES + _MOST_TITLES + 1))
    lines = plain(text).split("\n")  # Whole, because an empty first cell counts.
    if long := [entry.line for entry in entries if len(entry.text) > _LONGEST_LINE]:
        raise LineError(_("This line is longer than {most:,} letters.").format(most=_LONGEST_LINE), long[0])
    rows = [_cells(lines[entry.line - 1][: 2 * _LONGEST_LINE]) for entry in entries]
    first, columns = _beginning(rows)
    names: list[str] = []
    points: list[cities.Point] = []
    for entry, cells in zip(entries[first:], rows[first:], strict=True):
        with on_line(entry.line):
            if len(points) == cities.MOST_CITIES:
                raise InputError(_("A tour can have at most {most} cities.").format(most=cities.MOST_CITIES))
            if columns:
                cells = [cells[column] for column in columns] if len(cells) > max(columns) else []
            cells = cells[1:] if cells[:1] == [""] else cells
            if not _is_city(cells) or (points and bool(names) != (len(cells) > 2)):
                message = _("Expected x and y, after a name on every line or on none, not {text}.")
                raise InputError(message.format(text=quoted(entry.text)))
            points.append(read_point(*cells[-2:]))
            names += [cities.checked_name(name, names) for name in cells[:-2]]
    if names and names[-1].casefold() in _TOTALS and np.allclose(np.sum(points[:-1], axis=0), points[-1]):
        del names[-1], points[-1]
    if not points:
        raise InputError(_("No cities were found; give each a line with its x and y, perhaps after a name."))
    cities.check_count(len(points))
    factor = cities.magnification(places := np.array(points))
    names = names or cities.usual_names_for(len(points))
    return Imported(cities.Cities(tuple(names), cities.as_points((places * factor).round(9))), factor)


def has_coordinates(text: str) -> bool:
    """Only a heading row tells them from a board or from edges."""
    lines = itertools.islice(content_lines(text[:_LONGEST_LINE]), _MOST_TITLES)
    rows = [_cells(entry.text) for entry in lines]
    first, columns = _beginning(rows)
    return bool(columns) and any(sum(map(_is_number, row)) >= 2 for row in rows[first : first + 2])


def read_tour(text: str) -> Salesman:
    """Where nothing could tell the person that the map was magnified."""
    found = read_cities(text)
    if found.magnified > 1:
        message = _(
            "These cities are too close for whole distances; multiply their coordinates by {factor:,}."
        )
        raise InputError(message.format(factor=found.magnified))
    return Salesman((0,), found.cities)


def _beginning(rows: list[list[str]]) -> tuple[int, list[int]]:
    """The first city's row, and any columns that a heading names."""
    for place, cells in enumerate(rows[:_MOST_TITLES]):
        name, x, y = (
            [at for at, cell in enumerate(cells) if re.fullmatch(word, cell, re.I)] for word in _HEADINGS
        )
        if x and y:
            return place + 1, [*(name or [0] * (min(x + y) > 0))[:1], x[0], y[0]]
        if _is_city(cells):
            before = rows[place - 1] if place else []
            is_spoilt_city = len(before) == len(cells) > 2 and any(map(_is_number, before[-2:]))
            return place - is_spoilt_city, []
    return len(rows), []


def _cells(line: str) -> list[str]:
    line = re.sub(r'(?<![\s,;])(?>([\s,;]|(?<=[,;\t])"")+)$', "", line)  # Empty cells at the end.
    if line.count('"') == 2 and line[0] == line[-1] == '"':
        line = line[1:-1]
    if pair := _PAIR.fullmatch(line.strip(" ,")):
        return [pair[1].strip(' \t:=,"'), pair[2].strip(), pair[3].strip()]
    words = [word.strip(',:"') for word in line.partition("#")[0].split()]
    if separator := next((mark for mark in "\t;|," if mark in line), None):
        cells = [
            cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        ]
        if _is_city(cells) or separator == ";" or not (len(words) > 1 and all(map(_is_number, words[-2:]))):
            return cells
    if len(words) > 3 and not _is_number(words[-3]):
        return [" ".join(words[:-2]), *words[-2:]]
    return words


def _is_number(cell: str) -> bool:
    return as_number(cell.replace(",", ".")) is not None


def _is_city(cells: list[str]) -> bool:
    return len(cells) in (2, 3) and all(map(_is_number, cells[-2:]))
