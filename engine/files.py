"""Writing a file so that it is never left half-written."""

import os
from pathlib import Path

from engine.words import InputError, _


def write_whole(path: Path, content: bytes | memoryview) -> None:
    unfinished = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        unfinished.write_bytes(content)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def save(path: Path, content: bytes) -> None:
    """For a file that a person has named."""
    try:
        write_whole(path, content)
    except OSError as error:
        raise InputError(
            _("{file} cannot be written: {reason}.").format(file=path, reason=error.strerror)
        ) from None
