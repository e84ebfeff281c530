"""The one line on a terminal that tells how a command is getting on."""

import shutil
import sys

from engine.progress import Progress
from engine.words import _, padded, wrapped


def progress_line(progress: Progress | None) -> str:
    if progress is None:
        return ""
    share = "" if progress.share is None else f" {progress.share:.0%}"
    return _("{work}{share} Ctrl-C stops.").format(work=progress.sentence, share=share)


def show_progress(line: str) -> None:
    """Over the line before. An empty one clears it."""
    if sys.stderr.isatty():
        width = shutil.get_terminal_size().columns - 1
        shown = padded("".join(wrapped(line, width)[:1]), width)
        print(f"\r{shown}\r", end="", file=sys.stderr, flush=True)
