"""Finds a blank that was typed as nothing but spaces."""

import re

_ONLY_NUMBERS = re.compile(r"[0-9 /\n]+")
_WIDE_GAP = re.compile("^  +| {3,}|  +$")  # The blank's own space, and those beside it.


def with_marked_blank(text: str) -> list[list[str]] | None:
    """The board's rows of cells, if its spaces leave no doubt where the blank is."""
    if not _ONLY_NUMBERS.fullmatch(text) or re.search(r"\b0+\b", text):
        return None
    rows = re.split(" / |[/\n]" if text.count(" / ") == text.count("/") else "[/\n]", text)
    if "".join(rows).count(" ") == 1 and len(set(map(len, rows))) == 1:  # 283/164/7 5
        return [list(row.replace(" ", "_")) for row in rows]
    if sum(len(_WIDE_GAP.findall(row)) for row in rows) == 1:
        return [_WIDE_GAP.sub(" _ ", row).split() for row in rows]
    return _by_columns(rows)


def _by_columns(rows: list[str]) -> list[list[str]] | None:
    """The numbers stand under one another, and one row has spaces in a column."""
    cells = [list(re.finditer("[0-9]+", row)) for row in rows]
    full = max(cells, key=len)
    found = [[row[cell.start() : cell.end()] for cell in full] for row in rows]
    marked = []
    for parts, own in zip(found, cells, strict=True):
        if not all(parts) or sum(not part.isspace() for part in parts) != len(own):
            return None
        numbers = iter(own)
        marked.append(["_" if part.isspace() else next(numbers)[0] for part in parts])
    return marked
