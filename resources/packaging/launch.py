"""Where the double-click app starts."""

import multiprocessing
import os
import sys
from collections.abc import MutableMapping
from contextlib import suppress
from pathlib import Path

from engine.native.processors import why_too_old


def restore(variables: MutableMapping[str, str]) -> None:
    """Undo PyInstaller's search path, under which a file manager would load our libraries for its own.

    This process has read the path already. Without the marks that say so, our own children set it again.
    """
    variables.pop("LD_LIBRARY_PATH", None)
    if users_own := variables.pop("LD_LIBRARY_PATH_ORIG", None):
        variables["LD_LIBRARY_PATH"] = users_own
    for name in [name for name in variables if name.startswith("_PYI_")]:
        del variables[name]


if __name__ == "__main__":
    if sys.platform == "linux":
        restore(os.environ)
        with suppress(OSError):  # Other systems do not start on such a processor.
            if complaint := why_too_old(Path("/proc/cpuinfo").read_text()):
                sys.exit(complaint)
    multiprocessing.freeze_support()

    from main import main

    main()
