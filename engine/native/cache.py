"""Where compiled code is kept between runs."""

import functools
import hashlib
import importlib.util
import os
import sys
from pathlib import Path

import platformdirs

_ENGINE = Path(__file__).parent.parent


def cache_root() -> Path:
    chosen = os.environ.get("SEARCHSCOPE_CACHE")
    return Path(chosen) if chosen else platformdirs.user_cache_path("searchscope", appauthor=False)


@functools.cache
def code_folder() -> Path:
    """Named by all that goes into the code, because numba misses a change to a callee in another file."""
    digest = hashlib.sha256(sys.version.encode())
    for part in _ingredients():
        digest.update(part)
    return cache_root() / "code" / digest.hexdigest()[:16]


def _ingredients() -> list[bytes]:
    if getattr(sys, "frozen", False):  # All the sources are inside the program.
        return [Path(sys.executable).read_bytes()]
    numba = importlib.util.find_spec("numba")
    assert numba and numba.origin
    sources = (path.read_bytes() for path in sorted(_ENGINE.rglob("*.py")))
    version = Path(numba.origin).with_name("_version.py").read_bytes()
    return [version, *(source for source in sources if b"engine.native" in source)]
