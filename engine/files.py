"""Writing a file so that it is never left half-written."""

import os
from pathlib import Path


def write_whole(path: Path, content: bytes | memoryview) -> None:
    unfinished = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        unfinished.write_bytes(content)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
