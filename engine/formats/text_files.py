"""From a file to its text, within the limits. Any complaint names the file."""

import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from engine.problems.lines import LineError, line_at
from engine.words import InputError, _, in_file

MAX_BYTES = 64 * 2**20
MAX_LINES = 5_000_000
_T = TypeVar("_T")


def read_with(reader: Callable[[str], _T], path: Path) -> _T:
    with _naming(path):
        _check_entry(path)
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        _check_bytes(len(data))  # Some files do not tell their size.
        return reader(_decoded(data))


def check_file(path: Path) -> None:
    """For a file that something else reads."""
    with _naming(path):
        _check_entry(path)


def check_text(text: str, most_lines: int = MAX_LINES) -> None:
    if len(text) > MAX_BYTES:
        raise InputError(_("The text is longer than {size} MB.").format(size=MAX_BYTES >> 20))
    if len(text) > most_lines and line_at(text, len(text) - 1) > most_lines:
        raise InputError(_("There are more than {most:,} lines.").format(most=most_lines))


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = _("{file} cannot be read: {reason}.")
        raise InputError(message.format(file=path, reason=error.strerror)) from None
    except InputError as error:
        raise InputError(in_file(path, error.line if isinstance(error, LineError) else None, error)) from None


def _check_entry(path: Path) -> None:
    """Before it is opened, since opening a pipe may wait for ever. One that a shell hands over does not."""
    status = path.stat()
    if stat.S_ISDIR(status.st_mode):
        raise InputError(_("This is a folder; choose a file in it."))
    is_from_shell = stat.S_ISFIFO(status.st_mode) and path.is_relative_to("/dev")
    if not (stat.S_ISREG(status.st_mode) or is_from_shell):
        raise InputError(_("This is a device or a pipe; save the text in a file."))
    _check_bytes(status.st_size)


def _check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise InputError(_("The file is larger than {size} MB.").format(size=MAX_BYTES >> 20))


def _decoded(data: bytes) -> str:
    """No text has a zero byte, though UTF-8 allows it."""
    head, zero, _rest = data.partition(b"\0")
    try:
        text = head.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        text = error.object[: error.start].decode()
    else:
        if not zero:
            return text
    raise LineError(_("This is not UTF-8 text; save it as UTF-8."), line_at(text, len(text)))
