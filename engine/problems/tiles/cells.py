"""Splits one typed line into rows of cells, whatever separators it uses."""

import math
import re

from engine.problems.lines import LIST_MARK

_BLANK_WORDS = ("__", "--", "——", "-1", "blank", "empty", "none", "null", "nan", "空格", "空白")
BLANK_MARKS = frozenset([*"_x*.-–—·•□■?beo空", *_BLANK_WORDS])

_BRACKETS = re.compile(r"""[][(){}"']""")
_ROW_BREAK = re.compile(r"[])}][\s,;]*[\[({]|/|\\\\|\\n")
_RULE = re.compile(r"[-+=|:\s─-╿]*")
_DATE = re.compile(r"[\s,;]*+(20\d\d([-/.]\d\d?){2}|(\d\d?[-/.]){2}20\d\d)[\s,;]*+")
_JOINING_DASH = re.compile(r"(?<=[0-9])-(?=[0-9])")
_LIST_NUMBER = re.compile(LIST_MARK + r"(?=(\S++\s++){3}|\S{9})")
_IDLE_POINT = re.compile(r"(?<=[0-9])\.(0+\b|\s*$)")
_COMPACT = re.compile(r"[0-9_x*.·□?beo-]+")


def split_line(text: str) -> list[list[str]]:
    """The rows on a line; none for an empty line, a date or a table's rule. An empty cell is ""."""
    if _RULE.fullmatch(text) or _DATE.fullmatch(text):
        return []
    text = _IDLE_POINT.sub("", _LIST_NUMBER.sub("", text.casefold().replace("│", "|")))
    if len(_JOINING_DASH.findall(text)) > 1:
        text = _JOINING_DASH.sub(" ", text)
    rows = [row for part in _ROW_BREAK.split(text) for row in _split_part(_BRACKETS.sub("", part))]
    return [row for row in rows if any(row)]


def _split_part(text: str) -> list[list[str]]:
    """The strongest separator parts rows if weaker ones part the cells between, else cells."""
    separator = next((mark for mark in "|;&\t," if mark in text), None)
    if separator is None:
        return [text.split()]
    fields = [field.strip() for field in text.split(separator)]
    groups = [re.split(r"\s*,\s*|\s+", field.strip(", ")) for field in fields if field]
    if all(len(group) == 1 for group in groups):
        return [[field.strip(", ") for field in fields]]
    if len({len(group) for group in groups}) == 1 or separator in "|;":
        return groups
    return [[cell for group in groups for cell in group]]


def is_number(cell: str) -> bool:
    return cell.isascii() and cell.isdigit() and len(cell) < 20


def is_cell(text: str) -> bool:
    """A tile, a blank, or several of them written without spaces, as in 7x5."""
    compact = _COMPACT.fullmatch(text) and any(map(str.isdigit, text))
    return not text or text in BLANK_MARKS or bool(compact)


def is_whole_board(cells: list[str]) -> bool:
    """Whether there are just enough for a square board, of 3×3 or more."""
    count = len(cells[0]) if len(cells) == 1 else len(cells)
    return count >= 9 and math.isqrt(count) ** 2 == count


def trimmed(row: list[str]) -> list[str]:
    filled = [place for place, cell in enumerate(row) if cell]
    return row[filled[0] : filled[-1] + 1]


def without_empty_columns(rows: list[list[str]]) -> list[list[str]]:
    """Spreadsheets and drawn tables leave them."""
    used = {place for row in rows for place, cell in enumerate(row) if cell}
    return [[cell for place, cell in enumerate(row) if place in used] for row in rows]
