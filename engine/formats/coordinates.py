"""Reads cities from a plain list: on each line x and y, perhaps after a name."""

import itertools
from typing import NamedTuple

import numpy as np

from engine.formats.tsplib import cells_of, content_lines, is_tsplib, on_line, read_point, read_tsplib
from engine.problems.graphs.graph import as_number
from engine.problems.tours.cities import (
    MOST_CITIES,
    Cities,
    Point,
    as_points,
    check_count,
    checked_name,
    magnification,
    usual_names,
)
from engine.words import InputError, _, quoted


class Imported(NamedTuple):
    cities: Cities
    magnified: int = 1


def read_cities(text: str) -> Imported:
    """From TSPLIB text too. Titles and headings before the first city are skipped."""
    if is_tsplib(text):
        return Imported(read_tsplib(text).cities)
    rows = ((entry, _cells(entry.text)) for entry in content_lines(text))
    names: list[str] = []
    points: list[Point] = []
    for entry, cells in itertools.dropwhile(lambda row: not _is_city(row[1]), rows):
        with on_line(entry.line):
            if not _is_city(cells) or (points and bool(names) != (len(cells) > 2)):
                message = _("Expected x and y, after a name on every line or on none, not {text}.")
                raise InputError(message.format(text=quoted(entry.text)))
            if len(points) == MOST_CITIES:
                raise InputError(_("A tour can have at most {most} cities.").format(most=MOST_CITIES))
            points.append(read_point(*cells[-2:]))
            if len(cells) > 2:
                names.append(checked_name(" ".join(cells[:-2]), names))
    if not points:
        raise InputError(_("No cities were found; give each a line with its x and y, perhaps after a name."))
    check_count(len(points))
    places = np.array(points)
    factor = magnification(places)
    usual = itertools.islice(usual_names(numbered=len(points) > 26), len(points))
    return Imported(Cities(tuple(names or usual), as_points((places * factor).round(9))), factor)


def _cells(line: str) -> list[str]:
    line = line.translate(str.maketrans("()[]:", "     ")).strip(" ,")
    spaced = cells_of(line)
    return spaced if _is_city(spaced) else [cell.strip(' "') for cell in line.split(",")]


def _is_city(cells: list[str]) -> bool:
    return len(cells) > 1 and all(as_number(cell.replace(",", ".")) is not None for cell in cells[-2:])
