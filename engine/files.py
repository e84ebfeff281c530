"""Asking after a file by any name, and writing one so that it is never left half-written."""

import errno
import os
import shutil
import threading
from contextlib import suppress
from pathlib import Path

from engine.words import InputError, _

# Path's own methods raise on too long a name, and a name may be a whole typed problem.
exists, is_file, _is_folder = os.path.exists, os.path.isfile, os.path.isdir


def stamp_of(path: Path) -> str:
    """It changes when the file is saved, and is empty where there is no file."""
    try:
        status = path.stat()
    except OSError:
        return ""
    return f"{status.st_mtime_ns} {status.st_size}"


def check_folder_of(path: Path) -> None:
    """Before long work whose result could not be saved."""
    if not _is_folder(path.parent):
        raise InputError(_("There is no folder {name}.").format(name=path.parent))


def write_whole(path: Path, content: bytes | memoryview, durable: bool = False) -> None:
    """A `durable` file reaches the disk before it replaces the old one, so it outlasts a power cut."""
    unfinished = path.with_name(f".{path.name[:50]}.{threading.get_native_id()}")
    try:
        with unfinished.open("wb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(path, unfinished)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def save(path: Path, content: bytes) -> None:
    """For a file that a person has named."""
    try:
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        write_whole(Path(os.path.realpath(path)), content, durable=True)
    except OSError as error:
        raise InputError(
            _("{file} cannot be written: {reason}.").format(file=path, reason=error.strerror)
        ) from None
