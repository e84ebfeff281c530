"""Where compiled code is kept between runs: in the app as it was shipped, and in the user's cache."""

import contextlib
import functools
import hashlib
import importlib.util
import os
import re
import shutil
import sys
import time
from pathlib import Path

import platformdirs

_ENGINE = Path(__file__).parent.parent
SHIPPED = _ENGINE.parent / "prepared"  # Only the double-click app has it. It is laid out like a cache.
_DIGITS = 16
_UNUSED_SECONDS = 30 * 24 * 3600


def cache_root() -> Path:
    chosen = os.environ.get("SEARCHSCOPE_CACHE")
    return Path(chosen) if chosen else platformdirs.user_cache_path("searchscope", appauthor=False)


@functools.cache
def shipped_code() -> Path | None:
    return next(SHIPPED.glob("code/[0-9a-f]*"), None) if getattr(sys, "frozen", False) else None


@functools.cache
def code_folder() -> Path:
    """Where new code is written."""
    shipped = shipped_code()
    return cache_root() / "code" / (shipped.name if shipped else _fingerprint())


def code_folders() -> list[Path]:
    """Where code is looked for."""
    return [folder for folder in (shipped_code(), code_folder()) if folder]


def _fingerprint() -> str:
    """Of all that goes into the code, because numba misses a change to a callee in another file."""
    numba = importlib.util.find_spec("numba")
    assert numba and numba.origin
    digest = hashlib.sha256(sys.version.encode())
    digest.update(Path(numba.origin).with_name("_version.py").read_bytes())
    for source in (path.read_bytes() for path in sorted(_ENGINE.rglob("*.py"))):
        if b"engine.native" in source:
            digest.update(source)
    return digest.hexdigest()[:_DIGITS]


def remove_unused_code(in_use: Path) -> None:
    """Other versions may be installed too, so a folder goes only when none has used it for a month."""
    with contextlib.suppress(OSError):
        os.utime(in_use)
    with contextlib.suppress(OSError):
        for folder in in_use.parent.iterdir():
            is_ours = re.fullmatch("[0-9a-f]" * _DIGITS, folder.name)
            if is_ours and time.time() - folder.stat().st_mtime > _UNUSED_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)
