"""The kinds of file that a search can be exported as."""

from collections.abc import Callable, Sequence
from pathlib import Path

from engine.files import check_folder_of
from engine.lab.export.dot import dot_text
from engine.lab.export.latex import latex_text
from engine.lab.export.runs import Run
from engine.lab.export.tables import csv_text, markdown_text
from engine.words import InputError, _, listed

TEXTS: dict[str, Callable[[Sequence[Run]], str]] = {
    ".dot": dot_text,
    ".tex": latex_text,
    ".csv": csv_text,
    ".md": markdown_text,
}
SUFFIXES = (".png", ".svg", ".pdf", ".gif", *TEXTS)


def checked_suffix(path: Path) -> str:
    """Refuses a file that could not be written, before any work is done."""
    if path.suffix.lower() not in SUFFIXES:
        message = _("{file} has no ending that can be exported; those are {endings}.")
        raise InputError(message.format(file=path, endings=listed(SUFFIXES)))
    check_folder_of(path)
    return path.suffix.lower()


def text_file(runs: Sequence[Run], suffix: str) -> bytes:
    return TEXTS[suffix](runs).encode(errors="replace")
