"""Writing a file so that it is never left half-written."""

import os
from pathlib import Path

from engine.words import InputError, _


def write_text(path: Path, text: str) -> None:
    unfinished = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        unfinished.write_text(text, encoding="utf-8")
        unfinished.replace(path)
    except OSError as error:
        unfinished.unlink(missing_ok=True)
        raise InputError(
            _("{file} cannot be written: {reason}.").format(file=path, reason=error.strerror)
        ) from None
