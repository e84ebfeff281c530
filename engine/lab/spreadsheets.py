"""Keeps a person's text from running as a formula in a spreadsheet."""

import re

_FORMULA = re.compile(r"(?![-+][0-9.]+$)\s*[-+=@]")


def as_text(cell: str) -> str:
    return "'" + cell if _FORMULA.match(cell) else cell
